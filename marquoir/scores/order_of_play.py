"""Where a match goes when only its day is known.

Matches are sorted by `played_at`, then by id. A match scored live has the instant of its last round. One
whose day was typed or imported is given an instant that keeps it in its place among the others.
"""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from marquoir.common import dates

# Somewhere on Earth, a day is under way from 26 hours before its noon in UTC until 24 hours after.
BEFORE_NOON, AFTER_NOON = timedelta(hours=26), timedelta(hours=24)


class Placed(NamedTuple):
    """A match that the scorebook already has."""

    id: int
    day: date
    played_at: datetime


def _alone_on(day: date) -> datetime:
    """Never later than now on today's date, so that the next match still comes after it."""
    now = dates.now()
    return min(dates.noon(day), now) if day == dates.local_day(now) else dates.noon(day)


def when_moved(match_id: int, day: date, others: Iterable[Placed]) -> datetime:
    """The instant for a match moved to `day`: after that day's matches that were entered before it.

    `others` are in order of play. Sharing a neighbour's instant is enough, as the ids then decide.
    """
    same_day = [other for other in others if other.day == day]
    entered_before = [other for other in same_day if other.id < match_id]
    if entered_before:
        return entered_before[-1].played_at
    return same_day[0].played_at if same_day else _alone_on(day)


def when_added(played: Sequence[date | datetime], others: Iterable[Placed]) -> list[datetime]:
    """The instants for new matches, given and inserted in order of play.

    A day goes after the scorebook's own matches of that day, and stays between its neighbours in the list.
    """
    last_of_day = {other.day: other.played_at for other in others}
    instants = [
        when if isinstance(when, datetime) else last_of_day.get(when) or _alone_on(when) for when in played
    ]

    def is_during_day(instant: datetime, index: int) -> bool:
        if isinstance(day := played[index], datetime):
            return False
        return dates.noon(day) - BEFORE_NOON < instant < dates.noon(day) + AFTER_NOON

    def are_comparable(earlier: int, later: int) -> bool:
        """Two different days are already in their order, whatever the order of the list."""
        first, second = played[earlier], played[later]
        return isinstance(first, datetime) or isinstance(second, datetime) or first == second

    for index in range(1, len(played)):
        if are_comparable(index - 1, index) and is_during_day(instants[index - 1], index):
            instants[index] = max(instants[index], instants[index - 1])
    for index in reversed(range(len(played) - 1)):
        if are_comparable(index, index + 1) and is_during_day(instants[index + 1], index):
            instants[index] = min(instants[index], instants[index + 1])
    return instants
