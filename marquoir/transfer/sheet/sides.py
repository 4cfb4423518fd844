"""The two sides of a row: who played, each one's figure, and who is said to have won."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from marquoir.common.i18n import _
from marquoir.common.jsonio import quoted
from marquoir.scores import names
from marquoir.transfer import escaping
from marquoir.transfer.answers import Dialogue
from marquoir.transfer.archive import Winner, bad_file, two_players
from marquoir.transfer.grid import FormulaCell, Row
from marquoir.transfer.sheet import cells, days, headings
from marquoir.transfer.sheet.headings import Role
from marquoir.transfer.sheet.tables import Table
from marquoir.transfer.tallies import Pair

Figures = tuple[float, float]

WON_BY: dict[Winner, Figures] = {0: (1, 0), 1: (0, 1), None: (cells.DRAW, cells.DRAW)}


class Result(NamedTuple):
    players: Pair
    figures: Figures
    winner: Winner = None  # the seat that a column names
    has_empty_score: bool = False


def require_value(cell: str) -> None:
    if cells.is_error(cell):
        raise bad_file(_("The spreadsheet shows the error “%(text)s”.", text=cell))
    if cells.is_bare_formula(cell):
        raise bad_file(_("A formula has no stored value. Open the file in a spreadsheet, and save it again."))


def require_no_stray_score(row: Row) -> None:
    if any(cells.has_score_in_words(cell) and not days.may_be_a_date(cell) for cell in row.cells):
        raise bad_file(_("This seems to hold a score, but not in the columns of the scores."))


def _not_a_score(cell: str) -> Exception:
    require_value(cell)
    if days.may_be_a_date(cell):
        message = _(
            "The spreadsheet turned a score such as 3-1 into the date “%(text)s”. "
            "Format the column as text, and type it again.",
            text=quoted(cell),
        )
        return bad_file(message)
    return bad_file(_("“%(text)s” is not a score.", text=quoted(cell)))


class Sides:
    """Reads the rows of one table. A row that cannot be read is a `Refusal`."""

    def __init__(self, table: Table, dialogue: Dialogue) -> None:
        def both(first: Role, second: Role) -> list[int]:
            return found if len(found := table.columns(first, second)) == 2 else []

        self._table = table
        named = [column for column, role in enumerate(table.roles) if role is Role.NAMED]
        self._named = {n: headings.name_in(table.heading(n)) for n in named} if len(named) > 1 else {}
        seats = both(Role.PLAYER1, Role.PLAYER2)
        self._winner_first = not (seats or self._named) and bool(both(Role.WINNER, Role.LOSER))
        self.name_columns = both(Role.WINNER, Role.LOSER) if self._winner_first else seats
        self._scores = list(self._named) or both(Role.SCORE1, Role.SCORE2) or table.columns(Role.RESULT)
        # The same two names, again and again across the page: “Match, Return match, Decider”.
        self._has_several_a_line = len({*map(names.key, self._named.values())}) < len(self._named)
        self.usual_pair = self._usual_pair(dialogue)
        # A sheet says the same few things on every line.
        self._pair, self._figures, self._seat = cache(_pair), cache(_figures), cache(_seat)

    def _usual_pair(self, dialogue: Dialogue) -> Pair | None:
        """The players of a table that does not name them on each line."""
        if len(self._named) == 2 or self._has_several_a_line:
            first, second, *_others = self._named.values()
            return first, second
        if self.name_columns or self._named:
            return None
        if not (winners := self._two_winners()):
            dialogue.ask("players", _("The sheet does not name the two players. Who are they?"))
        return dialogue.answers.players or winners or (_("Player 1"), _("Player 2"))

    def _two_winners(self) -> Pair | None:
        found: dict[str, str] = {}
        for column in self._table.columns(Role.WINNER):
            for cell in self._table.values(column):
                if cells.figure(cell) is None:
                    found.setdefault(names.key(cell), cell)
        spellings = list(found.values())
        return (spellings[0], spellings[1]) if len(spellings) == 2 else None

    def pair_on(self, row: Row) -> Pair | None:
        if not self.name_columns:
            return None
        first, second = row.cell(self.name_columns[0]), row.cell(self.name_columns[1])
        is_draw = self._winner_first and not second and cells.figure(first) == cells.DRAW
        return (first, second) if (first or second) and not is_draw else None

    def players(self, written: Pair | None) -> Pair:
        if written is None or not all(written):
            raise bad_file(_("The names of the players are missing."))
        return self._pair(*written)

    def _said_winner(self, row: Row) -> str:
        """Beside the scores, a formula says nothing more, and names somebody even on an empty line."""
        cell = self._table.cell(row, Role.WINNER)
        is_worked_out = self._scores and isinstance(cell, FormulaCell) and not self._winner_first
        return "" if is_worked_out or cells.is_blank(cell) else cell

    def has_result(self, row: Row) -> bool:
        return any(not cells.is_blank(row.cell(n)) for n in self._scores) or bool(self._said_winner(row))

    def has_two_scores(self, row: Row) -> bool:
        return sum(not cells.is_blank(row.cell(n)) for n in self._scores) > 1

    def has_only_noughts(self, row: Row) -> bool:
        return bool(self._scores) and all(cells.number(row.cell(n) or "0") == 0 for n in self._scores)

    def results(self, row: Row, written: Pair | None) -> Iterator[Result]:
        if not self._named:
            yield self._result(row, self.players(written), self._scores)
            return
        columns = list(self._named)
        if len(columns) > 2 and not self._has_several_a_line:  # a column for each member of a family
            columns = [column for column in columns if not cells.is_blank(row.cell(column))]
        if len(columns) != 2 and not (self._has_several_a_line and len(columns) % 2 == 0):
            raise bad_file(_("It is not clear which two people played."))
        for first, second in zip(columns[::2], columns[1::2], strict=True):
            if len(columns) == 2 or not (
                cells.is_blank(row.cell(first)) and cells.is_blank(row.cell(second))
            ):
                yield self._result(
                    row, self.players((self._named[first], self._named[second])), [first, second]
                )

    def _result(self, row: Row, players: Pair, columns: list[int]) -> Result:
        said = self._said_winner(row)
        winner = self._seat(said, players) if said else None
        written = [row.cell(column) for column in columns]
        if not columns or (said and winner is None and all(map(cells.is_blank, written))):
            return Result(players, WON_BY[winner], winner)
        if all(map(cells.is_blank, written)):
            raise bad_file(_("A winner is named, but there is no score."))
        if len(written) == 1:
            return Result(players, _both_figures(written[0], winner), winner)
        figures, has_empty_score = self._figures(*written)
        return Result(players, figures, winner, has_empty_score)


def _pair(first: str, second: str) -> Pair:
    return two_players(escaping.from_text(first), escaping.from_text(second))


def _figures(first: str, second: str) -> tuple[Figures, bool]:
    """The two figures, and whether one of them is an empty cell."""
    for cell in (first, second):
        if not cells.is_blank(cell) and cells.figure(cell) is None:
            raise _not_a_score(cell)
    one, other = cells.figure(first), cells.figure(second)
    if one is not None and other is not None:
        return (one, other), False
    if not (one or other):
        raise bad_file(_("One of the two scores is missing."))
    return WON_BY[None] if cells.DRAW in (one, other) else (one or 0, other or 0), True


def _both_figures(cell: str, winner: Winner) -> Figures:
    if both := cells.two_figures(cell):
        # Beside a winner's name, people write the higher figure first whoever won.
        return both if winner is None else (max(both), min(both)) if winner == 0 else (min(both), max(both))
    figure = cells.figure(cell)
    if figure is not None and days.is_date(cell):
        raise _not_a_score(cell)
    if figure is not None and winner is not None:
        return WON_BY[winner]  # the figure is the winner's points
    if figure is None or figure not in (0, cells.DRAW, 1):
        raise _not_a_score(cell)
    return figure, 1 - figure


def _seat(cell: str, players: Pair) -> Winner:
    """The seat of a name, of an initial, or of “1” or “Player 2”. None for a draw."""
    keys, key = [names.key(name) for name in players], names.key(escaping.from_text(cell))
    if key in keys:
        return keys.index(key)
    if cells.figure(cell) == cells.DRAW:
        return None
    require_value(cell)
    seats = [
        seat
        for seat, name in enumerate(keys)
        if cells.plain(name).startswith(cells.plain(key)) or cells.numbered(cell) == seat + 1
    ]
    if len(seats) != 1:
        first, second = players
        message = _(
            "“%(text)s” is neither %(first)s nor %(second)s.", text=quoted(cell), first=first, second=second
        )
        raise bad_file(message)
    return seats[0]
