"""Find the header of a tab, and say what its headings suggest for each column."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from marquoir.common.i18n import _
from marquoir.common.jsonio import quoted
from marquoir.transfer.grid import Row, Tab, too_vast
from marquoir.transfer.sheet import cells, days, headings
from marquoir.transfer.sheet.headings import Role

_HEADER_WITHIN = 40  # lines that are not empty
_SAMPLED = 60
_MAX_TABLES = 100  # in one tab
# “Player, Score, Player, Score”
_SAID_TWICE = ((Role.RESULT, Role.SCORE1, Role.SCORE2), (Role.PLAYER1, Role.PLAYER1, Role.PLAYER2))


@dataclass
class Table:
    """A header and the rows under it. A tab has another table wherever it has another header."""

    tab: str
    titles: list[Row]  # above the first header of the tab
    header: Row | None
    rows: list[Row]

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

    def column_name(self, column: int) -> str:
        letters = (chr(64 + column // 26) if column >= 26 else "") + chr(65 + column % 26)
        if heading := self.heading(column):
            return _("“%(heading)s” (column %(letter)s)", heading=quoted(heading), letter=letters)
        return _("column %(letter)s", letter=letters)

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in [self.header or Row(0, ()), *self.rows])

    @cached_property
    def _values(self) -> list[list[str]]:
        """The different things that each column holds."""
        found: list[dict[str, None]] = [{} for _column in range(self.width)]
        for row in self.rows:
            for values, cell in zip(found, row.cells, strict=False):
                values[cell] = None
        return [[cell for cell in values if not cells.is_blank(cell)] for values in found]

    def values(self, column: int) -> list[str]:
        return self._values[column]

    def is_mostly(self, column: int, test: Callable[[str], object]) -> bool:
        """Judged on the first lines that hold more than a title."""
        lines = (row for row in self.rows[:_SAMPLED] if len(row.filled()) > 1)
        sample = [cell for row in lines if not cells.is_blank(cell := row.cell(column))]
        sample = sample or self.values(column)[:_SAMPLED]
        return bool(sample) and 2 * sum(bool(test(cell)) for cell in sample) >= len(sample)

    def unused_figures(self) -> list[int]:
        """The columns that hold figures, and would be left out."""
        ignored = (column for column, role in enumerate(self.roles) if role is Role.IGNORE)
        return [column for column in ignored if any(map(cells.holds_a_score, self.values(column)))]

    @cached_property
    def roles(self) -> list[Role]:
        """Those that the table suggests, until the person's are put in their place."""
        roles = _by_headings(self)
        _add_by_contents(self, roles)
        return roles

    def columns(self, *wanted: Role) -> list[int]:
        return [self.roles.index(role) for role in wanted if role in self.roles]

    def cell(self, row: Row, role: Role) -> str:
        return row.cell(self.roles.index(role)) if role in self.roles else ""

    def says_who_won(self) -> bool:
        has_two_scores = self.roles.count(Role.NAMED) >= 2 or {Role.SCORE1, Role.SCORE2} <= {*self.roles}
        return has_two_scores or Role.RESULT in self.roles or Role.WINNER in self.roles


def holds_figures(tab: Tab) -> bool:
    """Figures, or at least lines under a header that speaks of scores."""
    has_scores = any(
        cells.holds_a_score(cell) if len(row.cells) > 1 else cells.has_score_in_words(cell)
        for row in tab.rows
        for cell in row.cells
    )
    return has_scores or any(table.says_who_won() and table.rows for table in of_tab(tab)[:1])


def of_tab(tab: Tab) -> list[Table]:
    start = _header_index(tab.rows[:_HEADER_WITHIN])
    if start is None:
        found, rest = [Table(tab.name, [], None, [])], tab.rows
    else:
        found, rest = [Table(tab.name, tab.rows[:start], tab.rows[start], [])], tab.rows[start + 1 :]
    for row in rest:
        if (header := found[-1].header) and row.cells == header.cells:
            continue
        if _is_another_header(row, header):
            if len(found) > _MAX_TABLES:
                raise too_vast()
            found.append(Table(tab.name, [], row, []))
        else:
            found[-1].rows.append(row)
    return found


def _is_all_words(row: Row) -> bool:
    before_a_gap = list(takewhile(bool, row.cells))
    if any(map(str.isdigit, before_a_gap)):  # most lines, at no cost
        return False
    filled = row.filled()
    if 2 < len(before_a_gap) < len(filled) and any(map(headings.role_of, before_a_gap)):
        filled = before_a_gap  # a summary may stand at the side
    return len(filled) > 1 and not any(cells.is_score(cell) or days.is_date(cell) for cell in filled)


def _header_index(rows: list[Row]) -> int | None:
    """The line of words with the most known headings, or else the last one above the figures."""
    known = {
        index: len({*map(headings.role_of, row.filled())} - {None})
        for index, row in enumerate(rows)
        if _is_all_words(row)
    }
    lines_of_play = (n for n, row in enumerate(rows) if n not in known and len(row.filled()) > 2)
    first_figures = next(lines_of_play, len(rows))
    above = [index for index in known if index < first_figures]
    if any(known[index] for index in above):
        return max(above, key=lambda index: (known[index], index if known[index] < 2 else -index))
    if any(known.values()):
        return max(known, key=known.__getitem__)
    return next((index for index in known if index + 1 not in known and index + 1 < len(rows)), None)


def _is_another_header(row: Row, header: Row | None) -> bool:
    if header is None or not _is_all_words(row):
        return False
    before, here = ({*map(cells.squeezed, each.filled())} for each in (header, row))
    if any(map(headings.role_of, before & here)):
        return len(here) >= min(3, len(before))
    # Other names in the columns of the names, one of them at least already there.
    above = [header.cell(column) for column, cell in enumerate(row.cells) if cell]
    return (
        len(here) > 1 and bool(before & here) and all(text and not headings.role_of(text) for text in above)
    )


def _by_headings(table: Table) -> list[Role]:
    said = [headings.role_of(table.heading(column)) for column in range(table.width)]
    for repeated, first, second in _SAID_TWICE:
        columns = [column for column, role in enumerate(said) if role is repeated]
        if len(columns) == 2 and second not in said:
            said[columns[0]], said[columns[1]] = first, second
    roles = [Role.IGNORE] * table.width
    for column in sorted(range(table.width), key=lambda column: not headings.is_own(table.heading(column))):
        role = said[column]
        if role is Role.GAME and not any(map(headings.names_our_game, table.values(column))):
            role = Role.NUMBER if table.is_mostly(column, cells.numbered) else None
        if role is Role.RESULT and table.is_mostly(column, _is_name):
            role = Role.WINNER
        if role and role not in roles:
            roles[column] = role
    if {Role.SCORE1, Role.SCORE2} <= {*roles} and Role.RESULT in roles:
        roles[roles.index(Role.RESULT)] = Role.IGNORE
    return roles


def _is_name(cell: str) -> bool:
    return not re.search(r"\d", cell) and cells.figure(cell) is None and not cells.is_score(cell)


def _is_figure(cell: str) -> bool:
    return cells.figure(cell) is not None or cells.is_error(cell) or cells.is_bare_formula(cell)


def _is_result(cell: str) -> bool:
    return cells.two_figures(cell) is not None or cells.figure(cell) in (0, cells.DRAW, 1)


def unnamed_words(table: Table, roles: list[Role]) -> list[int]:
    """The unused columns that could hold names, going by their cells and their heading."""
    free = (column for column, role in enumerate(roles) if role is Role.IGNORE)
    return [
        column
        for column in free
        if table.is_mostly(column, _is_name)
        and (not table.heading(column) or headings.may_be_a_name(table.heading(column)))
    ]


def _add_by_contents(table: Table, roles: list[Role]) -> None:
    def free(test: Callable[[str], object]) -> list[int]:
        return [n for n, role in enumerate(roles) if role is Role.IGNORE and table.is_mostly(n, test)]

    def give(columns: list[int], *given: Role) -> None:
        if len(columns) == len(given):
            for column, role in zip(columns, given, strict=True):
                roles[column] = role

    if Role.DATE not in roles:
        give(free(days.is_written_date), Role.DATE)
    if table.header is None:
        give(unnamed_words(table, roles), Role.PLAYER1, Role.PLAYER2)
        give([n for n in free(_is_figure) if not table.is_mostly(n, days.is_date)], Role.SCORE1, Role.SCORE2)
        give(free(_is_result) if len(free(_is_figure)) < 2 else [], Role.RESULT)
    elif not {*roles} & {Role.PLAYER1, Role.PLAYER2, Role.SCORE1, Role.LOSER}:
        named = _named_columns(table, roles)
        give(named, *[Role.NAMED] * len(named))
        if named and Role.RESULT in roles:
            roles[roles.index(Role.RESULT)] = Role.IGNORE


def _named_columns(table: Table, roles: list[Role]) -> list[int]:
    """The columns of figures that a name heads: the first two, if they are the ones usually filled."""
    by_name: dict[str, int] = {}
    for column, role in enumerate(roles):
        name = headings.name_in(table.heading(column))
        holds_scores = table.is_mostly(column, _is_figure) or not table.values(column)
        if role is Role.IGNORE and headings.may_be_a_name(name) and holds_scores:
            by_name.setdefault(cells.plain(name), column)
    named = list(by_name.values())
    if len(named) < 2:
        return []
    counts = [sum(bool(row.cell(column)) for column in named) for row in table.rows[:_SAMPLED]]
    together = sum(bool(row.cell(named[0]) and row.cell(named[1])) for row in table.rows[:_SAMPLED])
    is_a_column_each = counts.count(2) > sum(count > 2 for count in counts) and 2 * together <= len(counts)
    return named if is_a_column_each else named[:2]
