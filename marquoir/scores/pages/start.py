"""What the forms that begin a match share, and the question that one may lead to."""

from collections.abc import Iterable
from urllib.parse import urlencode

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import localized
from marquoir.scores import access, beginning
from marquoir.scores.beginning import Game, SameGame
from marquoir.scores.forms import StartForm
from marquoir.scores.models import Match, Player, Scorebook
from marquoir.web.security import Who, allow

blueprint = localized("start", __name__)


@blueprint.app_template_filter()
def ids_by_name(players: Iterable[Player]) -> str:
    return urlencode({player.name: player.uid for player in players})


def submit(form: StartForm) -> ResponseReturnValue:
    return open_match(access.current_or_new_book(), form.game)


def open_match(book: Scorebook, game: Game, near: int | None = None) -> ResponseReturnValue:
    try:
        match = beginning.begin(book, game).match
    except SameGame as doubt:
        [(unfinished, swapped)] = doubt.candidates
        asking = url_for("start.same_game", match=unfinished.uid, target=game.target, swapped=swapped or None)
        return redirect(asking, 303)
    access.let_in(match)
    return redirect(url_for("match.show", match=match.uid, face=near), 303)


@blueprint.get("/matches/<match>/again")
@allow(Who.OWNER)
def same_game(match: Match) -> ResponseReturnValue:
    """The players began a match while this one of theirs was unfinished."""
    if not match.in_progress:
        return redirect(url_for("match.show", match=match.uid))
    players = match.players[::-1] if "swapped" in request.args else match.players
    target = request.args.get("target", match.target, type=int)
    return render_template("scores/same_game.html", match=match, players=players, target=target)
