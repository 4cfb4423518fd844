"""`marquoir import` and `marquoir export`."""

import codecs
import tempfile
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO

import click

from marquoir.cli.context import database
from marquoir.common import dates
from marquoir.common.i18n import _, ngettext
from marquoir.common.jsonio import quoted
from marquoir.config import StartError
from marquoir.scores.models import Scorebook
from marquoir.scores.outcome import TARGETS
from marquoir.storage.database import one_transaction
from marquoir.transfer import files, storing
from marquoir.transfer.answers import (
    DATE_ORDERS,
    EDIT_CHOICES,
    LINE_ORDERS,
    YEARS,
    YES_OR_NO,
    Answers,
    Reading,
)
from marquoir.transfer.archive import FILE_BYTES, Archive, LeftOut
from marquoir.transfer.planning import Plan
from marquoir.transfer.sheet.headings import Role
from marquoir.transfer.sheet.review import Review, Unsettled
from marquoir.transfer.storing import MayBeEdited
from marquoir.transfer.workbook import limited_process

_MOST_TALLIES = 20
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


def _encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        return name and codecs.lookup(name).name
    except LookupError as error:
        raise click.BadParameter(str(error)) from None


def _day(_context: click.Context, _option: click.Parameter, given: datetime | None) -> object:
    if given and not dates.EARLIEST <= given.date() <= dates.LATEST:
        raise click.BadParameter(f"use a day from {dates.EARLIEST} to {dates.LATEST}")
    return given and given.date()


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--date-order", type=click.Choice(DATE_ORDERS), help="For dates such as 03/04/2026.")
@click.option(
    "--year", type=click.IntRange(min(YEARS), max(YEARS)), help="Of the oldest date, if they have none."
)
@click.option("--swapped-dates", type=click.Choice(YES_OR_NO), help="Did a spreadsheet swap day and month?")
@click.option("--line-order", type=click.Choice(LINE_ORDERS), help="Which way the lines of one day run.")
@click.option("--encoding", callback=_encoding, help="Of a CSV file, such as cp1250 or mac-roman.")
@click.option("--tab", type=click.IntRange(1), multiple=True, help="A tab to read, from 1. May be repeated.")
@click.option("--columns", callback=_columns, help=f"What each column is, with commas: {', '.join(_ROLES)}.")
@click.option("--players", nargs=2, metavar="NAME NAME", help="For a sheet that names nobody.")
@click.option("--day", type=click.DateTime(["%Y-%m-%d"]), callback=_day, help="For a sheet with no dates.")
@click.option("--lines", type=click.Choice([each.value for each in Reading]), help="What one line is.")
@click.option("--target", type=click.IntRange(min(TARGETS), max(TARGETS)), help="Rounds needed to win.")
@click.option("--not-totals", is_flag=True, help="The lines that may be totals were played.")
@click.option("--skip-unread", is_flag=True, help="Leave out the lines that cannot be read.")
@click.option("--edited", type=click.Choice(EDIT_CHOICES), help="For matches changed since an import.")
@_scorebook_option
def import_(file: BinaryIO, edited: str | None, scorebook: int | None, **answers: Any) -> None:
    """Add the matches of a spreadsheet, an export or a BG Stats file: all of them, or none.

    A sheet that needs an answer is refused, with each reading's tally and the options that choose it.
    """
    try:
        archive = files.read(file.read(FILE_BYTES + 1), Answers(**answers), limited_process.tabs)
        with database(), one_transaction():  # a new scorebook is kept only with its matches
            plan = storing.store(_chosen_book(scorebook) or Scorebook.create(), archive, edited)
    except Unsettled as unsettled:
        raise StartError("\n".join([unsettled.message, *_what_is_open(unsettled.review)])) from None
    except MayBeEdited as doubt:
        raise StartError("\n".join(_edit_choices(doubt.plan))) from None
    click.echo("\n".join(_report(plan, archive)))
    if plan.differing and edited is None:
        click.echo(_("Some matches differ from the scorebook’s. To take the file’s, add --edited update."))


def _tallies(plan: Plan) -> list[str]:
    return [str(change.after) for change in plan.tallies()[:_MOST_TALLIES]]


def _listed(lines: list[LeftOut], count: int) -> Iterator[str]:
    yield from (f"  {line}" for line in lines)
    if more := count - len(lines):
        yield "  " + ngettext("and %(num)s more", "and %(num)s more", more)


def _report(plan: Plan, archive: Archive) -> Iterator[str]:
    yield from (plan.summary(), *_tallies(plan), *plan.remarks(), *archive.notes)
    if count := archive.left_out_count:
        yield ngettext("%(num)s line skipped", "%(num)s lines skipped", count)
        yield from _listed(archive.left_out, count)


def _edit_choices(plan: Plan) -> Iterator[str]:
    yield f"{plan.differences()} {_('Nothing was imported.')}"
    for value, label in plan.edit_choices().items():
        yield f"  --edited {value}  {label} ({', '.join(_tallies(plan.choose(value)))})"


def _what_is_open(review: Review) -> Iterator[str]:
    questions = review.dialogue.open_questions()
    if not review.table.says_who_won():  # even if --columns was given
        questions["columns"] = review.dialogue.questions["columns"]
    as_read = {  # the options that confirm how the sheet was read
        "tab": " ".join(f"--tab {number}" for number in review.chosen_tabs),
        "columns": f"--columns {','.join(review.table.roles)}",
    }
    to_type = {"year": "--year 2026", "day": "--day 2026-03-14", "players": "--players NAME NAME"}
    for name, question in questions.items():
        yield question.text
        yield from (
            f"  --{name.replace('_', '-')} {value}  {label}" for value, label in question.choices.items()
        )
        if name in as_read:
            yield "  " + _("Confirm or correct: %(options)s", options=as_read[name])
        if name in to_type:
            yield f"  {to_type[name]}"
        if name == "tab":
            yield from (f"  --tab {number}  {quoted(tab.name)}" for number, tab in review.tabs.items())
    if count := review.count_unread():
        yield ngettext("%(num)s line cannot be read", "%(num)s lines cannot be read", count)
        yield from _listed(review.unread(), count)
        yield _("Correct the sheet, or add --skip-unread to import the rest.")
    if review.doubts_a_total():
        yield f"  --not-totals  {_('These are not totals: they were played')}"
    offers = review.offers() if count or not review.reading else []
    if not (offers or count or questions):
        yield _("With these columns, no line gives a match.")
    if offers:
        yield _("What is one line?") if len(offers) > 1 else _("The sheet would then give:")
        confirmed = "".join(f" {options}" for name, options in as_read.items() if name in questions)
        for offer in offers:
            tallies = ", ".join(map(str, offer.tallies[:_MOST_TALLIES]))
            yield f"  --lines {offer.reading}{confirmed}  {offer.label} → {tallies} ({offer.details})"
