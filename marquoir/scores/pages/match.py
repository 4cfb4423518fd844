"""The score sheet, and what either player may do on it without JavaScript."""

from typing import NamedTuple

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from marquoir.common.i18n import _, localized
from marquoir.scores import beginning, keyring, scoring
from marquoir.scores.forms import RoundForm
from marquoir.scores.models import Match
from marquoir.scores.outcome import Round
from marquoir.scores.pages import start, wording
from marquoir.scores.pages.match_screen import MatchScreen
from marquoir.scores.scoring import Conflict, Tap, Undo
from marquoir.web.security import Who, allow

blueprint = localized("match", __name__, "/matches/<match>")
kept_blueprint = localized("kept", __name__)


class _Form(NamedTuple):
    """What an answer to a question sends."""

    url: str
    fields: dict[str, object]


def _near_seat() -> int | None:
    """In the face-to-face view, the seat of the player at the foot of the phone."""
    return {"0": 0, "1": 1}.get(request.args.get("face", ""))


def _url(endpoint: str, uid: str, number: int | None = None) -> str:
    return url_for(endpoint, match=uid, number=number, face=_near_seat())


def _back_to(uid: str) -> ResponseReturnValue:
    return redirect(_url(".show", uid), 303)


@blueprint.errorhandler(Conflict)
def _conflict(conflict: Conflict) -> ResponseReturnValue:
    flash(conflict.message, "warning")
    return _back_to(conflict.match.uid)


@kept_blueprint.get("/evening")
@allow(Who.ANYONE)
def blank_screen() -> str:
    """The screen with nobody's match on it. Its scripts draw those that the phone has kept."""
    return MatchScreen().render()


@blueprint.route("", methods=["GET", "POST"])
@allow(Who.PLAYER)
def show(match: Match) -> ResponseReturnValue:
    if request.headers.get("X-Refresh", "open") == "open":  # not a mere update of a tab left open
        keyring.note_open_match(match.uid, _near_seat())
    form = RoundForm(request.form)
    if request.method != "POST":
        return MatchScreen(match, _near_seat()).render()
    if not form.validate():
        return abort(400) if form.number.errors else (MatchScreen(match).render(form), 400)
    # One page offers three taps. Each has its own token, so that a different one is never taken for a retry.
    token = f"{form.token.data}-{form.winner.data}" if form.token.data else None
    is_sure = "sure" in request.form
    tap = Tap(form.number.data or 0, form.round, token, keyring.phone(), refuse_duplicate=not is_sure)
    try:
        scoring.record(match, tap)
    except Conflict as conflict:
        if conflict.code not in ("duplicate", "disagreement", "gap"):
            raise
        return _ask_about_round(conflict, form)
    return _back_to(match.uid)


def _result(match: Match, played: Round) -> Markup:
    if played.winner is None:
        return wording.say("blocked")
    return wording.say("won", name=Markup("<bdi>{}</bdi>").format(match.players[played.winner].name))


def _ask(
    key: str, match: Match, number: int, forms: dict[str, _Form], **values: object
) -> ResponseReturnValue:
    question = wording.questions()[key].filled(number=number, next=len(match.rounds) + 1, **values)
    back = _url(".show", match.uid)
    return render_template(
        "scores/question.html", question=question, number=number, forms=forms, back=back
    ), 409


def _ask_about_round(conflict: Conflict, form: RoundForm) -> ResponseReturnValue:
    match, next_number = conflict.match, len(conflict.match.rounds) + 1
    number = next_number - 1 if conflict.code == "duplicate" else form.number.data or 0
    theirs = match.rounds[number - 1] if number < next_number else form.round
    key = {
        "duplicate": "sameWinner" if theirs == form.round else "otherWinner",
        "disagreement": "disagreement" if match.in_progress else "lastDisagreement",
        "gap": "gap",
    }[conflict.code]
    winner, token = form.winner.data, form.token.data or ""
    forms = {
        "record": _Form(
            _url(".show", match.uid), {"number": next_number, "winner": winner, "token": token, "sure": 1}
        ),
        "correct": _Form(_url(".correct", match.uid, number), {"winner": winner, "version": match.version}),
    }
    results = {"mine": _result(match, form.round), "theirs": _result(match, theirs)}
    return _ask(key, match, number, forms, message=conflict.message, **results)


@blueprint.post("/undo")
@allow(Who.PLAYER)
def undo(match: Match) -> ResponseReturnValue:
    form, phone = RoundForm(request.form), keyring.phone()
    number, last = form.number.data or 0, len(match.rounds)
    if scoring.duplicate_undo_window_seconds(match, phone) and "sure" not in request.form:
        theirs = _result(match, Round(match.undone_winner))
        if number == last + 1:  # both meant the same round
            flash(wording.say("undoneElsewhere", number=number, theirs=theirs).striptags())
            return _back_to(match.uid)
        if number == last > 0:
            again = _Form(_url(".undo", match.uid), {"number": number, "version": match.version, "sure": 1})
            return _ask("secondUndo", match, number, {"undo": again}, theirs=theirs)
    scoring.undo(match, number, Undo(phone), form.seen)
    flash(_("Round %(number)s undone.", number=number))
    return _back_to(match.uid)


@blueprint.route("/rounds/<int:number>", methods=["GET", "POST"])
@allow(Who.PLAYER)
def correct(match: Match, number: int) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("scores/correct.html", sheet=match, number=number, played=match.round(number))
    form = RoundForm(request.form, number=number)
    if not form.validate():
        abort(400)
    scoring.correct(match, number, form.round, form.seen)
    return _back_to(match.uid)


@blueprint.post("/rematch")
@allow(Who.PLAYER)
def rematch(match: Match) -> ResponseReturnValue:
    scoring.require_over(match)
    return start.open_match(match.scorebook, beginning.rematch_of(match), _near_seat())
