"""The keys that a request carries: a program's bearer token, or a phone's cookies."""

from datetime import timedelta
from typing import NamedTuple

from flask import g, request, session

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.scores import ids
from marquoir.web import cookies
from marquoir.web.security import is_api

# Plain keys joined by dots, the current one first. They do not depend on the server's secret.
_BOOKS, _MATCHES = "marquoir_books", "marquoir_matches"
MAX_BOOKS = 50
_MAX_MATCHES = 30

OPEN_MATCH_COOKIE = "marquoir_open"  # the match that the Score tab goes back to, a dot, and its view


def uses_bearer() -> bool:
    """A browser behind a proxy's password sends Basic credentials: those are not ours."""
    return is_api() and request.headers.get("Authorization", "")[:6].lower() == "bearer"


def _keys(cookie: str) -> list[str]:
    if uses_bearer():
        found = [request.headers["Authorization"][6:].strip()]
    elif cookie in g:
        found = g.get(cookie)
    else:
        found = request.cookies.get(cookie, "").split(".")[:MAX_BOOKS]
    return [key for key in found if ids.KEY.fullmatch(key)]


def _keep(cookie: str, keys: list[str]) -> None:
    setattr(g, cookie, keys)  # the rest of this request sees the new keys too
    cookies.keep(cookie, ".".join(keys))


def book_keys() -> list[str]:
    return _keys(_BOOKS)


def match_keys() -> list[str]:
    return _keys(_MATCHES)


def require_room() -> None:
    if len(book_keys()) >= MAX_BOOKS:
        raise Refusal("too_many_books", _("A phone holds %(count)s scorebooks at most.", count=MAX_BOOKS))


def hold_book(key: str) -> None:
    """Make a scorebook this phone's current one, keeping the others."""
    held = book_keys()
    if key not in held:
        require_room()
    if held and held[0] != key:
        cookies.delete(OPEN_MATCH_COOKIE)  # or the Score tab would lead back to the other scorebook
    _keep(_BOOKS, [key, *(other for other in held if other != key)])


def replace_book(old_key: str, new_key: str) -> None:
    keys = [new_key if key == old_key else key for key in book_keys()]
    _keep(_BOOKS, list(dict.fromkeys(keys)))


def hold_match(key: str) -> None:
    keys = [key, *(other for other in match_keys() if other != key)]
    _keep(_MATCHES, keys[:_MAX_MATCHES])


def drop(key: str) -> None:
    for cookie in (_BOOKS, _MATCHES):
        if key in _keys(cookie):
            _keep(cookie, [other for other in _keys(cookie) if other != key])


class OpenMatch(NamedTuple):
    uid: str  # empty if there is none
    near: str  # in face to face, "0" or "1"


def open_match() -> OpenMatch:
    uid, _dot, near = request.cookies.get(OPEN_MATCH_COOKIE, "").partition(".")
    return OpenMatch(uid, near)


def note_open_match(uid: str, near: int | None = None) -> None:
    cookies.keep(OPEN_MATCH_COOKIE, f"{uid}.{near}", timedelta(hours=12))


def phone() -> str:
    """Tells this phone from another. It opens nothing."""
    if "phone" not in session:
        session["phone"] = ids.new_key()
    return str(session["phone"])
