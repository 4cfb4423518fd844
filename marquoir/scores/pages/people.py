"""Standings, each player's and each pair's record, and the tally that a pair carries over."""

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.common.refusal import Refusal
from marquoir.scores import access, ids, standings, statistics
from marquoir.scores.forms import NameForm, NewTallyForm, TallyForm
from marquoir.scores.pages.chart import chart
from marquoir.web.security import Who, allow

blueprint = localized("people", __name__, "/players")


_PAIRS_LISTED = 50


@blueprint.get("")
@allow(Who.OWNER)
def index() -> str:
    """A pair sees its tally. A group sees its standings: this evening's, once there are any."""
    book, period = access.book(), request.args.get("period")
    is_a_group = len(book.players) > 2
    evening = standings.this_evening(book) if is_a_group and period != "all" else []
    is_evening = is_a_group and (bool(evening) or period == "evening")
    if len(book.players) == 2:
        first, second = book.players
        opening_tally_url = url_for(".rivalry", uid=first.uid, other=second.uid, _anchor="opening")
    else:
        opening_tally_url = url_for(".opening_tally")
    return render_template(
        "scores/people.html",
        is_a_group=is_a_group,
        is_evening=is_evening,
        standings=evening if is_evening else standings.all_time(book),
        pairs=[] if is_a_group else standings.pairs(book),
        opening_tally_url=opening_tally_url,
    )


@blueprint.get("/pairs")
@allow(Who.OWNER)
def pairs() -> str:
    every = standings.pairs(access.book())
    return render_template(
        "scores/pairs.html", pairs=every[:_PAIRS_LISTED], has_more=len(every) > _PAIRS_LISTED
    )


@blueprint.route("/<id:uid>/against/<id:other>", methods=["GET", "POST"])
@allow(Who.OWNER)
def rivalry(uid: str, other: str) -> ResponseReturnValue:
    if uid == other:
        abort(404)
    book = access.book()
    first, second = book.player(uid), book.player(other)
    opening = book.opening_tally(first, second)
    form = TallyForm(request.form, wins1=opening[0] or "", wins2=opening[1] or "")
    if request.method == "POST" and form.validate():
        book.set_opening_tally(first, second, form.wins)
        flash(_("Your earlier tally is saved."))
        return redirect(url_for(".rivalry", uid=uid, other=other), 303)
    records = statistics.Record.opening(first, *opening), statistics.Record.opening(second, *opening[::-1])
    for match in book.snapshots(first, second):
        for record in records:
            record.add(match)
    page = render_template(
        "scores/rivalry.html", records=records, chart=chart(records[0].leads), opening=opening, form=form
    )
    return page, 400 if form.errors else 200


@blueprint.route("/opening-tally", methods=["GET", "POST"])
@allow(Who.ANYONE)
def opening_tally() -> ResponseReturnValue:
    """For a pair who may have no match here yet."""
    form = NewTallyForm(request.form)
    if request.method == "POST" and form.validate():
        access.current_or_new_book().open_with_tally(*form.pair, form.wins)
        flash(_("Your earlier tally is saved."))
        return redirect(url_for("home.index"), 303)
    page = render_template("scores/opening_tally.html", form=form, book=access.current_book())
    return page, 400 if form.errors else 200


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
    rivalries = standings.pairs(book, person)
    record = statistics.Record.opening(person, *person.opening_record())
    for match in book.snapshots(person):
        record.add(match)
    met = {person, *(pair.second for pair in rivalries)}
    page = render_template(
        "scores/player.html",
        record=record,
        chart=chart(record.leads),
        form=form,
        rivalries=rivalries,
        match_count=person.count_matches(),
        has_deleted_matches=person.count_matches(deleted=True) > 0,
        strangers=[other for other in book.players if other not in met],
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
