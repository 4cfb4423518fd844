"""The piles, as the mover sees them, and what a player can try to do."""

from enum import StrEnum, auto
from typing import NamedTuple

from marquoir.crapette._errors import Unreadable


class Pile(StrEnum):
    CRAPETTE = auto()
    TURNED = auto()
    DISCARD = auto()
    TALON = auto()
    OPPONENT_CRAPETTE = auto()
    OPPONENT_DISCARD = auto()
    ROW1 = auto()
    ROW2 = auto()
    ROW3 = auto()
    ROW4 = auto()
    ROW5 = auto()
    ROW6 = auto()
    ROW7 = auto()
    ROW8 = auto()
    CENTRE = auto()


ROWS = tuple(pile for pile in Pile if pile.startswith("row"))
OPPONENT = (Pile.OPPONENT_CRAPETTE, Pile.OPPONENT_DISCARD)


class Action(StrEnum):
    FLIP = auto()  # the next crapette card
    TURN = auto()  # the top card of the stock
    PASS = auto()


class Play(NamedTuple):
    source: Pile
    target: Pile

    def __str__(self) -> str:
        return f"{self.source}>{self.target}"


Move = Play | Action

DISCARDING = Play(Pile.TURNED, Pile.DISCARD)


def ends_turn(move: Move) -> bool:
    return move in (DISCARDING, Action.PASS)


def read_move(text: str) -> Move:
    """Read `SOURCE>TARGET`, `flip`, `turn` or `pass`."""
    first, arrow, second = (part.strip() for part in text.lower().partition(">"))
    try:
        return Play(Pile(first), Pile(second)) if arrow else Action(first)
    except ValueError:
        raise Unreadable("move", text) from None
