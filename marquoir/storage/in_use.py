"""Whether a SQLite database is being served, so that it is never replaced under a server.

Every application holds a file beside the database open, with a shared lock that its forked workers
inherit and that ends with the process. Windows has no such lock, but refuses to delete an open file.
"""

import os
import sqlite3
import sys
import threading
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from marquoir.common.i18n import _
from marquoir.config import StartError


def _lock_file(database: Path) -> Path:
    return Path(f"{database.resolve()}-lock")


def _open(database: Path) -> int:
    # Readable by all: root may be the one to create it, for a server that runs as someone else.
    return os.open(_lock_file(database), os.O_RDONLY | os.O_CREAT, 0o644)


if sys.platform == "win32":

    def _share(database: Path) -> int:
        return _open(database)

    def _take(database: Path) -> int | None:
        try:
            _lock_file(database).unlink(missing_ok=True)
        except PermissionError:
            return None
        return _open(database)

else:
    import fcntl

    def _share(database: Path) -> int:
        descriptor = _open(database)
        fcntl.flock(descriptor, fcntl.LOCK_SH)  # waits for a restore to end
        return descriptor

    def _take(database: Path) -> int | None:
        descriptor = _open(database)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            return None
        return descriptor


class Claim:
    """One application's use of a database."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._guard = threading.Lock()
        self._close: weakref.finalize[[int], Claim] | None = None

    def hold(self) -> None:
        with self._guard:
            if self._close is None:
                self._close = weakref.finalize(self, os.close, _share(self._database))

    def release(self) -> None:
        with self._guard:
            if self._close is not None:
                self._close()
                self._close = None


def _is_open_elsewhere(database: Path) -> bool:
    """SQLite's own locks reveal the programs that make no claim, such as an earlier release."""
    if not (Path(f"{database}-shm").exists() and database.exists() and database.stat().st_size):
        return False
    try:
        with closing(sqlite3.connect(database, timeout=0)) as probe:
            probe.execute("PRAGMA locking_mode=EXCLUSIVE")
            probe.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


@contextmanager
def alone(database: Path) -> Iterator[None]:
    """Keep servers from opening the database meanwhile, or refuse if one has it open."""
    running = StartError(_("Marquoir is running on this database: stop it, then restore again."))
    descriptor = _take(database)
    if descriptor is None:
        raise running
    try:
        if _is_open_elsewhere(database):
            raise running
        yield
    finally:
        os.close(descriptor)
