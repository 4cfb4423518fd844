"""A table's top cards, with the moves that can be judged and made on it."""

from dataclasses import dataclass, replace

from marquoir.crapette import _referee
from marquoir.crapette._cards import UNKNOWN, Card
from marquoir.crapette._moves import Action, Move, Pile, Play, ends_turn
from marquoir.crapette._placing import centre_with
from marquoir.crapette._top_cards import TopCards


@dataclass(frozen=True, kw_only=True)
class Position(TopCards):
    """What both players can see, from the mover's side. `print(position)` lays it out."""

    judge = _referee.judge
    legal_moves = _referee.legal_moves
    compulsory_moves = _referee.compulsory_moves

    def after(self, move: Move) -> "Position":
        """The table once a legal move is made, from the side of whoever moves next.

        The card that the move uncovers is not entered, and a stock just turned is taken to have more cards.
        """
        if move is Action.FLIP:
            return replace(self, crapette=UNKNOWN)
        if move is Action.TURN:
            return self._after_turning()
        table = self.with_pile_named_by(move)._after_playing(move) if isinstance(move, Play) else self
        return table.swapped() if ends_turn(move) else table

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

    def _after_turning(self) -> "Position":
        turning = replace(self, turned=UNKNOWN, talon=True)
        if self.talon is True:
            return turning
        # With no stock, the discards are turned over to become one.
        return replace(turning, discard=UNKNOWN if self.talon is UNKNOWN else None)

    def _after_playing(self, play: Play) -> "Position":
        card = self[play.source]
        if not isinstance(card, Card):
            return self
        table = self.with_top(play.source, None if play.source is Pile.TURNED else UNKNOWN)
        if play.target is Pile.CENTRE:
            return replace(table, centre=centre_with(table.centre, card))
        return table.with_top(play.target, card)
