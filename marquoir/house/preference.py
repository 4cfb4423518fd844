"""Finding the rules in force (in the link, the table's scorebook or the cookie), and changing them."""

import zlib
from collections.abc import Mapping
from contextlib import suppress

from flask import Flask, Response, has_request_context, request
from sqlalchemy.exc import OperationalError

from marquoir.crapette import Unreadable
from marquoir.house import cookie, stored
from marquoir.house.table_rules import TableRules
from marquoir.scores import access, keyring
from marquoir.scores.models import Match, Scorebook, scorebook_created
from marquoir.web import cookies
from marquoir.web.security import is_api


def _names_a_scorebook() -> bool:
    return bool(request.form.get("book") or request.args.get("book"))


def _match_being_played() -> Match | None:
    if isinstance(match := (request.view_args or {}).get("match"), Match):
        return match
    return access.match_for(request.args.get("match", "")) or access.match_for(keyring.open_match().uid)


def scorebook() -> Scorebook | None:
    """The scorebook that sets the rules: a phone follows the match that it has open, even as a guest."""
    if _names_a_scorebook():
        return access.book()
    if match := _match_being_played():
        return match.scorebook
    if own := access.current_book():
        return own
    if cookie.read():
        return None
    return next((match.scorebook for match in Match.opened_by(keyring.match_keys(), 1)), None)


def is_guest() -> bool:
    book = scorebook()
    return book is not None and not access.holds(book)


def in_force(query: Mapping[str, str] | None = None) -> TableRules:
    """The rules in a link's query (by default this page's), if they can be read, or else the table's."""
    rules = of_table()
    with suppress(Unreadable):
        return rules.overridden_by(request.args if query is None else query)
    return rules


def of_table() -> TableRules:
    """The rules in the table's scorebook, or else in this phone's cookie."""
    if book := scorebook():
        return stored.read(book.house_rules, book.customs)
    return cookie.read() or TableRules()


def choose(rules: TableRules) -> None:
    """Only for a phone that is not a guest."""
    if book := scorebook():
        _write(book, rules)
    else:
        cookie.write(rules)


def leave_table() -> None:
    """Go back to this phone's own rules, until it opens the other scorebook's match again."""
    cookies.delete(keyring.OPEN_MATCH_COOKIE)
    if not access.held_books():
        cookie.write(cookie.read() or TableRules())


def _write(book: Scorebook, rules: TableRules) -> None:
    with book.changing():
        book.set_rules(*stored.write(rules))


def _give_to_first_scorebook(book: Scorebook) -> None:
    """Rules chosen before the first match move from the browser to the scorebook."""
    if not has_request_context():
        return
    if is_api() and request.endpoint != "api.begin":  # by which a match begun offline arrives
        return
    is_first = all(held is book for held in access.held_books())
    if is_first and (chosen := cookie.read()):
        _write(book, chosen)
        cookie.delete()


def _give_old_choice_to_scorebook() -> None:
    """The first release left such rules in the browser, where the table's other phone could not see them."""
    chosen = cookie.read_first_release()
    if chosen is None or is_api() or request.endpoint in (None, "static") or not access.held_books():
        return
    book = access.held_books()[0]
    with suppress(OperationalError):  # a full disk must not stop people reading
        with book.changing():
            book.set_rules(book.house_rules or str(chosen), book.customs)
        cookie.delete()


def _fingerprint(rules: TableRules) -> str:
    return f"{zlib.crc32(repr(stored.write(rules)).encode()):08x}"


def _add_fingerprint(response: Response) -> Response:
    """The service worker compares it with that of the pages that it keeps, and fetches stale ones again."""
    is_page = request.method == "GET" and response.status_code == 200 and response.mimetype == "text/html"
    if is_page and not _names_a_scorebook():
        with suppress(OperationalError):
            response.headers["X-Rules"] = _fingerprint(of_table())
    return response


def init_app(app: Flask) -> None:
    """After the access check, which finds the match in the address."""
    scorebook_created.connect(_give_to_first_scorebook)
    app.before_request(_give_old_choice_to_scorebook)
    app.after_request(_add_fingerprint)
