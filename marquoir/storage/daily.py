"""A checked copy of the SQLite database for each of the last days on which it was served."""

import shutil
import time
from datetime import date
from pathlib import Path

from marquoir.common.i18n import _
from marquoir.config import StartError, cannot_write_in
from marquoir.storage import backup

_HOUR = 3600


def _folder(database: Path) -> Path:
    return database.parent / "backups"


def copies(database: Path) -> list[Path]:
    """Newest first. Other files in the folder are the owner's, and are left alone."""
    return sorted(_folder(database).glob(f"{database.stem}-daily-????-??-??.sqlite"), reverse=True)


def newest_good(database: Path) -> Path | None:
    for copy in copies(database):
        try:
            backup.revision_of(copy)
        except StartError:
            continue
        return copy
    return None


def _last_change(database: Path) -> float:
    parts = (database, Path(f"{database}-wal"))
    return max(part.stat().st_mtime for part in parts if part.exists() and part.stat().st_size)


def _is_due(database: Path, copy: Path, patience: float) -> bool:
    if not copy.exists():
        return True
    made = copy.stat().st_mtime
    return _last_change(database) >= made and time.time() - made >= patience


def keep(database: Path, count: int, patience: float) -> None:
    """Make today's copy, or renew it if scores came since and it is `patience` seconds old."""
    folder = _folder(database)
    todays = folder / f"{database.stem}-daily-{date.today()}.sqlite"
    try:
        if not _is_due(database, todays, patience):
            return
        folder.mkdir(mode=0o700, exist_ok=True)
        for draft in folder.glob(f".{database.stem}-daily-*"):  # left by a power cut
            if time.time() - draft.stat().st_mtime > _HOUR:
                draft.unlink()
        if shutil.disk_usage(folder).free < 2 * database.stat().st_size:  # the scores themselves come first
            raise StartError(_("The disk is too full for today’s copy of the scores: free some space."))
        backup.copy(database, todays)
        earlier = [copy for copy in copies(database) if copy != todays]
        for old in earlier[count - 1 :]:
            old.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write_in(folder, error) from error
