"""The two sides of one row: their names, their figures, and which of them is said to have won."""

from functools import cache

from marquoir.common.i18n import _
from marquoir.common.jsonio import quoted
from marquoir.scores import names
from marquoir.scores.quotas import MAX_PLAYERS
from marquoir.transfer import garbling
from marquoir.transfer.archive import at_line, bad_file, on_line, too_many
from marquoir.transfer.questions import Answers
from marquoir.transfer.sheet import cells, headings
from marquoir.transfer.sheet.grid import Row
from marquoir.transfer.sheet.headings import Role
from marquoir.transfer.sheet.layout import Layout, UnknownColumns

Pair = tuple[str, str]
Figures = tuple[float, float]

WINS: dict[int | None, Figures] = {0: (1, 0), 1: (0, 1), None: (cells.DRAW, cells.DRAW)}


class Sides:
    def __init__(self, layout: Layout, answers: Answers) -> None:
        self._layout = layout
        self._given = names.clean_pair(*answers.players) if answers.players else None
        self._winner = layout.column(Role.WINNER)
        self._result = layout.column(Role.RESULT)
        self._scores = layout.columns(Role.SCORE1) + layout.columns(Role.SCORE2)
        self._winner_comes_first = layout.has(Role.WINNER, Role.LOSER) and not layout.has(Role.PLAYER1)
        seats = (Role.WINNER, Role.LOSER) if self._winner_comes_first else (Role.PLAYER1, Role.PLAYER2)
        self._players = [layout.roles.index(role) for role in seats] if layout.has(*seats) else []
        self._keys: dict[str, str] = {}
        self._name = cache(self._read_name)
        self._pair = cache(self._read_pair)
        self._figure = cache(_figure)
        self._figures = cache(self._read_figures)
        self._seat = cache(self._read_seat)
        with on_line(layout.header.line if layout.header else 1):
            self._named = {n: headings.name_in(layout.heading(n)) for n in layout.columns(Role.NAMED)}
            for name in self._named.values():
                self._name(name)
        telling = [*self._scores, *self._named, self._result, self._winner]
        self._telling = [column for column in telling if column is not None]
        self._only_pair = self._find_only_pair()

    def only_pair(self) -> Pair | None:
        """The players of a sheet that is about one pair."""
        return self._only_pair

    def names_both(self, row: Row) -> bool:
        return bool(self._players and row.cell(self._players[0]) and row.cell(self._players[1]))

    def has_figures(self, row: Row) -> bool:
        return any(not cells.is_blank(row.cell(column)) for column in self._telling)

    def before_the_remarks(self, row: Row) -> tuple[str, ...]:
        return row.cells[: max(self._telling) + 1]

    def read(self, row: Row, above: Pair | None) -> tuple[Pair | None, Figures | None, int | None]:
        """The players, their figures, and the seat that the winner column names."""
        players, score_columns = self._only_pair or above, self._scores or list(self._named)
        if len(self._named) > 2:
            score_columns = self._columns_in_play(row)
            players = self._pair(*(self._named[n] for n in score_columns)) if score_columns else None
        elif self._players:
            first, second = (row.cell(column) for column in self._players)
            if self._winner_comes_first and cells.figure(first) == cells.DRAW:
                return players, WINS[None], None
            if first or second:
                players = self._pair(first, second)
        figures = None
        if len(score_columns) == 2:
            figures = self._figures(row.cell(score_columns[0]), row.cell(score_columns[1]))
        winner_cell = row.cell(self._winner)
        if players is None or cells.is_blank(winner_cell):
            return players, figures or self._read_result(row, None), None
        winner = 0 if self._winner_comes_first else self._seat(winner_cell, players)
        return players, figures or self._read_result(row, winner) or WINS[winner], winner

    def _read_name(self, cell: str) -> str:
        if not cell.startswith("'") and len(cell) <= names.LONGEST_TYPED:
            garbling.refuse_if_garbled(cell)
        name = names.clean(cells.from_text(cell))
        self._keys[name] = names.stored_key(name)
        if len(self._keys) > MAX_PLAYERS:
            raise too_many()
        return name

    def _read_pair(self, first: str, second: str) -> Pair:
        pair = self._name(first), self._name(second)
        if self._keys[pair[0]] == self._keys[pair[1]]:
            raise names.same_player()
        return pair

    def _find_only_pair(self) -> Pair | None:
        if self._players or len(self._named) > 2:
            return None
        if self._given:
            return self._given
        if self._named:
            with on_line(self._layout.header.line if self._layout.header else 1):
                return self._pair(*self._named.values())
        winners: dict[str, str] = {}
        for cell in dict.fromkeys(row.cell(self._winner) for row in self._layout.body):
            if not cells.is_blank(cell) and cells.figure(cell) is None and len(winners) < 3:
                winners.setdefault(cells.plain(cell), cell)
        if len(winners) != 2:
            raise UnknownColumns(_("The sheet says who won, but not against whom."), self._layout)
        return self._pair(*winners.values())

    def _columns_in_play(self, row: Row) -> list[int]:
        """With a column for each member of a family, the two who played are those who have a figure."""
        columns = [column for column in self._named if not cells.is_blank(row.cell(column))]
        if len(columns) not in (0, 2):
            cause = _("It is not clear which two people played.")
            raise UnknownColumns(at_line(row.line, cause), self._layout)
        return columns

    def _read_figures(self, first: str, second: str) -> Figures | None:
        one, other = self._figure(first), self._figure(second)
        if one is None and other is None:
            return None
        if cells.DRAW in (one, other) and None in (one, other):
            return WINS[None]
        if not (one or other) and None in (one, other):
            raise bad_file(_("One of the two scores is missing."))
        return one or 0, other or 0

    def _read_result(self, row: Row, winner: int | None) -> Figures | None:
        cell = row.cell(self._result)
        if cells.is_blank(cell):
            return None
        if both := cells.two_figures(cell):
            # Beside a winner's name, people write the higher figure first whoever won.
            return both if winner is None else _with_winner(winner, max(both), min(both))
        if winner is not None:
            return None  # the points of the one who won
        if (figure := self._figure(cell)) not in (0, cells.DRAW, 1):
            cause = _("“%(text)s” does not say who won.", text=quoted(cell))
            raise UnknownColumns(at_line(row.line, cause), self._layout)
        return WINS[{1.0: 0, 0.0: 1}.get(figure or 0.0)]

    def _read_seat(self, cell: str, players: Pair) -> int | None:
        """The seat of a name, of the start of a name, or of “1” or “Player 2”. None for a draw."""
        keys = [names.key(name) for name in players]
        key = names.key(names.clean(cells.from_text(cell)))
        if key in keys:
            return keys.index(key)
        if cells.figure(cell) == cells.DRAW:
            return None
        started = [n for n, name in enumerate(players) if cells.plain(name).startswith(cells.plain(cell))]
        told = [n for n, name in enumerate(keys) if key.startswith(f"{name} ")]  # “Nora wins”
        if len(started) == 1:
            return started[0]
        if len(told) == 1 and headings.says_won(key.removeprefix(keys[told[0]])):
            return told[0]
        if (number := cells.numbered(cell)) in (1, 2):
            return 0 if number == 1 else 1
        raise bad_file(
            _(
                "“%(text)s” is neither %(first)s nor %(second)s.",
                text=quoted(cell),
                first=players[0],
                second=players[1],
            )
        )


def _with_winner(winner: int, higher: float, lower: float) -> Figures:
    return (higher, lower) if winner == 0 else (lower, higher)


def _figure(cell: str) -> float | None:
    if cells.is_blank(cell):
        return None
    if (figure := cells.figure(cell)) is None:
        raise bad_file(_("“%(text)s” is not a score.", text=quoted(cell)))
    return figure
