"""Put the lines of a sheet in order of play, whether it is kept from the top or from the bottom."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from operator import attrgetter

from marquoir.scores import ids
from marquoir.transfer.sheet import cells
from marquoir.transfer.sheet.days import MINUTES_A_DAY
from marquoir.transfer.sheet.lines import Line


def _direction(steps: Iterable[int]) -> int:
    """1 if most steps go up, -1 if most go down, 0 if they do not say."""
    balance = sum(1 if step > 0 else -1 for step in steps if step)
    return 0 if balance == 0 else 1 if balance > 0 else -1


def _minutes_between(earlier: int, later: int) -> int:
    """From 23:50 to 00:10 is forwards, even where both are written under the evening's date."""
    step = later - earlier
    return step + MINUTES_A_DAY if step < -18 * 60 else step - MINUTES_A_DAY if step > 18 * 60 else step


def _by_count(lines: list[Line]) -> int:
    """A count that rises down a newest-first sheet from end to end only numbers its rows."""
    steps = [
        (one, other, other.count - one.count) for one, other in pairwise(lines) if one.count and other.count
    ]
    if all(step > 0 for _one, _other, step in steps):
        return 0
    return _direction(step for one, other, step in steps if one.day == other.day)


def _within_a_day(lines: list[Line]) -> int:
    number = cache(cells.numbered)

    def neighbours() -> Iterable[tuple[Line, Line]]:
        return ((one, other) for one, other in pairwise(lines) if one.day == other.day)

    clock = (
        _minutes_between(one.minute, other.minute)
        for one, other in neighbours()
        if one.minute is not None and other.minute is not None
    )
    labels = (
        second - first
        for one, other in neighbours()
        if (first := number(one.label)) is not None and (second := number(other.label)) is not None
    )
    rounds = (other.round - one.round for one, other in neighbours() if one.round and other.round)
    has_labels = bool(lines[0].label)
    # Under labels, rounds may run down the page while the matches run up it.
    by_rounds = 0 if has_labels else _direction(rounds)
    return _direction(clock) or _direction(labels) or by_rounds or _by_count(lines)


def is_newest_first(lines: list[Line]) -> bool:
    days = _direction((other.day - one.day).days for one, other in pairwise(lines))
    return (days or _within_a_day(lines)) < 0


def possible_orders(lines: list[Line]) -> list[list[Line]]:
    """The lines in order of play. Where days run upwards and nothing tells how a day runs, both ways."""
    if ids.ID.fullmatch(lines[0].label):
        return [lines]  # an export is in order of play, and sorting it by date leaves each day as it was
    within_a_day = _within_a_day(lines)
    downwards = sorted(lines, key=attrgetter("day"))
    if within_a_day > 0 or (within_a_day == 0 and not is_newest_first(lines)):
        return [downwards]
    upwards = sorted(lines, key=lambda line: (line.day, -line.number))
    if within_a_day < 0:
        return [upwards]
    # Lines that hang under one date were written downwards from it.
    return [upwards, downwards] if all(line.is_dated for line in lines) else [downwards, upwards]
