"""“Can this card go there?”"""

from typing import NamedTuple

from marquoir.cards.table import Drawing, draw_move
from marquoir.checker import fits
from marquoir.checker.interview import Interview
from marquoir.checker.piles import put
from marquoir.common.i18n import _
from marquoir.crapette import Card, Pile, Place, Play, Position, Top, misfit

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

    def drawing(self) -> Drawing:
        return draw_move(*self.played_from(Pile.ROW1))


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
