"""From the table that a move left to the table on which it was made."""

from dataclasses import dataclass, replace

from marquoir.crapette._cards import UNKNOWN, Card, Top
from marquoir.crapette._house import HouseRules
from marquoir.crapette._moves import Action, Move, Pile, Play
from marquoir.crapette._placing import centre_with, fits_centre, sources
from marquoir.crapette._position import Position

_SOURCES_AT_ANY_TABLE = sources(HouseRules(own_discard_playable=True))


@dataclass(frozen=True)
class MadeMove:
    """A move, legal or not, that the table already shows. `after` is from the side of whoever made it."""

    after: Position
    move: Move
    centre_card: Card | None = None  # the card played, if it went to the centre: it says which pile

    @staticmethod
    def between(source: Pile, lying: Pile) -> Move:
        """The move that takes a card from one pile to another. A card leaves the stock by being turned."""
        if source is not Pile.TALON:
            return Play(source, lying)
        return Action.TURN if lying is Pile.TURNED else Play(Pile.TURNED, lying)

    @property
    def card(self) -> Card | None:
        """The card that was played, turned or flipped, if the table shows it."""
        if self.changed_pile is Pile.CENTRE:
            return self.centre_card
        top = self.after[self.changed_pile] if self.changed_pile else None
        return top if isinstance(top, Card) else None

    @property
    def changed_pile(self) -> Pile | None:
        """The pile that shows the move's result."""
        return self.move.target if isinstance(self.move, Play) else self.move.shows_on

    @property
    def hides_what_matters(self) -> bool:
        """Whether the verdict needs the top that `changed_pile` had before the move."""
        if self.changed_pile is None or self.after[self.changed_pile] is None:
            return False
        if not isinstance(self.move, Play):
            return True
        # A card that no table lets one take, or that lies on its player's pile, is judged whatever it covers.
        return self.move.source in _SOURCES_AT_ANY_TABLE and self.move.target.place is not None

    def onto(self, hidden: Top) -> Move:
        """The move, naming the centre pile that it went to by the top that it covered there."""
        if isinstance(self.move, Play) and self.move.target is Pile.CENTRE:
            return self.move._replace(centre_top=hidden)
        return self.move

    def before(self, hidden: Top = UNKNOWN) -> Position:
        """The table before the move. `hidden` is the top that `changed_pile` had then."""
        if isinstance(self.move, Play):
            return self._card_returned(self._card_lifted(self.move.target, hidden), self.move.source)
        if self.changed_pile is None or self.after[self.changed_pile] is None:
            return self.after  # a pass, or an attempt on an empty pile, changes nothing
        before = self.after.with_top(self.changed_pile, hidden)
        if self.move is Action.FLIP:
            return before
        # There was a card to turn. If no discards are left, they may have been turned over for it.
        return replace(before, talon=True, discard=UNKNOWN if before.discard is None else before.discard)

    def _card_lifted(self, target: Pile, hidden: Top) -> Position:
        if target is not Pile.CENTRE:
            return self.after.with_top(target, hidden)
        centre = list(self.after.centre)
        if self.card in centre:
            centre.remove(self.card)
        if isinstance(hidden, Card):
            centre.append(hidden)
        complete = self.after.centre_complete and hidden is not UNKNOWN
        return replace(self.after, centre=tuple(centre), centre_complete=complete)

    def _card_returned(self, table: Position, source: Pile) -> Position:
        if source is not Pile.CENTRE:
            return table.with_top(source, self.card or UNKNOWN)
        if self.card and fits_centre(table, self.card):
            return replace(table, centre=centre_with(table.centre, self.card))
        return table.with_top(source, self.card) if self.card else table
