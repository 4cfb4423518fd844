"""Find a grid's header and body, and say whether the roles of its columns are enough to read it."""

from collections import Counter
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from operator import not_

from marquoir.common.i18n import _
from marquoir.common.jsonio import quoted
from marquoir.transfer.archive import at_line
from marquoir.transfer.questions import Answers, Question
from marquoir.transfer.sheet import days, headings
from marquoir.transfer.sheet.grid import Grid, Row
from marquoir.transfer.sheet.guessing import guess_roles, holds_figures, is_data
from marquoir.transfer.sheet.headings import Role

_HEADER_WITHIN = 100  # rows
_SAMPLED_ROWS = 300
_SHOWN_ROWS = 4


@dataclass
class Layout:
    above: list[Row]  # titles
    header: Row | None
    body: list[Row]
    roles: list[Role]

    def column(self, role: Role) -> int | None:
        return self.roles.index(role) if role in self.roles else None

    def columns(self, role: Role) -> list[int]:
        return [column for column, found in enumerate(self.roles) if found is role]

    def has(self, *roles: Role) -> bool:
        return all(role in self.roles for role in roles)

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

    def counter(self) -> int | None:
        """The column that numbers the lines."""
        return next((n for n in self.columns(Role.IGNORE) if headings.counts_lines(self.heading(n))), None)

    def examples(self, column: int) -> list[str]:
        return [quoted(row.cell(column)) for row in self.body[:_SHOWN_ROWS]]

    @property
    def names_players(self) -> bool:
        return self.has(Role.PLAYER1, Role.PLAYER2) or self.has(Role.WINNER) or self.has(Role.NAMED)

    @property
    def is_our_own(self) -> bool:
        """The layout of the export, in which a match is to three rounds unless it says otherwise."""
        return self.has(Role.MATCH, Role.ROUND, Role.PLAYER1, Role.PLAYER2, Role.SCORE1, Role.SCORE2)


class UnknownColumns(Question):
    """`layout` holds the best guess, for a person to correct."""

    def __init__(self, cause: str, layout: Layout) -> None:
        super().__init__("columns", _("What is in each column?"), cause)
        self.layout = layout


def find(grid: Grid, answers: Answers) -> Layout:
    """The best guess. `require_complete` says whether it is enough."""
    index = _header_index(grid.rows[:_HEADER_WITHIN])
    if index is None:
        start = next((n for n, row in enumerate(grid.rows[:_HEADER_WITHIN]) if row.filled > 1), 0)
        if start and days.is_date(grid.rows[start - 1].cells[-1]):
            start -= 1
        layout = Layout(grid.rows[:start], None, grid.rows[start:], [])
    else:
        layout = Layout(grid.rows[:index], grid.rows[index], grid.rows[index + 1 :], [])
    sample = layout.body[:_SAMPLED_ROWS]
    width = len(layout.header.cells) if layout.header else 0
    width = max([width, *(len(row.cells) for row in sample)])
    if answers.columns:
        given = [Role(name) for name in answers.columns[:width]]
        layout.roles = given + [Role.IGNORE] * (width - len(given))
    else:
        layout.roles = guess_roles(layout.header, sample, width)
    return layout


def require_complete(layout: Layout, answers: Answers) -> None:
    if answers.review:
        raise UnknownColumns(_("This is how the columns were read."), layout)
    if cause := _what_is_missing(layout, answers):
        raise UnknownColumns(at_line(layout.header.line, cause) if layout.header else cause, layout)


def _what_is_missing(layout: Layout, answers: Answers) -> str | None:
    for role, count in Counter(layout.roles).items():
        if count > 1 and role not in (Role.IGNORE, Role.NAMED):
            column = layout.columns(role)[1]
            name = quoted(layout.heading(column)) or _(headings.LABELS[role])
            return _("The column “%(name)s” appears twice.", name=name)
    named = len(layout.columns(Role.NAMED))
    has_scores = named > 1 or layout.has(Role.SCORE1, Role.SCORE2) or layout.has(Role.RESULT)
    if not (has_scores or layout.has(Role.WINNER)) or named == 1:
        return _("It is not clear which columns hold the scores, or who won.")
    if not (layout.names_players or answers.players) or (not answers.columns and _names_are_doubtful(layout)):
        return _("It is not clear which columns hold the names.")
    if not (layout.header or answers.columns) and _has_unexplained_figures(layout):
        return _("The sheet has no headings, and several columns of figures.")
    return None


def _names_are_doubtful(layout: Layout) -> bool:
    """“Me” and “Them” beside a column of opponents are no names, nor are “Punkte 1” and “Punkte 2”."""
    titles = [headings.name_in(layout.heading(column)).split() for column in layout.columns(Role.NAMED)]
    start_alike = len({tuple(words[:1]) for words in titles}) == 1
    return start_alike or (bool(titles) and layout.has(Role.PLAYER1) != layout.has(Role.PLAYER2))


def _has_unexplained_figures(layout: Layout) -> bool:
    sample = layout.body[:_SAMPLED_ROWS]
    return any(holds_figures(sample, column) for column in layout.columns(Role.IGNORE))


def _holds_data(row: Row) -> bool:
    return any(map(is_data, row.cells))


def _starts_with_headings(row: Row) -> bool:
    """Past an empty column, the header's line may hold a summary."""
    block = list(takewhile(bool, dropwhile(not_, row.cells)))
    return not _holds_data(row) or (len(block) > 2 and not any(map(is_data, block)))


def _header_index(rows: list[Row]) -> int | None:
    """The row with the most known headings; failing that, a row of words just above the first figures."""
    merits = {}
    for index, row in enumerate(rows):
        known = len({headings.role_of(cell) for cell in row.cells if cell} - {None})
        is_above_data = index + 1 < len(rows) and _holds_data(rows[index + 1])
        if known >= 3 or (known and row.filled > 1 and _starts_with_headings(row)):
            merits[index] = (known if known >= 3 else 0, is_above_data, known)
    if merits:
        return max(merits, key=merits.__getitem__)
    first = next((n for n, row in enumerate(rows) if row.filled > 1 and _holds_data(row)), 0)
    return next((n for n in reversed(range(first)) if rows[n].filled > 1), None)
