"""Standings, each player's and each pair's record, and renaming, merging or deleting a player."""

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from marquoir.common.i18n import _, localized
from marquoir.common.refusal import Refusal
from marquoir.scores import access, ids, standings, statistics
from marquoir.scores.forms import NameForm
from marquoir.scores.models import Match, Player, Scorebook
from marquoir.scores.pages.chart import chart
from marquoir.web.security import Who, allow

blueprint = localized("people", __name__, "/players")

_PAIRS_LISTED = 50
_MATCHES_LISTED = 5


def _couple(book: Scorebook) -> tuple[Player, Player] | None:
    """The players of a scorebook that has only two, as they last sat, so that each keeps their suit."""
    if len(book.listed_players()) != 2:
        return None
    latest = book.history(1)
    first, second = (
        latest[0].players if latest else sorted(book.listed_players(), key=lambda player: player.id)
    )
    return first, second


def _player_to_show(book: Scorebook, uid: str) -> Player:
    """Back may return to the page of a player who has since been merged or deleted."""
    found = next((player for player in book.players if player.uid == uid), None)
    return found or abort(404 if request.method == "POST" else redirect(url_for("people.index")))


def pair_to_show(uid: str, other: str) -> tuple[Player, Player]:
    if uid == other:
        abort(404)
    book = access.book()
    return _player_to_show(book, uid), _player_to_show(book, other)


@blueprint.get("")
@allow(Who.OWNER)
def index() -> str:
    """A couple has its own page. A group sees its standings: this evening's, once there are any."""
    book, period = access.book(), request.args.get("period")
    if couple := _couple(book):
        return _pair_page(book, *couple)
    evening = standings.this_evening(book) if period != "all" else []
    is_evening = bool(evening) or period == "evening"
    return render_template(
        "scores/people.html",
        is_evening=is_evening,
        standings=evening if is_evening else standings.all_time(book),
    )


@blueprint.get("/pairs")
@allow(Who.OWNER)
def pairs() -> str:
    every = standings.pairs(access.book())
    return render_template(
        "scores/pairs.html", pairs=every[:_PAIRS_LISTED], has_more=len(every) > _PAIRS_LISTED
    )


@blueprint.get("/<id:uid>/against/<id:other>")
@allow(Who.OWNER)
def rivalry(uid: str, other: str) -> str:
    return _pair_page(access.book(), *pair_to_show(uid, other))


def _pair_page(book: Scorebook, first: Player, second: Player) -> str:
    opening = book.opening_tally(first, second)
    records = statistics.Record.opening(first, *opening), statistics.Record.opening(second, *opening[::-1])
    for match in book.matches_in_order(first, second):
        for record in records:
            record.add(match)
    return render_template(
        "scores/rivalry.html",
        records=records,
        chart=chart(records[0].leads),
        matches=Match.newest(Match.between(first, second), _MATCHES_LISTED),
        is_a_couple=not book.is_a_group(),
        opening=opening,
        replaced=_tally_just_replaced(opening),
    )


def _tally_just_replaced(opening: tuple[int, int]) -> tuple[int, ...] | None:
    """What Undo would put back, when the address confirms a change of opening tally that still holds."""
    before, after = (tuple(request.args.getlist(name, type=int)) for name in ("before", "after"))
    return before if after == opening and len(before) == 2 else None


@blueprint.route("/<id:uid>", methods=["GET", "POST"])
@allow(Who.OWNER)
def player(uid: str) -> ResponseReturnValue:
    book = access.book()
    person = _player_to_show(book, uid)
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
    for match in book.matches_in_order(person):
        record.add(match)
    met = {person, *(pair.second for pair in rivalries)}
    page = render_template(
        "scores/player.html",
        record=record,
        chart=chart(record.leads),
        form=form,
        rivalries=rivalries,
        is_in_a_couple=not book.is_a_group(),
        match_count=person.count_matches(),
        has_deleted_matches=person.count_matches(deleted=True) > 0,
        strangers=[other for other in book.listed_players() if other not in met],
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
