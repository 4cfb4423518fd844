"""The SQL that bypasses the models for speed: the poll, and whole scorebooks read or imported."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import Date, DateTime, bindparam, insert, text

from marquoir.common import dates
from marquoir.crapette import Seat
from marquoir.scores import ids, order_of_play
from marquoir.scores.order_of_play import Placed
from marquoir.scores.outcome import Round, outcome
from marquoir.storage.database import db, run, run_many

# The poll

_KEY_AND_VERSION = text("""
    SELECT matches.id, book_id, scorebooks.key, version
    FROM matches JOIN scorebooks ON scorebooks.id = book_id
    WHERE uid = :uid AND deleted_at IS NULL
""")
_LINKED = text("""
    SELECT 1 FROM matches AS wanted JOIN matches AS linked
        ON linked.book_id = wanted.book_id AND linked.series = wanted.series
    WHERE wanted.id = :id AND linked.position <= wanted.position AND linked.key IN :keys
""").bindparams(bindparam("keys", expanding=True))


def key_and_version(uid: str) -> tuple[int, int, str, int] | None:
    """A match's id, the id and key of its scorebook, and its version."""
    row = run(_KEY_AND_VERSION, uid=uid).first()
    return None if row is None else (row.id, row.book_id, row.key, row.version)


def is_opened_by(match_id: int, match_keys: Sequence[str]) -> bool:
    """A match link opens its own match and the rematches that follow."""
    return run(_LINKED, id=match_id, keys=match_keys).first() is not None


# Bulk export and import

_ROUNDS = text("""
    SELECT match_id, rounds.winner FROM rounds JOIN matches ON matches.id = match_id
    WHERE book_id = :book ORDER BY match_id, number
""")
_ROUND_WON_BY = {0: Round(Seat.FIRST), 1: Round(Seat.SECOND), None: Round(None)}


def rounds_by_match(book_id: int) -> dict[int, tuple[Round, ...]]:
    """By match id. A match that has no round is left out."""
    found: dict[int, list[Round]] = defaultdict(list)
    for match_id, winner in run(_ROUNDS, book=book_id):
        found[match_id].append(_ROUND_WON_BY[winner])
    return {match_id: tuple(rounds) for match_id, rounds in found.items()}


class NewMatch(NamedTuple):
    origin: str
    player_ids: tuple[int, int]
    target: int
    rounds: Sequence[Round]
    played: date | datetime
    stopped: bool = False
    series: str | None = None  # None for a series of its own
    position: int = 0
    ordered: bool = True

    @property
    def instant(self) -> datetime | None:
        """None if only its day is known."""
        return self.played if isinstance(self.played, datetime) else None


_PLACES = (
    text("""
        SELECT id, typed_day, played_at FROM matches
        WHERE book_id = :book AND deleted_at IS NULL AND NOT draft AND played_at BETWEEN :earliest AND :latest
        ORDER BY played_at, id
    """)
    .bindparams(bindparam("earliest", type_=DateTime), bindparam("latest", type_=DateTime))
    .columns(typed_day=Date, played_at=DateTime)
)
_IDS = text("SELECT id, origin FROM matches WHERE id > :last AND book_id + 0 = :book")  # + 0: search by id
_LAST_ID = text("SELECT coalesce(max(id), 0) FROM matches")


def places(book_id: int, first_day: date, last_day: date) -> list[Placed]:
    """In order of play, the matches that may be from these days."""
    earliest = dates.noon(first_day) - order_of_play.BEFORE_NOON
    latest = dates.noon(last_day) + order_of_play.AFTER_NOON
    return [
        Placed(row.id, row.typed_day or dates.local_day(row.played_at), row.played_at)
        for row in run(_PLACES, book=book_id, earliest=earliest, latest=latest)
    ]


def add_matches(book_id: int, matches: Sequence[NewMatch]) -> list[int]:
    """Add matches listed in order of play, and return their ids. The caller holds the transaction."""
    days = [match.played for match in matches if not isinstance(match.played, datetime)]
    neighbours = places(book_id, min(days), max(days)) if days else []
    instants = order_of_play.when_added([match.played for match in matches], neighbours)
    match_rows = [
        {
            "book_id": book_id,
            "origin": match.origin,
            "series": match.series or ids.new_id(),
            "position": match.position,
            "player0_id": match.player_ids[0],
            "player1_id": match.player_ids[1],
            "target": match.target,
            "ordered": match.ordered,
            "stopped": match.stopped,
            "played_at": instant,
            "typed_day": None if match.instant else match.played,
            "winner": outcome(match.rounds, match.target).winner,
        }
        for match, instant in zip(matches, instants, strict=True)
    ]
    last_id = run(_LAST_ID).scalar_one()
    run_many(insert(db.metadata.tables["matches"]), match_rows)
    match_ids = {row.origin: row.id for row in run(_IDS, book=book_id, last=last_id)}
    round_rows = [
        {
            "match_id": match_ids[match.origin],
            "number": number,
            "winner": played.winner,
            "played_at": match.instant,
        }
        for match in matches
        for number, played in enumerate(match.rounds, 1)
    ]
    run_many(insert(db.metadata.tables["rounds"]), round_rows)
    return list(match_ids.values())
