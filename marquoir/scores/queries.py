"""Reading matches and players. Each function is one query, whatever the size of the scorebook."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Executable, Select, bindparam, case, func, select, tuple_
from sqlalchemy.orm import aliased
from werkzeug.exceptions import NotFound

from marquoir.scores.models import Match, Player, Round
from marquoir.scores.sheet import Person, Sheet, Tapped
from marquoir.storage.database import run

LIVE = Match.deleted_at.is_(None)

# "IS NULL" on the bare column would let SQLite walk the history index instead of the series.
_LIVE_IN_SERIES = func.coalesce(Match.deleted_at, None).is_(None)
_UNFINISHED = Match.winner.is_(None) & (Match.stopped == False)  # noqa: E712
_first, _second = aliased(Player), aliased(Player)
_FIELDS = (  # in the order of Sheet
    *(Match.id, Match.book_id, Match.uid, Match.origin, Match.series, Match.position),
    *(Match.target, Match.stopped, Match.played_at, Match.day_only, Match.version),
)
_SHEETS = (
    select(*_FIELDS, _first.id, _first.uid, _first.name, _second.id, _second.uid, _second.name)
    .add_columns(Round.number, Round.winner, Round.tapped_at, Round.tapped_by)
    .join_from(Match, _first, Match.player0_id == _first.id)
    .join(_second, Match.player1_id == _second.id)
    .outerjoin(Round, Round.match_id == Match.id)
)
_ONE = _SHEETS.where(Match.id == bindparam("id"), LIVE).order_by(Round.number)
_NEWEST_FIRST = (Match.played_at.desc(), Match.id.desc())


def _sheets(statement: Executable, **values: object) -> Iterator[Sheet]:
    size = len(_FIELDS)
    for _id, group in groupby(run(statement, **values), key=itemgetter(0)):
        rows: list[Any] = list(group)
        last = rows[-1]
        number, _winner, tapped_at, tapped_by = last[-4:]
        fields: tuple[Any, ...] = (
            *last[:size],
            (Person(*last[size : size + 3]), Person(*last[size + 3 : size + 6])),
            tuple(row[-3] for row in rows) if number else (),
            Tapped(tapped_at, tapped_by) if tapped_at else None,
        )
        yield Sheet(*fields)


def _newest(ids: Select[int], limit: int) -> list[Sheet]:
    chosen = ids.where(LIVE).order_by(*_NEWEST_FIRST).limit(limit).correlate(None)
    return list(_sheets(_SHEETS.where(Match.id.in_(chosen)).order_by(*_NEWEST_FIRST, Round.number)))


def sheet(match_id: int) -> Sheet:
    found = list(_sheets(_ONE, id=match_id))
    if not found:
        raise NotFound
    return found[0]


def history(book_id: int, limit: int, before: str | None = None) -> list[Sheet]:
    """Newest first. Paging from a match, not an offset, keeps pages still while matches are added."""
    ids = select(Match.id).where(Match.book_id == book_id)
    if before:
        mark = aliased(Match)
        place = select(mark.played_at, mark.id).where(mark.uid == before, mark.book_id == book_id)
        ids = ids.where(tuple_(Match.played_at, Match.id) < place.scalar_subquery())
    return _newest(ids, limit)


def in_progress(book_id: int, limit: int) -> list[Sheet]:
    return _newest(select(Match.id).where(Match.book_id == book_id, _UNFINISHED), limit)


def shared(keys: Sequence[str], limit: int) -> list[Sheet]:
    """For each of these match links, the last match that it opens, whatever date that one was given."""
    link = aliased(Match)
    last = select(Match.id).where(opened_by(link), _LIVE_IN_SERIES).order_by(Match.position.desc()).limit(1)
    lasts = select(last.correlate(link).scalar_subquery()).where(link.key.in_(keys))
    return _newest(select(Match.id).where(Match.id.in_(lasts)), limit)


def opened_by(link: type[Match]) -> ColumnElement[bool]:
    """A match link opens its own match and the rematches that follow."""
    return (Match.book_id == link.book_id) & (Match.series == link.series) & (Match.position >= link.position)


def involving(player_id: int) -> ColumnElement[bool]:
    return (Match.player0_id == player_id) | (Match.player1_id == player_id)


def every_sheet(book_id: int, *players: Person) -> Iterator[Sheet]:
    """Oldest first: the whole scorebook, or the matches that all of `players` played."""
    chosen = _SHEETS.where(Match.book_id == book_id, LIVE, *(involving(player.id) for player in players))
    return _sheets(chosen.order_by(Match.played_at, Match.id, Round.number))


class Rematch(NamedTuple):
    uid: str
    in_progress: bool


def rematch_of(played: Sheet) -> Rematch | None:
    later = (Match.book_id == played.book_id, Match.series == played.series, Match.position > played.position)
    following = select(Match.uid, _UNFINISHED).where(*later, _LIVE_IN_SERIES).order_by(Match.position)
    row = run(following.limit(1)).first()
    return Rematch(*row) if row else None


def head_to_head(first: Person, second: Person) -> tuple[int, int]:
    def won(seat0: Person, seat1: Person, seat: int) -> ColumnElement[int]:
        pair = (Match.player0_id == seat0.id, Match.player1_id == seat1.id)
        return select(func.count()).where(*pair, LIVE, Match.winner == seat).scalar_subquery()

    totals = (won(one, other, 0) + won(other, one, 1) for one, other in ((first, second), (second, first)))
    wins, losses = run(select(*totals)).one()
    return wins, losses


_PEOPLE = select(Player.id, Player.uid, Player.name).where(Player.book_id == bindparam("book"))
_seen0, _seen1 = (
    select(func.max(Match.played_at)).where(seat == Player.id, LIVE).scalar_subquery()
    for seat in (Match.player0_id, Match.player1_id)
)
_LAST_SEEN = case((_seen1 > _seen0, _seen1), else_=func.coalesce(_seen0, _seen1))


def people(book_id: int) -> list[Person]:
    return [Person(*row) for row in run(_PEOPLE.order_by(Player.name_key), book=book_id)]


def recent_people(book_id: int) -> list[Person]:
    statement = _PEOPLE.order_by(_LAST_SEEN.desc().nulls_last(), Player.id)
    return [Person(*row) for row in run(statement, book=book_id)]


def person(book_id: int, uid: str) -> Person:
    row = run(_PEOPLE.where(Player.uid == uid), book=book_id).first()
    if row is None:
        raise NotFound
    return Person(*row)
