"""Put the lines of a tab in order of play, whether it is kept from the top or from the bottom."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from operator import attrgetter

from marquoir.common.i18n import _
from marquoir.transfer.answers import Dialogue
from marquoir.transfer.sheet import cells
from marquoir.transfer.sheet.days import MINUTES_A_DAY
from marquoir.transfer.sheet.page import Line

_HALF_A_DAY = MINUTES_A_DAY // 2


def in_order_of_play(lines: list[Line], dialogue: Dialogue) -> list[Line]:
    """The dates order the days. Within one, the hours or numbers do, or else the person says."""
    if not lines or lines[0].is_exported:
        return lines  # an export is in order of play
    way = _way_within_a_day(lines)
    if way is None:
        dates_are_known = not {"date_order", "swapped_dates"} & dialogue.open_questions().keys()
        if (
            dates_are_known
            and _may_run_upwards(lines)
            and _results(arranged(lines, "up")) != _results(arranged(lines, "down"))
        ):
            ask(dialogue)
        way = dialogue.answers.line_order or "down"
    return arranged(lines, way)


def ask(dialogue: Dialogue) -> None:
    choices = {"down": _("From the top down"), "up": _("From the bottom up")}
    dialogue.ask("line_order", _("In which order were the lines of one day played?"), choices)


def is_one_unordered_day(lines: list[Line]) -> bool:
    return len({line.day for line in lines}) == 1 and _way_within_a_day(lines) is None


def arranged(lines: list[Line], way: str) -> list[Line]:
    if way == "up":
        # Numbered rounds may run down the page while their matches run up it.
        runs: list[list[Line]] = []
        for above, line in zip([None, *lines], lines, strict=False):
            follows = above and above.round and (line.round, line.label) == (above.round + 1, above.label)
            if above and (line.row is above.row or (follows and line.day >= above.day)):
                runs[-1].append(line)
            else:
                runs.append([line])
        lines = [line for run in reversed(runs) for line in run]
    return sorted(lines, key=attrgetter("day"))


def _results(lines: list[Line]) -> list[object]:
    return [(line.players, line.figures) for line in lines]


def _may_run_upwards(lines: list[Line]) -> bool:
    """Lines that hang under one date were written down from it."""
    steps = [(other.day - one.day).days for one, other in pairwise(lines) if one.day != other.day]
    return bool(steps) and _way(steps) != "down" and all(line.is_dated for line in lines)


def _way(steps: Iterable[int]) -> str | None:
    balance = sum(1 if step > 0 else -1 for step in steps if step)
    return None if balance == 0 else "down" if balance > 0 else "up"


def _way_within_a_day(lines: list[Line]) -> str | None:
    number = cache(cells.numbered)
    neighbours = [(one, other) for one, other in pairwise(lines) if one.day == other.day]
    # From 23:50 to 00:10 is forwards, even where both are written under the evening's date.
    clock = (
        (other.minute - one.minute + _HALF_A_DAY) % MINUTES_A_DAY - _HALF_A_DAY
        for one, other in neighbours
        if one.minute is not None and other.minute is not None
    )
    labels = (
        second - first
        for one, other in neighbours
        if (first := number(one.label)) is not None and (second := number(other.label)) is not None
    )
    rounds = (other.round - one.round for one, other in neighbours if one.round and other.round)
    # A count that rises from end to end only numbers the rows.
    counts = (other - one for one, other in pairwise(line.line_number for line in lines) if one and other)
    return _way(clock) or _way(labels) or ("up" if "up" in (_way(rounds), _way(counts)) else None)
