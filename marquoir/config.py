"""Settings: the environment, the data folder and the secret key."""

import os
import secrets
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from flask import Flask
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError, NoSuchModuleError

from marquoir.common.i18n import _
from marquoir.common.paths import IN_CHECKOUT, RESOURCES

COOKIE_LIFETIME = timedelta(days=400)  # the longest that browsers allow

# The settings that are whole numbers, with their defaults. Zero turns each of them off.
_NUMBERS = {
    "MARQUOIR_PROXIES": 0,
    "MARQUOIR_DAILY_COPIES": 14,
    "MARQUOIR_STORAGE_MB": 1000,
    "MARQUOIR_ERASE_EMPTY_DAYS": 0,
    "MARQUOIR_ERASE_UNUSED_DAYS": 0,
}
_MOST_DIGITS = 9
_SECONDS_FOR_THE_WINNER = 1  # between naming a file and moving its content in


class StartError(Exception):
    """Marquoir cannot start. The message is for whoever runs it."""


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
    folder = _data_folder(given)
    return {
        "SECRET_KEY": given.get("MARQUOIR_SECRET_KEY") or _secret_key(folder / "secret-key"),
        "SQLALCHEMY_DATABASE_URI": _database_url(given.get("MARQUOIR_DATABASE_URL"), folder),
        **given,
        **{name: _number(name, given.get(name)) for name in _NUMBERS},
        "MARQUOIR_DATA": str(folder),
    }


def database_url() -> URL:
    """Where the environment puts the database. A backup needs no other setting to be right."""
    return _database_url(os.environ.get("MARQUOIR_DATABASE_URL"), _data_folder(os.environ))


def create_once(path: Path, fill: Callable[[Path], None]) -> None:
    """Make a private file if there is none. Of processes that start together, the first to name it wins."""
    if not os.path.lexists(path):
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch, suppress(FileExistsError):
            draft = Path(scratch, path.name)
            draft.touch(mode=0o600)
            fill(draft)
            path.touch(mode=0o600, exist_ok=False)
            draft.replace(path)
    deadline = time.monotonic() + _SECONDS_FOR_THE_WINNER
    while path.is_file() and path.stat().st_size == 0 and time.monotonic() < deadline:
        time.sleep(0.01)


def _number(name: str, value: object) -> int:
    text = str(_NUMBERS[name] if value in (None, "") else value)
    if not text.isdecimal() or len(text) > _MOST_DIGITS:
        raise StartError(_("%(name)s must be a whole number, or 0 for none.", name=name))
    return int(text)


def _default_data_folder() -> Path:
    from platformdirs import user_data_path

    return RESOURCES / "instance" if IN_CHECKOUT else user_data_path("marquoir", appauthor=False)


def _data_folder(given: Mapping[str, Any]) -> Path:
    folder = Path(given.get("MARQUOIR_DATA") or _default_data_folder()).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise cannot_write_in(folder, error) from error
    return folder


def cannot_write_in(folder: Path, error: Exception) -> StartError:
    message = _(
        "Cannot write to the data folder %(folder)s (%(cause)s). Set MARQUOIR_DATA to another one.",
        folder=folder,
        cause=getattr(error, "strerror", None) or error,
    )
    return StartError(message)


def _database_url(text: str | None, folder: Path) -> URL:
    if not text:
        return URL.create("sqlite", database=str(folder / "marquoir.sqlite"))
    wrong = StartError(_("MARQUOIR_DATABASE_URL must look like postgresql://user:password@host/database."))
    try:
        url = make_url(text)
        # Many hosts hand out addresses that name psycopg2. Its successor takes the same ones.
        lacks_psycopg2 = url.drivername == "postgresql+psycopg2" and not find_spec("psycopg2")
        if url.drivername in ("postgres", "postgresql") or lacks_psycopg2:
            return url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() not in ("postgresql", "sqlite") or url.get_dialect().is_async:
            raise wrong
    except (ArgumentError, NoSuchModuleError, ValueError):
        raise wrong from None
    return url


def _write_secret_key(path: Path) -> None:
    with path.open("w") as file:
        file.write(secrets.token_hex(32))
        file.flush()
        os.fsync(file.fileno())


def _secret_key(path: Path) -> str:
    try:
        create_once(path, _write_secret_key)
    except OSError as error:
        raise cannot_write_in(path.parent, error) from error
    try:
        key = path.read_text("utf-8").strip().strip("\0")  # a power cut can leave a file of zeros
    except (OSError, UnicodeDecodeError):
        key = ""
    if not key:
        message = _(
            "The secret key %(path)s is empty or cannot be read: delete it and start again, "
            "which loses no score and no link.",
            path=path,
        )
        raise StartError(message)
    return key
