"""Which finished matches are in a copy that the players saved, so that Home can ask for another."""

import secrets
from pathlib import Path

import msgspec
from flask import Blueprint, Response, abort, after_this_request, current_app, request
from sqlalchemy import or_, select

from marquoir.scores import access, keyring
from marquoir.scores.models import Match, Scorebook
from marquoir.storage.database import db
from marquoir.transfer import uploads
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


def _finished(book: Scorebook | None) -> set[str]:
    if book is None:
        return set()
    is_over = or_(Match.winner.is_not(None), Match.stopped)
    return set(
        db.session.scalars(select(Match.uid).filter_by(book_id=book.id, deleted_at=None).where(is_over))
    )


@blueprint.app_template_global()
def unsaved_matches(book: Scorebook | None) -> int:
    return len(_finished(book) - _read().saved)


@blueprint.after_app_request
def offer(response: Response) -> Response:
    is_copy = request.endpoint == "transfer.download" and request.view_args == {"kind": "json"}
    if is_copy and response.status_code == 200:
        token = secrets.token_hex()
        _write(_Copies(_read().saved, _finished(access.book()), token))
        response.headers["X-Copy"] = token
    return response


def _restores_a_copy() -> bool:
    """Matches that come from a copy are in one. A spreadsheet is not a copy."""
    if request.endpoint != "transfer.upload" or "confirm" not in request.form:
        return False
    return (uploads.find(request.values.get("upload", ""), keyring.phone()) or b"").startswith(b"{")


@blueprint.before_app_request
def count_restored_matches_as_saved() -> None:
    if not _restores_a_copy():
        return
    before = _finished(access.current_book())

    @after_this_request
    def note(response: Response) -> Response:
        copies = _read()
        copies.saved |= _finished(access.current_book()) - before
        _write(copies)
        return response


@blueprint.post("/copies/<token>")
@allow(Who.ANYONE)
def confirm(token: str) -> Response:
    copies = _read()
    if token != copies.token:
        abort(404)
    _write(_Copies(copies.saved | copies.offered, token=token))
    return Response(status=204)
