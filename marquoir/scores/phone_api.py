"""The routes that only the app's own scripts call, so that an evening played offline arrives whole."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

import msgspec
from flask import Blueprint, Response, current_app, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from marquoir.common import dates, jsonio
from marquoir.common.jsonio import Problem
from marquoir.scores import access, api, ids, keyring, names
from marquoir.scores.models import Match, Scorebook
from marquoir.scores.outcome import require_target
from marquoir.scores.scoring import Conflict, require_token
from marquoir.web.security import Who, allow, csrf, csrf_token

blueprint = Blueprint("phone", __name__, url_prefix="/api")
blueprint.register_error_handler(Conflict, api.answer_conflict)

_MOST_ASKED = 50
_IN_PROGRESS_OFFERED = 6
_PLAYERS_OFFERED = 12
_ONE_SITTING = timedelta(hours=3)

_Moment = Annotated[datetime, msgspec.Meta(tz=True)]
_PROBLEMS = {**api.PROBLEMS, "played_at": Problem("bad_date")}


class _Start(api.StartBody, kw_only=True):
    token: str
    played_at: _Moment
    scorebook: str | None = None


class _Rematch(msgspec.Struct):
    played_at: _Moment | None = None
    anyway: bool = False


def copy_of(match: Match, rematch: Match | None) -> dict[str, object]:
    """What a phone keeps of a match: `Copy` in shapes.d.ts."""
    return {
        "id": match.uid,
        "players": [player.name for player in match.players],
        "target": match.target,
        "rounds": [played.winner for played in match.rounds],
        "stopped": match.stopped,
        "version": match.version,
        "rematch": rematch.uid if rematch else None,
        "book": str(match.book_id) if access.holds(match.scorebook) else None,
    }


@blueprint.get("/phone")
@allow(Who.ANYONE)
def copies() -> ResponseReturnValue:
    """The matches asked for that this phone may still open, and what it needs to start another."""
    book = access.current_book()
    asked = request.args.get("matches", "").split(",")[:_MOST_ASKED]
    in_progress = book.matches_in_progress(_IN_PROGRESS_OFFERED) if book else []
    matches = dict.fromkeys([*filter(None, map(access.match_for, asked)), *reversed(in_progress)])
    keyring.phone()
    players = [player.name for player in book.recent_players(_PLAYERS_OFFERED)] if book else []
    return {
        "csrf": csrf_token(),
        "scorebook": {"id": str(book.id), "players": players} if book else None,
        "matches": [copy_of(match, None if match.in_progress else match.next_match()) for match in matches],
    }


def _believable(moment: datetime | None) -> datetime:
    """A phone's clock may be wrong: a time in the future, or years ago, is taken as now."""
    now = dates.now()
    if moment is None or moment.year < now.year - 1 or moment.year > now.year + 1:
        return now
    return min(now, moment.astimezone(UTC).replace(tzinfo=None))


def _scorebook_for(start: _Start) -> Scorebook:
    if start.scorebook is not None:
        named = next((book for book in access.held_books() if str(book.id) == start.scorebook), None)
        if named is None:
            raise NotFound
        return named
    if current := access.current_book():
        return current
    # If the reply is lost, so is its cookie: the same start must then find the same first scorebook.
    key = ids.key_from(current_app.secret_key, keyring.phone(), start.token)
    for made in Scorebook.opened_by([key]):
        keyring.hold_book(key)
        return made
    return access.new_book(key=key)


def _opened(match: Match) -> Response:
    keyring.note_open_match(match.uid)
    return api.answer(match.snapshot())


@blueprint.post("/phone/matches")
@allow(Who.ANYONE)
def start() -> Response:
    csrf.protect()  # unlike the other open routes of the API, this one reads cookies
    body = jsonio.read(request.get_data(), _Start, _PROBLEMS)
    require_token(body.token)
    names.clean_pair(*body.players)  # before a scorebook is made for them
    require_target(body.target)
    book, origin = _scorebook_for(body), ids.id_from(body.token)
    return _opened(book.start_match(*body.players, body.target, _believable(body.played_at), origin))


def _was_over_by(match: Match, moment: datetime) -> bool:
    if match.in_progress:
        return False
    had_its_last_tap = match.last_tap is not None and match.last_tap.at < moment
    return had_its_last_tap or match.played_at < moment - _ONE_SITTING


@blueprint.post("/matches/<match>/rematch")
@allow(Who.PLAYER)
def rematch(match: Match) -> Response:
    body = jsonio.read(request.get_data(), _Rematch, _PROBLEMS)
    at = _believable(body.played_at)
    # A phone that was offline may not know of the rematches played meanwhile. Its own follows them.
    while (later := match.next_match()) and _was_over_by(later, at):
        match = later
    at = max(at, min(match.played_at, dates.now()))
    return _opened(match.rematch(at, even_if_unfinished=body.anyway))
