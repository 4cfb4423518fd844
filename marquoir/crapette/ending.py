"""When a round is blocked. At a real table the players agree on it; a program has to count."""

from typing import NamedTuple

from marquoir.crapette import Deal

_SPARE_TURNS = 8  # loading changes the order of the discards, so a short stock deserves another look


class Progress(NamedTuple):
    """How near its end a round has come, and how long ago. It stands in for the round's whole history."""

    least_left: int
    idle_turns: int = 0

    @staticmethod
    def at(deal: Deal) -> "Progress":
        return Progress(_left_to_do(deal))

    def after(self, deal: Deal, turn_ended: bool) -> "Progress":
        if (left := _left_to_do(deal)) < self.least_left:
            return Progress(left)
        return Progress(self.least_left, self.idle_turns + turn_ended)

    def is_blocked(self, deal: Deal) -> bool:
        """Whether both players have had the turns to go through all their cards, and got no further.

        `least_left` can fall only so many times, so every round ends.
        """
        longest_stock = max(len(hand.cards) - len(hand.crapette) for hand in deal.hands)
        return self.idle_turns >= 2 * longest_stock + _SPARE_TURNS


def _left_to_do(deal: Deal) -> int:
    """A card counts once in a row, twice in a player's piles, and three times face down in a crapette."""
    in_rows = sum(map(len, deal.rows))
    return in_rows + sum(2 * len(hand.cards) + hand.face_down for hand in deal.hands)
