"""Checked copies of a SQLite database, made while it is in use, and putting one back."""

import os
import sqlite3
import sys
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from marquoir.common.i18n import _
from marquoir.config import StartError
from marquoir.storage import in_use

_PARTS = ("", "-wal", "-shm")  # the endings of the files that make one database


class Unsound(StartError):
    """The file is damaged, or is not a database of Marquoir's."""

    def __init__(self, path: Path) -> None:
        super().__init__(_("%(path)s is not a sound backup of a scorebook.", path=path))
        self.path = path


def is_damage(error: BaseException | None) -> bool:
    """Whether SQLite blames the content of the file, rather than a lock or the disk."""
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def open_existing(path: Path) -> "closing[sqlite3.Connection]":
    if not path.is_file():
        raise StartError(_("There is no database at %(path)s.", path=path))
    if path.stat().st_size == 0:  # SQLite would take it for a new database, and delete its log
        raise Unsound(path)
    return closing(sqlite3.connect(path, timeout=30))


def _sound_revision(connection: sqlite3.Connection) -> str | None:
    """The schema's revision, if every page, index and constraint is as it should be."""
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if not {"alembic_version", "scorebooks"} <= tables:
        return None
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        return None
    row = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    return str(row[0]) if row else None


def revision_of(path: Path) -> str:
    """The schema of a backup, once it is known to be sound."""
    try:
        with open_existing(path) as spare:
            revision = _sound_revision(spare)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise Unsound(path) from error
    if revision is None:
        raise Unsound(path)
    return revision


def _require_two_databases(source: Path, target: Path) -> None:
    if target.resolve() in [Path(f"{source.resolve()}{ending}") for ending in _PARTS]:
        raise StartError(_("The copy needs another name than the database itself."))


def copy(source: Path, target: Path) -> None:
    """Write `target` as one self-contained file. What was there stays unless the copy is sound."""
    _require_two_databases(source, target)
    draft = target.parent / f".{target.name}.{os.getpid()}"
    try:
        draft.touch(mode=0o600)  # it holds the keys
        try:
            with open_existing(source) as live, closing(sqlite3.connect(draft)) as spare:
                live.backup(spare)
                spare.execute("PRAGMA journal_mode=DELETE")
                if _sound_revision(spare) is None:
                    raise Unsound(source)
            draft.replace(target)
        finally:
            for ending in _PARTS:
                Path(f"{draft}{ending}").unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise (Unsound(source) if is_damage(error) else _cannot_write(target, error)) from error


def dated_name(database: Path, label: str) -> Path:
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S-%f")
    return database.with_name(f"{database.stem}.{label}-{stamp}{database.suffix}")


def _give_to_owner(file: Path, model: Path) -> None:
    """What root restores for a service must be the service's, or it could not be opened."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = model.stat()
        with suppress(OSError):  # some file systems have no owners
            os.chown(file, owner.st_uid, owner.st_gid)


def restore(source: Path, target: Path) -> Path | None:
    """Returns where the database that was there has gone. It is moved, not copied: it may be damaged."""
    _require_two_databases(source, target)
    ready, aside = dated_name(target, "new"), dated_name(target, "old")
    try:
        with in_use.alone(target):
            copy(source, ready)
            _give_to_owner(ready, target if target.exists() else target.parent)
            for ending in _PARTS:  # a log left behind would be replayed over the backup
                if (part := Path(f"{target}{ending}")).exists():
                    part.replace(f"{aside}{ending}")
            ready.replace(target)
    except OSError as error:
        raise _cannot_write(target, error) from error
    return aside if aside.exists() else None


def _cannot_write(path: Path, error: Exception) -> StartError:
    cause = getattr(error, "strerror", None) or error
    return StartError(_("Cannot write %(path)s: %(cause)s", path=path, cause=cause))
