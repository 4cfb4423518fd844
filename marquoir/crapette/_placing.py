"""Which card fits on which."""

from enum import StrEnum, auto

from marquoir.crapette._cards import ACE, KING, Card
from marquoir.crapette._house import HouseRules
from marquoir.crapette._moves import OPPONENT, ROWS, Pile, Play
from marquoir.crapette._position import DOWN, UNKNOWN, Position, Top
from marquoir.crapette._ruling import Cause


class Place(StrEnum):
    CENTRE = auto()
    ROW = auto()
    OPPONENT = auto()  # their crapette or their discard pile


def misfit(card: Card, place: Place, onto: Top) -> Cause | None:
    """Why `card` does not fit on `onto` (None for an empty place), or None if it does."""
    if onto is None:
        empty = {
            Place.CENTRE: None if card.rank == ACE else Cause.NOT_AN_ACE,
            Place.OPPONENT: Cause.ONTO_EMPTY,
        }
        return empty.get(place)
    if not isinstance(onto, Card):
        return Cause.ONTO_FACE_DOWN
    if place != Place.ROW and card.suit != onto.suit:
        return Cause.OTHER_SUIT
    steps, wrong_rank = _STEPS[place]
    if card.rank - onto.rank not in steps:
        return Cause.KING_AND_ACE if {card.rank, onto.rank} == {ACE, KING} else wrong_rank
    return Cause.SAME_COLOUR if place == Place.ROW and card.suit.red == onto.suit.red else None


_STEPS = {
    Place.CENTRE: ((1,), Cause.NOT_ONE_UP),
    Place.ROW: ((-1,), Cause.NOT_ONE_DOWN),
    Place.OPPONENT: ((1, -1), Cause.NOT_NEIGHBOURS),
}
PLACES = {**dict.fromkeys(ROWS, Place.ROW), **dict.fromkeys(OPPONENT, Place.OPPONENT)}


def sources(rules: HouseRules) -> tuple[Pile, ...]:
    """The piles that the mover may take from."""
    return (Pile.CRAPETTE, Pile.TURNED, *([Pile.DISCARD] if rules.own_discard_playable else []), *ROWS)


def fits_centre(position: Position, top: Top) -> bool:
    piles = (None, *position.centre)
    return isinstance(top, Card) and any(misfit(top, Place.CENTRE, onto) is None for onto in piles)


def outside_centre(position: Position, source: Pile) -> tuple[Play, ...]:
    """Where the top of `source` fits, among the rows and the opponent's piles."""
    card = position[source]
    if not isinstance(card, Card):
        return ()
    return tuple(
        Play(source, target)
        for target, place in PLACES.items()
        if (onto := position[target]) not in (UNKNOWN, DOWN) and misfit(card, place, onto) is None
    )
