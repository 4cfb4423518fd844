"""The scorebook's own page: its link, the other scorebooks of this phone, and its deletion."""

from flask import abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.common.refusal import Refusal
from marquoir.scores import access, books, keyring, queries
from marquoir.scores.books import Book
from marquoir.scores.pages import sharing
from marquoir.web.security import Who, allow

blueprint = localized("scorebook", __name__, "/scorebook")


def named_book() -> Book:
    """The scorebook that a form names. Another tab may since have switched the current one."""
    wanted = request.form.get("book")
    return next((book for book in access.held_books() if str(book.id) == wanted), None) or abort(404)


def title(book: Book) -> str:
    names = [person.name for person in queries.recent_people(book.id)]
    return ", ".join(names[:4]) + "…" * (len(names) > 4) or _("Empty scorebook")


@blueprint.get("")
@allow(Who.OWNER)
def index() -> str:
    book, *others = access.held_books()
    return render_template(
        "scores/scorebook.html",
        book=book,
        name=title(book),
        link=sharing.link("links.scorebook", book.key),
        others=[(other, title(other)) for other in others],
    )


@blueprint.route("/open", methods=["GET", "POST"])
@allow(Who.OWNER)
def offer() -> ResponseReturnValue:
    """Ask before a link adds a second scorebook to this phone."""
    for offered in books.opened_by([session.get("offered", "")]):
        if request.method != "POST":
            return render_template("scores/offer.html", name=title(offered), current=title(access.book()))
        if "accept" in request.form:
            keyring.hold_book(offered.key)
    session.pop("offered", None)
    return redirect(url_for("home.index"), 303)


@blueprint.post("/switch")
@allow(Who.OWNER)
def switch() -> ResponseReturnValue:
    keyring.hold_book(named_book().key)
    return redirect(url_for("home.index"), 303)


@blueprint.post("/renew")
@allow(Who.OWNER)
def renew() -> ResponseReturnValue:
    book = named_book()
    keyring.hold_book(books.renew(book).key, instead_of=book.key)
    flash(_("Here is the new link. The old one no longer works."))
    return redirect(url_for(".index"), 303)


@blueprint.post("/delete")
@allow(Who.OWNER)
def delete() -> ResponseReturnValue:
    book = named_book()
    if "sure" not in request.form:
        raise Refusal("not_confirmed", _("Tick the box to confirm. Nothing was deleted."))
    books.erase(book)
    keyring.drop_book(book.key)
    flash(_("The scorebook is deleted."))
    return redirect(url_for("home.index"), 303)
