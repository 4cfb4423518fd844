"""Downloading a scorebook, and importing a file after a preview."""

import codecs
import csv
import io
from contextlib import suppress
from datetime import date

from babel.numbers import get_decimal_symbol
from flask import Flask, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common import dates
from marquoir.common.i18n import _, language, localized
from marquoir.common.refusal import Refusal
from marquoir.scores import access, ids, keyring, names
from marquoir.scores.outcome import TARGETS
from marquoir.transfer import files, planning, storing, uploads
from marquoir.transfer.archive import FILE_BYTES, Archive, too_heavy
from marquoir.transfer.questions import DATE_ORDERS, EDIT_CHOICES, Answers, Question
from marquoir.transfer.sheet import cells, decoding, headings, meaning
from marquoir.transfer.sheet.grid import MAX_COLUMNS
from marquoir.web.limits import REQUEST_BYTES, Rate, accepts_up_to, takes_long
from marquoir.web.security import Who, allow

blueprint = localized("transfer", __name__, "/scorebook")

_ANSWER_FIELDS = ("order", "encoding", "tab", "columns", "players", "day", "lines", "target")


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)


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
@takes_long
def upload() -> ResponseReturnValue:
    """A POST keeps the file and the answers, or imports. Each page that follows is a GET, so Back works."""
    access.current_book()  # refuses a scorebook that this phone does not hold
    keyring.phone()
    if request.method != "POST" and "packed" not in request.args:
        return _page()
    Rate.UPLOADS.spend()
    ticket = request.values.get("packed", "")
    try:
        if ids.KEY.fullmatch(ticket):
            data = _kept_file(ticket)
        else:
            data = _sent_file()
            # With its byte order mark, each later reading would have to copy the whole file.
            ticket = uploads.keep(data.removeprefix(codecs.BOM_UTF8), keyring.phone())
        if request.method != "POST":
            return _preview(ticket, files.read(data, _answers()))
        if "confirm" in request.form:
            with suppress(Question):  # the next page asks it
                return _import(ticket, files.read(data, _answers()))
    except Question as question:
        return _page(packed=ticket, question=question)
    except Refusal as refusal:
        uploads.forget(ticket, keyring.phone())
        return _page(refusal.status, problem=refusal.message)
    book = access.current_book()
    values: dict[str, object] = {**_given(), "book": book and book.id, "review": request.form.get("review")}
    return redirect(url_for(".upload", packed=ticket, **values), 303)  # type: ignore[arg-type]


def _kept_file(ticket: str) -> bytes:
    if (data := uploads.find(ticket, keyring.phone())) is None:
        raise Refusal("bad_file", _("This file has already been imported, or has waited too long."))
    return data


def _sent_file() -> bytes:
    data = request.files["file"].read(FILE_BYTES + 1) if "file" in request.files else b""
    if not data:
        raise Refusal("bad_file", _("Choose a file that is not empty."))
    if len(data) > FILE_BYTES:
        raise too_heavy()
    return data


def _given() -> dict[str, list[str]]:
    """The answers so far, as they were sent."""
    given = {
        field: [value[: names.LONGEST_TYPED] for value in request.values.getlist(field)[:MAX_COLUMNS]]
        for field in _ANSWER_FIELDS
    }
    return {field: values for field, values in given.items() if any(values)}


def _answers() -> Answers:
    given = _given()

    def first(field: str) -> str:
        return given.get(field, [""])[0]

    def one_of(field: str, allowed: tuple[str, ...]) -> str | None:
        return first(field) if first(field) in allowed else None

    day = None
    with suppress(ValueError):
        day = date.fromisoformat(first("day"))
    target, players, columns = cells.whole_number(first("target")), given.get("players"), given.get("columns")
    return Answers(
        order=one_of("order", DATE_ORDERS),
        encoding=one_of("encoding", decoding.ENCODINGS),
        tab=cells.whole_number(first("tab")),
        columns=tuple(columns) if columns and {*columns} <= {*headings.Role} else None,
        players=(players[0], players[1]) if players and len(players) == 2 else None,
        day=day if day and dates.EARLIEST <= day <= dates.LATEST else None,
        lines=one_of("lines", tuple(meaning.Meaning)),
        target=target if target in TARGETS else None,
        review="review" in request.args,
    )


def _edited() -> str | None:
    return choice if (choice := request.form.get("edited")) in EDIT_CHOICES else None


def _preview(ticket: str, archive: Archive) -> ResponseReturnValue:
    plan = planning.plan(access.current_book(), archive)
    edits = storing.edit_question(plan) if plan.edits else None
    return _page(packed=ticket, plan=plan, archive=archive, edits=edits)


def _import(ticket: str, archive: Archive) -> ResponseReturnValue:
    held = access.current_book()
    book = held or access.new_book()
    try:
        plan = storing.store(book, archive, _edited())
    except Refusal:
        if held is None:
            keyring.drop(book.key)
            book.erase()
        raise
    flash(storing.summary(plan))
    uploads.forget(ticket, keyring.phone())
    keyring.hold_book(book.key)
    return redirect(url_for("history.index"), 303)


def _page(status: int = 200, **values: object) -> ResponseReturnValue:
    page = render_template(
        "transfer/import.html",
        book=access.current_book(),
        given=_given(),
        roles=headings.LABELS,
        meanings=meaning.LABELS,
        targets=TARGETS,
        model=_model_rows(),
        **values,
    )
    return page, status
