"""What the engine refuses. Each error carries data, so that a caller can word it in any language."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from marquoir.crapette._cards import Card
    from marquoir.crapette._moves import Pile
    from marquoir.crapette._position import Position
    from marquoir.crapette._ruling import Ruling


class CrapetteError(ValueError):
    """The base of every error of the engine."""


class Unreadable(CrapetteError):
    """`text` is not a `kind`: "card", "move", "rules", "customs" or "position".

    From the notation, `salvaged` is the position with its unreadable piles left out.
    """

    def __init__(self, kind: str, text: str, salvaged: Position | None = None) -> None:
        super().__init__(f"unreadable {kind}: {text!r}")
        self.kind = kind
        self.text = text
        self.salvaged = salvaged


class ImpossibleTable(CrapetteError):
    """Two decks cannot make this table: it holds a third `card`, or (None) more than eight rows."""

    def __init__(self, card: Card | None) -> None:
        super().__init__(f"a third {card}" if card else "more than 8 rows")
        self.card = card


class NotEntered(CrapetteError):
    """Whether the move can be made at all depends on `pile`, which was not entered."""

    def __init__(self, pile: Pile) -> None:
        super().__init__(f"{pile} was not entered")
        self.pile = pile


class IllegalMove(CrapetteError):
    """The move cannot be played; `ruling` says why. None means that the round is over."""

    def __init__(self, ruling: Ruling | None) -> None:
        super().__init__(f"illegal move: {ruling.reason}" if ruling else "the round is over")
        self.ruling = ruling
