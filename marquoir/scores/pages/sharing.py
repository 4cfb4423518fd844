"""A link as another phone can take it."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, ParamSpec

import segno
from flask import make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from marquoir.scores import access
from marquoir.web import network

_Arguments = ParamSpec("_Arguments")


class Shared(NamedTuple):
    url: str
    local_only: bool


def link(endpoint: str, key: str) -> Shared:
    url = network.shareable(url_for(endpoint, k=key))
    return Shared(url, network.is_local_only(url))


def qr_code(url: str) -> Markup:
    code = segno.make(url, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass=None, lineclass=None))


def shows_a_key(view: Callable[_Arguments, ResponseReturnValue]) -> Callable[_Arguments, ResponseReturnValue]:
    """Keep a page's key from being guessed from its compressed size, by text planted in its address.

    The page is sent uncompressed. Since a proxy may compress it anyway, it also drops any query but
    the number of one of this phone's scorebooks.
    """

    @wraps(view)
    def guarded(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> ResponseReturnValue:
        allowed = {f"book={book.id}".encode() for book in access.held_books()}
        if request.method != "POST" and request.query_string and request.query_string not in allowed:
            return redirect(request.script_root + request.path)
        response = make_response(view(*args, **kwargs))
        response.headers["Cache-Control"] = "no-store, no-transform"
        return response

    return guarded
