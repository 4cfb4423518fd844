"""The keys that a request carries: a program's bearer token, or a phone's cookies."""

from flask import request, session

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.scores import ids
from marquoir.web import cookies
from marquoir.web.security import is_api

# Plain keys joined by dots, the current one first. They do not depend on the server's secret.
_BOOKS, _MATCHES = "marquoir_books", "marquoir_matches"
MAX_BOOKS = 50
_MAX_MATCHES = 30


def uses_bearer() -> bool:
    """A browser behind a proxy's password sends Basic credentials: those are not ours."""
    return is_api() and request.headers.get("Authorization", "")[:6].lower() == "bearer"


def _keys(cookie: str) -> list[str]:
    if uses_bearer():
        found = [request.headers["Authorization"][6:].strip()]
    else:
        found = request.cookies.get(cookie, "").split(".")[:MAX_BOOKS]
    return [key for key in found if ids.KEY.fullmatch(key)]


def book_keys() -> list[str]:
    return _keys(_BOOKS)


def match_keys() -> list[str]:
    return _keys(_MATCHES)


def hold_book(key: str, instead_of: str | None = None) -> None:
    """Make a scorebook this phone's current one, keeping the others."""
    keys = [key, *(other for other in book_keys() if other not in (key, instead_of))]
    if len(keys) > MAX_BOOKS:
        raise Refusal("too_many_books", _("A phone holds %(count)s scorebooks at most.", count=MAX_BOOKS))
    cookies.keep(_BOOKS, ".".join(keys))


def drop_book(key: str) -> None:
    cookies.keep(_BOOKS, ".".join(other for other in book_keys() if other != key))


def hold_match(key: str) -> None:
    keys = [key, *(other for other in match_keys() if other != key)]
    cookies.keep(_MATCHES, ".".join(keys[:_MAX_MATCHES]))


def phone() -> str:
    """Tells this phone's taps from the other's. It opens nothing."""
    if "phone" not in session:
        session["phone"] = ids.new_key()
    return str(session["phone"])
