"""The scorebook's own page: its name, its copies, the other scorebooks of this phone, and its deletion."""

from flask import flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common import dates
from marquoir.common.i18n import _, localized, ngettext
from marquoir.common.refusal import Refusal
from marquoir.scores import access, keyring, shut_out
from marquoir.scores.forms import ScorebookNameForm
from marquoir.scores.models import Scorebook
from marquoir.scores.pages import sharing
from marquoir.web.security import Who, allow

blueprint = localized("scorebook", __name__, "/scorebook")


@blueprint.app_template_filter()
def age_and_size(book: Scorebook) -> str:
    """What tells apart two scorebooks that have the same title."""
    return ngettext(
        "%(num)s match, since %(day)s",
        "%(num)s matches, since %(day)s",
        book.count_matches(),
        day=dates.written(dates.local_day(book.created_at)),
    )


@blueprint.app_template_global()
def scorebook_to_name() -> Scorebook | None:
    """The scorebook of this page, if it has a name or could be taken for another on this phone."""
    book = access.current_book()
    if book is None or g.get("match_book_id", book.id) != book.id:  # a guest in somebody else's match
        return None
    return book if book.name or len(access.held_books()) > 1 else None


@blueprint.route("", methods=["GET", "POST"])
@allow(Who.OWNER)
@sharing.shows_a_key
def index() -> ResponseReturnValue:
    book = access.book()
    keyring.phone()  # if the reply to "Renew the link" is lost, this is how the owner is recognised
    form = ScorebookNameForm(request.form, name=book.name)
    if request.method == "POST" and form.validate():
        book.rename(form.cleaned_name)
        flash(_("Name saved."))
        return redirect(url_for(".index"), 303)
    page = render_template(
        "scores/scorebook.html",
        book=book,
        form=form,
        others=[other for other in access.held_books() if other is not book],
    )
    return page, 400 if form.errors else 200


@blueprint.route("/new", methods=["GET", "POST"])
@allow(Who.OWNER)
def new() -> ResponseReturnValue:
    form = ScorebookNameForm(request.form)
    if request.method == "POST" and form.validate():
        access.new_book(form.cleaned_name)
        flash(_("Here is your new scorebook. To go back to the other, open “Scorebook”."))
        return redirect(url_for("home.index"), 303)
    return render_template("scores/new_scorebook.html", form=form), 400 if form.errors else 200


@blueprint.post("/switch")
@allow(Who.OWNER)
def switch() -> ResponseReturnValue:
    keyring.hold_book(access.book().key)
    return redirect(url_for("home.index"), 303)


@blueprint.post("/delete")
@allow(Who.OWNER)
def delete() -> ResponseReturnValue:
    book = access.book()
    if "sure" not in request.form:
        raise Refusal("not_confirmed", _("Tick the box to confirm. Nothing was deleted."))
    key = book.key
    book.erase()
    keyring.drop(key)
    shut_out.note_deletion()
    flash(_("The scorebook has been deleted."))  # its receipt outlives it, and so must hold no name
    return redirect(url_for("home.index"), 303)
