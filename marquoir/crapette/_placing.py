"""Which card fits on which."""

from typing import NamedTuple

from marquoir.crapette._cards import ACE, DOWN, KING, UNKNOWN, Card, Suit, Top
from marquoir.crapette._house import HouseRules
from marquoir.crapette._moves import OPPONENT, ROWS, Pile, Place, Play
from marquoir.crapette._ruling import Cause, Verdict
from marquoir.crapette._top_cards import TopCards

# By how many ranks a card may differ from the one under it, and what is wrong with any other.
_RANK_GAPS = {
    Place.CENTRE: ((1,), Cause.NOT_ONE_UP),
    Place.ROW: ((-1,), Cause.NOT_ONE_DOWN),
    Place.OPPONENT: ((1, -1), Cause.NOT_NEIGHBOURS),
}


def misfit(card: Card, place: Place, onto: Top) -> Cause | None:
    """Why `card` does not fit on `onto` (None for an empty place), or None if it does."""
    if onto is None:
        if place == Place.CENTRE and card.rank != ACE:
            return Cause.NOT_AN_ACE
        return Cause.ONTO_EMPTY if place == Place.OPPONENT else None
    if not isinstance(onto, Card):
        return Cause.ONTO_FACE_DOWN
    if place != Place.ROW and card.suit != onto.suit:
        return Cause.OTHER_SUIT
    gaps, wrong_rank = _RANK_GAPS[place]
    if card.rank - onto.rank not in gaps:
        return Cause.KING_AND_ACE if {card.rank, onto.rank} == {ACE, KING} else wrong_rank
    return Cause.SAME_COLOUR if place == Place.ROW and card.suit.red == onto.suit.red else None


class Fit(NamedTuple):
    """Whether a card goes on another: all that decides it, without the cards themselves."""

    place: Place
    cause: Cause | None  # None when it fits
    onto_suit: Suit | None  # None when it lands on no card
    stray_ace: bool  # it fits, but is an Ace, which the centre always takes

    @staticmethod
    def of(card: Card, place: Place, onto: Top) -> "Fit":
        cause = misfit(card, place, onto)
        stray_ace = cause is None and card.rank == ACE and place != Place.CENTRE
        return Fit(place, cause, onto.suit if isinstance(onto, Card) else None, stray_ace)

    @property
    def verdict(self) -> Verdict:
        if self.cause:
            return Verdict.ILLEGAL
        return Verdict.FAULT if self.stray_ace else Verdict.LEGAL


def sources(rules: HouseRules) -> tuple[Pile, ...]:
    """The piles that the mover may take from."""
    if rules.own_discard_playable:
        return (Pile.CRAPETTE, Pile.TURNED, Pile.DISCARD, *ROWS)
    return (Pile.CRAPETTE, Pile.TURNED, *ROWS)


def fits_centre(position: TopCards, top: Top) -> bool:
    piles = (None, *position.centre)
    return isinstance(top, Card) and any(misfit(top, Place.CENTRE, onto) is None for onto in piles)


def centre_with(centre: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    """The centre's tops once it has taken `card`."""
    if card.rank == ACE:
        return (*centre, card)
    index = centre.index(card.below)
    return (*centre[:index], card, *centre[index + 1 :])


def outside_centre(position: TopCards, source: Pile) -> tuple[Play, ...]:
    """Where the top of `source` fits, among the rows and the opponent's piles."""
    card = position[source]
    if not isinstance(card, Card):
        return ()
    return tuple(
        Play(source, target)
        for place, targets in ((Place.ROW, ROWS), (Place.OPPONENT, OPPONENT))
        for target in targets
        if (onto := position[target]) not in (UNKNOWN, DOWN) and misfit(card, place, onto) is None
    )
