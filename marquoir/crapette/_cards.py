"""Cards, and what can lie on top of a pile."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import Final

from marquoir.crapette._errors import Unreadable

ACE, KING = 1, 13
_RANKS = "A23456789TJQK"


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"

    @property
    def red(self) -> bool:
        return self in (Suit.HEARTS, Suit.DIAMONDS)


@dataclass(frozen=True, slots=True, order=True)
class Card:
    rank: int  # 1 is the Ace, 13 the King
    suit: Suit

    def __post_init__(self) -> None:
        if not ACE <= self.rank <= KING:
            raise Unreadable("card", f"{self.rank}{self.suit}")

    def __str__(self) -> str:
        return _RANKS[self.rank - 1] + self.suit

    @property
    def below(self) -> "Card | None":
        """The card of the same suit that this one covers in the centre. An Ace covers none."""
        return None if self.rank == ACE else Card(self.rank - 1, self.suit)

    @property
    def above(self) -> "Card | None":
        """The card of the same suit that covers this one in the centre. None covers a King."""
        return None if self.rank == KING else Card(self.rank + 1, self.suit)

    @staticmethod
    def read(text: str) -> "Card":
        """A rank and a suit in either letter case: "QH", "td" or "10D"."""
        if text.isascii() and (card := _BY_NAME.get(text.strip().upper().replace("10", "T"))):
            return card
        raise Unreadable("card", text)

    @staticmethod
    def deck() -> "tuple[Card, ...]":
        return _DECK


_DECK = tuple(Card(rank, suit) for suit in Suit for rank in range(ACE, KING + 1))
_BY_NAME = {str(card): card for card in _DECK}


class Unseen(Enum):
    UNKNOWN = "?"
    DOWN = "down"


UNKNOWN: Final = Unseen.UNKNOWN  # nobody entered this pile: it offers no card and no place
DOWN: Final = Unseen.DOWN  # a face-down crapette

Top = Card | Unseen | None  # None is an empty pile
