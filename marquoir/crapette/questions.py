"""A tree of questions to the players, and the ones that tell whether a card fits."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar

from marquoir.crapette._cards import ACE, DOWN, Card, Top
from marquoir.crapette._moves import Pile, Place
from marquoir.crapette._placing import Fit

Conclusion = TypeVar("Conclusion")


@dataclass(frozen=True, eq=False)
class Question(Generic[Conclusion]):
    """A fact to ask the players, and where each answer leads."""

    topic: str
    answers: Mapping[str, "Question[Conclusion] | Conclusion"]
    about: Pile | None = None  # whose card, where the topic alone does not say


# What can lie under a card, by its answer: "-" is an empty place, and "b" a face-down crapette.
_CARDS: dict[str, Top] = {str(card): card for card in Card.deck()}
UNDER: dict[Place, dict[str, Top]] = {
    Place.CENTRE: {**_CARDS, "-": None},
    Place.ROW: {**_CARDS, "-": None},
    Place.OPPONENT: {**_CARDS, "-": None, "b": DOWN},
}


def ask_card(then: Callable[[Card], Question[Conclusion] | Conclusion]) -> Question[Conclusion]:
    return Question("card", {str(card): then(card) for card in Card.deck()})


def ask_onto(
    card: Card, place: Place, then: Callable[[Fit], Question[Conclusion] | Conclusion]
) -> Question[Conclusion]:
    """Ask what `card` lands on, and go on from whether it fits there."""
    return Question("onto", {answer: then(Fit.of(card, place, top)) for answer, top in UNDER[place].items()})


@cache
def _ask_where(card: Card, places: tuple[Place, ...]) -> Question[Fit]:
    if len(places) == 1:
        return ask_onto(card, places[0], lambda fit: fit)
    return Question("place", {place: _ask_where(card, (place,)) for place in places})


@cache
def ask_whether_it_fits() -> Question[Fit]:
    """Can this card go there?"""
    return ask_card(lambda card: _ask_where(card, tuple(Place)))


@cache
def ask_whether_it_had_a_place(places: tuple[Place, ...]) -> Question[Fit]:
    """Did the card that a caller points at fit in one of these places? An Ace always has the centre."""
    return ask_card(
        lambda card: Fit.of(card, Place.CENTRE, None) if card.rank == ACE else _ask_where(card, places)
    )
