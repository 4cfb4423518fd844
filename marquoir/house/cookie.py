"""Rules chosen on a phone that has no scorebook yet. They wait in a cookie."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from flask import request

from marquoir.crapette import HouseRules
from marquoir.house import stored
from marquoir.house.table_rules import TableRules
from marquoir.web import cookies

_COOKIE = "marquoir_house"  # the house rules, a dot, and the customs in base 64
_OLD_COOKIE = "marquoir_rules"  # of the first release: the house rules alone


def read_first_release() -> HouseRules | None:
    return request.cookies.get(_OLD_COOKIE, type=HouseRules.read)


def read() -> TableRules | None:
    if _COOKIE not in request.cookies:
        old = read_first_release()
        return TableRules().with_house(old) if old else None
    house_rules, _dot, encoded = request.cookies[_COOKIE].partition(".")
    try:
        return stored.read(house_rules, urlsafe_b64decode(encoded).decode())
    except ValueError:
        return stored.read(house_rules, None)


def write(rules: TableRules) -> None:
    house_rules, customs = stored.write(rules)
    encoded = urlsafe_b64encode((customs or "").encode()).decode()
    cookies.keep(_COOKIE, f"{house_rules}.{encoded}")
    if _OLD_COOKIE in request.cookies:
        cookies.delete(_OLD_COOKIE)


def delete() -> None:
    for name in (_COOKIE, _OLD_COOKIE):
        if name in request.cookies:
            cookies.delete(name)
