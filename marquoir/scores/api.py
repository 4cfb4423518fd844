"""The Scores API. docs/api.md describes it."""

import re

import msgspec
from flask import Blueprint, Response, jsonify, request, session, url_for
from flask.typing import ResponseReturnValue

from marquoir.common import jsonio
from marquoir.common.i18n import N_, _
from marquoir.common.jsonio import Problem
from marquoir.common.refusal import Refusal
from marquoir.crapette import Seat
from marquoir.scores import access, direct_sql
from marquoir.scores.direct_sql import MatchHead
from marquoir.scores.models import Match, Scorebook
from marquoir.scores.models.match import Versions
from marquoir.scores.outcome import DEFAULT_TARGET, Round
from marquoir.scores.scoring import Conflict, MatchSnapshot, Tap
from marquoir.web import errors
from marquoir.web.limits import Rate
from marquoir.web.security import Who, allow

blueprint = Blueprint("api", __name__, url_prefix="/api")


class StartBody(msgspec.Struct):
    players: tuple[str, str]
    target: int = DEFAULT_TARGET


class _RoundBody(msgspec.Struct):
    winner: Seat | None

    @property
    def round(self) -> Round:
        return Round(winner=self.winner)


class _TapBody(_RoundBody):
    token: str | None = None


PROBLEMS = {
    "players": Problem("bad_players", N_("“players” must be a list of two names.")),
    "target": Problem("bad_target", N_("The number of rounds to win must be from 1 to 9.")),
    "winner": Problem("bad_winner", N_("“winner” must be 0, 1, or null for a blocked round.")),
    "token": Problem("bad_token"),
}


def _as_json(match: MatchSnapshot) -> dict[str, object]:
    result = match.outcome
    rounds: list[dict[str, object]] = [
        {"number": number, **played._asdict()} for number, played in enumerate(match.rounds, 1)
    ]
    for after_the_deciding_one in rounds[result.counted :]:
        after_the_deciding_one["counted"] = False
    body: dict[str, object] = {
        "id": match.uid,
        "players": [player.name for player in match.players],
        "target": match.target,
        "rounds": rounds,
        "score": result.score,
        "winner": result.winner,
    }
    if match.stopped and result.winner is None:
        body["stopped"] = True
    if not match.ordered:
        body["ordered"] = False
    return body


def answer(match: MatchSnapshot, status: int = 200, body: dict[str, object] | None = None) -> Response:
    response = jsonify(body or _as_json(match))
    response.status_code = status
    response.set_etag(str(match.version))
    return response


@blueprint.errorhandler(Conflict)
def answer_conflict(conflict: Conflict) -> Response:
    body = {**errors.as_json(conflict), "match": _as_json(conflict.match)}
    return answer(conflict.match, conflict.status, body)


def _round_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,30}", text) or int(text) == 0:
        raise Refusal("bad_round", _("Rounds are numbered from 1."))
    return int(text)


def _seen() -> Versions:
    if "If-Match" not in request.headers or request.if_match.star_tag:
        return None
    return request.if_match.as_set(include_weak=True)  # a proxy that compresses weakens ETags


@blueprint.post("/scorebooks")
@allow(Who.ANYONE)
def create_scorebook() -> ResponseReturnValue:
    Rate.SCOREBOOKS.spend()
    return {"key": Scorebook.create().key}, 201


@blueprint.post("/matches")
@allow(Who.OWNER)
def start() -> Response:
    body = jsonio.read(request.get_data(), StartBody, PROBLEMS)
    match = access.book().start_match(*body.players, body.target)
    response = answer(match.snapshot(), 201)
    response.location = url_for(".show", match=match.uid)
    return response


@blueprint.get("/matches/<match>")
@allow(Who.PLAYER)
@access.takes_match_head
def show(match: MatchHead) -> Response:
    if request.if_none_match.contains_weak(str(match.version)):
        return Response(status=304, headers={"ETag": f'"{match.version}"'})
    return answer(direct_sql.snapshot(match.id))


@blueprint.put("/matches/<match>/rounds/<number>")
@allow(Who.PLAYER)
@access.takes_match_head
def record(match: MatchHead, number: str) -> Response:
    body = jsonio.read(request.get_data(), _TapBody, PROBLEMS)
    tap = Tap(_round_number(number), body.round, body.token, session.get("phone"))
    after, added = direct_sql.record(match.book_id, match.id, tap)
    return answer(after, 201 if added else 200)


@blueprint.patch("/matches/<match>/rounds/<number>")
@allow(Who.PLAYER)
def correct(match: Match, number: str) -> Response:
    body = jsonio.read(request.get_data(), _RoundBody, PROBLEMS)
    match.correct(_round_number(number), body.round, _seen())
    return answer(match.snapshot())


@blueprint.delete("/matches/<match>/rounds/<number>")
@allow(Who.PLAYER)
def undo(match: Match, number: str) -> Response:
    match.undo(_round_number(number), _seen(), session.get("phone"), request.args.get("token"))
    return answer(match.snapshot())


@blueprint.delete("/matches/<match>/taps/<path:token>")
@allow(Who.PLAYER)
def withdraw(match: Match, token: str) -> Response:
    match.withdraw(token, session.get("phone"))
    return answer(match.snapshot())
