"""Noticing that the SQLite file is damaged, and saying how to get the scores back."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from flask import current_app

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.config import StartError
from marquoir.storage import backup, daily

_FOUND, _LAST_CHECKED = "marquoir.damage_found", "marquoir.damage_last_checked"
_QUICKLY_CHECKED_BYTES = 20 * 2**20  # a larger file is checked at start and with each daily copy


def _restore_command(copy: Path | str) -> str:
    """A line to paste in any terminal: under `uvx`, `make` or a service, there is no `marquoir` to call."""
    chosen = os.environ.get("MARQUOIR_DATA")  # without it, another folder would be restored
    folder = Path(chosen).expanduser().absolute() if chosen else None
    if sys.platform == "win32" and folder:  # for PowerShell, which runs a quoted program only after "&"
        python = f'$env:MARQUOIR_DATA="{folder}"; & "{sys.executable}"'
    elif sys.platform == "win32":
        python = f'& "{sys.executable}"' if " " in sys.executable else sys.executable
    elif folder:
        python = shlex.join(["env", f"MARQUOIR_DATA={folder}", sys.executable])
    else:
        python = shlex.quote(sys.executable)
    return f'{python} -m marquoir restore "{copy}"'


def _choice_of_copies(good: dict[Path, daily.Contents], suggested: Path) -> str:
    lines = [
        _(
            "%(name)s (scorebooks: %(scorebooks)s, matches: %(matches)s, rounds: %(rounds)s)",
            name=copy.name,
            **held._asdict(),
        )
        for copy, held in good.items()
    ]
    advice = _(
        "With Marquoir stopped, put one back with a command such as: %(command)s",
        command=_restore_command(suggested),
    )
    return "\n".join([_("These daily copies are good:"), *(f"  {line}" for line in lines), advice])


def _newest_with_rounds(good: dict[Path, daily.Contents]) -> Path:
    return max(good, key=lambda copy: good[copy].rounds > 0)


def restore_instructions(database: Path) -> str:
    """For whoever runs the server."""
    if good := daily.good_copies(database):
        problem = _("The database %(path)s is damaged.", path=database)
        return f"{problem} {_choice_of_copies(good, _newest_with_rounds(good))}"
    return _(
        "The database %(path)s is damaged and has no good daily copy: with Marquoir stopped, put back "
        "a backup with “%(command)s”, or move the file away to start with no scores.",
        path=database,
        command=_restore_command("FILE"),
    )


def require_sound_file(database: Path) -> None:
    if not backup.is_intact(database):
        raise StartError(restore_instructions(database))


def rescue_copy(database: Path) -> str | None:
    """When the database has gone, save its last copy from those of the empty one that replaces it."""
    good = daily.good_copies(database)
    if not good:
        return None
    kept = Path(shutil.copy(_newest_with_rounds(good), backup.name_for_old(database)))
    problem = _("The database %(path)s has gone, so Marquoir starts with no scores.", path=database)
    return f"{problem} {_choice_of_copies(good, kept)}"


def record(database: Path) -> None:
    """From now on the application takes no more scores, since a restore would lose them."""
    if not is_found():
        current_app.extensions[_FOUND] = True
        current_app.logger.error(restore_instructions(database))


def is_found() -> bool:
    return _FOUND in current_app.extensions


def identity(database: Path) -> int | None:
    """Which file has this name now, if any."""
    try:
        return database.stat().st_ino
    except FileNotFoundError:
        return None


def look_for(database: Path) -> None:
    """Check the whole file if that is quick, and if it has changed since the last time."""
    try:
        facts = database.stat()
    except FileNotFoundError:
        record(database)
        return
    state = (facts.st_mtime_ns, facts.st_size)
    if facts.st_size <= _QUICKLY_CHECKED_BYTES and state != current_app.extensions.get(_LAST_CHECKED):
        if not backup.is_intact(database):
            record(database)
        current_app.extensions[_LAST_CHECKED] = state


def refusal() -> Refusal:
    message = _(
        "The file that holds the scores is damaged: ask whoever runs Marquoir to start it again, "
        "and it will tell them which copy to put back."
    )
    return Refusal("storage_unavailable", message, 503)
