"""The one access check, which every request passes before its view."""

from secrets import compare_digest
from typing import NamedTuple, NoReturn, cast

from flask import Flask, abort, g, request
from sqlalchemy import bindparam, select
from sqlalchemy.orm import aliased
from werkzeug.routing import BaseConverter

from marquoir.scores import books, ids, keyring, queries
from marquoir.scores.books import Book
from marquoir.scores.models import Match, Scorebook
from marquoir.storage.database import run
from marquoir.web.limits import Rate
from marquoir.web.security import Who, csrf, current_view, is_api

_MATCH = (
    select(Match.book_id, Match.id, Match.version, Scorebook.key)
    .join_from(Match, Scorebook)
    .where(Match.uid == bindparam("uid"), queries.LIVE)
)
_link = aliased(Match)
_LINKED = (
    select(Match.id)
    .join(_link, queries.opened_by(_link))
    .where(Match.id == bindparam("id"), _link.key.in_(bindparam("keys", expanding=True)))
)


class Grant(NamedTuple):
    """Access to one match."""

    book_id: int
    match_id: int
    version: int
    book_key: str | None  # None for the holder of a match link


def grant_for(uid: str) -> Grant | None:
    row = run(_MATCH, uid=uid).first() if ids.ID.fullmatch(uid) else None
    if row is None:
        return None
    book_id, match_id, version, book_key = row
    if any(compare_digest(book_key, key) for key in keyring.book_keys()):
        return Grant(book_id, match_id, version, book_key)
    if (keys := keyring.match_keys()) and run(_LINKED, id=match_id, keys=keys).first():
        return Grant(book_id, match_id, version, None)
    return None


def grant() -> Grant:
    """Access to the match in the URL, as the check found it."""
    return cast(Grant, g.grant)


def held_books() -> list[Book]:
    if "books" not in g:
        g.books = books.opened_by(keyring.book_keys())
    return cast(list[Book], g.books)


def current_book() -> Book | None:
    return next(iter(held_books()), None)


def book() -> Book:
    return current_book() or abort(404)


def _shut_out() -> NoReturn:
    if held_books() or (keyring.match_keys() and queries.shared(keyring.match_keys(), 1)):
        abort(404)  # a good key, but not to this: no hint that it exists
    if keyring.uses_bearer() or keyring.book_keys() or keyring.match_keys():
        Rate.WRONG_KEYS.spend()
    abort(401 if is_api() else 404)


def _check() -> None:
    if request.endpoint in (None, "static"):
        return
    who = getattr(current_view(), "who", None)
    uid = (request.view_args or {}).pop("match", None)
    if who is None:
        abort(404)
    if who is not Who.ANYONE:
        if uid is not None:
            g.grant = found = grant_for(uid)
            if found is None or (who is Who.OWNER and found.book_key is None):
                _shut_out()
        elif current_book() is None:
            _shut_out()
    if request.method not in ("GET", "HEAD", "OPTIONS"):
        if not hasattr(current_view(), "stores_nothing"):
            Rate.WRITES.spend()
        # Only cookies can be borrowed by another site, and the open API routes read none.
        if not (keyring.uses_bearer() or (is_api() and who is Who.ANYONE)):
            csrf.protect()


class _IdConverter(BaseConverter):
    regex = ids.ID.pattern


def init_app(app: Flask) -> None:
    app.url_map.converters["id"] = _IdConverter
    app.before_request(_check)
