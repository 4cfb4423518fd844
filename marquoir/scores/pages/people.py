"""Players and rivalries."""

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.common.refusal import Refusal
from marquoir.scores import access, ids, statistics
from marquoir.scores.forms import NameForm
from marquoir.scores.pages.chart import chart
from marquoir.web.security import Who, allow

blueprint = localized("people", __name__, "/players")


@blueprint.get("")
@allow(Who.OWNER)
def index() -> str:
    everyone, pairs = statistics.overview(access.book())
    return render_template("scores/people.html", records=everyone, pairs=pairs)


@blueprint.get("/<id:uid>/against/<id:other>")
@allow(Who.OWNER)
def rivalry(uid: str, other: str) -> str:
    if uid == other:
        abort(404)
    book = access.book()
    pair = book.player(uid), book.player(other)
    records = statistics.records(book.snapshots(*pair), *pair)
    return render_template("scores/rivalry.html", records=records, chart=chart(records[0].leads))


@blueprint.route("/<id:uid>", methods=["GET", "POST"])
@allow(Who.OWNER)
def player(uid: str) -> ResponseReturnValue:
    book = access.book()
    person = book.player(uid)
    form = NameForm(request.form, name=person.name)
    if request.method == "POST" and form.validate():
        try:
            person.rename(form.name.data or "")
        except Refusal as refusal:
            form.name.errors = [refusal.message]
        else:
            flash(_("The name is changed in every match."))
            back = request.args.get("match", "")
            if ids.ID.fullmatch(back):
                return redirect(url_for("match.show", match=back), 303)
            return redirect(url_for(".player", uid=uid), 303)
    matches = list(book.snapshots(person))
    [record] = statistics.records(matches, person)
    met = {person.id, *(seated.id for match in matches for seated in match.players)}
    page = render_template(
        "scores/player.html",
        record=record,
        chart=chart(record.leads),
        form=form,
        has_matches=bool(matches),
        strangers=[other for other in book.players if other.id not in met],
    )
    return page, 400 if form.errors else 200


@blueprint.post("/<id:uid>/merge")
@allow(Who.OWNER)
def merge(uid: str) -> ResponseReturnValue:
    into = request.form.get("into", "")
    if not ids.ID.fullmatch(into):
        raise Refusal("bad_player", _("Choose the player to merge with."))
    book = access.book()
    book.player(uid).merge_into(book.player(into))
    flash(_("The two players are now one."))
    return redirect(url_for(".player", uid=into), 303)


@blueprint.post("/<id:uid>/delete")
@allow(Who.OWNER)
def delete(uid: str) -> ResponseReturnValue:
    access.book().player(uid).delete()
    flash(_("Player deleted."))
    return redirect(url_for(".index"), 303)
