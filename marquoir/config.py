"""Settings: the environment, the data folder and the secret key."""

import os
import secrets
import tempfile
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

from flask import Flask
from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from marquoir.common.i18n import _
from marquoir.common.paths import IN_CHECKOUT, RESOURCES

COOKIE_LIFETIME = timedelta(days=400)  # the longest that browsers allow


class StartError(Exception):
    """Marquoir cannot start. The message is one line, for whoever runs it."""


def apply(app: Flask, overrides: Mapping[str, Any]) -> None:
    """Give the application its settings, and remember which ones the caller chose."""
    app.config.update(load(overrides))
    app.extensions["marquoir.chosen_settings"] = frozenset(overrides)


def set_defaults(app: Flask, **settings: object) -> None:
    """Replace Flask's own defaults with ours, but never a value that `create_app` was given."""
    chosen = app.extensions["marquoir.chosen_settings"]
    app.config.update({name: value for name, value in settings.items() if name not in chosen})


def load(overrides: Mapping[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in os.environ.items() if name.startswith("MARQUOIR_")}
    given.update(overrides)
    default = RESOURCES / "instance" if IN_CHECKOUT else user_data_path("marquoir", appauthor=False)
    folder = Path(given.get("MARQUOIR_DATA") or default).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        secret = given.get("MARQUOIR_SECRET_KEY") or _secret_key(folder / "secret-key")
    except OSError as error:
        message = _(
            "Cannot write to the data folder %(folder)s (%(cause)s). Set MARQUOIR_DATA to another one.",
            folder=folder,
            cause=error.strerror,
        )
        raise StartError(message) from error
    proxies = str(given.get("MARQUOIR_PROXIES") or 0)
    if not proxies.isdecimal():
        raise StartError(_("MARQUOIR_PROXIES must be the number of reverse proxies, such as 1."))
    return {
        "SECRET_KEY": secret,
        "SQLALCHEMY_DATABASE_URI": _database_url(given.get("MARQUOIR_DATABASE_URL"), folder),
        **given,
        "MARQUOIR_PROXIES": int(proxies),
    }


def _database_url(text: str | None, folder: Path) -> URL:
    if not text:
        return URL.create("sqlite", database=str(folder / "marquoir.sqlite"))
    wrong = StartError(_("MARQUOIR_DATABASE_URL must look like postgresql://user:password@host/database."))
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise wrong from None
    if url.drivername in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() not in ("postgresql", "sqlite"):
        raise wrong
    return url


def _secret_key(path: Path) -> str:
    if not path.exists():
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, path.name)
            draft.touch(mode=0o600)
            with draft.open("w") as file:
                file.write(secrets.token_hex(32))
                file.flush()
                os.fsync(file.fileno())
            try:
                os.link(draft, path)  # of processes that start together, the first one wins
            except FileExistsError:
                pass
            except OSError:  # a file system without links
                draft.replace(path)
    return path.read_text().strip()
