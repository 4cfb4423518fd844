"""A table's top cards, with the moves that can be judged and made on it."""

from dataclasses import dataclass, replace

from marquoir.crapette import _referee
from marquoir.crapette._cards import UNKNOWN, Card
from marquoir.crapette._house import STANDARD, HouseRules
from marquoir.crapette._moves import Move, Pile, apply_move
from marquoir.crapette._placing import centre_with
from marquoir.crapette._ruling import Ruling
from marquoir.crapette._top_cards import TopCards


@dataclass(frozen=True, kw_only=True)
class Position(TopCards):
    """What both players can see, from the mover's side. `print(position)` lays it out."""

    def judge(self, move: Move, rules: HouseRules = STANDARD, *, can_dig: bool | None = None) -> Ruling:
        """Judge a move about to be made on this table: see the function `judge`."""
        return _referee.judge(self, move, rules, can_dig=can_dig)

    def legal_moves(self, rules: HouseRules = STANDARD) -> tuple[Move, ...]:
        """Every move that is neither illegal nor a fault, among the piles entered."""
        return _referee.legal_moves(self, rules)

    def compulsory_moves(self, rules: HouseRules = STANDARD) -> tuple[Move, ...]:
        """The legal moves that stand between the mover and their next turn, pass or discard."""
        return _referee.compulsory_moves(self, rules)

    def after(self, move: Move) -> "Position":
        """The table once a legal move is made, from the side of whoever moves next.

        The card that the move uncovers is not entered, and a stock just turned is taken to have more cards.
        """
        return apply_move(self.with_pile_named_by(move), move)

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
