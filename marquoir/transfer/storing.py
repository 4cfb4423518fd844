"""Add an archive to a scorebook: all of it or nothing, and nothing twice."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from marquoir.common import dates
from marquoir.common.i18n import _
from marquoir.scores import direct_sql, ids, names
from marquoir.scores.direct_sql import NewMatch
from marquoir.scores.models import Match, Scorebook
from marquoir.storage.database import run, run_many
from marquoir.transfer.archive import Archive, Entry, bad_file


class Plan(NamedTuple):
    matches: list[Entry]  # those that the scorebook lacks
    known: int
    new_players: list[str]
    seats: dict[str, int]  # the players it already has, by name in the file
    lookalikes: int  # new matches with the day and players of one that is here, and not in the file

    @property
    def overrun(self) -> int:
        """How many matches have rounds after the deciding one."""
        return sum(entry.outcome.counted < len(entry.rounds) for entry in self.matches)


def plan(book: Scorebook | None, archive: Archive) -> Plan:
    book_id = book.id if book else None
    columns = select(Match.origin, Match.played_at, Match.typed_day, Match.player0_id, Match.player1_id)
    have = {row.origin: row for row in run(columns.where(Match.book_id == book_id, Match.is_live()))}
    people = book.players if book else []
    # By id first: a player renamed since the export is still the same player.
    by_uid, by_key = {p.uid: p.id for p in people}, {names.key(p.name): p.id for p in people}
    new = [entry for entry in archive.matches if entry.origin not in have]
    playing = {name for entry in archive.matches for name in entry.players}
    wanted = [
        *(name for entry in new for name in entry.players),
        *(n for n in archive.players if n not in playing),
    ]
    seats, newcomers = {}, dict[str, str]()
    for name in dict.fromkeys(wanted):
        if found := by_uid.get(archive.players.get(name, "")) or by_key.get(names.key(name)):
            seats[name] = found
        else:
            newcomers.setdefault(names.key(name), name)
    for first, second in (entry.players for entry in new):
        if seats.get(first, 0) == seats.get(second):
            raise bad_file(
                _("%(first)s and %(second)s are one player in this scorebook.", first=first, second=second)
            )
    in_file = {entry.origin for entry in archive.matches}
    others = {
        (row.typed_day or dates.local_day(row.played_at), frozenset((row.player0_id, row.player1_id)))
        for row in have.values()
        if row.origin not in in_file
    }
    lookalikes = sum((entry.day, frozenset(map(seats.get, entry.players))) in others for entry in new)
    return Plan(new, len(archive.matches) - len(new), list(newcomers.values()), seats, lookalikes)


def _rows(book_id: int, entries: list[Entry], seats: dict[str, int]) -> list[NewMatch]:
    """An imported match never joins a series that is already here: its link would open the newcomer."""
    taken = set(run(select(Match.series).filter_by(book_id=book_id)).scalars())
    renamed = {series: ids.new_id() for series in taken & {entry.series for entry in entries}}
    rows, places = [], set()
    for entry in entries:
        series = renamed.get(entry.series, entry.series)
        if series is None or (series, entry.position) in places:
            series = ids.new_id()
        places.add((series, entry.position))
        pair = seats[entry.players[0]], seats[entry.players[1]]
        facts = entry.target, entry.rounds, entry.played, entry.stopped
        rows.append(NewMatch(entry.origin, pair, *facts, series, entry.position))
    return rows


def store(book: Scorebook, archive: Archive) -> Plan:
    book_id = book.id
    with book.changing():
        todo = plan(book, archive)
        seats, uids = dict(todo.seats), dict[str, str]()
        for name, uid in archive.players.items():
            uids.setdefault(uid, name)
        for name in dict.fromkeys([*todo.new_players, *(n for entry in todo.matches for n in entry.players)]):
            if name not in seats:
                own = archive.players.get(name)
                seats[name] = book.find_or_add_player(name, own if own and uids[own] == name else None).id
        deleted = delete(Match).where(Match.book_id == book_id, Match.origin == bindparam("again"))
        hidden = set(run(select(Match.origin).where(Match.book_id == book_id, ~Match.is_live())).scalars())
        run_many(deleted, [{"again": entry.origin} for entry in todo.matches if entry.origin in hidden])
        direct_sql.add_matches(book_id, _rows(book_id, todo.matches, seats))
        book.house_rules = book.house_rules or archive.house_rules
    return todo
