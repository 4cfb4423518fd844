"""What both players can see, from the mover's side."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal, cast

from marquoir.crapette import _referee
from marquoir.crapette._cards import ACE, DOWN, UNKNOWN, Card, Top, Unseen
from marquoir.crapette._errors import ImpossibleTable
from marquoir.crapette._house import STANDARD, HouseRules
from marquoir.crapette._moves import ROWS, SHOWN, Move, Pile, Play, apply_move
from marquoir.crapette._placing import centre_with
from marquoir.crapette._ruling import Ruling

HasCards = bool | Literal[Unseen.UNKNOWN]

_SIGNS: dict[Top, str] = {None: "-", DOWN: "##", UNKNOWN: "?"}
_ROW_INDEX = {row: index for index, row in enumerate(ROWS)}


@dataclass(frozen=True, kw_only=True)
class Position:
    """The top card of each pile. `print(position)` lays it out."""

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

    def judge(self, move: Move, rules: HouseRules = STANDARD) -> Ruling:
        """Judge a move about to be made on this table. Raises `ImpossibleTable` or `NotEntered`."""
        return _referee.judge(self, move, rules)

    def legal_moves(self, rules: HouseRules = STANDARD) -> tuple[Move, ...]:
        """Every move that is neither illegal nor a fault, among the piles entered."""
        return _referee.legal_moves(self, rules)

    def compulsory_moves(self, rules: HouseRules = STANDARD) -> tuple[Move, ...]:
        """The legal moves that stand between the mover and their next turn, pass or discard."""
        return _referee.compulsory_moves(self, rules)

    def landing(self, play: Play) -> Top:
        """What the played card covers. In the centre, that is the card which it needs there."""
        if play.target is not Pile.CENTRE:
            return self[play.target]
        card = self._card_on(play.source)
        return card.below if card else None

    def surplus(self) -> Card | None:
        """A card of which this table needs a third copy, counting those under the centre tops."""
        seen = [(top.rank, top.suit) for pile in SHOWN if isinstance(top := self[pile], Card)]
        seen += [(rank, top.suit) for top in self.centre for rank in range(top.rank, ACE - 1, -1)]
        return next((Card(*card) for card, copies in Counter(seen).items() if copies > 2), None)

    def after(self, move: Move) -> "Position":
        """The table once a legal move is made, from the side of whoever moves next.

        The card that the move uncovers is not entered, and a stock just turned is taken to have more cards.
        """
        return apply_move(self, move)

    def swapped(self) -> "Position":
        """The same table from the other player's side. Only a mover holds a turned card."""
        return replace(
            self,
            crapette=self.opponent_crapette,
            discard=self.opponent_discard,
            talon=self.opponent_talon,
            opponent_crapette=self.crapette,
            opponent_discard=self.discard,
            opponent_talon=self.talon,
            turned=None,
        )

    # The gestures of `apply_move`.

    def _card_on(self, pile: Pile) -> Card | None:
        top = self[pile]
        return top if isinstance(top, Card) else None

    def _take(self, pile: Pile) -> "Position":
        return self.with_top(pile, None if pile is Pile.TURNED else UNKNOWN)

    def _put(self, card: Card, pile: Pile) -> "Position":
        if pile is Pile.CENTRE:
            return replace(self, centre=centre_with(self.centre, card))
        return self.with_top(pile, card)

    def _flip(self) -> "Position":
        return replace(self, crapette=UNKNOWN)

    def _turn(self) -> "Position":
        turning = replace(self, turned=UNKNOWN, talon=True)
        if self.talon is True:
            return turning
        # With no stock, the discards are turned over to become one.
        return replace(turning, discard=UNKNOWN if self.talon is UNKNOWN else None)

    def _end_turn(self) -> "Position":
        return self.swapped()
