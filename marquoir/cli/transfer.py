"""`marquoir import` and `marquoir export`."""

import tempfile
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO

import click

from marquoir.cli.context import database
from marquoir.common import dates
from marquoir.common.i18n import _
from marquoir.config import StartError
from marquoir.scores.models import Scorebook
from marquoir.scores.outcome import TARGETS
from marquoir.transfer import files, storing
from marquoir.transfer.archive import FILE_BYTES, Archive
from marquoir.transfer.questions import DATE_ORDERS, EDIT_CHOICES, Answers, Question
from marquoir.transfer.sheet import decoding
from marquoir.transfer.sheet.headings import Role
from marquoir.transfer.sheet.layout import UnknownColumns
from marquoir.transfer.sheet.meaning import Meaning

_ROLES = [role.value for role in Role]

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
@click.option("--format", "kind", type=click.Choice(["csv", "json"]), help="[default: json, or as FILE ends]")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write this file. In PowerShell, “>” garbles accents.",
)
@_scorebook_option
def export(kind: str | None, output: Path | None, scorebook: int | None) -> None:
    """Write a scorebook to a file, or to standard output."""
    kind = kind or ("csv" if output and output.suffix.lower() == ".csv" else "json")
    with database():
        if (book := _chosen_book(scorebook)) is None:
            raise StartError(_("There is no scorebook yet. The first match makes one."))
        data = files.export(book, kind)
    if output is None or output == Path("-"):
        click.echo(data, nl=False)
    else:
        _write_whole(output, data)


def _write_whole(path: Path, data: bytes) -> None:
    """An earlier export of that name stays until the new one is complete."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe
            path.write_bytes(data)
            return
        with tempfile.TemporaryDirectory(dir=path.resolve().parent) as scratch:
            draft = Path(scratch, "export")
            draft.write_bytes(data)
            draft.replace(path.resolve())
    except OSError as error:
        raise StartError(_("Cannot write %(path)s: %(cause)s", path=path, cause=error.strerror)) from None


def _columns(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[str, ...] | None:
    roles = tuple(role.strip() or Role.IGNORE for role in text.split(",")) if text else None
    if roles and not {*roles} <= {*_ROLES}:
        raise click.BadParameter(f"use {', '.join(_ROLES)}")
    return roles


def _day(_context: click.Context, _option: click.Parameter, given: datetime | None) -> object:
    if given and not dates.EARLIEST <= given.date() <= dates.LATEST:
        raise click.BadParameter(f"use a day from {dates.EARLIEST} to {dates.LATEST}")
    return given and given.date()


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--date-order", "order", type=click.Choice(DATE_ORDERS), help="For dates such as 03/04/2026.")
@click.option("--encoding", type=click.Choice(decoding.ENCODINGS), help="For a CSV file that is not Unicode.")
@click.option("--tab", type=click.IntRange(1), help="The tab of a workbook to read, from 1.")
@click.option("--columns", callback=_columns, help=f"What each column is, with commas: {', '.join(_ROLES)}.")
@click.option("--players", nargs=2, metavar="NAME NAME", help="For a sheet that names nobody.")
@click.option("--day", type=click.DateTime(["%Y-%m-%d"]), callback=_day, help="For a sheet with no dates.")
@click.option("--lines", type=click.Choice([each.value for each in Meaning]), help="What one line is.")
@click.option("--target", type=click.IntRange(min(TARGETS), max(TARGETS)), help="Rounds needed to win.")
@click.option("--edited", type=click.Choice(EDIT_CHOICES), help="For matches changed since an import.")
@_scorebook_option
def import_(file: BinaryIO, edited: str | None, scorebook: int | None, **answers: Any) -> None:
    """Add the matches of a spreadsheet, an export or a BG Stats file: all of them, or none.

    A file that can be read in several ways is refused, with the option that would settle it.
    """
    try:
        archive = files.read(file.read(FILE_BYTES + 1), Answers(**answers))
        with database():
            plan = storing.store(_chosen_book(scorebook) or Scorebook.create(), archive, edited)
    except Question as question:
        raise StartError(f"{question.message} {_advice(question)}") from None
    click.echo("\n".join([storing.summary(plan), *plan.remarks(), *_how_it_was_read(archive)]))
    if plan.left_as_they_were and edited is None:
        click.echo(_("Some matches differ from the scorebook’s. To take the file’s, add --edited update."))


def _how_it_was_read(archive: Archive) -> list[str]:
    report = archive.report
    if not report.skipped:
        return report.notes
    return [*report.notes, report.skipped_title(), *(f"  {skipped}" for skipped in report.skipped)]


def _advice(question: Question) -> str:
    option = "--date-order" if question.field == "order" else f"--{question.field}"
    if isinstance(question, UnknownColumns):
        return _(
            "Correct this guess and add it: --columns %(guess)s. “marquoir import --help” says more.",
            guess=",".join(question.layout.roles),
        )
    options = [f"{option} {value} ({label})" for value, label in question.choices.items()]
    return _("Add one of these: %(options)s.", options="; ".join(options or [f"{option} 2026-03-14"]))
