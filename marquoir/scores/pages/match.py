"""The score sheet, and what either player may do on it."""

from datetime import timedelta
from time import time

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.scores import access, bgstats, ids, keyring
from marquoir.scores.forms import RoundForm
from marquoir.scores.models import Match
from marquoir.scores.scoring import Conflict, Tap
from marquoir.web import cookies
from marquoir.web.security import Who, allow

blueprint = localized("match", __name__, "/matches/<match>")


def _near_seat() -> int | None:
    """In the face-to-face view, the seat of the player at the foot of the phone."""
    return {"0": 0, "1": 1}.get(request.args.get("face", ""))


def _back_to(uid: str) -> ResponseReturnValue:
    return redirect(url_for(".show", match=uid, face=_near_seat()), 303)


@blueprint.errorhandler(Conflict)
def _conflict(conflict: Conflict) -> ResponseReturnValue:
    flash(conflict.message, "warning")
    return _back_to(conflict.match.uid)


def _sheet_page(match: Match, form: RoundForm) -> str:
    near, owner = _near_seat(), access.holds(match.scorebook)
    if "X-Refresh" not in request.headers:
        cookies.keep(keyring.OPEN_MATCH_COOKIE, f"{match.uid}.{near}", timedelta(hours=12))
    won = match.outcome.winner is not None
    return render_template(
        "scores/match.html",
        sheet=match,
        form=form,
        near=near,
        owner=owner,
        token=ids.new_key(),
        echo_left=match.echo_left(keyring.phone()),
        now=time(),
        rematch=None if match.in_progress else match.next_match(),
        head_to_head=match.player0.head_to_head(match.player1) if won and owner else None,
        bg_stats=bgstats.link(match) if won else None,
    )


@blueprint.route("", methods=["GET", "POST"])
@allow(Who.PLAYER)
def show(match: Match) -> ResponseReturnValue:
    form = RoundForm(request.form)
    if request.method != "POST":
        return _sheet_page(match, form)
    if not form.validate():
        return abort(400) if form.number.errors else (_sheet_page(match, form), 400)
    # One page offers three taps. Each has its own token, so that a different one is never taken for a retry.
    token = f"{form.token.data}-{form.winner.data}" if form.token.data else None
    tap = Tap(
        form.number.data or 0, form.round, token, keyring.phone(), beware_echo="sure" not in request.form
    )
    try:
        match.record(tap)
    except Conflict as conflict:
        if conflict.code not in ("echo", "disagreement", "gap"):
            raise
        page = render_template("scores/question.html", conflict=conflict, form=form, near=_near_seat())
        return page, conflict.status
    return _back_to(match.uid)


@blueprint.post("/undo")
@allow(Who.PLAYER)
def undo(match: Match) -> ResponseReturnValue:
    form = RoundForm(request.form)
    match.undo(form.number.data or 0, form.seen, keyring.phone())
    flash(_("Round %(number)s undone.", number=form.number.data))
    return _back_to(match.uid)


@blueprint.route("/rounds/<int:number>", methods=["GET", "POST"])
@allow(Who.PLAYER)
def correct(match: Match, number: int) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("scores/correct.html", sheet=match, number=number, played=match.round(number))
    form = RoundForm(request.form, number=number)
    if not form.validate():
        abort(400)
    match.correct(number, form.round, form.seen)
    return _back_to(match.uid)


@blueprint.post("/rematch")
@allow(Who.PLAYER)
def rematch(match: Match) -> ResponseReturnValue:
    return _back_to(match.rematch().uid)
