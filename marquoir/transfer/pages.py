"""Downloading a scorebook, and importing a file after a preview."""

import csv
import io
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import Any

from babel.numbers import get_decimal_symbol
from flask import Flask, Response, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common import dates
from marquoir.common.i18n import _, language, localized
from marquoir.common.refusal import Refusal
from marquoir.scores import access, keyring, names
from marquoir.scores.outcome import TARGETS
from marquoir.transfer import answers, files, planning, storing, uploads
from marquoir.transfer.answers import Answers, Reading
from marquoir.transfer.archive import FILE_BYTES, Archive, bad_file, too_heavy
from marquoir.transfer.grid import MAX_COLUMNS
from marquoir.transfer.sheet import cells, headings
from marquoir.transfer.sheet.review import Review, Unsettled
from marquoir.transfer.storing import MayBeEdited
from marquoir.transfer.workbook import Unpacker, unpack
from marquoir.web.limits import REQUEST_BYTES, Rate, accepts_up_to, takes_long
from marquoir.web.security import Who, allow

blueprint = localized("transfer", __name__, "/scorebook")


def unpack_workbooks_with(app: Flask, unpacker: Unpacker) -> None:
    app.extensions["workbook_unpacker"] = unpacker


def _separator() -> str:
    """Where the comma is the decimal mark, Excel expects semicolons."""
    return ";" if get_decimal_symbol(language()) == "," else ","


def _attachment(data: bytes, name: str) -> Response:
    if name.endswith(".csv"):
        response = Response("\ufeff".encode() + data, mimetype="text/csv")  # or Excel garbles accents
    else:
        response = Response(data, mimetype="application/json")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@blueprint.get("/export.<any(csv,json):kind>")
@allow(Who.OWNER)
@takes_long
def download(kind: str) -> Response:
    data = files.export(access.book(), kind, _separator())
    return _attachment(data, f"marquoir-{dates.local_day(dates.now())}.{kind}")


@blueprint.get("/model.csv")
@allow(Who.ANYONE)
def model() -> Response:
    text = io.StringIO()
    csv.writer(text, delimiter=_separator()).writerows(_model_rows())
    return _attachment(text.getvalue().encode(), "marquoir.csv")


def _model_rows() -> list[tuple[object, ...]]:
    return [("Date", "Léa", "Tom"), ("2026-03-14", 3, 1), ("2026-03-14", 2, 3), ("2026-03-21", 3, 0)]


@blueprint.route("/import", methods=["GET", "POST"])
@allow(Who.ANYONE)
@accepts_up_to(FILE_BYTES + REQUEST_BYTES)
def upload() -> ResponseReturnValue:
    """A POST keeps the file, or imports it. The answers are in the address, so Back changes them."""
    book = access.current_book()  # refuses a scorebook that this phone does not hold
    phone, unpacker = keyring.phone(), current_app.extensions.get("workbook_unpacker", unpack.tabs)
    if request.method != "POST" and "upload" not in request.args:
        return _page("import")
    Rate.UPLOADS.spend()
    try:
        ticket = request.values.get("upload") or uploads.keep(_sent_file(), phone)
        if (data := uploads.find(ticket, phone)) is None:
            raise bad_file(_("This file has waited too long. Choose it again."))
        here: dict[str, Any] = {**_given(), "upload": ticket, "book": book and book.id}
        if request.method != "POST":
            return _preview_or_question(files.examine(data, _answers(), unpacker), here)
        if "confirm" in request.form:
            with suppress(Unsettled, MayBeEdited):  # the next page asks it
                return _import(files.read(data, _answers(), unpacker))
    except Refusal as refusal:
        return _page("import", refusal.status, problem=refusal.message)
    return redirect(url_for(".upload", **here), 303)


def _sent_file() -> bytes:
    data = request.files["file"].read(FILE_BYTES + 1) if "file" in request.files else b""
    if not data:
        raise bad_file(_("Choose a file that is not empty."))
    if len(data) > FILE_BYTES:
        raise too_heavy()
    return data


def _given() -> dict[str, list[str]]:
    """The answers so far, as they were sent."""
    given = {
        field: [value[: names.LONGEST_TYPED] for value in request.values.getlist(field)[:MAX_COLUMNS]]
        for field in Answers.__annotations__
    }
    if (shown := request.values.get("columns_of")) and given["tab"][:1] not in ([], [shown]):
        del given["columns"]  # they describe a tab that is no longer the first one ticked
    return {field: values for field, values in given.items() if any(values)}


def _answers() -> Answers:
    given = _given()

    def first(field: str) -> str:
        return given.get(field, [""])[0]

    def one_of(field: str, allowed: Collection[str]) -> str | None:
        return first(field) if first(field) in allowed else None

    def number(field: str, allowed: range) -> int | None:
        return found if (found := cells.whole_number(first(field))) and found in allowed else None

    day = None
    with suppress(ValueError):
        day = date.fromisoformat(first("day"))
    players, columns = given.get("players", []), given.get("columns")
    return Answers(
        encoding=one_of("encoding", answers.ENCODINGS),
        tab=tuple(filter(None, map(cells.whole_number, given.get("tab", [])))),
        columns=tuple(columns) if columns and {*columns} <= {*headings.Role} else None,
        players=(players[0], players[1]) if len(players) == 2 and all(players) else None,
        day=day if day and dates.EARLIEST <= day <= dates.LATEST else None,
        year=number("year", answers.YEARS),
        date_order=one_of("date_order", answers.DATE_ORDERS),
        swapped_dates=one_of("swapped_dates", answers.YES_OR_NO),
        line_order=one_of("line_order", answers.LINE_ORDERS),
        lines=one_of("lines", tuple(Reading)),
        target=number("target", TARGETS),
        not_totals="not_totals" in given,
        skip_unread="skip_unread" in given,
    )


def _preview_or_question(found: Archive | Review, here: dict[str, Any]) -> ResponseReturnValue:
    if isinstance(found, Review) and ("change" in request.args or not found.is_settled()):
        return _page(
            "question",
            review=found,
            here=here,
            roles=headings.LABELS,
            targets=TARGETS,
            encodings=answers.ENCODINGS,
        )
    archive = files.settled(found)
    plan = planning.plan(access.current_book(), archive)
    return _page("preview", plan=plan, archive=archive, here=here, is_a_sheet=isinstance(found, Review))


def _import(archive: Archive) -> ResponseReturnValue:
    edited = request.form.get("edited")
    held = access.current_book()
    book = held or access.new_book()
    try:
        plan = storing.store(book, archive, edited if edited in answers.EDIT_CHOICES else None)
    except Refusal:
        if held is None:
            keyring.drop(book.key)
            book.erase()
        raise
    flash(plan.summary())
    keyring.hold_book(book.key)
    return redirect(url_for("history.index"), 303)


def _page(name: str, status: int = 200, **values: object) -> ResponseReturnValue:
    page = render_template(f"transfer/{name}.html", book=access.current_book(), model=_model_rows(), **values)
    return page, status
