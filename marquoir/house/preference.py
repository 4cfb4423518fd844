"""House rules are kept with the scorebook, or in the browser when there is none."""

from contextlib import suppress

from flask import request

from marquoir.crapette import STANDARD, HouseRules, Unreadable
from marquoir.house import stored
from marquoir.house.table_rules import TableRules
from marquoir.scores import access
from marquoir.web import cookies

_COOKIE = "marquoir_rules"


def in_force() -> TableRules:
    return stored.read(str(current()), None)


def current() -> HouseRules:
    book = access.current_book()
    with suppress(Unreadable):
        return HouseRules.read((book and book.house_rules) or request.cookies.get(_COOKIE, "standard"))
    return STANDARD


def choose(rules: HouseRules) -> None:
    if book := access.current_book():
        with book.changing():
            book.house_rules = str(rules)
    else:
        cookies.keep(_COOKIE, str(rules))
