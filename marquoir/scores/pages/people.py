"""Players and rivalries."""

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.common.refusal import Refusal
from marquoir.scores import access, ids, players, queries, statistics
from marquoir.scores.forms import NameForm
from marquoir.scores.pages.chart import chart
from marquoir.web.security import Who, allow

blueprint = localized("people", __name__, "/players")


@blueprint.get("")
@allow(Who.OWNER)
def index() -> str:
    book = access.book()
    records, pairs = statistics.overview(queries.every_sheet(book.id))
    everyone = [records.get(person) or statistics.Record(person) for person in queries.people(book.id)]
    return render_template("scores/people.html", records=everyone, pairs=pairs)


@blueprint.get("/<id:uid>/against/<id:other>")
@allow(Who.OWNER)
def rivalry(uid: str, other: str) -> str:
    if uid == other:
        abort(404)
    book = access.book()
    pair = queries.person(book.id, uid), queries.person(book.id, other)
    records = statistics.records(queries.every_sheet(book.id, *pair), *pair)
    return render_template("scores/rivalry.html", records=records, chart=chart(records[0].leads))


@blueprint.route("/<id:uid>", methods=["GET", "POST"])
@allow(Who.OWNER)
def player(uid: str) -> ResponseReturnValue:
    book = access.book()
    person = queries.person(book.id, uid)
    form = NameForm(request.form, name=person.name)
    if request.method == "POST" and form.validate():
        try:
            players.rename(book.id, uid, form.name.data or "")
        except Refusal as refusal:
            form.name.errors = [refusal.message]
        else:
            flash(_("The name is changed in every match."))
            back = request.args.get("match", "")
            if ids.ID.fullmatch(back):
                return redirect(url_for("match.show", match=back), 303)
            return redirect(url_for(".player", uid=uid), 303)
    sheets = list(queries.every_sheet(book.id, person))
    [record] = statistics.records(sheets, person)
    met = {person, *(seated for sheet in sheets for seated in sheet.players)}
    page = render_template(
        "scores/player.html",
        record=record,
        chart=chart(record.leads),
        form=form,
        has_matches=bool(sheets),
        strangers=[other for other in queries.people(book.id) if other not in met],
    )
    return page, 400 if form.errors else 200


@blueprint.post("/<id:uid>/merge")
@allow(Who.OWNER)
def merge(uid: str) -> ResponseReturnValue:
    into = request.form.get("into", "")
    if not ids.ID.fullmatch(into):
        raise Refusal("bad_player", _("Choose the player to merge with."))
    players.merge(access.book().id, uid, into)
    flash(_("The two players are now one."))
    return redirect(url_for(".player", uid=into), 303)


@blueprint.post("/<id:uid>/delete")
@allow(Who.OWNER)
def delete(uid: str) -> ResponseReturnValue:
    players.remove(access.book().id, uid)
    flash(_("Player deleted."))
    return redirect(url_for(".index"), 303)
