"""Static files: cached for good under an address that changes with each release."""

import hashlib
from functools import cache

from flask import Flask, request

from marquoir.common.paths import PACKAGE, TRANSLATIONS
from marquoir.config import set_defaults


@cache
def release() -> str:
    """A digest of everything that can change what a phone is sent."""
    digest = hashlib.sha256()
    for path in sorted({*PACKAGE.rglob("*"), *TRANSLATIONS.rglob("*.po")}):
        if path.is_file() and path.suffix != ".pyc":
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def url(name: str) -> str:
    return f"{request.script_root}/static/{release()}/{name}"


def init_app(app: Flask) -> None:
    set_defaults(app, SEND_FILE_MAX_AGE_DEFAULT=365 * 24 * 3600)
    app.jinja_env.globals.update(release=release(), static=url)
