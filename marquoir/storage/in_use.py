"""Whether a SQLite database is being served, so that it is never replaced under a server.

SQLite's own locks tell, on every system. A server that may still fork cannot keep the database itself
open, so it keeps reading an empty one beside it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from marquoir.common.i18n import _
from marquoir.config import StartError

_SECONDS_FOR_A_RESTORE = 300


def _lock_file(database: Path) -> Path:
    return Path(f"{database.resolve()}-lock")


def claim(database: Path) -> sqlite3.Connection:
    """Keep restores away until the connection is closed."""
    connection = sqlite3.connect(_lock_file(database), _SECONDS_FOR_A_RESTORE, check_same_thread=False)
    connection.executescript("BEGIN; SELECT * FROM sqlite_master")
    return connection


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:  # damage is no reason to refuse a restore
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                message = _("Marquoir is running on this database: stop it, then restore again.")
                raise StartError(message) from None
        yield


@contextmanager
def exclusive_access(database: Path) -> Iterator[None]:
    """Keep servers from starting meanwhile, or refuse if any program has the database open."""
    with _locked(_lock_file(database)):
        if database.exists() and database.stat().st_size:  # opening an emptied one would delete its log
            with _locked(database):
                pass
        yield
