"""The home page: resume a match, or start one."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import localized
from marquoir.scores import access, keyring, shut_out
from marquoir.scores.forms import StartForm
from marquoir.scores.models import Match
from marquoir.web.security import Who, allow

blueprint = localized("home", __name__)


@blueprint.route("/", methods=["GET", "POST"])
@allow(Who.ANYONE)
def index() -> ResponseReturnValue:
    shut_out.announce()
    form = StartForm(request.form)
    if "pick" in request.form:
        form.pick(request.form["pick"])
    elif request.method == "POST" and form.validate():
        return _start(form)
    book = access.current_book()
    keyring.phone()
    if book:
        book.note_use()
        keyring.hold_book(book.key)  # each visit renews the cookie's life
    own = book.matches_in_progress(3) if book else []
    joined = Match.opened_by(keyring.match_keys(), 3)
    page = render_template(
        "scores/home.html",
        form=form,
        book=book,
        open_matches=[*own, *(match for match in joined if match not in own and match.in_progress)],
        known=book.recent_players() if book else [],
    )
    return page, 400 if form.errors else 200


def _start(form: StartForm) -> ResponseReturnValue:
    book = access.current_book() or access.new_book()
    keyring.hold_book(book.key)
    match = book.start_match(form.player1.data or "", form.player2.data or "", form.target.data)
    return redirect(url_for("match.show", match=match.uid), 303)


@blueprint.get("/resume")
@allow(Who.ANYONE)
def resume() -> ResponseReturnValue:
    """The Score tab, from the rules or the checker: back to the match that was open, as it was shown."""
    uid, _dot, near = request.cookies.get(keyring.OPEN_MATCH_COOKIE, "").partition(".")
    if access.match_for(uid) is None:
        return redirect(url_for(".index"))
    return redirect(url_for("match.show", match=uid, face=near if near in ("0", "1") else None))
