"""Opening a link, followed or pasted: take its key, then leave for an address without it."""

import re

from flask import Blueprint, Response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.common.refusal import Refusal
from marquoir.scores import access, ids, keyring
from marquoir.scores.forms import LinkForm
from marquoir.scores.models import Match, RetiredKey, Scorebook
from marquoir.web.limits import Rate
from marquoir.web.security import Who, allow

blueprint = Blueprint("links", __name__)
paste_blueprint = localized("pasted_link", __name__, "/link")

_KEY_IN_TEXT = re.compile(rf"(?:^|[?&]k=)({ids.KEY.pattern})\b")


@blueprint.after_request
def _keep_the_key_here(response: Response) -> Response:
    """An error page stays at the link's address, which its own requests must not quote."""
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


def _open_scorebook(key: str) -> str | None:
    """Where to go next, or None if this is no scorebook's key."""
    for book in Scorebook.opened_by([key]):
        if access.held_books() and not access.holds(book):
            session["offered"] = book.key
            return url_for("sharing.offer")
        keyring.hold_book(book.key)
        return url_for("home.index")
    return None


def _open_match(key: str) -> str | None:
    for latest in Match.opened_by([key], 1):
        keyring.hold_match(key)
        return url_for("match.show", match=latest.uid)
    return None


def _opens_nothing(key: str) -> Refusal:
    Rate.WRONG_KEYS.spend()
    retired = RetiredKey.among([key]).get(key)
    if retired is None:
        message = _("This link opens nothing here. Check that it is whole, or ask for a new one.")
    elif retired.scorebook_is_deleted:
        message = _("The scorebook of this link has been deleted.")
    else:
        message = _("This link has been renewed. Ask for the new one.")
    return Refusal("not_found", message, 404)


def _key_in(text: str) -> str:
    """Empty if there is none, which opens nothing."""
    Rate.WRONG_KEYS.require_left()
    found = _KEY_IN_TEXT.search(text.strip())
    return found[1] if found else ""


@blueprint.get("/b")
@allow(Who.ANYONE)
def scorebook() -> ResponseReturnValue:
    key = _key_in(request.args.get("k", ""))
    if address := _open_scorebook(key):
        return redirect(address)
    raise _opens_nothing(key)


@blueprint.get("/m")
@allow(Who.ANYONE)
def match() -> ResponseReturnValue:
    key = _key_in(request.args.get("k", ""))
    if address := _open_match(key):
        return redirect(address)
    raise _opens_nothing(key)


@paste_blueprint.route("", methods=["GET", "POST"])
@allow(Who.ANYONE)
def paste() -> ResponseReturnValue:
    """An app installed on an iPhone has cookies of its own, and no link that is tapped opens in it."""
    form = LinkForm(request.form)
    if request.method == "POST":
        key = _key_in(form.link.data or "")
        if address := _open_scorebook(key) or _open_match(key):
            return redirect(address, 303)
        form.link.errors = [_opens_nothing(key).message]
    return render_template("scores/paste_link.html", form=form), 400 if form.errors else 200
