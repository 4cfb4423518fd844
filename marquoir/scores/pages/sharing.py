"""Handing a match or a scorebook to another phone, and renewing its link. It all needs a host."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, ParamSpec

from flask import flash, make_response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from marquoir.common.i18n import _, localized
from marquoir.scores import access, keyring
from marquoir.scores.models import Match, Scorebook
from marquoir.web import network
from marquoir.web.security import Who, allow

blueprint = localized("sharing", __name__)

_Arguments = ParamSpec("_Arguments")


class Shared(NamedTuple):
    url: str
    local_only: bool


@blueprint.app_template_global()
def shared_link(endpoint: str, key: str) -> Shared:
    url = network.shareable(url_for(endpoint, k=key))
    return Shared(url, network.is_local_only(url))


def qr_code(url: str) -> Markup:
    import segno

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


@blueprint.route("/matches/<match>/share", methods=["GET", "POST"])
@allow(Who.OWNER)
@shows_a_key
def match(match: Match) -> ResponseReturnValue:
    if request.method == "POST":
        match.renew_links()
        flash(_("Here is the new link. The old one no longer works."))
        return redirect(url_for(".match", match=match.uid), 303)
    return render_template("scores/share.html", match=match, link=shared_link("links.match", match.key))


@blueprint.route("/scorebook/open", methods=["GET", "POST"])
@allow(Who.OWNER)
def offer() -> ResponseReturnValue:
    """Ask before a link adds a second scorebook to this phone."""
    for offered in Scorebook.opened_by([session.get("offered", "")]):
        if request.method != "POST":
            return render_template("scores/offer.html", offered=offered, current=access.book())
        if "accept" in request.form:
            keyring.hold_book(offered.key)
    session.pop("offered", None)
    return redirect(url_for("home.index"), 303)


@blueprint.post("/scorebook/renew")
@allow(Who.OWNER)
def renew() -> ResponseReturnValue:
    book = access.book()
    old_key = book.key
    book.renew_key(keyring.phone())
    keyring.replace_book(old_key, book.key)
    flash(_("Here is the new link. The old one no longer works."), "new-link")
    return redirect(url_for("scorebook.index"), 303)
