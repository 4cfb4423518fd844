"""`marquoir backup` and `marquoir restore`."""

import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import click

from marquoir import config
from marquoir.cli import restored_keys
from marquoir.common.i18n import _
from marquoir.config import StartError
from marquoir.storage import backup, daily, damage, database, schema


def _sqlite_file() -> Path:
    path = database.sqlite_file_of(config.database_url())
    if path is None:
        raise StartError(_("This command is for SQLite. With PostgreSQL, use pg_dump and pg_restore."))
    return path


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def back_up(file: Path) -> None:
    """Copy the SQLite database, even while it is being served, and check the copy."""
    live = _sqlite_file()
    try:
        backup.copy(live, file)
    except backup.Unsound as error:
        outcome = _("No backup was written.")
        raise StartError(f"{outcome} {damage.restore_instructions(live)}") from error
    click.echo(_("The database has been copied to %(path)s.", path=file))


def _give_to_owner(file: Path, model: Path) -> None:
    """What root restores for a service must be the service's, or it could not be opened."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = model.stat()
        with suppress(OSError):  # some file systems have no owners
            os.chown(file, owner.st_uid, owner.st_gid)


def _require_unused(live: Path) -> None:
    """SQLite's own locks tell whether any program has the database open."""
    if not live.exists() or live.stat().st_size == 0:  # opening an emptied one would delete its log
        return
    try:
        with closing(sqlite3.connect(live, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:  # damage is no reason to refuse a restore
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            message = _("Marquoir is running on this database: stop it, then restore again.")
            raise StartError(message) from None


def _move_aside(live: Path) -> None:
    """Moved, not copied, as it may be damaged. A log left behind would be replayed over the backup."""
    aside = backup.name_for_old(live)
    for ending in backup.ENDINGS:
        if (part := Path(f"{live}{ending}")).exists():
            part.replace(f"{aside}{ending}")
    if aside.exists():
        click.echo(_("The previous database is kept as %(path)s.", path=aside))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put a backup in the place of the SQLite database, with today's links. Stop the server first."""
    live = _sqlite_file()
    with backup.checked_draft(file, live) as draft:
        schema.upgrade_file(draft)
        for copy in reversed(daily.copies(live)):  # the database itself may have lost its keys
            restored_keys.carry_over(copy, draft)
        _require_unused(live)
        lost_keys = not restored_keys.carry_over(live, draft) and live.exists()
        _give_to_owner(draft, live if live.exists() else live.parent)
        _move_aside(live)
        draft.replace(live)
    click.echo(_("The backup has been restored to %(path)s.", path=live))
    if lost_keys:
        click.echo(
            _(
                "If a link was renewed since the last copy, renew it again: the old one works once more. "
                "The “scorebooks” command lists the links."
            )
        )
