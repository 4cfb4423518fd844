"""The scorebook's own page: its link, the other scorebooks of this phone, and its deletion."""

from flask import flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.common.refusal import Refusal
from marquoir.scores import access, keyring
from marquoir.scores.models import Scorebook
from marquoir.scores.pages import sharing
from marquoir.web.security import Who, allow

blueprint = localized("scorebook", __name__, "/scorebook")


@blueprint.get("")
@allow(Who.OWNER)
def index() -> str:
    book = access.book()
    return render_template(
        "scores/scorebook.html",
        book=book,
        name=book.title,
        link=sharing.link("links.scorebook", book.key),
        others=[(other, other.title) for other in access.held_books() if other is not book],
    )


@blueprint.route("/open", methods=["GET", "POST"])
@allow(Who.OWNER)
def offer() -> ResponseReturnValue:
    """Ask before a link adds a second scorebook to this phone."""
    for offered in Scorebook.opened_by([session.get("offered", "")]):
        if request.method != "POST":
            return render_template("scores/offer.html", name=offered.title, current=access.book().title)
        if "accept" in request.form:
            keyring.hold_book(offered.key)
    session.pop("offered", None)
    return redirect(url_for("home.index"), 303)


@blueprint.post("/switch")
@allow(Who.OWNER)
def switch() -> ResponseReturnValue:
    keyring.hold_book(access.book().key)
    return redirect(url_for("home.index"), 303)


@blueprint.post("/renew")
@allow(Who.OWNER)
def renew() -> ResponseReturnValue:
    book = access.book()
    old_key = book.key
    book.renew_key(keyring.phone())
    keyring.replace_book(old_key, book.key)
    flash(_("Here is the new link. The old one no longer works."))
    return redirect(url_for(".index"), 303)


@blueprint.post("/delete")
@allow(Who.OWNER)
def delete() -> ResponseReturnValue:
    book = access.book()
    if "sure" not in request.form:
        raise Refusal("not_confirmed", _("Tick the box to confirm. Nothing was deleted."))
    key = book.key
    book.erase()
    keyring.drop(key)
    flash(_("The scorebook is deleted."))
    return redirect(url_for("home.index"), 303)
