"""The table's piles as buttons, small enough to sit above the keypad."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from flask import get_template_attribute
from markupsafe import Markup

from marquoir.cards.board import Board, board
from marquoir.cards.layout import Slot
from marquoir.cards.names import capitalised, spoken_name
from marquoir.checker.table.keys import Command, PileKey
from marquoir.common.i18n import _, language
from marquoir.crapette import DOWN, ROWS, Card, Pile, Position, Suit, Top

_MACROS = "checker/table/parts.html"


@dataclass(frozen=True)
class Buttons:
    position: Position
    marks: Mapping[PileKey, str]  # the piles that stand out: "chosen", "owed", "doubtful" or "wrong"
    can_tap: Callable[[PileKey | Command], bool] = lambda _key: False
    asked_suit: Suit | None = None  # of the centre's places, only this suit's are chosen

    @property
    def board(self) -> Board:
        return board(self.position)

    def button(self, slot: Slot) -> Markup:
        if slot.pile is None:
            stock = self.position.swapped()[Pile.TALON]
            key = Command.OPPONENT_STOCK
            return _button(language(), key, Slot(None, stock, 0), "", self.can_tap(key))
        in_centre = slot.top if slot.pile is Pile.CENTRE and isinstance(slot.top, Card) else None
        pile = PileKey(slot.pile, in_centre)
        mark = self.marks.get(pile, "")
        if pile == PileKey(Pile.CENTRE) and self.asked_suit not in (None, slot.suit):
            mark = mark.removeprefix("chosen")
        return _button(language(), pile, slot, mark, self.can_tap(pile))


# Every tap draws the whole screen again, and there are few enough buttons to keep them all, by language.


@cache
def _button(_language: str, key: PileKey | Command, slot: Slot, mark: str, enabled: bool) -> Markup:
    description = _("%(pile)s: %(card)s", pile=capitalised(slot.name), card=_contents(slot.pile, slot.top))
    macro = get_template_attribute(_MACROS, "pile_button")
    return Markup(macro(key, slot, _label(slot), description, mark, enabled))


def _contents(pile: Pile | None, top: Top) -> str:
    is_stock = pile in (None, Pile.TALON)
    return _("has cards") if is_stock and top is DOWN else spoken_name(top)


def _label(slot: Slot) -> str:
    if slot.pile in ROWS:
        return str(ROWS.index(slot.pile) + 1)
    return "" if slot.pile is Pile.CENTRE else slot.label


def card_keys() -> Markup:
    return _card_keys(language())


@cache
def _card_keys(_language: str) -> Markup:
    return Markup(get_template_attribute(_MACROS, "card_keys")())
