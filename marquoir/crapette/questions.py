"""A tree of questions to the players, and the ones that tell whether a card fits or a run can move."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Generic, Literal, TypeVar

from marquoir.crapette._cards import ACE, DOWN, Card, Top
from marquoir.crapette._moves import Pile, Place
from marquoir.crapette._placing import Fit
from marquoir.crapette._ruling import Verdict
from marquoir.crapette._runs import RunPlan

Conclusion = TypeVar("Conclusion")
Subject = Pile | Literal["run"] | None


@dataclass(frozen=True, eq=False)
class Question(Generic[Conclusion]):
    """A fact to ask the players, and where each answer leads."""

    topic: str
    answers: Mapping[str, "Question[Conclusion] | Conclusion"]
    about: Subject = None  # whose card, where the topic alone does not say


RunQuestion = Question[Fit | RunPlan]


# What can lie under a card, by its answer: "-" is an empty place, and "b" a face-down crapette.
_CARDS: dict[str, Top] = {str(card): card for card in Card.deck()}
UNDER: dict[Place, dict[str, Top]] = {
    Place.CENTRE: {**_CARDS, "-": None},
    Place.ROW: {**_CARDS, "-": None},
    Place.OPPONENT: {**_CARDS, "-": None, "b": DOWN},
}


def _ask_card(
    then: Callable[[Card], Question[Conclusion] | Conclusion], about: Subject = None
) -> Question[Conclusion]:
    return Question("card", {str(card): then(card) for card in Card.deck()}, about)


def _fits(card: Card, place: Place) -> dict[str, Fit]:
    return {answer: Fit.of(card, place, top) for answer, top in UNDER[place].items()}


@cache
def _ask_where(card: Card, places: tuple[Place, ...]) -> Question[Fit]:
    if len(places) == 1:
        return Question("onto", _fits(card, places[0]))
    return Question("place", {place: _ask_where(card, (place,)) for place in places})


@cache
def ask_whether_it_fits(places: tuple[Place, ...] = tuple(Place)) -> Question[Fit]:
    """Can this card go there?"""
    return _ask_card(lambda card: _ask_where(card, places))


@cache
def ask_whether_it_had_a_place(places: tuple[Place, ...]) -> Question[Fit]:
    """Did the card that a caller points at fit in one of these places? An Ace always has the centre."""
    return _ask_card(
        lambda card: Fit.of(card, Place.CENTRE, None) if card.rank == ACE else _ask_where(card, places)
    )


@cache
def ask_whether_a_run_can_move() -> RunQuestion:
    """Can several cards reach another row, one at a time?"""

    def ask_onto(highest: Card) -> RunQuestion:
        answers: dict[str, RunQuestion | Fit] = {
            onto: _ask_length(highest.rank, onto == "-") if fit.verdict is Verdict.LEGAL else fit
            for onto, fit in _fits(highest, Place.ROW).items()
        }
        return Question("onto", answers, about="run")

    return _ask_card(ask_onto, about="run")


@cache
def _ask_length(highest_rank: int, onto_empty_row: bool) -> RunQuestion:
    def ask_spaces(length: int) -> RunQuestion:
        plans = RunPlan.for_each_room(highest_rank, length, onto_empty_row=onto_empty_row)
        return Question("spaces", {str(spaces): plan for spaces, plan in plans.items()})

    return Question("length", {str(length): ask_spaces(length) for length in range(1, highest_rank + 1)})
