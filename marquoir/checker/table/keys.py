"""What can be pressed on the table screen. Every button sends one `key`, beside the state."""

from enum import StrEnum, auto
from typing import NamedTuple

from marquoir.crapette import DOWN, Action, Card, Pile, Top


class Command(StrEnum):
    EMPTY = auto()
    FACE_DOWN = auto()  # for a stock, "it has cards"
    SUIT_DONE = auto()  # no other centre pile of the suit asked for
    CENTRE_DONE = auto()
    SKIP = auto()
    BACK = auto()
    SWAP = auto()
    FIRST_PLAYER = auto()  # of the match: their piles are at the bottom
    SECOND_PLAYER = auto()
    OPPONENT_STOCK = auto()
    MOVE_TO_COME = auto()
    MOVE_MADE = auto()
    DISCARD_TURNED = auto()
    CAN_DIG = auto()
    PLAY = auto()


class PileKey(NamedTuple):
    pile: Pile
    centre_top: Card | None = None  # tells the centre piles apart; None is a place with no card entered

    def __str__(self) -> str:
        return f"{self.pile}-{self.centre_top}" if self.centre_top else self.pile


Key = Command | Action | PileKey | Card

_NAMED: dict[str, Key] = {
    **{command: command for command in Command},
    **{action: action for action in Action},
    **{pile: PileKey(pile) for pile in Pile},
}


def read_key(text: str) -> Key:
    """Raises `Unreadable`."""
    if text in _NAMED:
        return _NAMED[text]
    if text.startswith("centre-"):
        return PileKey(Pile.CENTRE, Card.read(text.removeprefix("centre-")))
    return Card.read(text)


def can_be_top(key: Key, pile: Pile) -> bool:
    """Whether this key is something that the pile can show. A tap sent late may meet another pile."""
    if key is Command.FACE_DOWN:
        return pile.is_crapette or pile is Pile.TALON
    return key is Command.EMPTY or (isinstance(key, Card) and pile is not Pile.TALON)


def top_of(key: Key) -> Top:
    if isinstance(key, Card):
        return key
    return DOWN if key is Command.FACE_DOWN else None
