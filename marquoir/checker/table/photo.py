"""Fills the table screen from a photo."""

from flask import flash, g, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from marquoir.checker.pages import read_rules
from marquoir.checker.table import pages
from marquoir.checker.table.state import BLANK, TableState
from marquoir.common.i18n import _, localized
from marquoir.common.refusal import Refusal
from marquoir.crapette import Card
from marquoir.photo import service
from marquoir.photo.result import PhotoReading
from marquoir.web.limits import REQUEST_BYTES, Rate, accepts_up_to
from marquoir.web.security import Who, allow, stores_nothing

blueprint = localized("table_photo", __name__, "/check/photo")
blueprint.add_app_template_global(service.is_installed, "can_read_photos")
blueprint.before_request(read_rules)


@blueprint.get("")
@allow(Who.ANYONE)
def reloaded() -> ResponseReturnValue:
    """Without scripts, the photo's answer stays at this address."""
    return redirect(url_for("checker.table"))


@blueprint.post("")
@allow(Who.ANYONE)
@stores_nothing
@accepts_up_to(service.PHOTO_BYTES + REQUEST_BYTES)
def photo() -> ResponseReturnValue:
    """A photo that is refused, or that shows no card, leaves the table as it was."""
    try:
        Rate.PHOTOS.spend()
        reading = service.read_photo(_sent_photo(), with_preview=True)
        if not reading.cards and reading.advice:
            raise Refusal(reading.advice, reading.advice.message, 422)
    except Refusal as refusal:
        if pages.SCREEN_ONLY in request.headers:
            return {"notice": refusal.message}, refusal.status
        g.problem = refusal.message
        page = make_response(pages.table())
        page.status_code = refusal.status
        return page
    state, notice = _state(reading), _notice(reading)
    marked_photo = Markup(render_template("photo/marked.html", reading=reading))
    if pages.SCREEN_ONLY in request.headers:
        return {"address": state.url(), "photo": marked_photo, "notice": notice}
    if notice:
        flash(notice, "warning")
    return pages.render(state, beside=marked_photo)


def _sent_photo() -> bytes:
    """From whichever of the form's two fields was used: the camera or the gallery."""
    for file in request.files.getlist("photo"):
        if file.filename:
            return file.stream.read(service.PHOTO_BYTES + 1)
    raise Refusal("no_photo", _("Take a photo or choose one first."))


def _state(reading: PhotoReading) -> TableState:
    return TableState(
        position=reading.position or BLANK,
        rules=g.rules,
        match=request.args.get("match", ""),
        doubtful=reading.doubts,
        unplaced=reading.unplaced,
        opponent_turned=reading.opponent_turned,
    )


def _notice(reading: PhotoReading) -> str | None:
    if reading.advice:
        return reading.advice.message
    if isinstance(reading.opponent_turned, Card):
        return _("The player opposite has turned a card. If it is their turn, swap sides.")
    return None
