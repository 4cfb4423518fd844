"""The one access check, which every request passes before its view.

A view whose address names a match is handed that `Match`. Any other finds its scorebook with `book()`.
"""

from contextlib import suppress
from secrets import compare_digest
from typing import Any, NamedTuple, NoReturn

from flask import Flask, abort, current_app, g, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm.exc import ObjectDeletedError
from werkzeug.exceptions import NotFound
from werkzeug.routing import BaseConverter

from marquoir.common.refusal import Refusal
from marquoir.scores import direct_sql, ids, keyring, shut_out
from marquoir.scores.models import Match, RetiredKey, Scorebook
from marquoir.storage.database import db
from marquoir.web.limits import Rate
from marquoir.web.security import View, Who, csrf, current_view, is_api


class _Grant(NamedTuple):
    match: Match  # in no session, with its `id`, `book_id` and `version` alone
    holds_scorebook: bool  # False for the holder of a match link


def loads_its_own_match(view: View) -> View:
    """Mark a view that is too busy for the ORM: its `Match` has only an `id`, a `book_id` and a `version`."""
    view.__dict__["loads_its_own_match"] = True
    return view


def _grant(uid: str) -> _Grant | None:
    found = direct_sql.key_and_version(uid) if ids.ID.fullmatch(uid) else None
    if found is None:
        return None
    match_id, book_id, book_key, version = found
    match = Match(id=match_id, book_id=book_id, version=version)
    if any(compare_digest(book_key, key) for key in keyring.book_keys()):
        return _Grant(match, holds_scorebook=True)
    if (keys := keyring.match_keys()) and direct_sql.is_opened_by(match_id, keys):
        return _Grant(match, holds_scorebook=False)
    return _grant(uid) if shut_out.recover_renewed_keys() else None


def match_for(uid: str) -> Match | None:
    """The match of that id, if this request's keys open it."""
    grant = _grant(uid)
    return db.session.get(Match, grant.match.id) if grant else None


def let_in(match: Match) -> None:
    """A guest's rematch may be a game that the other phone has begun by another button."""
    if _grant(match.uid) is None:
        keyring.hold_match(match.key)


def held_books() -> list[Scorebook]:
    """The scorebooks that this request's keys open, the current one first."""
    keys = keyring.book_keys()
    if g.get("held_keys") != keys:
        g.held_keys, g.held_books = keys, Scorebook.opened_by(keys)
        if len(g.held_books) < len(keys) and shut_out.recover_renewed_keys():
            return held_books()
    books: list[Scorebook] = g.held_books
    return books


def holds(book: Scorebook) -> bool:
    return book.key in keyring.book_keys()


def current_book() -> Scorebook | None:
    """The scorebook of the match in the address, else the one that `book` names, else the phone's own.

    Pages name theirs in links and forms, because another tab may switch scorebooks in the meantime.
    """
    held = held_books()
    for wanted in (str(g.get("match_book_id")), _named_book_id()):
        if found := next((book for book in held if str(book.id) == wanted), None):
            return found
    return held[0] if held else None


def _named_book_id() -> str | None:
    return None if is_api() else request.form.get("book") or request.args.get("book")


def book() -> Scorebook:
    return current_book() or _refuse()


def new_book(name: str | None = None, key: str | None = None) -> Scorebook:
    """Start a scorebook, and make it this phone's current one."""
    keyring.require_room()
    Rate.SCOREBOOKS.spend()
    created = Scorebook.create(name=name, key=key)
    keyring.hold_book(created.key)
    return created


def current_or_new_book() -> Scorebook:
    """The scorebook to play in, which becomes this phone's current one."""
    found = current_book() or new_book()
    keyring.hold_book(found.key)
    return found


def first_book(token: str) -> Scorebook:
    """A phone's first scorebook. The same token finds the same one, as a lost reply loses its cookie too."""
    key = ids.key_from(current_app.secret_key, keyring.phone(), token)
    while RetiredKey.among([key]):  # that one has since been renewed or deleted, and its link must stay dead
        key = ids.key_from(current_app.secret_key, key)
    if not Scorebook.opened_by([key]):
        with suppress(IntegrityError):  # the same request, sent again, has just made it
            return new_book(key=key)
    keyring.hold_book(key)
    return Scorebook.opened_by([key])[0]


def _refuse() -> NoReturn:
    has_a_good_key = held_books() or Match.opened_by(keyring.match_keys(), 1)
    has_a_key = keyring.uses_bearer() or keyring.book_keys() or keyring.match_keys()
    because = shut_out.reason()
    if has_a_key and not has_a_good_key and not because:
        Rate.WRONG_KEYS.spend()
    # A good key to something else gets no hint that this exists.
    code, status = ("unauthorized", 401) if is_api() and not has_a_good_key else ("not_found", 404)
    if because:
        raise Refusal(code, because, status)
    abort(status)


def _admit_to_match(uid: str, who: Who) -> Match:
    grant = _grant(uid)
    if grant is None or (who is Who.OWNER and not grant.holds_scorebook):
        _refuse()
    if hasattr(current_view(), "loads_its_own_match"):
        return grant.match
    match = db.session.get(Match, grant.match.id) or abort(404)
    g.match_book_id = match.book_id
    match.scorebook.note_use()
    return match


def _admit(who: Who) -> None:
    if not is_api():
        shut_out.review_keys()
    arguments = request.view_args or {}
    if "match" in arguments:
        arguments["match"] = _admit_to_match(arguments["match"], who)
    else:
        book().note_use()


def _require_named_book() -> None:
    """A page about a scorebook that this phone has since lost must not act on another."""
    if named := _named_book_id():
        shut_out.review_keys()
        if named not in (str(book.id) for book in held_books()):
            _refuse()


def _check() -> None:
    if request.endpoint in (None, "static"):
        return
    who = getattr(current_view(), "who", None)
    if who is None:
        abort(404)
    if who is not Who.ANYONE:
        _admit(who)
    if request.method not in ("GET", "HEAD", "OPTIONS"):
        if not hasattr(current_view(), "stores_nothing"):
            Rate.WRITES.spend()
        # Only cookies can be borrowed by another site, and the open API routes read none.
        if not (keyring.uses_bearer() or (is_api() and who is Who.ANYONE)):
            csrf.protect()
    _require_named_book()
    if who is not Who.ANYONE and not is_api():
        shut_out.announce()


def _name_the_scorebook(endpoint: str, values: dict[str, Any]) -> None:
    """On a phone with several scorebooks, a link to one of its pages says which one it means."""
    needs_scorebook = getattr(current_app.view_functions.get(endpoint), "who", None) is Who.OWNER
    if needs_scorebook and "match" not in values and "book" not in values and len(keyring.book_keys()) > 1:
        values["book"] = shown.id if (shown := current_book()) else None


def _deleted_meanwhile(_error: Exception) -> ResponseReturnValue:
    """Another phone removed a player or a scorebook that this request had already loaded."""
    return current_app.handle_http_exception(NotFound())


class _IdConverter(BaseConverter):
    regex = ids.ID.pattern


def init_app(app: Flask) -> None:
    app.url_map.converters["id"] = _IdConverter
    app.before_request(_check)
    app.after_request(shut_out.home_after_deletion)
    app.url_defaults(_name_the_scorebook)
    app.register_error_handler(ObjectDeletedError, _deleted_meanwhile)
