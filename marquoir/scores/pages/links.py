"""Opening a link: take its key, then leave for an address without it."""

from flask import Blueprint, Response, abort, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from marquoir.scores import access, ids, keyring
from marquoir.scores.models import Match, Scorebook
from marquoir.web.limits import Rate
from marquoir.web.security import Who, allow

blueprint = Blueprint("links", __name__)


@blueprint.after_request
def _keep_the_key_here(response: Response) -> Response:
    """An error page stays at the link's address, which its own requests must not quote."""
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


def _keys() -> list[str]:
    Rate.WRONG_KEYS.require_left()
    key = request.args.get("k", "")
    return [key] if ids.KEY.fullmatch(key) else []


@blueprint.get("/b")
@allow(Who.ANYONE)
def scorebook() -> ResponseReturnValue:
    for book in Scorebook.opened_by(_keys()):
        if access.held_books() and book not in access.held_books():
            session["offered"] = book.key
            return redirect(url_for("scorebook.offer"))
        keyring.hold_book(book.key)
        return redirect(url_for("home.index"))
    return _wrong()


@blueprint.get("/m")
@allow(Who.ANYONE)
def match() -> ResponseReturnValue:
    keys = _keys()
    for latest in Match.opened_by(keys, 1):
        keyring.hold_match(keys[0])
        return redirect(url_for("match.show", match=latest.uid))
    return _wrong()


def _wrong() -> ResponseReturnValue:
    Rate.WRONG_KEYS.spend()
    abort(404)
