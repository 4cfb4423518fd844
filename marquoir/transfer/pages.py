"""Downloading a scorebook, and importing a file after a preview."""

import base64
import zlib

from babel.numbers import get_decimal_symbol
from flask import Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common import dates
from marquoir.common.i18n import _, language, localized
from marquoir.common.refusal import Refusal
from marquoir.scores import access, ids, keyring
from marquoir.transfer import days, files, storing
from marquoir.web.limits import FILE_BYTES, UPLOAD_BYTES, Rate, accepts_up_to
from marquoir.web.security import Who, allow

blueprint = localized("transfer", __name__, "/scorebook")


@blueprint.get("/export.<any(csv,json):kind>")
@allow(Who.OWNER)
def download(kind: str) -> Response:
    # Where the comma is the decimal mark, Excel expects semicolons.
    text = files.export(access.book(), kind, ";" if get_decimal_symbol(language()) == "," else ",")
    if kind == "csv":
        response = Response("\ufeff" + text, mimetype="text/csv")  # without the mark, Excel garbles accents
    else:
        response = Response(text, mimetype="application/json")
    name = f"marquoir-{dates.local_day(dates.now())}.{kind}"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _sent_file() -> bytes:
    """The upload, or the copy that the preview page carries: the server keeps nothing in between."""
    if packed := request.form.get("packed"):
        try:
            return zlib.decompressobj().decompress(base64.urlsafe_b64decode(packed), FILE_BYTES + 1)
        except (ValueError, zlib.error):
            abort(400)
    if data := request.files["file"].read(FILE_BYTES + 1) if "file" in request.files else b"":
        return data
    raise Refusal("bad_file", _("Choose a file that is not empty."))


def _page(status: int = 200, **values: object) -> ResponseReturnValue:
    keyring.phone()
    return render_template(
        "transfer/import.html", book=access.current_book(), token=ids.new_key(), **values
    ), status


@blueprint.route("/import", methods=["GET", "POST"])
@allow(Who.ANYONE)
@accepts_up_to(UPLOAD_BYTES)
def upload() -> ResponseReturnValue:
    if request.method != "POST":
        return _page()
    Rate.UPLOADS.spend()
    order = request.form.get("order") if request.form.get("order") in days.ORDERS else None
    book = access.current_book()
    try:
        archive = files.read(data := _sent_file(), order)
        if "confirm" not in request.form:
            plan = storing.plan(book, archive)
            return _page(packed=_packed(data), order=order, plan=plan, remarks=files.remarks(plan))
        book = book or access.new_book()
        flash(files.report(storing.store(book, archive)))
    except days.Ambiguous as ambiguous:
        return _page(packed=_packed(data), ambiguous=ambiguous)
    except Refusal as refusal:
        return _page(refusal.status, problem=refusal.message)
    keyring.hold_book(book.key)
    return redirect(url_for("history.index"), 303)


def _packed(data: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()
