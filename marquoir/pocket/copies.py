"""Which finished matches are in a copy that the players saved, so that Home can ask for another."""

import secrets
from pathlib import Path

import msgspec
from flask import Blueprint, Response, abort, current_app, request, url_for
from sqlalchemy import or_, select

from marquoir.scores import access
from marquoir.scores.models import Match, Scorebook
from marquoir.storage.database import db
from marquoir.web.security import Who, allow

blueprint = Blueprint("copies", __name__, url_prefix="/api")


class _Copies(msgspec.Struct):
    saved: set[str] = set()
    offered: set[str] = set()  # in the last copy made, which the players may yet cancel
    token: str = ""  # of that copy


def _path() -> Path:
    return Path(current_app.config["MARQUOIR_DATA"], "copies.json")


def _read() -> _Copies:
    return msgspec.json.decode(_path().read_bytes(), type=_Copies) if _path().exists() else _Copies()


def _write(copies: _Copies) -> None:
    _path().write_bytes(msgspec.json.encode(copies))


def _finished(book: Scorebook) -> set[str]:
    is_over = or_(Match.winner.is_not(None), Match.stopped)
    return set(
        db.session.scalars(select(Match.uid).filter_by(book_id=book.id, deleted_at=None).where(is_over))
    )


@blueprint.app_template_global()
def unsaved_matches(book: Scorebook) -> int:
    return len(_finished(book) - _read().saved)


@blueprint.after_app_request
def offer(response: Response) -> Response:
    is_copy = request.endpoint == "transfer.download" and request.view_args == {"kind": "json"}
    if is_copy and response.status_code == 200:
        token = secrets.token_hex()
        _write(_Copies(_read().saved, _finished(access.book()), token))
        response.headers["X-Confirm-Copy"] = url_for("copies.confirm", token=token)
    return response


@blueprint.post("/copies/<token>")
@allow(Who.ANYONE)
def confirm(token: str) -> Response:
    copies = _read()
    if token != copies.token:
        abort(404)
    _write(_Copies(copies.saved | copies.offered, token=token))
    return Response(status=204)
