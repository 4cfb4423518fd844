"""`marquoir import` and `marquoir export`."""

from typing import BinaryIO

import click

from marquoir.cli.context import database
from marquoir.common.i18n import _
from marquoir.config import StartError
from marquoir.scores.models import Scorebook
from marquoir.transfer import days, files, storing
from marquoir.web.limits import FILE_BYTES

_scorebook_option = click.option(
    "--scorebook",
    type=int,
    metavar="ID",
    help="As `marquoir scorebooks` lists it; needed if there are several.",
)


def _chosen_book(number: int | None) -> Scorebook | None:
    found = [book for book in Scorebook.every() if number in (None, book.id)]
    if len(found) > 1 or (number is not None and not found):
        raise StartError(_("Choose a scorebook with --scorebook ID. “marquoir scorebooks” lists them."))
    return next(iter(found), None)


@click.command()
@click.option("--format", "kind", type=click.Choice(["csv", "json"]), default="json", show_default=True)
@_scorebook_option
def export(kind: str, scorebook: int | None) -> None:
    """Write a scorebook to standard output."""
    with database():
        if (book := _chosen_book(scorebook)) is None:
            raise StartError(_("There is no scorebook yet. The first match makes one."))
        click.echo(files.export(book, kind).encode(), nl=False)


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--date-order", type=click.Choice(days.ORDERS), help="For dates such as 03/04/2026.")
@_scorebook_option
def import_(file: BinaryIO, date_order: str | None, scorebook: int | None) -> None:
    """Add the matches of a CSV sheet or a JSON export: all of them, or none."""
    try:
        archive = files.read(file.read(FILE_BYTES + 1), date_order)
    except days.Ambiguous as ambiguous:
        advice = _("Add --date-order dmy (day first) or --date-order mdy (month first).")
        raise StartError(f"{ambiguous.message} {advice}") from None
    with database():
        plan = storing.store(_chosen_book(scorebook) or Scorebook.create(), archive)
        click.echo("\n".join([files.report(plan), *files.remarks(plan)]))
