"""“Can this card go there?”, for one card or for a run."""

from string import ascii_uppercase
from typing import NamedTuple

from marquoir.checker import fits
from marquoir.checker.interview import Interview
from marquoir.checker.piles import put
from marquoir.crapette import Card, Pile, Place, Play, Position, Top, longest_run, misfit, run_steps
from marquoir.drawing.names import rank_name, sentence
from marquoir.i18n import _, ngettext

_TARGETS = {Place.CENTRE: Pile.CENTRE, Place.ROW: Pile.ROW1, Place.OPPONENT: Pile.OPPONENT_CRAPETTE}


class Fit(NamedTuple):
    card: Card
    place: Place
    onto: Top

    @property
    def fits(self) -> bool:
        return misfit(*self) is None

    @property
    def message(self) -> str:
        return fits.explain(*self)

    @property
    def warning(self) -> str | None:
        return fits.ace_warning(self.card, self.place)

    def played_from(self, source: Pile) -> tuple[Position, Play]:
        position, source = put(Position(), source, self.card)
        position, target = put(position, _TARGETS[self.place], self.onto)
        return position, Play(source, target)


def places() -> dict[str, str]:
    return {
        Place.CENTRE: _("The centre"),
        Place.ROW: _("A row"),
        Place.OPPONENT: _("The opponent’s crapette or discard pile"),
    }


def vacancies(place: Place) -> dict[str, str]:
    return {
        Place.CENTRE: {"-": _("None: it starts a pile")},
        Place.ROW: {"-": _("None: the row is empty")},
        Place.OPPONENT: {"-": _("None: the pile is empty"), "b": _("A face-down card")},
    }[place]


def titles() -> dict[str, str]:
    return {"card": _("Which card?"), "place": _("Where does it go?"), "onto": _("On which card?")}


def ask_fit(interview: Interview) -> Fit:
    card = interview.card("card", titles()["card"])
    place = Place(interview.choose("place", titles()["place"], places()))
    return Fit(card, place, interview.top("onto", titles()["onto"], vacancies(place)))


class Run(NamedTuple):
    possible: bool
    message: str
    steps: list[str]


def ask_run(interview: Interview) -> Run:
    hint = _("The one that the others lie on.")
    head = interview.card("card", _("Which is the highest card to move?"), hint)
    counts = {str(n): ngettext("%(num)s card", "%(num)s cards", n) for n in range(1, head.rank + 1)}
    length = int(interview.choose("length", _("How many cards, with that one?"), counts))
    onto = interview.top("onto", _("On which card do they go?"), vacancies(Place.ROW))
    if misfit(head, Place.ROW, onto):
        return Run(False, fits.explain(head, Place.ROW, onto), [])
    to_empty = onto is None
    rows = {
        str(n): ngettext("%(num)s empty row", "%(num)s empty rows", n) for n in range(to_empty, 7 + to_empty)
    }
    hint = _("Count the one that they go to.") if to_empty else ""
    spaces = int(interview.choose("spaces", _("How many rows are empty?"), rows, hint))
    steps = run_steps(length, spaces, onto_empty_row=to_empty)
    if steps is None:
        message = ngettext(
            "Not with the empty rows alone: they let %(num)s card move, and no more.",
            "Not with the empty rows alone: they let %(num)s cards move, and no more.",
            longest_run(spaces, onto_empty_row=to_empty),
        )
        return Run(False, message, [])
    message = ngettext(
        "One card at a time, in %(num)s move.", "One card at a time, in %(num)s moves.", len(steps)
    )
    return Run(True, message, [_step(head.rank - step.card, step.target) for step in steps])


def _step(rank: int, row: int) -> str:
    card = sentence(rank_name(rank))
    if row == 1:
        return _("%(card)s to the final row", card=card)
    return _("%(card)s to spare row %(letter)s", card=card, letter=ascii_uppercase[row - 2])
