"""A checked copy of the SQLite database for each of the last days on which it was served.

The copy that holds the most rounds is never replaced or dropped: a database that has lost its scores
can be perfectly sound.
"""

import re
import shutil
import sqlite3
import time
from datetime import date
from pathlib import Path
from typing import NamedTuple

from marquoir.common.i18n import _
from marquoir.config import StartError, cannot_write_in
from marquoir.storage import backup

_HOUR = 3600
_LATER = "-later"  # ends the name of a day's second copy, when its first must stay


class Contents(NamedTuple):
    """Of two, the greater is the one with more rounds."""

    rounds: int
    matches: int
    scorebooks: int


def contents(copy: Path) -> Contents | None:
    """None if it cannot be read."""
    counts = ", ".join(f"(SELECT count(*) FROM {table})" for table in Contents._fields)
    try:
        with backup.opened(copy) as connection:
            return Contents(*connection.execute(f"SELECT {counts}").fetchone())
    except (StartError, sqlite3.Error):
        return None


def _folder(database: Path) -> Path:
    return database.parent / "backups"


def _day(copy: Path) -> str:
    return copy.stem.removesuffix(_LATER)[-len("YYYY-MM-DD") :]


def copies(database: Path) -> list[Path]:
    """Newest first; those dated in the future, by a wrong clock, last. Other files are the owner's."""
    name = re.compile(rf"{re.escape(database.stem)}-daily-\d{{4}}-\d\d-\d\d({_LATER})?\.sqlite")
    found = [path for path in _folder(database).glob("*.sqlite") if name.fullmatch(path.name)]
    return sorted(found, key=lambda copy: (_day(copy) <= str(date.today()), copy.stem), reverse=True)


def good_copies(database: Path) -> dict[Path, Contents]:
    return {copy: held for copy in copies(database) if (held := contents(copy)) and backup.is_intact(copy)}


def _fullest_if_fuller_than(draft: Path, database: Path) -> Path | None:
    held = {copy: found for copy in [draft, *copies(database)] if (found := contents(copy))}
    fuller = [copy for copy in held if held[copy] > held[draft]]
    return next(filter(backup.is_intact, sorted(fuller, key=held.__getitem__, reverse=True)), None)


def _is_due(database: Path, renew_after: float) -> bool:
    newest = next(iter(copies(database)), None)
    if newest is None or _day(newest) != str(date.today()):
        return True
    return not 0 <= time.time() - newest.stat().st_mtime < renew_after  # the clock may have gone back


def _make_todays(database: Path, days: int) -> None:
    first = _folder(database) / f"{database.stem}-daily-{date.today()}.sqlite"
    with backup.checked_draft(database, first) as draft:
        fullest = _fullest_if_fuller_than(draft, database)
        todays = draft.replace(first.with_stem(first.stem + _LATER) if fullest == first else first)
    last_of_each_day = {_day(todays): todays}
    for copy in copies(database):
        last_of_each_day.setdefault(_day(copy), copy)
    kept = [fullest, *list(last_of_each_day.values())[:days]]
    for copy in copies(database):
        if copy not in kept:
            copy.unlink(missing_ok=True)


def keep(database: Path, days: int, renew_after: float) -> None:
    """Make today's copy, or renew it if it is `renew_after` seconds old."""
    folder = _folder(database)
    try:
        if not _is_due(database, renew_after):
            return
        folder.mkdir(mode=0o700, exist_ok=True)
        for draft in folder.glob(f".{database.stem}-daily-*"):  # left by a power cut
            if time.time() - draft.stat().st_mtime > _HOUR:
                shutil.rmtree(draft, ignore_errors=True)
        if shutil.disk_usage(folder).free < 2 * database.stat().st_size:  # the scores themselves come first
            raise StartError(_("The disk is too full for today’s copy of the scores: free some space."))
        _make_todays(database, days)
    except OSError as error:
        raise cannot_write_in(folder, error) from error
