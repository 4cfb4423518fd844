"""Add a file's matches to a scorebook: all of them or none, and none twice."""

from sqlalchemy import bindparam, insert, select, update

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.scores import direct_sql, ids, names, quotas
from marquoir.scores.direct_sql import NewMatch
from marquoir.scores.models import Match, OpeningTally, Player, Scorebook
from marquoir.storage.database import db, run, run_many
from marquoir.transfer import planning
from marquoir.transfer.archive import Archive, as_rounds
from marquoir.transfer.planning import Plan

_MOST_EDITS = 300  # each is slow, and other writers are waiting


class MayBeEdited(Refusal):
    """Some of a sheet's matches are either edited ones or new ones, and only the person knows which."""

    def __init__(self, plan: Plan) -> None:
        super().__init__("ambiguous_file", plan.differences())
        self.plan = plan


def store(book: Scorebook, archive: Archive, edited: str | None = None) -> Plan:
    """One transaction, from comparing the file to storing it. `edited` is for `Plan.choose`."""
    with book.changing():
        plan = planning.plan(book, archive)
        if edited is None and plan.needs_choice:
            raise MayBeEdited(plan)
        plan = plan.choose(edited)
        _require_room(book, plan)
        player_ids = _add_players(book, plan)
        _add_matches(book, plan, player_ids)
        _change_matches(plan, player_ids)
        _add_openings(book, plan, player_ids)
        book.name = plan.sets_name or book.name
        if plan.sets_rules:
            book.set_rules(archive.house_rules, archive.customs)
    return plan


def _require_room(book: Scorebook, plan: Plan) -> None:
    if len(plan.updated) > _MOST_EDITS:
        message = _(
            "An import updates %(count)s matches at most. Import this file into a new scorebook.",
            count=_MOST_EDITS,
        )
        raise Refusal("too_large", message, 413)
    rounds = sum(len(entry.rounds) for entry in plan.new)
    rounds += sum(max(0, len(edit.after.rounds) - len(edit.stored.entry.rounds)) for edit in plan.updated)
    players = len(plan.new_players())
    quotas.require_room(book.id, len(plan.new), rounds, players)
    quotas.admit_import(len(plan.new), rounds, players)


def _add_players(book: Scorebook, plan: Plan) -> dict[str, int]:
    """Returns the id of every player, by name."""
    hidden = {names.key(each.name): each for each in book.players if each.name not in plan.stored_players}
    taken = {each.uid for each in book.players}
    rows = []
    for name in plan.new_players():
        if namesake := hidden.pop(names.key(name), None):
            namesake.respell(name)
            continue
        uid = plan.player_uids.get(name)
        uid = uid if uid and uid not in taken else ids.new_id()
        rows.append({"uid": uid, "name": name, "name_key": names.stored_key(name)})
    run_many(insert(Player).values(book_id=book.id), rows)
    return {row.name: row.id for row in run(select(Player.name, Player.id).filter_by(book_id=book.id))}


def _add_matches(book: Scorebook, plan: Plan, player_ids: dict[str, int]) -> None:
    # An imported match never joins a series that is already here: its link would open the newcomer.
    taken = set(run(select(Match.series).filter_by(book_id=book.id)).scalars())
    renamed = {entry.series: ids.new_id() for entry in plan.new if entry.series in taken}
    places: set[tuple[str, int]] = set()
    matches = []
    for entry in plan.new:
        series = renamed.get(entry.series, entry.series)
        if series is None or (series, entry.position) in places:
            series = ids.new_id()
        places.add((series, entry.position))
        matches.append(
            NewMatch(
                origin=entry.origin,
                player_ids=(player_ids[entry.players[0]], player_ids[entry.players[1]]),
                target=entry.target,
                rounds=as_rounds(entry.rounds),
                played=entry.played,
                stopped=entry.stopped,
                series=series,
                position=entry.position,
                ordered=entry.ordered,
            )
        )
    direct_sql.add_matches(book.id, matches)


def _change_matches(plan: Plan, player_ids: dict[str, int]) -> None:
    restore = update(Match).where(Match.id == bindparam("number"))
    run_many(
        restore.values(deleted_at=None, version=Match.version + 1),
        [{"number": match.id} for match in plan.restored],
    )
    for stored, entry in plan.updated:
        match = db.session.get_one(Match, stored.id)
        match.rewrite(entry.target, as_rounds(entry.rounds), entry.day, entry.stopped, entry.ordered)
        match.origin, match.draft = entry.origin, False
        match.player0, match.player1 = (
            db.session.get_one(Player, player_ids[name]) for name in entry.players
        )


def _add_openings(book: Scorebook, plan: Plan, player_ids: dict[str, int]) -> None:
    rows = []
    for opening in plan.openings:
        first, second = sorted(zip((player_ids[name] for name in opening.players), opening.wins, strict=True))
        rows.append({"player0_id": first[0], "wins0": first[1], "player1_id": second[0], "wins1": second[1]})
    run_many(insert(OpeningTally).values(book_id=book.id), rows)
