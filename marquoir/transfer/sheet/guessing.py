"""Guess what each column of a sheet is, from its heading and its first cells."""

import re
from collections import Counter
from enum import Enum, auto

from marquoir.scores import names
from marquoir.transfer.sheet import cells, days, headings
from marquoir.transfer.sheet.grid import Row
from marquoir.transfer.sheet.headings import Role


class _Content(Enum):
    NOTHING = auto()
    DATES = auto()
    TIMES = auto()
    FIGURES = auto()
    RESULTS = auto()
    WORDS = auto()


def guess_roles(header: Row | None, sample: list[Row], width: int) -> list[Role]:
    return _Guess(header, sample, width).roles()


def holds_figures(sample: list[Row], column: int) -> bool:
    return _content(sample, column) is _Content.FIGURES


def is_data(cell: str) -> bool:
    return bool(cells.number(cell) is not None or cells.two_figures(cell) or days.is_date(cell))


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

    def __init__(self, header: Row | None, sample: list[Row], width: int) -> None:
        self.header = header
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

    def _heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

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
        titles = list(enumerate(self.header.cells if self.header else ()))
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
        if self._has(Role.PLAYER1) and self._has(Role.PLAYER2) and self.header:
            taken = [n for n, role in self.found.items() if role in (Role.PLAYER1, Role.PLAYER2)]
            if all(self.contents[column] is _Content.FIGURES for column in taken):  # scores under “Player 1”
                self.found.update(dict.fromkeys(taken, Role.NAMED))
            return
        by_name: dict[str, int] = {}  # a name that heads a second column has its running total there
        for column in self._free(_Content.FIGURES):
            if headings.may_be_a_name(title := self._heading(column)) and not self._is_summary(column):
                by_name.setdefault(cells.plain(headings.name_in(title)), column)
        columns = list(by_name.values())
        if len(columns) == 1:  # the other player has not won yet, and so has an empty column
            empty = [n for n in self._free(_Content.NOTHING) if abs(n - columns[0]) == 1]
            columns += [n for n in empty if headings.may_be_a_name(self._heading(n))][:1]
        has_other_names = self._has(Role.LOSER) or len(self._pair_of_name_columns()) == 2
        if len(columns) > 1 and not has_other_names and self._winners_are_among(columns):
            self.found.update(dict.fromkeys(columns, Role.NAMED))

    def _is_summary(self, column: int) -> bool:
        title = self._heading(column)
        return is_data(title) and "" in map(self._heading, range(1, column))

    def _winners_are_among(self, columns: list[int]) -> bool:
        """If no winner is named after these headings, they head figures of another kind."""
        initials = {cells.plain(headings.name_in(self._heading(column)))[:1] for column in columns}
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
        if len(columns) != 2 or not self.header:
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
        figures = [column for column in self._free(_Content.FIGURES) if not self._heading(column)]
        if len(figures) > 1:
            self.found.update(zip(figures[-2:], (Role.SCORE1, Role.SCORE2), strict=True))
        else:
            self._give(Role.RESULT, figures)
