"""The home page: the regulars' tally, the matches to resume, and starting one."""

from typing import NamedTuple

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import localized
from marquoir.scores import access, keyring, shut_out, standings
from marquoir.scores.forms import StartForm
from marquoir.scores.models import Match, Player, Scorebook
from marquoir.scores.outcome import DEFAULT_TARGET
from marquoir.scores.pages import start
from marquoir.web.security import Who, allow

blueprint = localized("home", __name__)

_CHIPS = 12
_OPEN_MATCHES_LISTED = 100  # more than any club has tables; only an imported sheet can exceed it


class Regulars(NamedTuple):
    """The pair that played last."""

    players: tuple[Player, Player]
    wins: tuple[int, int]
    target: int
    match_in_progress: bool


def _regulars(book: Scorebook) -> Regulars | None:
    """None until they have a tally to show."""
    if latest := book.history(1):
        players, target, in_progress = latest[0].players, latest[0].target, latest[0].in_progress
    elif tallies := book.opening_tallies():
        players, target, in_progress = tallies[-1].players, DEFAULT_TARGET, False
    else:
        return None
    wins = players[0].head_to_head(players[1])
    return Regulars(players, wins, target, in_progress) if any(wins) else None


@blueprint.route("/", methods=["GET", "POST"])
@allow(Who.ANYONE)
def index() -> ResponseReturnValue:
    shut_out.announce()
    book = access.current_book()
    form = StartForm(request.form)
    if "pick" in request.form:
        form.pick(request.form["pick"])
    elif request.method == "POST" and form.validate():
        return start.submit(form)
    keyring.phone()
    if book:
        book.note_use()
        form.show_current_names(book)
        keyring.hold_book(book.key)  # each visit renews the cookie's life
    regulars = _regulars(book) if book else None
    if regulars and request.method != "POST":
        form.target.data = regulars.target
    own = book.matches_in_progress(_OPEN_MATCHES_LISTED + 1) if book else []
    joined = [match for match in Match.opened_by(keyring.match_keys()) if match.scorebook is not book]
    page = render_template(
        "scores/home.html",
        form=form,
        book=book,
        regulars=regulars,
        open_matches=[*own[:_OPEN_MATCHES_LISTED], *(match for match in joined if match.in_progress)],
        has_more_open=len(own) > _OPEN_MATCHES_LISTED,
        last_joined=joined[0] if joined and not joined[0].in_progress else None,
        known=book.recent_players(_CHIPS) if book else [],
    )
    return page, 400 if form.errors else 200


@blueprint.route("/matches/<match>/next", methods=["GET", "POST"])
@allow(Who.OWNER)
def winner_stays(match: Match) -> ResponseReturnValue:
    seat = match.outcome.winner
    if seat is None:
        return redirect(url_for("match.show", match=match.uid), 303)
    form = StartForm(request.form)
    if request.method == "POST" and form.validate():
        return start.submit(form)
    waiting = standings.waiting(match)
    page = render_template(
        "scores/winner_stays.html", match=match, winner=match.players[seat], waiting=waiting, form=form
    )
    return page, 400 if form.errors else 200


@blueprint.get("/resume")
@allow(Who.ANYONE)
def resume() -> ResponseReturnValue:
    """The Score tab, from the rules or the checker: back to the match that was open, as it was shown."""
    uid, near = keyring.open_match()
    if access.match_for(uid) is None:
        return redirect(url_for(".index"))
    return redirect(url_for("match.show", match=uid, face=near if near in ("0", "1") else None))
