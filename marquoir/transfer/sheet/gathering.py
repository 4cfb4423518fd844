"""Gather rounds into matches."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from marquoir.common.i18n import _, lazy
from marquoir.scores import names
from marquoir.scores.outcome import MAX_ROUNDS, outcome, too_many_rounds
from marquoir.transfer.answers import Reading
from marquoir.transfer.archive import Winner, as_rounds
from marquoir.transfer.grid import Row
from marquoir.transfer.sheet import cells
from marquoir.transfer.sheet.days import MINUTES_A_DAY
from marquoir.transfer.sheet.page import Label, Line, Page
from marquoir.transfer.tallies import Pair, Tally

_LONGEST_BREAK = 4 * 60  # minutes between two rounds of a match that goes past midnight
_OTHER_TARGET = lazy("This match has another target on an earlier line.")


@dataclass(slots=True)
class Gathered:
    """A match. It has the day, label and seating of its first line."""

    lines: list[Line]
    target: int
    rounds: list[Winner] = field(default_factory=list)
    ordered: bool = True

    @property
    def top_score(self) -> int:
        return max(self.rounds.count(0), self.rounds.count(1))

    @property
    def is_won(self) -> bool:
        return self.top_score >= self.target

    @property
    def stopped(self) -> bool:
        return any(line.is_stopped for line in self.lines)

    @property
    def tally(self) -> Tally:
        winner = outcome(as_rounds(tuple(self.rounds)), self.target).winner
        return Tally.of_match(self.lines[0].players, winner)


@dataclass
class Read:
    """What a reading makes of a page. Each of its lines is in one of these lists."""

    reading: Reading
    page: Page
    matches: list[Gathered] = field(default_factory=list)
    labelled: list[tuple[Row, Label]] = field(default_factory=list)
    unread: list[tuple[Row, str]] = field(default_factory=list)

    def label(self, line: Line, label: Label) -> None:
        self.labelled.append((line.row, label))

    def refuse(self, line: Line, cause: str) -> None:
        self.unread.append((line.row, cause))

    def count_unfinished(self) -> int:
        return sum(not (match.is_won or match.stopped) for match in self.matches)


def share_labels(lines: list[Line]) -> bool:
    labelled = [(line.label, line.day, frozenset(line.players)) for line in lines if line.label]
    return len({*labelled}) < len(labelled)


class Gatherer:
    """Gathers rounds into matches: by their label, or else until the deciding round or the end of the day."""

    def __init__(self, found: Read, target: int) -> None:
        self._found, self._target, lines = found, target, found.page.lines
        is_exported = bool(lines) and lines[0].is_exported
        self._by_label = is_exported or any(line.round for line in lines) or share_labels(lines)
        self._matches: list[Gathered] = []
        self._open: dict[tuple[str, frozenset[str]], Gathered] = {}
        self._key: Callable[[str], str] = cache(names.key)
        self.pair: Callable[[Pair], frozenset[str]] = cache(lambda pair: frozenset(map(self._key, pair)))

    def is_swapped(self, line: Line, first: Line) -> bool:
        return self._key(line.players[0]) != self._key(first.players[0])

    def add(self, line: Line, winner: Winner, restarts: bool = False) -> None:
        key = line.label if self._by_label else "", self.pair(line.players)
        match = self._open.get(key)
        if match is None or restarts or not self._continues(match, line, is_labelled=bool(key[0])):
            match = self._open[key] = Gathered([], line.target or self._target)
            self._matches.append(match)
        if line.target not in (None, match.target):
            self._found.refuse(line, _OTHER_TARGET)
        elif len(match.lines) >= MAX_ROUNDS:
            self._found.refuse(line, too_many_rounds())
        else:
            match.lines.append(line)
            is_swapped = winner is not None and self.is_swapped(line, match.lines[0])
            match.rounds.append(1 - winner if winner is not None and is_swapped else winner)

    def _continues(self, match: Gathered, line: Line, is_labelled: bool) -> bool:
        last = match.lines[-1]
        if is_labelled and (line.day == last.day or line.is_exported):
            return True
        if is_labelled and line.round:  # on another day, the labels may have started again
            return line.round > 1 and all(each.round != line.round for each in match.lines)
        if match.is_won or last.is_stopped:
            return False
        if self._found.reading is Reading.BLOCKS and line.block != last.block:
            return False
        if line.round and last.round:
            return line.round > last.round and (line.day == last.day or match.lines[0].round == 1)
        over_days = self._found.reading in (Reading.ONGOING, Reading.RUNNING)
        goes_on = over_days or (is_labelled and cells.numbered(line.label) != 1)
        return goes_on or line.day == last.day or _is_past_midnight(last, line)

    def finish(self) -> None:
        for match in self._matches:
            first = match.lines[0]
            if not first.round and all(line.figures == (0, 0) for line in match.lines):
                for line in match.lines:  # noughts written ahead
                    self._found.label(line, Label.NOT_PLAYED)
                continue
            played = [each for each in zip(match.lines, match.rounds, strict=True) if each[0].figures]
            if played and all(line.round for line, _winner in played):
                played = self._in_sequence(played)
                if not played:
                    continue
            match.rounds = [winner for _line, winner in played]
            match.ordered = not any(line.is_unordered for line in match.lines)
            self._found.matches.append(match)

    def _numbers_on(self, first: Line) -> bool:
        """Whether the sheet goes on counting rounds from the match before, instead of from 1."""
        if not self._found.matches:
            return False
        before = self._found.matches[-1]
        is_over = before.is_won or before.stopped or before.lines[-1].day != first.day
        return is_over and first.round == max(line.round or 0 for line in before.lines) + 1

    def _in_sequence(self, played: list[tuple[Line, Winner]]) -> list[tuple[Line, Winner]]:
        """Sort numbered rounds, and refuse those that come twice or after a gap."""
        played = sorted(played, key=lambda each: each[0].round or 0)
        first = played[0][0]
        expected = first.round if first.round and self._numbers_on(first) else 1
        kept = []
        for line, winner in played:
            if line.round == expected:
                kept.append((line, winner))
                expected += 1
            elif (line.round or 0) < expected:
                self._found.refuse(line, _("Round %(number)s of this match comes twice.", number=line.round))
            else:
                self._found.refuse(line, _("Round %(number)s of this match is missing.", number=expected))
        return kept


def _is_past_midnight(last: Line, line: Line) -> bool:
    if (line.day - last.day).days != 1 or last.minute is None or line.minute is None:
        return False
    return line.minute + MINUTES_A_DAY - last.minute <= _LONGEST_BREAK
