"""What both players can see, from the mover's side: the data on which the referee rules."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal, Self, cast

from marquoir.crapette._cards import ACE, DOWN, UNKNOWN, Card, Top, Unseen
from marquoir.crapette._errors import CrapetteError
from marquoir.crapette._moves import ROWS, SHOWN, Move, Pile, Play

HasCards = bool | Literal[Unseen.UNKNOWN]

_SIGNS: dict[Top, str] = {None: "-", DOWN: "##", UNKNOWN: "?"}
_ROW_INDEX = {row: index for index, row in enumerate(ROWS)}


class ImpossibleTable(CrapetteError):
    """Two decks cannot make this table: it holds a third `card`, or (None) more than eight rows."""

    def __init__(self, card: Card | None) -> None:
        super().__init__(f"a third {card}" if card else "more than 8 rows")
        self.card = card


@dataclass(frozen=True, kw_only=True)
class TopCards:
    """The top card of each pile. `Position` adds the moves to it."""

    crapette: Top = UNKNOWN
    turned: Top = None
    discard: Top = UNKNOWN
    talon: HasCards = True  # whether the stock has cards
    opponent_crapette: Top = UNKNOWN
    opponent_discard: Top = UNKNOWN
    rows: tuple[Top, ...] = ()  # a missing tail is not entered
    centre: tuple[Card, ...] = ()  # the top of each pile entered
    centre_complete: bool = False  # False when the centre may hold more
    # It bears on no verdict, only on the table once the sides are swapped.
    opponent_talon: HasCards = field(default=True, compare=False, repr=False)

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
            if self.talon is UNKNOWN:
                return UNKNOWN
            return DOWN if self.talon else None
        return UNKNOWN if pile is Pile.CENTRE else cast(Top, getattr(self, pile))

    def with_top(self, pile: Pile, top: Top) -> Self:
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

    def __str__(self) -> str:
        """The table with the opponent at the top: "-" is empty, "##" face down and "?" not entered."""

        def signs(*tops: Top) -> str:
            return " ".join(_SIGNS.get(top, str(top)) for top in tops)

        centre: tuple[Top, ...] = self.centre if self.centre_complete else (*self.centre, UNKNOWN)
        return (
            f"opponent  crapette {signs(self.opponent_crapette)}  discard {signs(self.opponent_discard)}\n"
            f"rows      {signs(*self.rows)}\n"
            f"centre    {signs(*centre) or signs(None)}\n"
            f"mover     crapette {signs(self.crapette)}  discard {signs(self.discard)}"
            f"  turned {signs(self.turned)}  stock {signs(self[Pile.TALON])}"
        )

    def landing(self, play: Play) -> Top:
        """What the played card covers. On no centre pile in particular, the card that it needs there."""
        if play.target is not Pile.CENTRE:
            return self[play.target]
        if play.centre_top is not UNKNOWN:
            return play.centre_top
        card = self[play.source]
        return card.below if isinstance(card, Card) else None

    def may_hide_centre_pile(self, card: Card) -> bool:
        """Whether a centre pile of this card's suit may have been left out."""
        return not self.centre_complete and sum(top.suit == card.suit for top in self.centre) < 2

    def with_pile_named_by(self, move: Move) -> Self:
        """A move that names a centre pile enters it, if it was left out."""
        top = move.centre_top if isinstance(move, Play) else None
        if isinstance(top, Card) and top not in self.centre and self.may_hide_centre_pile(top):
            return self.with_top(Pile.CENTRE, top)
        return self

    def surplus(self) -> Card | None:
        """A card of which this table needs a third copy, counting those under the centre tops."""
        seen = [(top.rank, top.suit) for pile in SHOWN if isinstance(top := self[pile], Card)]
        seen += [(rank, top.suit) for top in self.centre for rank in range(top.rank, ACE - 1, -1)]
        return next((Card(*card) for card, copies in Counter(seen).items() if copies > 2), None)
