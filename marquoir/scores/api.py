"""The Scores API. docs/api.md describes it."""

import re
from typing import Any, cast

from flask import Blueprint, Response, jsonify, request, session, url_for
from flask.typing import ResponseReturnValue

from marquoir.common import jsonio
from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.scores import access, books, matches, queries, rounds
from marquoir.scores.outcome import DEFAULT_TARGET, Winner, is_winner
from marquoir.scores.sheet import Conflict, Sheet
from marquoir.web import errors
from marquoir.web.limits import Rate
from marquoir.web.security import Who, allow

blueprint = Blueprint("api", __name__, url_prefix="/api")


def _as_json(sheet: Sheet) -> dict[str, object]:
    result = sheet.outcome
    return {
        "id": sheet.uid,
        "players": [player.name for player in sheet.players],
        "target": sheet.target,
        "rounds": [
            {"number": number, "winner": winner, **({"counted": False} if number > result.counted else {})}
            for number, winner in enumerate(sheet.rounds, 1)
        ],
        "score": result.score,
        "winner": result.winner,
        **({"stopped": True} if sheet.stopped and result.winner is None else {}),
    }


def _answer(sheet: Sheet, status: int = 200, body: dict[str, object] | None = None) -> Response:
    response = jsonify(body or _as_json(sheet))
    response.status_code = status
    response.set_etag(str(sheet.version))
    return response


@blueprint.errorhandler(Conflict)
def _conflict(conflict: Conflict) -> Response:
    body = {**errors.as_json(conflict), "match": _as_json(conflict.sheet)}
    return _answer(conflict.sheet, conflict.status, body)


def _body() -> dict[str, Any]:
    return jsonio.read_object(request.get_data())


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,30}", text) or int(text) == 0:
        raise Refusal("bad_round", _("Rounds are numbered from 1."))
    return int(text)


def _winner(body: dict[str, Any]) -> Winner:
    if "winner" not in body or not is_winner(body["winner"]):
        raise Refusal("bad_winner", _("“winner” must be 0, 1, or null for a blocked round."))
    return cast(Winner, body["winner"])


def _seen() -> rounds.Versions:
    if "If-Match" not in request.headers or request.if_match.star_tag:
        return None
    return request.if_match.as_set(include_weak=True)  # a proxy that compresses weakens ETags


@blueprint.post("/scorebooks")
@allow(Who.ANYONE)
def create_scorebook() -> ResponseReturnValue:
    Rate.SCOREBOOKS.spend()
    return {"key": books.create().key}, 201


@blueprint.post("/matches")
@allow(Who.OWNER)
def start() -> Response:
    body = _body()
    match body.get("players"):
        case [str(first), str(second)]:
            sheet = matches.start(access.book().id, first, second, body.get("target", DEFAULT_TARGET))
        case _:
            raise Refusal("bad_players", _("“players” must be a list of two names."))
    response = _answer(sheet, 201)
    response.location = url_for(".show", match=sheet.uid)
    return response


@blueprint.get("/matches/<match>")
@allow(Who.PLAYER)
def show() -> Response:
    grant = access.grant()
    if request.if_none_match.contains_weak(str(grant.version)):
        return Response(status=304, headers={"ETag": f'"{grant.version}"'})
    return _answer(queries.sheet(grant.match_id))


@blueprint.put("/matches/<match>/rounds/<number>")
@allow(Who.PLAYER)
def record(number: str) -> Response:
    grant, body = access.grant(), _body()
    sheet, added = rounds.record(
        grant.book_id, grant.match_id, _number(number), _winner(body), body.get("token"), session.get("phone")
    )
    return _answer(sheet, 201 if added else 200)


@blueprint.patch("/matches/<match>/rounds/<number>")
@allow(Who.PLAYER)
def correct(number: str) -> Response:
    grant = access.grant()
    return _answer(rounds.correct(grant.book_id, grant.match_id, _number(number), _winner(_body()), _seen()))


@blueprint.delete("/matches/<match>/rounds/<number>")
@allow(Who.PLAYER)
def undo(number: str) -> Response:
    grant = access.grant()
    return _answer(rounds.undo(grant.book_id, grant.match_id, _number(number), _seen()))


@blueprint.delete("/matches/<match>/taps/<path:token>")
@allow(Who.PLAYER)
def withdraw(token: str) -> Response:
    grant = access.grant()
    return _answer(rounds.withdraw(grant.book_id, grant.match_id, token))
