"""What both players can see, from the mover's side."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum
from typing import Final, Literal, cast

from marquoir.crapette._cards import ACE, Card
from marquoir.crapette._errors import ImpossibleTable
from marquoir.crapette._moves import OPPONENT, ROWS, Action, Move, Pile, Play, ends_turn


class Unseen(Enum):
    UNKNOWN = "?"
    DOWN = "down"


UNKNOWN: Final = Unseen.UNKNOWN  # nobody entered this pile: it offers no card and no place
DOWN: Final = Unseen.DOWN  # a face-down crapette

Top = Card | Unseen | None  # None is an empty pile

SHOWN = (Pile.CRAPETTE, Pile.TURNED, Pile.DISCARD, *OPPONENT, *ROWS)  # the piles with one top card
_ROW_INDEX = {row: index for index, row in enumerate(ROWS)}


@dataclass(frozen=True, kw_only=True)
class Position:
    crapette: Top = UNKNOWN
    turned: Top = None
    discard: Top = UNKNOWN
    talon: bool | Literal[Unseen.UNKNOWN] = True  # whether the stock has cards
    opponent_crapette: Top = UNKNOWN
    opponent_discard: Top = UNKNOWN
    rows: tuple[Top, ...] = ()  # a missing tail is not entered
    centre: tuple[Card, ...] = ()  # the top of each pile entered
    centre_complete: bool = False  # False when the centre may hold more

    def __post_init__(self) -> None:
        if len(self.rows) > len(ROWS):
            raise ImpossibleTable(None)
        object.__setattr__(self, "rows", (*self.rows, *[UNKNOWN] * (len(ROWS) - len(self.rows))))
        object.__setattr__(self, "centre", tuple(self.centre))

    def __getitem__(self, pile: Pile) -> Top:
        """The top of a pile. The stock is face down, and the centre has no single top."""
        if pile in _ROW_INDEX:
            return self.rows[_ROW_INDEX[pile]]
        if pile is Pile.TALON:
            return UNKNOWN if self.talon is UNKNOWN else DOWN if self.talon else None
        return UNKNOWN if pile is Pile.CENTRE else cast(Top, getattr(self, pile))

    def with_top(self, pile: Pile, top: Top) -> "Position":
        """The same table with one pile set. For the centre, a card is one more pile."""
        if pile in _ROW_INDEX:
            index = _ROW_INDEX[pile]
            return replace(self, rows=(*self.rows[:index], top, *self.rows[index + 1 :]))
        if pile is Pile.TALON:
            return replace(self, talon=UNKNOWN if top is UNKNOWN else top is not None)
        if pile is not Pile.CENTRE:
            return replace(self, **{pile.value: top})  # type: ignore[arg-type]
        if isinstance(top, Card):
            return replace(self, centre=(*self.centre, top))
        return replace(self, centre=(), centre_complete=top is None)

    def surplus(self) -> Card | None:
        """A card of which this table needs a third copy, counting those under the centre tops."""
        tops = [self.crapette, self.turned, self.discard, self.opponent_crapette, self.opponent_discard]
        seen = [(top.rank, top.suit) for top in (*tops, *self.rows) if isinstance(top, Card)]
        seen += [(rank, top.suit) for top in self.centre for rank in range(top.rank, ACE - 1, -1)]
        return next((Card(*card) for card, copies in Counter(seen).items() if copies > 2), None)

    def after(self, move: Move) -> "Position":
        """The table once a legal move is made, from the side of whoever moves next.

        The card that the move uncovers is not entered, and the stock is taken to have cards.
        """
        table = self
        if isinstance(move, Play) and isinstance(card := self[move.source], Card):
            table = table.with_top(move.source, None if move.source is Pile.TURNED else UNKNOWN)
            if move.target is Pile.CENTRE:
                table = replace(table, centre=grown(self.centre, card))
            else:
                table = table.with_top(move.target, card)
        elif move is Action.FLIP:
            table = replace(self, crapette=UNKNOWN)
        elif move is Action.TURN:
            left = self.discard if self.talon is True else None if self.talon is False else UNKNOWN
            table = replace(self, turned=UNKNOWN, talon=True, discard=left)
        return table._from_the_other_side() if ends_turn(move) else table

    def _from_the_other_side(self) -> "Position":
        return replace(
            self,
            crapette=self.opponent_crapette,
            discard=self.opponent_discard,
            opponent_crapette=self.crapette,
            opponent_discard=self.discard,
            turned=None,
            talon=True,
        )


def grown(centre: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    """The centre's tops once it has taken `card`."""
    if card.rank == ACE:
        return (*centre, card)
    index = centre.index(Card(card.rank - 1, card.suit))
    return (*centre[:index], card, *centre[index + 1 :])
