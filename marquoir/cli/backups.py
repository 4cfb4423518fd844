"""`marquoir backup` and `marquoir restore`."""

from pathlib import Path

import click

from marquoir import config
from marquoir.common.i18n import _
from marquoir.config import StartError
from marquoir.storage import backup, damage, database, schema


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
        raise StartError(f"{outcome} {damage.way_out(live)}") from error
    click.echo(_("The database has been copied to %(path)s.", path=file))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put a backup in the place of the SQLite database. Stop the server first."""
    live = _sqlite_file()
    schema.require_known(backup.revision_of(file))
    if aside := backup.restore(file, live):
        click.echo(_("The previous database is kept as %(path)s.", path=aside))
    click.echo(_("The backup has been restored to %(path)s.", path=live))
