"""The table as a grid of piles to tap, for the `show_board` macro. They lie as in its picture."""

from typing import NamedTuple

from marquoir.cards.layout import TOPS_ONLY, Layout, Slot, Underneath
from marquoir.crapette import Position


class Board(NamedTuple):
    opponent: list[Slot]  # crapette, turned card if there is one, discards, stock
    middle: list[Slot]  # four lines of a row, two centre piles and a row
    mover: list[Slot]  # stock, discards, turned card, crapette

    @property
    def slots(self) -> list[Slot]:
        return [*self.opponent, *self.middle, *self.mover]


def board(position: Position, underneath: Underneath = TOPS_ONLY) -> Board:
    layout = Layout(position, True, underneath)
    middle = [slot for line in layout.middle_lines() for slot in line]
    return Board(layout.opponent_line(), middle, layout.mover_line())
