"""Identifiers and access keys: letters and digits only, so that links survive any messenger."""

import base64
import hashlib
import re
import secrets

ID = re.compile(r"mq[a-z2-7]{12}")  # the prefix keeps a spreadsheet from reading one as a number
KEY = re.compile(r"[a-z2-7]{26}")  # 130 bits


def _letters(data: bytes, length: int) -> str:
    return base64.b32encode(data).decode().lower()[:length]


def _digest(parts: tuple[object, ...]) -> bytes:
    return hashlib.sha256(ascii(parts).encode()).digest()


def new_id() -> str:
    return "mq" + _letters(secrets.token_bytes(10), 12)


def new_key() -> str:
    return _letters(secrets.token_bytes(20), 26)


def id_from(*parts: object) -> str:
    """The same id whenever the parts are the same. Stored ids rely on this never changing."""
    return "mq" + _letters(_digest(parts), 12)


def key_from(secret: object, *parts: object) -> str:
    return _letters(_digest((secret, *parts)), 26)
