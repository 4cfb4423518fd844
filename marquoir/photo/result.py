"""What a photo was found to show. Importing this loads nothing heavy."""

from dataclasses import dataclass
from enum import StrEnum, auto

from marquoir.common.i18n import _
from marquoir.crapette import DOWN, ROWS, UNKNOWN, Card, Pile, Position, Top

OWN_PILES = (Pile.CRAPETTE, Pile.TURNED, Pile.DISCARD, Pile.OPPONENT_CRAPETTE, Pile.OPPONENT_DISCARD)
PILES = (*OWN_PILES, *ROWS)


class Advice(StrEnum):
    DARK = auto()
    BLURRED = auto()
    TOO_FAR = auto()
    CUT_OFF = auto()
    NO_CARDS = auto()
    NO_GAME = auto()

    @property
    def message(self) -> str:
        return {
            Advice.DARK: _("The photo is too dark. Turn on a light and take another."),
            Advice.BLURRED: _("The photo is blurred. Hold the phone still and take another."),
            Advice.TOO_FAR: _("The cards are very small. Come closer, so that the game fills the photo."),
            Advice.CUT_OFF: _("Part of the game is cut off. Step back to get both players’ piles in."),
            Advice.NO_CARDS: _("No card could be read. Take the whole game from above, in good light."),
            Advice.NO_GAME: _(
                "These cards do not lie like a game of crapette. "
                "Take the whole game from above, or tap each card onto its pile."
            ),
        }[self]


@dataclass(frozen=True)
class CardRead:
    """One physical card. Places are x and y, in fractions of the upright picture."""

    card: Card
    corner: tuple[float, float]
    centre: tuple[float, float]
    is_on_top: bool


@dataclass(frozen=True)
class Preview:
    """A small copy of the picture, for the page to show."""

    address: str  # a "data:" URL
    width: int
    height: int


@dataclass(frozen=True)
class PhotoReading:
    cards: tuple[CardRead, ...]
    # From the side of the player at the bottom of the picture. A pile that is not known is in doubt.
    position: Position | None
    opponent_turned: Top
    # Cards that seem to be on top of a pile, when it is not known which.
    unplaced: tuple[Card, ...]
    advice: Advice | None
    preview: Preview | None = None

    @property
    def doubts(self) -> tuple[Pile, ...]:
        if self.position is None:
            return ()
        piles = tuple(pile for pile in PILES if self.position[pile] is UNKNOWN)
        return piles if self.position.centre_complete else (*piles, Pile.CENTRE)

    def as_json(self) -> dict[str, object]:
        return {
            "cards": [
                {"card": str(read.card), "x": read.corner[0], "y": read.corner[1]} for read in self.cards
            ],
            "position": position_as_json(self.position) if self.position else None,
            "opponent_turned": _top_as_json(self.opponent_turned),
            "unplaced": [str(card) for card in self.unplaced],
            "advice": {"code": self.advice, "message": self.advice.message} if self.advice else None,
        }


def position_as_json(position: Position) -> dict[str, object]:
    """As `POST /api/check` takes it."""
    centre = [str(card) for card in position.centre]
    return {
        **{pile.value: _top_as_json(position[pile]) for pile in OWN_PILES},
        "talon": "?" if position.talon is UNKNOWN else position.talon,
        "rows": [_top_as_json(top) for top in position.rows],
        "centre": centre if position.centre_complete else [*centre, "?"],
    }


def _top_as_json(top: Top) -> str | None:
    if top is None:
        return None
    if top is UNKNOWN:
        return "?"
    return "down" if top is DOWN else str(top)
