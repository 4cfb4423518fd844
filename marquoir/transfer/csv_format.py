"""Score sheets as CSV: one line a round."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from marquoir.common.i18n import _
from marquoir.common.jsonio import quoted
from marquoir.crapette import Seat
from marquoir.scores import ids, names
from marquoir.scores.outcome import DEFAULT_TARGET, MAX_ROUNDS, Round, require_target
from marquoir.scores.scoring import MatchSnapshot
from marquoir.transfer import cells, days
from marquoir.transfer.archive import (
    MAX_ALL_ROUNDS,
    Archive,
    Entry,
    bad_file,
    bad_line,
    on_line,
    too_big,
)
from marquoir.transfer.csv_lines import COLUMNS, named_lines

Winner = int | None

_SCORES: dict[Winner, tuple[int, int]] = {0: (1, 0), 1: (0, 1), None: (0, 0)}
_WINNERS: dict[tuple[int | str | None, ...], Winner] = {
    **{scores: winner for winner, scores in _SCORES.items()},
    (1, ""): 0,
    ("", 1): 1,
}


def write(sheets: Iterable[MatchSnapshot], separator: str = ",") -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(COLUMNS)
    for sheet in sheets:
        head, players = (
            (sheet.origin, sheet.day, sheet.target),
            [cells.as_text(p.name) for p in sheet.players],
        )
        lines = [(*head, n, *players, *_SCORES[played.winner]) for n, played in enumerate(sheet.rounds, 1)]
        writer.writerows(lines or [(*head, "", *players, "", "")])
    return text.getvalue()


@dataclass
class _Match:
    """A match while its lines are read. What a line leaves blank, an earlier one has said."""

    label: str
    players: tuple[str, str]
    day: date
    target: int | None = None
    rounds: dict[int, tuple[int, Winner]] = field(default_factory=dict)  # by number: its line and winner

    def add(self, line: int, row: dict[str, str], day: date | None) -> None:
        swapped = self._is_swapped(row["player1"], row["player2"])
        if day not in (None, self.day):
            raise bad_file(
                _("Match “%(label)s” has another date on an earlier line.", label=quoted(self.label))
            )
        if row["target"]:
            require_target(target := cells.whole_number(row["target"]))
            if self.target not in (None, target):
                raise bad_file(
                    _("Match “%(label)s” has another target on an earlier line.", label=quoted(self.label))
                )
            self.target = target
        if not (row["round"] or row["score1"] or row["score2"]):
            return  # a match with no round yet
        number = cells.whole_number(row["round"])
        if not number or number > MAX_ROUNDS:
            message = _(
                "“%(text)s” is not a round from 1 to %(count)s.", text=quoted(row["round"]), count=MAX_ROUNDS
            )
            raise bad_file(message)
        if number in self.rounds:
            message = _(
                "Round %(number)s of this match is already on line %(line)s.",
                number=number,
                line=self.rounds[number][0],
            )
            raise bad_file(message)
        scores = tuple(cell and cells.whole_number(cell) for cell in (row["score1"], row["score2"]))
        if scores not in _WINNERS:
            raise bad_file(
                _("The winner of a round has 1 and the other player 0. A blocked round is 0 and 0.")
            )
        self.rounds[number] = line, _WINNERS[scores[::-1] if swapped else scores]

    def _is_swapped(self, *given: str) -> bool:
        spelt = tuple(map(cells.from_text, given))
        if spelt == self.players or not any(spelt):
            return False
        keys, known = [names.key(names.clean(name)) for name in spelt], list(map(names.key, self.players))
        if keys not in (known, known[::-1]):
            raise bad_file(
                _("Match “%(label)s” has other players on an earlier line.", label=quoted(self.label))
            )
        return keys != known

    def entry(self) -> Entry:
        for expected, (number, (line, _winner)) in enumerate(sorted(self.rounds.items()), 1):
            if number != expected:
                raise bad_line(line, _("Round %(number)s of this match is missing.", number=expected))
        rounds = tuple(self.rounds[number][1] for number in sorted(self.rounds))
        target = self.target or DEFAULT_TARGET
        # Labels such as "1" come back in every sheet, so the rest of the match is part of what it is.
        facts = (self.label, self.day.isoformat(), tuple(map(names.key, self.players)), target, rounds)
        origin = self.label if ids.ID.fullmatch(self.label) else ids.id_from(*facts)
        played = tuple(Round(None if seat is None else Seat(seat)) for seat in rounds)
        return Entry(origin, self.players, target, played, self.day)


def read(text: str, date_order: str | None) -> Archive:
    first_lines: dict[str, int] = {}
    for count, (line, row) in enumerate(named_lines(text)):
        if count >= MAX_ALL_ROUNDS:
            raise too_big()
        if row["date"]:
            first_lines.setdefault(row["date"], line)
    known_days = days.read_all(first_lines, date_order)
    found: dict[str, _Match] = {}
    label = ""
    for line, row in named_lines(text):
        with on_line(line):
            label, day = cells.label(row["match"]) or label, known_days.get(row["date"])
            if label not in found:
                if not (label and day):
                    raise bad_file(_("The first line of a match needs its label and its date."))
                pair = names.clean_pair(cells.from_text(row["player1"]), cells.from_text(row["player2"]))
                found[label] = _Match(label, pair, day)
            found[label].add(line, row, day)
    return Archive([match.entry() for match in found.values()])
