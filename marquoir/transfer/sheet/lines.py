"""From the rows under a header to lines of play: who played, when, and each side's figure."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache

from marquoir.common.i18n import N_, _
from marquoir.common.jsonio import quoted
from marquoir.common.refusal import Refusal
from marquoir.scores.outcome import TARGETS
from marquoir.transfer.archive import MAX_OPENING_WINS, Opening, bad_file, bad_line
from marquoir.transfer.questions import Answers, Question
from marquoir.transfer.sheet import cells, days, headings
from marquoir.transfer.sheet.grid import Row
from marquoir.transfer.sheet.headings import Role
from marquoir.transfer.sheet.layout import Layout
from marquoir.transfer.sheet.sides import Figures, Pair, Sides
from marquoir.transfer.sheet.totals import Sums, is_opening_word, is_total_word

TITLE = N_("a title or a remark")
TOTAL = N_("a total")
NOT_PLAYED = N_("not played")
_OTHER_GAME = N_("another game")

STOPPED, UNORDERED = "stopped", "unordered"  # the export's words in its status column

Skip = Callable[[Row, str], None]


@dataclass(slots=True)
class Line:
    row: Row
    label: str  # of its match; empty if the sheet has none
    day: date
    minute: int | None
    round: int | None
    target: int | None
    players: Pair
    figures: Figures | None  # None for a round that was not played, or a match with no round yet
    winner: int | None  # the seat that a winner column names
    status: str
    count: int | None  # in a column that numbers the lines
    is_dated: bool  # by its own cell
    block: int  # goes up at each blank line or total
    taken_by: int | None = None  # the seat that takes it, noted while lines are gathered by label

    @property
    def number(self) -> int:
        return self.row.line


class LineReader:
    """What a line leaves blank (its date, match or players), the line above has said."""

    def __init__(self, layout: Layout, answers: Answers, title: str, skip: Skip) -> None:
        self.layout = layout
        self.answers = answers
        self.skip = skip
        self.openings: list[Opening] = []
        self._at = {role: layout.column(role) for role in Role}
        self._sides = Sides(layout, answers)
        self._sums = Sums()
        self._by_label: dict[str, Line] = {}
        self._last: Line | None = None
        self._moment = days.Moment(answers.day, None) if answers.day else None
        self._counter = layout.counter()
        self._opening_lines: set[int] = set()
        self._after_a_break: set[int] = set()
        self._block = 0
        self._brought_forward: list[tuple[Row, Opening]] = []
        self._usual_year = days.year_of(title)
        # A sheet says the same few things again and again.
        self._is_total_word = cache(is_total_word)
        self._is_opening_word = cache(is_opening_word)
        self._is_our_game = cache(headings.names_our_game)
        self._label = cache(cells.label)
        self._round = cache(_round)
        self._target = cache(_target)
        self._status = cache(_status)
        self._minute = cache(days.minute_of)

    def read(self) -> list[Line]:
        rows = list(self._rows_of_play())
        first_lines: dict[str, int] = {}
        for row in rows:
            if (cell := self._date_cell(row)) and row.line not in self._opening_lines:
                first_lines.setdefault(cell, row.line)
        moments = days.read_all(first_lines, self.answers.order, self._usual_year)
        if not moments and not self._moment and len(rows) > len(self._opening_lines):
            raise Question("day", _("When were these matches played?"), _("The sheet has no dates."))
        lines = []
        for row in rows:
            if row.line in self._after_a_break:
                self._block += 1
            try:
                if row.line in self._opening_lines:
                    self._read_opening(row)
                    continue
                line = self._line(row, moments.get(self._date_cell(row)))
            except Question:
                raise
            except Refusal as refusal:
                raise bad_line(row.line, refusal.message) from None
            if line:
                lines.append(line)
                self._last = self._by_label[line.label] = line
        if self._brought_forward:
            self._keep_openings(lines)
        return lines

    def _cell(self, row: Row, role: Role) -> str:
        return row.cell(self._at[role])

    def _date_cell(self, row: Row) -> str:
        cell = self._cell(row, Role.DATE)
        return "" if cell in ('"', "''", "〃", "idem", "ditto") else cell

    def _rows_of_play(self) -> Iterator[Row]:
        header = self.layout.header
        next_line, follows_a_break = 0, False
        for row in self.layout.body:
            follows_a_break = follows_a_break or row.line > next_line
            next_line = row.line + 1 + "".join(row.cells).count("\n")  # a note may run over several lines
            if header and row.cells[-1].casefold() == header.cells[-1].casefold() and _repeats(row, header):
                continue  # sheets pasted one under another
            if self._is_opening(row):
                self._opening_lines.add(row.line)
            elif reason := self._reason_to_skip(row):
                self.skip(row, reason)
                follows_a_break = follows_a_break or reason == TOTAL
                continue
            if follows_a_break:
                self._after_a_break.add(row.line)
                follows_a_break = False
            yield row

    def _margin(self, row: Row) -> tuple[str, ...]:
        """The cells in which a word such as “Total” speaks for the whole line, and is no name or remark."""
        if self._cell(row, Role.ROUND).isdigit():
            return (self._cell(row, Role.DATE),)
        if self._sides.names_both(row):
            return tuple(self._cell(row, role) for role in (Role.DATE, Role.MATCH, Role.ROUND))
        if self._cell(row, Role.DATE)[-1:].isdigit():
            return tuple(self._cell(row, role) for role in (Role.DATE, Role.MATCH, Role.ROUND, Role.PLAYER1))
        if row.cells[-1].casefold() in ("total", "report") and row.cell(len(row.cells) - 2):
            return row.cells
        return (self._cell(row, Role.DATE), *self._sides.before_the_remarks(row))

    def _is_opening(self, row: Row) -> bool:
        words = (self._cell(row, Role.STATUS), *self._margin(row))
        return any(map(self._is_opening_word, words)) and self._sides.has_figures(row)

    def _reason_to_skip(self, row: Row) -> str | None:
        if any(map(self._is_total_word, self._margin(row))):
            return TOTAL
        if (game := self._cell(row, Role.GAME)) and not self._is_our_game(game):
            return _OTHER_GAME
        if (
            self._sides.has_figures(row)
            or self._sides.names_both(row)
            or self._cell(row, Role.ROUND).isdigit()
        ):
            return None
        day = self._cell(row, Role.DATE)
        if days.is_date(day) or (not day and self._cell(row, Role.MATCH).isdigit()):
            return None  # it heads the lines below
        return TITLE

    def _read_opening(self, row: Row) -> None:
        players, figures, _winner = self._sides.read(row, self._sides.only_pair())
        if not (players and figures and all(0 <= n <= MAX_OPENING_WINS and n == int(n) for n in figures)):
            raise bad_file(_("An opening tally needs two names and two whole numbers."))
        if self._sums.is_carried_over(figures):
            self.skip(row, TOTAL)
        else:
            self._brought_forward.append((row, Opening(players, (int(figures[0]), int(figures[1])))))

    def _keep_openings(self, lines: list[Line]) -> None:
        """Between two lines of a pair, what is brought forward is the page before, and is already counted."""
        first = {frozenset(line.players): line.number for line in reversed(lines)}
        last = {frozenset(line.players): line.number for line in lines}
        for row, opening in self._brought_forward:
            pair = frozenset(opening.players)
            if first.get(pair, 0) < row.line < last.get(pair, 0):
                self.skip(row, TOTAL)
            else:
                self.openings.append(opening)

    def _line(self, row: Row, moment: days.Moment | None) -> Line | None:
        own_label = self._label(self._cell(row, Role.MATCH))
        label = own_label or (self._last.label if self._last else "")
        above = self._by_label.get(label)
        if moment is None and above and own_label and above is not self._last and not self._starts(row):
            moment = days.Moment(above.day, None)
        says_when = moment is not None
        self._moment = moment = moment or self._moment
        usual = above or self._last
        players, figures, winner = self._sides.read(row, usual.players if usual else None)
        number = self._round(self._cell(row, Role.ROUND))
        says_nothing_else = not (says_when or own_label or number or self._sides.names_both(row))
        if figures and says_nothing_else and self._sums.is_total(figures):
            self.skip(row, TOTAL)
            self._block += 1
            return None
        if figures:
            self._sums.add(figures, (label, moment and moment.day), says_when)
        elif number or not own_label:
            if row.filled > 1 or not says_when:
                self.skip(row, NOT_PLAYED)
            if not (label and number and players and moment):
                return None
        if moment is None:
            raise bad_file(_("The first line of a match needs its date."))
        if players is None:
            if figures is None:
                return None
            raise bad_file(_("The names of the players are missing."))
        minute = (
            self._minute(self._cell(row, Role.TIME)) if self._at[Role.TIME] is not None else moment.minute
        )
        target, status = (
            self._target(self._cell(row, Role.TARGET)),
            self._status(self._cell(row, Role.STATUS)),
        )
        count = None if self._counter is None else cells.numbered(row.cell(self._counter))
        return Line(
            row,
            label,
            moment.day,
            minute,
            number,
            target,
            players,
            figures,
            winner,
            status,
            count,
            says_when,
            self._block,
        )

    def _starts(self, row: Row) -> bool:
        return self._round(self._cell(row, Role.ROUND)) in (None, 1)


def _repeats(row: Row, header: Row) -> bool:
    return [*map(str.casefold, row.cells)] == [*map(str.casefold, header.cells)]


def _round(cell: str) -> int | None:
    if cells.is_blank(cell):
        return None
    number = cells.numbered(cell)
    if not number:
        raise bad_file(_("“%(text)s” is not the number of a round.", text=quoted(cell)))
    return number


def _target(cell: str) -> int | None:
    if not cell:
        return None
    if (target := cells.whole_number(cell)) not in TARGETS:
        raise bad_file(_("The number of rounds to win must be from 1 to 9."))
    return target


def _status(cell: str) -> str:
    words = cells.plain(cell)
    found = [STOPPED] if re.search("stopped|abandon|arret|interrompu", words) else []
    return " ".join([*found, UNORDERED] if UNORDERED in words else found)
