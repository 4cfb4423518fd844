"""The Scores API. docs/api.md describes it, but for the /phone routes, which only the app's scripts call."""

from dataclasses import replace

from flask import Blueprint, Response, jsonify, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from marquoir.common import dates
from marquoir.common.i18n import LANGUAGES, _, speaking
from marquoir.common.refusal import Refusal
from marquoir.scores import access, api_requests, beginning, keyring, match_json, names, scoring
from marquoir.scores.api_requests import BeginBody, NewMatchBody, RoundBody, round_number, versions_seen
from marquoir.scores.beginning import Begun, Named, SameGame
from marquoir.scores.models import Match, Scorebook
from marquoir.scores.outcome import require_target
from marquoir.scores.scoring import Conflict, Tap, Undo
from marquoir.storage.database import db
from marquoir.web import errors
from marquoir.web.limits import Rate
from marquoir.web.security import Who, allow, csrf, csrf_token

blueprint = Blueprint("api", __name__, url_prefix="/api")

_MOST_ASKED = 50
_MATCHES_OFFERED = 6
_PLAYERS_OFFERED = 50


def _as_json(match: Match) -> dict[str, object]:
    """The app's scripts ask for the screen's facts by naming their language in `X-Screen`."""
    language = request.headers.get("X-Screen")
    if language not in LANGUAGES or request.method not in ("GET", "POST"):  # a tap must be quick
        return match_json.as_json(match)
    with speaking(language):
        return match_json.as_json(match, for_screen=True)


def _answer(match: Match, status: int = 200, body: dict[str, object] | None = None) -> Response:
    response = jsonify(body or _as_json(match))
    response.status_code = status
    response.set_etag(str(match.version))
    return response


@blueprint.errorhandler(Conflict)
def _conflict(conflict: Conflict) -> Response:
    body = {**errors.as_json(conflict), "match": _as_json(conflict.match)}
    return _answer(conflict.match, conflict.status, body)


@blueprint.errorhandler(SameGame)
def _same_game(doubt: SameGame) -> ResponseReturnValue:
    return {**errors.as_json(doubt), "matches": [_begun_as_json(each) for each in doubt.candidates]}, 409


@blueprint.post("/scorebooks")
@allow(Who.ANYONE)
def create_scorebook() -> ResponseReturnValue:
    Rate.SCOREBOOKS.spend()
    return {"key": Scorebook.create().key}, 201


# Beginning a match


@blueprint.post("/matches")
@allow(Who.OWNER)
def create_match() -> Response:
    body = api_requests.read(NewMatchBody)
    match = access.book().start_match(*body.players, body.target)
    response = _answer(match, 201)
    response.location = url_for(".show", match=match.uid)
    return response


@blueprint.post("/phone/matches")
@allow(Who.ANYONE)
def begin() -> Response:
    csrf.protect()  # unlike the other open routes of the API, this one reads cookies
    body = api_requests.read(BeginBody)
    if body.named is None:
        raise Refusal("bad_players", _("“players” must be a list of two names."))
    game = body.game(body.named)
    scoring.require_token(game.token or "")  # these three, before a scorebook is made for nothing
    names.clean_pair(game.players[0].name, game.players[1].name)
    require_target(game.target)
    return _opened(beginning.begin(_scorebook_for(body), game))


def _scorebook_for(body: BeginBody) -> Scorebook:
    if body.scorebook is None:
        return access.current_book() or access.first_book(body.token or "")
    for book in access.held_books():
        if str(book.id) == body.scorebook:
            return book
    raise NotFound


@blueprint.post("/matches/<match>/rematch")
@allow(Who.PLAYER)
def rematch(match: Match) -> Response:
    body = api_requests.read(BeginBody)
    begun_at = api_requests.clamp_client_time(body.played_at)
    # With no token, only its time can tell a request that is sent again.
    if body.token is None and (begun := match.rematch_not_over_by(begun_at)):
        return _opened(Begun(begun, swapped=False))
    if not (body.anyway or match.next_match()):
        scoring.require_over(match)
    is_owner = access.holds(match.scorebook)
    game = body.game(body.named if body.named and is_owner else _same_pair(match, body), match.target)
    # A program relies on a match's link opening its rematch, and has no cookie for another match's key.
    game = replace(game, after=match, only_rematches=keyring.uses_bearer(), by_guest=not is_owner)
    if body.players is None:
        game = replace(game, apart_from=[*game.apart_from, match.uid])
    return _opened(beginning.begin(match.scorebook, game))


def _same_pair(match: Match, body: BeginBody) -> tuple[Named, Named]:
    """The players of that match, seated as the sender has them."""
    first, second = beginning.rematch_of(match).players
    is_reversed = body.player_ids[0] == second.uid or body.player_ids[1] == first.uid
    return (second, first) if is_reversed else (first, second)


def _begun_as_json(begun: Begun) -> dict[str, object]:
    return {**_as_json(begun.match), **({"swapped": True} if begun.swapped else {})}


def _opened(begun: Begun) -> Response:
    if not keyring.uses_bearer():
        access.let_in(begun.match)
        keyring.note_open_match(begun.match.uid)
    return _answer(begun.match, body=_begun_as_json(begun))


# Reading


@blueprint.get("/matches/<match>")
@allow(Who.PLAYER)
@access.loads_its_own_match
def show(match: Match) -> Response:
    if request.if_none_match.contains_weak(str(match.version)):
        return Response(status=304, headers={"ETag": f'"{match.version}"'})
    match = db.get_or_404(Match, match.id)
    if "X-Opened" in request.headers:  # the screen has turned to it, and says in which view
        keyring.note_open_match(match.uid, {"0": 0, "1": 1}.get(request.headers["X-Opened"]))
    return _answer(match)


@blueprint.get("/phone/matches")
@allow(Who.ANYONE)
def copies() -> ResponseReturnValue:
    """The matches asked for that this phone may still open, and what it needs to begin another."""
    book = access.current_book()
    asked = request.args.get("ids", "").split(",")[:_MOST_ASKED]
    offered = _worth_keeping(book) if book else []
    matches = dict.fromkeys([*filter(None, map(access.match_for, asked)), *reversed(offered)])
    keyring.phone()
    return {
        "csrf": csrf_token(),
        "scorebook": _scorebook_as_json(book) if book else None,
        "matches": [_as_json(match) for match in matches],
    }


def _worth_keeping(book: Scorebook) -> list[Match]:
    """Those to resume, and this sitting's, about which a phone that knows them need not be asked."""
    since = dates.now() - scoring.SITTING
    tonight = [match for match in book.history(_MATCHES_OFFERED) if match.played_at > since]
    return [*book.matches_in_progress(_MATCHES_OFFERED), *tonight]


def _scorebook_as_json(book: Scorebook) -> dict[str, object]:
    players = book.recent_players(_PLAYERS_OFFERED)
    return {
        "id": str(book.id),
        "players": [player.name for player in players],
        "playerIds": [player.uid for player in players],
    }


# Rounds


@blueprint.put("/matches/<match>/rounds/<number>")
@allow(Who.PLAYER)
@access.loads_its_own_match
def record(match: Match, number: str) -> Response:
    body = api_requests.read(RoundBody)
    played_at = api_requests.clamp_client_time(body.played_at)
    tap = Tap(round_number(number), body.round, body.token, session.get("phone"), played_at)
    match, added = scoring.record(match, tap._replace(blank_target=body.blank_target))
    return _answer(match, 201 if added else 200)


@blueprint.patch("/matches/<match>/rounds/<number>")
@allow(Who.PLAYER)
def correct(match: Match, number: str) -> Response:
    body = api_requests.read(RoundBody)
    scoring.correct(match, round_number(number), body.round, versions_seen())
    return _answer(match)


@blueprint.delete("/matches/<match>/rounds/<number>")
@allow(Who.PLAYER)
def undo(match: Match, number: str) -> Response:
    by = Undo(session.get("phone"), api_requests.time_in_query())
    scoring.undo(match, round_number(number), by, versions_seen(), request.args.get("token"))
    return _answer(match)


@blueprint.delete("/matches/<match>/taps/<path:token>")
@allow(Who.PLAYER)
def withdraw(match: Match, token: str) -> Response:
    scoring.withdraw(match, token, Undo(session.get("phone"), api_requests.time_in_query()))
    return _answer(match)
