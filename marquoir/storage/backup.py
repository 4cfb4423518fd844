"""Consistent copies of a SQLite database, made while it is in use."""

import os
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from marquoir.common.i18n import _
from marquoir.config import StartError


def _open_existing(path: Path) -> "closing[sqlite3.Connection]":
    if not path.is_file():
        raise StartError(_("There is no database at %(path)s.", path=path))
    return closing(sqlite3.connect(path, timeout=30))


def _require_two_files(source: Path, target: Path) -> None:
    if target.resolve() == source.resolve():
        raise StartError(_("The copy needs another name than the database itself."))


def copy(source: Path, target: Path) -> None:
    """Write `target` as one self-contained file, whole or not at all."""
    _require_two_files(source, target)
    draft = target.parent / f".{target.name}.{os.getpid()}"
    try:
        draft.touch(mode=0o600)  # it holds the keys
        try:
            with _open_existing(source) as live, closing(sqlite3.connect(draft)) as spare:
                live.backup(spare)
                spare.execute("PRAGMA journal_mode=DELETE")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise _cannot_write(target, error) from error


def revision_of(path: Path) -> str:
    """The schema of a backup, once it is known to be sound."""
    try:
        with _open_existing(path) as spare:
            row = spare.execute(
                "SELECT version_num, (SELECT count(*) FROM scorebooks) FROM alembic_version"
            ).fetchone()
            if row and spare.execute("PRAGMA integrity_check").fetchone() == ("ok",):
                return str(row[0])
    except sqlite3.Error:
        pass
    raise StartError(_("%(path)s is not a sound backup of a scorebook.", path=path))


def restore(source: Path, target: Path) -> Path | None:
    """Returns where the database that was there has gone. It is moved, not read: it may be damaged."""
    _require_two_files(source, target)
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S-%f")
    ready, aside = (
        target.with_name(f"{target.stem}.{step}-{stamp}{target.suffix}") for step in ("new", "old")
    )
    copy(source, ready)
    try:
        for ending in ("", "-wal", "-shm"):  # a log left behind would be replayed over the backup
            if (part := Path(f"{target}{ending}")).exists():
                part.replace(f"{aside}{ending}")
        ready.replace(target)
    except OSError as error:
        raise _cannot_write(target, error) from error
    return aside if aside.exists() else None


def _cannot_write(path: Path, error: Exception) -> StartError:
    cause = getattr(error, "strerror", None) or error
    return StartError(_("Cannot write %(path)s: %(cause)s", path=path, cause=cause))
