"""The score sheet, and what either player may do on it."""

from datetime import timedelta
from time import time

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.scores import access, bgstats, ids, keyring, matches, queries, rounds
from marquoir.scores.forms import RoundForm
from marquoir.scores.sheet import Conflict
from marquoir.web import cookies
from marquoir.web.security import Who, allow

OPEN_MATCH_COOKIE = "marquoir_open"

blueprint = localized("match", __name__, "/matches/<match>")


def _near_seat() -> int | None:
    """In the face-to-face view, the seat of the player at the foot of the phone."""
    return {"0": 0, "1": 1}.get(request.args.get("face", ""))


def _back_to(uid: str) -> ResponseReturnValue:
    return redirect(url_for(".show", match=uid, face=_near_seat()), 303)


@blueprint.errorhandler(Conflict)
def _conflict(conflict: Conflict) -> ResponseReturnValue:
    flash(conflict.message, "warning")
    return _back_to(conflict.sheet.uid)


def _sheet_page(form: RoundForm) -> str:
    grant, near = access.grant(), _near_seat()
    sheet = queries.sheet(grant.match_id)
    if "X-Refresh" not in request.headers:
        cookies.keep(OPEN_MATCH_COOKIE, f"{sheet.uid}.{near}", timedelta(hours=12))
        if grant.book_key:  # the history and rivalries that it links to are those of its scorebook
            keyring.hold_book(grant.book_key)
    won = sheet.outcome.winner is not None
    return render_template(
        "scores/match.html",
        sheet=sheet,
        form=form,
        near=near,
        owner=grant.book_key is not None,
        token=ids.new_key(),
        echo_left=sheet.echo_left(keyring.phone()),
        now=time(),
        rematch=None if sheet.in_progress else queries.rematch_of(sheet),
        head_to_head=queries.head_to_head(*sheet.players) if won and grant.book_key else None,
        bg_stats=bgstats.link(sheet) if won else None,
    )


@blueprint.route("", methods=["GET", "POST"])
@allow(Who.PLAYER)
def show() -> ResponseReturnValue:
    form, grant = RoundForm(request.form), access.grant()
    if request.method != "POST":
        return _sheet_page(form)
    if not form.validate():
        return abort(400) if form.number.errors else (_sheet_page(form), 400)
    # One page offers three taps. Each has its own token, so that a different one is never taken for a retry.
    token = f"{form.token.data}-{form.winner.data}" if form.token.data else None
    try:
        sheet, _added = rounds.record(
            *(grant.book_id, grant.match_id, form.number.data or 0, form.seat, token, keyring.phone()),
            beware_echo="sure" not in request.form,
        )
    except Conflict as conflict:
        if conflict.code not in ("echo", "disagreement", "gap"):
            raise
        page = render_template("scores/question.html", conflict=conflict, form=form, near=_near_seat())
        return page, conflict.status
    return _back_to(sheet.uid)


@blueprint.post("/undo")
@allow(Who.PLAYER)
def undo() -> ResponseReturnValue:
    form, grant = RoundForm(request.form), access.grant()
    sheet = rounds.undo(grant.book_id, grant.match_id, form.number.data or 0, form.seen)
    flash(_("Round %(number)s undone.", number=form.number.data))
    return _back_to(sheet.uid)


@blueprint.route("/rounds/<int:number>", methods=["GET", "POST"])
@allow(Who.PLAYER)
def correct(number: int) -> ResponseReturnValue:
    grant = access.grant()
    if request.method == "POST":
        form = RoundForm(request.form, number=number)
        if not form.validate():
            abort(400)
        return _back_to(rounds.correct(grant.book_id, grant.match_id, number, form.seat, form.seen).uid)
    sheet = queries.sheet(grant.match_id)
    if not 1 <= number <= len(sheet.rounds):
        raise rounds.no_such_round()
    return render_template("scores/correct.html", sheet=sheet, number=number)


@blueprint.post("/rematch")
@allow(Who.PLAYER)
def rematch() -> ResponseReturnValue:
    grant = access.grant()
    return _back_to(matches.rematch(grant.book_id, grant.match_id))
