"""Files that wait between their upload and their import, so that every page in between is a plain GET."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path

from flask import current_app

from marquoir.scores import ids
from marquoir.transfer.archive import FILE_BYTES

_KEPT_SECONDS = 3600
_MOST_BYTES = 8 * FILE_BYTES
_MOST_FILES = 2000


def _folder() -> Path:
    return Path(current_app.config["MARQUOIR_DATA"], "uploads")


def _path(ticket: str, phone: str) -> Path:
    """The ticket is in an address, which may be logged. It opens nothing for another phone."""
    return _folder() / hashlib.sha256(f"{phone} {ticket}".encode(errors="replace")).hexdigest()


def keep(data: bytes, phone: str) -> str:
    """Returns the ticket with which that phone finds the file again."""
    _folder().mkdir(mode=0o700, exist_ok=True)
    sweep(room_for=len(data))
    path = _path(ticket := ids.new_key(), phone)
    try:
        path.write_bytes(data)
    except OSError:
        path.unlink(missing_ok=True)
        raise
    return ticket


def find(ticket: str, phone: str) -> bytes | None:
    sweep()
    with suppress(FileNotFoundError):
        return _path(ticket, phone).read_bytes()
    return None


def sweep(room_for: int = 0) -> None:
    """Delete the files that are too old, then the oldest while they take too much room."""
    found = []
    for path in _folder().glob("*"):
        with suppress(FileNotFoundError):
            found.append((path.stat(), path))
    found.sort(key=lambda each: each[0].st_mtime, reverse=True)
    used = room_for
    for count, (facts, path) in enumerate(found):
        used += facts.st_size
        if used > _MOST_BYTES or count >= _MOST_FILES or facts.st_mtime < time.time() - _KEPT_SECONDS:
            path.unlink(missing_ok=True)
