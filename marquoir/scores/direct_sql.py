"""The SQL that bypasses the models for speed: the poll, the tap, and whole scorebooks read or imported."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import Boolean, Date, DateTime, Executable, Row, bindparam, insert, text
from werkzeug.exceptions import NotFound

from marquoir.common import dates
from marquoir.crapette import Seat
from marquoir.scores import ids, order_of_play, quotas
from marquoir.scores.order_of_play import Placed
from marquoir.scores.outcome import Round, outcome
from marquoir.scores.scoring import LastTap, LastUndo, MatchSnapshot, PlayerSnapshot, Tap, require_token
from marquoir.storage.database import db, run, run_many, writing

_AnyRow = Row[*tuple[Any, ...]]

# The poll


class MatchHead(NamedTuple):
    """Enough of a match to check a key, and to say that nothing has changed."""

    id: int
    book_id: int
    book_key: str
    version: int


_HEAD = text("""
    SELECT matches.id, book_id, scorebooks.key AS book_key, version
    FROM matches JOIN scorebooks ON scorebooks.id = book_id
    WHERE uid = :uid AND deleted_at IS NULL
""")
_LINKED = text("""
    SELECT 1 FROM matches AS wanted JOIN matches AS linked
        ON linked.book_id = wanted.book_id AND linked.series = wanted.series
    WHERE wanted.id = :id AND linked.position <= wanted.position AND linked.key IN :keys
""").bindparams(bindparam("keys", expanding=True))


def head(uid: str) -> MatchHead | None:
    row = run(_HEAD, uid=uid).first()
    if row is None:
        return None
    return MatchHead(id=row.id, book_id=row.book_id, book_key=row.book_key, version=row.version)


def is_opened_by(match_id: int, match_keys: Sequence[str]) -> bool:
    """A match link opens its own match and the rematches that follow."""
    return run(_LINKED, id=match_id, keys=match_keys).first() is not None


# Snapshots


def _select_snapshots(condition: str) -> Executable:
    return text(f"""
        SELECT matches.id, matches.uid, origin, series, position, target, ordered, stopped,
            played_at, typed_day, version, undone_at, undone_by, undone_winner,
            player0_id, player0.uid AS player0_uid, player0.name AS player0_name,
            player1_id, player1.uid AS player1_uid, player1.name AS player1_name,
            number, rounds.winner AS round_winner, tapped_at, tapped_by
        FROM matches
            JOIN players AS player0 ON player0.id = player0_id
            JOIN players AS player1 ON player1.id = player1_id
            LEFT JOIN rounds ON match_id = matches.id
        WHERE deleted_at IS NULL AND {condition}
        ORDER BY played_at, matches.id, number
    """).columns(
        ordered=Boolean,
        stopped=Boolean,
        played_at=DateTime,
        typed_day=Date,
        undone_at=DateTime,
        tapped_at=DateTime,
    )


_ONE_SNAPSHOT = _select_snapshots("matches.id = :id")


_SEATS: dict[int | None, Seat | None] = {0: Seat.FIRST, 1: Seat.SECOND, None: None}


def _snapshot(rows: Iterable[_AnyRow]) -> MatchSnapshot:
    """There is a row for each round, which repeats the columns of the match."""
    lines = list(rows)
    if not lines:
        raise NotFound
    last = lines[-1]
    undone = Round(winner=_SEATS[last.undone_winner])
    return MatchSnapshot(
        id=last.id,
        uid=last.uid,
        origin=last.origin,
        series=last.series,
        position=last.position,
        players=(
            PlayerSnapshot(last.player0_id, last.player0_uid, last.player0_name),
            PlayerSnapshot(last.player1_id, last.player1_uid, last.player1_name),
        ),
        target=last.target,
        rounds=tuple(Round(winner=_SEATS[line.round_winner]) for line in lines) if last.number else (),
        ordered=last.ordered,
        stopped=last.stopped,
        played_at=last.played_at,
        typed_day=last.typed_day,
        version=last.version,
        last_tap=LastTap(last.tapped_at, last.tapped_by) if last.tapped_at else None,
        last_undo=LastUndo(last.undone_at, last.undone_by, undone) if last.undone_at else None,
    )


def snapshot(match_id: int) -> MatchSnapshot:
    return _snapshot(run(_ONE_SNAPSHOT, id=match_id))


def snapshots(book_id: int, player_ids: Sequence[int]) -> Iterator[MatchSnapshot]:
    """In order of play, the matches of a scorebook that all these players took part in."""
    players = {f"player_{index}": player_id for index, player_id in enumerate(player_ids)}
    conditions = [f"(player0_id = :{name} OR player1_id = :{name})" for name in players]
    statement = _select_snapshots(" AND ".join(["matches.book_id = :book", *conditions]))
    for _match_id, rows in groupby(run(statement, book=book_id, **players), key=attrgetter("id")):
        yield _snapshot(rows)


# The tap

_REMEMBER_TOKEN = text("INSERT INTO taps (match_id, token) VALUES (:match, :token) ON CONFLICT DO NOTHING")
_BOTH_PHONES_AGREE = text("UPDATE rounds SET tapped_at = NULL WHERE match_id = :match AND number = :number")
_ADD_ROUND = text("""
    INSERT INTO rounds (match_id, number, winner, token, tapped_at, tapped_by)
    VALUES (:match, :number, :winner, :token, :now, :phone)
""").bindparams(bindparam("now", type_=DateTime))
_SAVE_MATCH = text(
    "UPDATE matches SET version = :version, winner = :winner, undone_at = NULL WHERE id = :match"
)


def _stored(seat: Seat | None) -> int | None:
    return None if seat is None else int(seat)


def remember_token(match_id: int, token: str) -> bool:
    """False if it was known. A conflict rolls the transaction back, and so forgets the token."""
    require_token(token)
    quotas.require_storage()
    return run(_REMEMBER_TOKEN, match=match_id, token=token).rowcount == 1


def record(book_id: int, match_id: int, tap: Tap) -> tuple[MatchSnapshot, bool]:
    """The match after a tap, and whether the tap added its round. Safe to repeat, from any phone."""
    with writing(book_id):
        before = snapshot(match_id)
        if tap.token is not None and not remember_token(match_id, tap.token):
            return before, False
        if before.already_has(tap):
            if tap.number == len(before.rounds) and before.echo_left(tap.phone):
                run(_BOTH_PHONES_AGREE, match=match_id, number=tap.number)
            return before, False
        quotas.require_storage()
        quotas.require_room_for_a_tap(book_id)
        now = dates.now()
        after = replace(
            before,
            rounds=(*before.rounds, tap.round),
            version=before.version + 1,
            last_tap=LastTap(now, tap.phone),
            last_undo=None,
        )
        run(
            _ADD_ROUND,
            match=match_id,
            number=tap.number,
            winner=_stored(tap.round.winner),
            token=tap.token,
            now=now,
            phone=tap.phone,
        )
        run(_SAVE_MATCH, match=match_id, version=after.version, winner=_stored(after.outcome.winner))
        return after, True


# Bulk import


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


_PLACES = (
    text("""
        SELECT id, typed_day, played_at FROM matches
        WHERE book_id = :book AND deleted_at IS NULL AND played_at BETWEEN :earliest AND :latest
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
            "typed_day": None if isinstance(match.played, datetime) else match.played,
            "winner": outcome(match.rounds, match.target).winner,
        }
        for match, instant in zip(matches, instants, strict=True)
    ]
    last_id = run(_LAST_ID).scalar_one()
    run_many(insert(db.metadata.tables["matches"]), match_rows)
    match_ids = {row.origin: row.id for row in run(_IDS, book=book_id, last=last_id)}
    round_rows = [
        {"match_id": match_ids[match.origin], "number": number, **played._asdict()}
        for match in matches
        for number, played in enumerate(match.rounds, 1)
    ]
    run_many(insert(db.metadata.tables["rounds"]), round_rows)
    return list(match_ids.values())
