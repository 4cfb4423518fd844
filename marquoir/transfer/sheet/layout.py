"""Find a grid's header, and what each of its columns is."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from itertools import dropwhile, takewhile
from operator import not_

from marquoir.common.i18n import _
from marquoir.common.jsonio import quoted
from marquoir.scores import names
from marquoir.transfer.archive import at_line
from marquoir.transfer.questions import Answers, Question
from marquoir.transfer.sheet import cells, days, headings
from marquoir.transfer.sheet.grid import Grid, Row
from marquoir.transfer.sheet.headings import Role

_HEADER_WITHIN = 100  # rows
_SAMPLED_ROWS = 300
_SHOWN_ROWS = 4


class _Content(Enum):
    NOTHING = auto()
    DATES = auto()
    TIMES = auto()
    FIGURES = auto()
    RESULTS = auto()
    WORDS = auto()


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
        start = next((n for n, row in enumerate(grid.rows[:_HEADER_WITHIN]) if _filled(row) > 1), 0)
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
        layout.roles = _Guess(layout, sample, width).roles()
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
    return any(_content(sample, column) is _Content.FIGURES for column in layout.columns(Role.IGNORE))


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _is_data(cell: str) -> bool:
    return bool(cells.number(cell) is not None or cells.two_figures(cell) or days.is_date(cell))


def _holds_data(row: Row) -> bool:
    return any(map(_is_data, row.cells))


def _starts_with_headings(row: Row) -> bool:
    """Past an empty column, the header's line may hold a summary."""
    block = list(takewhile(bool, dropwhile(not_, row.cells)))
    return not _holds_data(row) or (len(block) > 2 and not any(map(_is_data, block)))


def _header_index(rows: list[Row]) -> int | None:
    """The row with the most known headings; failing that, a row of words just above the first figures."""
    merits = {}
    for index, row in enumerate(rows):
        known = len({headings.role_of(cell) for cell in row.cells if cell} - {None})
        is_above_data = index + 1 < len(rows) and _holds_data(rows[index + 1])
        if known >= 3 or (known and _filled(row) > 1 and _starts_with_headings(row)):
            merits[index] = (known if known >= 3 else 0, is_above_data, known)
    if merits:
        return max(merits, key=merits.__getitem__)
    first = next((n for n, row in enumerate(rows) if _filled(row) > 1 and _holds_data(row)), 0)
    return next((n for n in reversed(range(first)) if _filled(rows[n]) > 1), None)


def _content_of(cell: str) -> _Content:
    if days.is_date(cell):
        return _Content.DATES
    if cells.figure(cell) is not None:
        return _Content.FIGURES
    if re.match(r"\d\d?(:\d\d| ?h)", cell) and days.minute_of(cell) is not None:
        return _Content.TIMES
    return _Content.RESULTS if cells.two_figures(cell) else _Content.WORDS


def _content(sample: list[Row], column: int) -> _Content:
    texts = Counter(row.cell(column) for row in sample if not cells.is_blank(row.cell(column)))
    votes: Counter[_Content] = Counter()
    for text, count in texts.most_common(30):
        votes[_content_of(text)] += count
    return votes.most_common(1)[0][0] if votes else _Content.NOTHING


class _Guess:
    """Headings speak first. What the cells hold settles the rest."""

    def __init__(self, layout: Layout, sample: list[Row], width: int) -> None:
        self.layout = layout
        self.sample = sample
        self.contents = [_content(sample, column) for column in range(width)]
        self.found: dict[int, Role] = {}

    def roles(self) -> list[Role]:
        self._read_headings()
        self._give(Role.DATE, self._free(_Content.DATES))
        if not self._has(Role.SCORE1) and not self._has(Role.SCORE2):
            self._find_names_as_headings()
        if not self._has(Role.NAMED):
            self._find_players()
            self._find_scores()
        return [self.found.get(column, Role.IGNORE) for column in range(len(self.contents))]

    def _has(self, role: Role) -> bool:
        return role in self.found.values()

    def _free(self, content: _Content) -> list[int]:
        return [n for n, found in enumerate(self.contents) if found is content and n not in self.found]

    def _give(self, role: Role, columns: list[int]) -> None:
        if columns and not self._has(role):
            self.found[columns[0]] = role

    def _values(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.sample if row.cell(column)]

    def _read_headings(self) -> None:
        titles = list(enumerate(self.layout.header.cells if self.layout.header else ()))
        for column, title in titles:
            if headings.is_own(title):
                self.found[column] = headings.OWN[cells.squeezed(title)]
        is_complete = len({*self.found.values()} - {Role.TARGET}) == 7
        for column, title in titles:
            if column not in self.found and (role := headings.role_of(title)):
                is_wanted = not is_complete or role is Role.STATUS
                self.found[column] = self._checked(role, column) if is_wanted else Role.IGNORE
        results = [column for column, role in self.found.items() if role is Role.RESULT]
        if len(results) == 2 and not self._has(Role.SCORE1):  # Player, Score, Player, Score
            self.found.update(zip(results, (Role.SCORE1, Role.SCORE2), strict=True))

    def _checked(self, role: Role, column: int) -> Role:
        """A heading's role, if the cells under it agree."""
        content = self.contents[column]
        if role is Role.GAME:
            values = self._values(column)
            if any(map(headings.names_our_game, values)):
                return role
            # “Game” may count matches or lines. Only a number that several lines share is of use.
            is_shared = len({*values}) < len(values) or len(values) < len(self.sample) * 0.6
            is_number = content is _Content.FIGURES
            role = Role.MATCH if is_number and is_shared else Role.IGNORE
        elif role is Role.RESULT and content is _Content.WORDS:
            role = Role.WINNER
        elif role is Role.DATE and content is not _Content.DATES and _Content.DATES in self.contents:
            role = Role.IGNORE
        elif role is Role.PLAYER1 and self._has(role):
            role = Role.PLAYER2
        return Role.IGNORE if self._has(role) and role is not Role.RESULT else role

    def _find_names_as_headings(self) -> None:
        if self._has(Role.PLAYER1) and self._has(Role.PLAYER2) and self.layout.header:
            taken = [n for n, role in self.found.items() if role in (Role.PLAYER1, Role.PLAYER2)]
            if all(self.contents[column] is _Content.FIGURES for column in taken):  # scores under “Player 1”
                self.found.update(dict.fromkeys(taken, Role.NAMED))
            return
        by_name: dict[str, int] = {}  # a name that heads a second column has its running total there
        for column in self._free(_Content.FIGURES):
            if headings.may_be_a_name(title := self.layout.heading(column)) and not self._is_summary(column):
                by_name.setdefault(cells.plain(headings.name_in(title)), column)
        columns = list(by_name.values())
        if len(columns) == 1:  # the other player has not won yet, and so has an empty column
            empty = [n for n in self._free(_Content.NOTHING) if abs(n - columns[0]) == 1]
            columns += [n for n in empty if headings.may_be_a_name(self.layout.heading(n))][:1]
        has_other_names = self._has(Role.LOSER) or len(self._pair_of_name_columns()) == 2
        if len(columns) > 1 and not has_other_names and self._winners_are_among(columns):
            self.found.update(dict.fromkeys(columns, Role.NAMED))

    def _is_summary(self, column: int) -> bool:
        title = self.layout.heading(column)
        return _is_data(title) and "" in map(self.layout.heading, range(1, column))

    def _winners_are_among(self, columns: list[int]) -> bool:
        """If no winner is named after these headings, they head figures of another kind."""
        initials = {cells.plain(headings.name_in(self.layout.heading(column)))[:1] for column in columns}
        winners = [text for n, role in self.found.items() if role is Role.WINNER for text in self._values(n)]
        return not winners or any(cells.plain(text)[:1] in initials or text.isdigit() for text in winners)

    def _pair_of_name_columns(self) -> list[int]:
        """Two columns of short words, when nothing in the header says that they are something else."""
        columns = [
            column
            for column in self._free(_Content.WORDS)
            if all(len(text) <= names.MAX_LENGTH for text in self._values(column))
            and len(self._values(column)) >= len(self.sample) * 0.7
        ]
        if len(columns) != 2 or not self.layout.header:
            return columns
        first, second = ({*map(cells.plain, self._values(column))} for column in columns)
        return columns if first & second else []

    def _find_players(self) -> None:
        if not any(map(self._has, (Role.PLAYER1, Role.PLAYER2, Role.WINNER, Role.LOSER))):
            columns = self._pair_of_name_columns()
            if len(columns) == 2 or (len(columns) == 3 and self._names_the_winner(*columns)):
                self.found.update(zip(columns, (Role.PLAYER1, Role.PLAYER2, Role.WINNER), strict=False))
        elif self._has(Role.WINNER) and self._has(Role.PLAYER2) and not self._has(Role.PLAYER1):
            self.found = {n: Role.LOSER if role is Role.PLAYER2 else role for n, role in self.found.items()}

    def _names_the_winner(self, first: int, second: int, third: int) -> bool:
        return all(row.cell(third) in ("", row.cell(first), row.cell(second)) for row in self.sample)

    def _find_scores(self) -> None:
        if any(map(self._has, (Role.SCORE1, Role.SCORE2, Role.RESULT))):
            return
        self._give(Role.RESULT, self._free(_Content.RESULTS))
        if self._has(Role.RESULT) or self._has(Role.WINNER):
            return
        self._give(Role.TIME, self._free(_Content.TIMES))
        figures = [column for column in self._free(_Content.FIGURES) if not self.layout.heading(column)]
        if len(figures) > 1:
            self.found.update(zip(figures[-2:], (Role.SCORE1, Role.SCORE2), strict=True))
        else:
            self._give(Role.RESULT, figures)
