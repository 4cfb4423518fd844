"""The piles, as the mover sees them, and what a player can try to do."""

from enum import StrEnum, auto
from typing import NamedTuple

from marquoir.crapette._cards import UNKNOWN, Card, Top
from marquoir.crapette._errors import Unreadable


class Place(StrEnum):
    """The kinds of pile on which a card must fit."""

    CENTRE = auto()
    ROW = auto()
    OPPONENT = auto()  # their crapette or their discard pile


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

    @property
    def place(self) -> Place | None:
        """Which rule says what fits here. None for the mover's own piles."""
        return _PLACES.get(self)

    @property
    def is_row(self) -> bool:
        return self.place is Place.ROW

    @property
    def is_opponents(self) -> bool:
        return self.place is Place.OPPONENT

    @property
    def is_crapette(self) -> bool:
        return self in (Pile.CRAPETTE, Pile.OPPONENT_CRAPETTE)


ROWS = (Pile.ROW1, Pile.ROW2, Pile.ROW3, Pile.ROW4, Pile.ROW5, Pile.ROW6, Pile.ROW7, Pile.ROW8)
OPPONENT = (Pile.OPPONENT_CRAPETTE, Pile.OPPONENT_DISCARD)
SHOWN = (Pile.CRAPETTE, Pile.TURNED, Pile.DISCARD, *OPPONENT, *ROWS)  # the piles with one top card
_PLACES = {
    **dict.fromkeys(ROWS, Place.ROW),
    **dict.fromkeys(OPPONENT, Place.OPPONENT),
    Pile.CENTRE: Place.CENTRE,
}


class Action(StrEnum):
    FLIP = auto()  # the next crapette card
    TURN = auto()  # the top card of the stock
    PASS = auto()

    @property
    def shows_on(self) -> Pile | None:
        """The pile on which it brings a card face up."""
        return {Action.TURN: Pile.TURNED, Action.FLIP: Pile.CRAPETTE}.get(self)


class Play(NamedTuple):
    source: Pile
    target: Pile
    # Which centre pile, by its top before the move: None is a free place, and UNKNOWN any pile that fits.
    centre_top: Top = UNKNOWN

    def __str__(self) -> str:
        named = "" if self.centre_top is UNKNOWN else f":{self.centre_top or '-'}"
        return f"{self.source}>{self.target}{named}"


Move = Play | Action

DISCARDING = Play(Pile.TURNED, Pile.DISCARD)


def ends_turn(move: Move) -> bool:
    return move in (DISCARDING, Action.PASS)


def goes_to_centre(move: Move) -> bool:
    return isinstance(move, Play) and move.target is Pile.CENTRE


def read_move(text: str) -> Move:
    """Read `SOURCE>TARGET`, `flip`, `turn` or `pass`. `centre:AH` or `centre:-` names a centre pile."""
    first, arrow, second = (part.strip() for part in text.lower().partition(">"))
    target, colon, top = (part.strip() for part in second.partition(":"))
    try:
        if colon and target == Pile.CENTRE:
            return Play(Pile(first), Pile.CENTRE, None if top == "-" else Card.read(top))
        return Play(Pile(first), Pile(second)) if arrow else Action(first)
    except ValueError:
        raise Unreadable("move", text) from None
