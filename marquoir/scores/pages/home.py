"""The home page: resume a match, or start one."""

from flask import current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import localized
from marquoir.scores import access, books, ids, keyring, matches, queries
from marquoir.scores.forms import StartForm
from marquoir.scores.pages.match import OPEN_MATCH_COOKIE
from marquoir.web.limits import Rate
from marquoir.web.security import Who, allow

blueprint = localized("home", __name__)


@blueprint.route("/", methods=["GET", "POST"])
@allow(Who.ANYONE)
def index() -> ResponseReturnValue:
    form = StartForm(request.form, token=ids.new_key())
    if "pick" in request.form:
        form.pick(request.form["pick"])
    elif request.method == "POST" and form.validate():
        return _start(form)
    book, phone_links = access.current_book(), keyring.match_keys()
    keyring.phone()
    if book:
        keyring.hold_book(book.key)  # each visit renews the cookie's life
    own = queries.in_progress(book.id, 3) if book else []
    joined = queries.shared(phone_links, 3) if phone_links else []
    page = render_template(
        "scores/home.html",
        form=form,
        book=book,
        open_matches=[*own, *(sheet for sheet in joined if sheet not in own and sheet.in_progress)],
        known=queries.recent_people(book.id) if book else [],
    )
    return page, 400 if form.errors else 200


def first_book(once: str | None) -> books.Book:
    """A double tap arrives twice without the cookie; with the same `once`, both make the same scorebook."""
    Rate.SCOREBOOKS.spend()
    book = books.create(ids.key_from(current_app.secret_key, keyring.phone(), once or ids.new_key()))
    keyring.hold_book(book.key)
    return book


def _start(form: StartForm) -> ResponseReturnValue:
    once = form.token.data if form.token.raw_data else None
    book = access.current_book() or first_book(once)
    sheet = matches.start(book.id, form.player1.data or "", form.player2.data or "", form.target.data, once)
    return redirect(url_for("match.show", match=sheet.uid), 303)


@blueprint.get("/resume")
@allow(Who.ANYONE)
def resume() -> ResponseReturnValue:
    """The Score tab, from the rules or the checker: back to the match that was open, as it was shown."""
    uid, _dot, near = request.cookies.get(OPEN_MATCH_COOKIE, "").partition(".")
    if access.grant_for(uid) is None:
        return redirect(url_for(".index"))
    return redirect(url_for("match.show", match=uid, face=near if near in ("0", "1") else None))
