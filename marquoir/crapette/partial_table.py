"""What can be said of a table while its piles are being entered."""

from dataclasses import dataclass, replace
from functools import cached_property

from marquoir.crapette._cards import UNKNOWN, Card, Top
from marquoir.crapette._house import STANDARD, HouseRules
from marquoir.crapette._moves import (
    DISCARDING,
    OPPONENT,
    ROWS,
    SHOWN,
    Action,
    Move,
    Pile,
    Play,
    ends_turn,
    goes_to_centre,
)
from marquoir.crapette._position import Position
from marquoir.crapette._top_cards import HasCards

_OWN_PILES = (Pile.CRAPETTE, Pile.TURNED, Pile.TALON, Pile.DISCARD)


@dataclass(frozen=True)
class PartialTable:
    """The mover's situation on a table that may be entered only in part."""

    position: Position
    rules: HouseRules = STANDARD
    opponent_turned: Top = None  # a position has no place for it, but it is still a card to get rid of

    @property
    def piles_that_matter(self) -> tuple[Pile, ...]:
        """In the order that shows soonest what is owed: the centre comes before the rows that may feed it."""
        piles = (Pile.CRAPETTE, Pile.TURNED, Pile.CENTRE, *ROWS, *OPPONENT)
        # The round may be won; or the discards may be played, and the stock says when they are turned over.
        if self.position.crapette is None or self.rules.own_discard_playable:
            return (*piles, Pile.DISCARD, Pile.TALON)
        return (*piles, Pile.DISCARD) if self.position.talon is False else piles

    def is_entered(self, pile: Pile) -> bool:
        if pile is Pile.CENTRE:
            return self.position.centre_complete
        return self.position[pile] is not UNKNOWN

    def holders_of(self, card: Card) -> list[tuple[Pile, Card]]:
        """Each pile that holds this card, with its top. A centre pile holds all the cards up to its top."""
        centre = [top for top in self.position.centre if top.suit == card.suit and top.rank >= card.rank]
        shown = [(pile, card) for pile in SHOWN if self.position[pile] == card]
        return [*shown, *((Pile.CENTRE, top) for top in centre)]

    @cached_property
    def owed(self) -> tuple[Move, ...]:
        """The compulsory moves, among the piles entered."""
        return self.position.compulsory_moves(self.rules)

    @property
    def optional(self) -> tuple[Move, ...]:
        """The other legal moves. A stock that was not entered is taken to have cards."""
        position = replace(self.position, talon=self.position.talon is not False)
        return tuple(move for move in position.legal_moves(self.rules) if move not in self.owed)

    @cached_property
    def certain(self) -> bool:
        """Whether the first move owed, or the absence of any, holds whatever the piles not entered are."""
        first = self.owed[0] if self.owed else None
        if first is Action.FLIP or (first and goes_to_centre(first)):
            return not self.position.judge(first, self.rules).doubts
        if self.position.turned is UNKNOWN:
            return False
        ending = DISCARDING if self.position.turned else Action.TURN
        return not replace(self.position, talon=True).judge(first or ending, self.rules).doubts

    @property
    def round_won(self) -> bool:
        return all(self.position[pile] is None for pile in _OWN_PILES)

    @property
    def round_lost(self) -> bool:
        return PartialTable(replace(self.position.swapped(), turned=self.opponent_turned)).round_won

    def cards_left_after(self, move: Move) -> HasCards:
        """Whether the mover still has cards once a legal move is made. A heap's top may be its last card."""
        if not isinstance(move, Play) or move.source not in _OWN_PILES or move == DISCARDING:
            return True
        after = self.position.after(move)
        tops = {after[pile] for pile in _OWN_PILES}
        if tops - {None, UNKNOWN} or self.position.crapette is UNKNOWN:
            return True
        if move.source is Pile.CRAPETTE and UNKNOWN in (after.talon, after.discard):
            return True  # nothing suggests that the round is near its end
        return UNKNOWN if UNKNOWN in tops else False

    def after(self, move: Move) -> Position:
        """The table once a legal move is made, still from the mover's side, and with nothing assumed."""
        after = self.position.after(move)
        if move is Action.TURN:
            return replace(after, talon=UNKNOWN)  # that may have been its last card
        return after.swapped() if ends_turn(move) else after

    @staticmethod
    def uncovered_by(move: Move) -> Pile | None:
        """The pile that shows a new card once the move is made."""
        if isinstance(move, Play):
            return None if move.source is Pile.TURNED else move.source
        return move.shows_on
