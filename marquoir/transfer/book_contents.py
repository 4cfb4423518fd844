"""What a scorebook holds, in the terms of a file: to export it, or to compare a file with it."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import aliased

from marquoir.scores import direct_sql
from marquoir.scores.models import Match, Player, Scorebook
from marquoir.storage.database import run
from marquoir.transfer.archive import Archive, Entry, as_winners
from marquoir.transfer.tallies import Tally


class Stored(NamedTuple):
    """A match of the scorebook."""

    id: int
    entry: Entry
    is_deleted: bool
    is_imported: bool


def _matches(book: Scorebook, *conditions: ColumnElement[bool]) -> Iterator[Stored]:
    """In order of play. From rows, as a model for every match and round would take several times as long."""
    first, second = aliased(Player), aliased(Player)
    columns = select(Match.__table__, first.name.label("first"), second.name.label("second"))
    seated = columns.join(first, first.id == Match.player0_id).join(second, second.id == Match.player1_id)
    rows = run(seated.where(Match.book_id == book.id, *conditions).order_by(Match.played_at, Match.id)).all()
    rounds = direct_sql.rounds_by_match(book.id)
    for row in rows:
        entry = Entry(
            origin=row.origin,
            players=(row.first, row.second),
            target=row.target,
            rounds=as_winners(rounds.get(row.id, ())),
            played=row.typed_day or row.played_at,
            stopped=row.stopped,
            ordered=row.ordered,
            series=row.series,
            position=row.position,
        )
        is_imported = row.origin != row.uid and row.typed_day is not None
        yield Stored(row.id, entry, row.deleted_at is not None, is_imported)


def every_match(book: Scorebook) -> list[Stored]:
    """Deleted ones and drafts too, in the order in which they were added."""
    return sorted(_matches(book), key=lambda match: match.id)


def openings(book: Scorebook) -> list[Tally]:
    return [Tally((each.player0.name, each.player1.name), each.wins) for each in book.opening_tallies()]


def archive(book: Scorebook) -> Archive:
    return Archive(
        [match.entry for match in _matches(book, Match.is_listed())],
        players={player.name: player.uid for player in book.listed_players()},
        openings=sorted(min(tally, tally.swapped()) for tally in openings(book)),
        name=book.name,
        house_rules=book.house_rules,
        customs=book.customs,
    )
