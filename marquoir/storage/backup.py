"""Checked copies of a SQLite database, made while it is in use."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from marquoir.common.i18n import _
from marquoir.config import StartError

ENDINGS = ("", "-wal", "-shm")  # of the files that make one database


class Unsound(StartError):
    """The file is damaged, or is not a database of Marquoir's."""

    def __init__(self, path: Path) -> None:
        super().__init__(_("%(path)s is not a sound backup of a scorebook.", path=path))
        self.path = path


def is_damage(error: BaseException | None) -> bool:
    """Whether SQLite blames the content of the file, rather than a lock or the disk."""
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A new connection: one that is in use may still have the good pages of a damaged file in its cache."""
    if not path.is_file():
        raise StartError(_("There is no database at %(path)s.", path=path))
    if path.stat().st_size == 0:  # SQLite would take it for a new database, and delete its log
        raise Unsound(path)
    try:
        with closing(sqlite3.connect(path, timeout=30)) as connection:
            yield connection
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if is_damage(error) or isinstance(error, UnicodeDecodeError):  # the second is a garbled schema
            raise Unsound(path) from error
        raise


def is_intact(path: Path) -> bool:
    """Whether every page, index and constraint is as it should be."""
    try:
        with opened(path) as connection:
            return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except StartError:
        return False


def _is_marquoirs(connection: sqlite3.Connection) -> bool:
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    return {"alembic_version", "scorebooks"} <= tables


@contextmanager
def checked_draft(source: Path, target: Path) -> Iterator[Path]:
    """A sound, self-contained copy of `source`, for the block to move to `target` or beside it."""
    if target.resolve() in [Path(f"{source.resolve()}{ending}") for ending in ENDINGS]:
        raise StartError(_("The copy needs another name than the database itself."))
    try:
        with tempfile.TemporaryDirectory(prefix=f".{target.name}.", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.touch(mode=0o600)  # it holds the keys
            with opened(source) as live, closing(sqlite3.connect(draft)) as spare:
                spare.execute("PRAGMA fullfsync=ON")
                live.backup(spare)
                spare.execute("PRAGMA journal_mode=DELETE")
                if not (_is_marquoirs(spare) and is_intact(draft)):
                    raise Unsound(source)
            yield draft
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise StartError(_("Cannot write %(path)s: %(cause)s", path=target, cause=cause)) from error


def copy(source: Path, target: Path) -> None:
    """What was at `target` stays unless the copy is sound."""
    with checked_draft(source, target) as draft:
        draft.replace(target)


def name_for_old(database: Path) -> Path:
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S-%f")
    return database.with_name(f"{database.stem}.old-{stamp}{database.suffix}")
