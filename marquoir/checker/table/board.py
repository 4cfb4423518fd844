"""The table as buttons, in the layout of its picture but small enough to sit above the keypad."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from flask import get_template_attribute
from markupsafe import Markup

from marquoir.cards.layout import centre_places
from marquoir.cards.names import capitalised, pile_name, short_label, spoken_name
from marquoir.checker.table.keys import Command, PileKey
from marquoir.common.i18n import _, language
from marquoir.crapette import DOWN, ROWS, UNKNOWN, Card, Pile, Position, Suit, Top

_MACROS = "checker/table/parts.html"


class Board(NamedTuple):
    """Buttons, line by line."""

    opponent: list[Markup]  # crapette, discards, stock
    middle: list[Markup]  # four lines of a row, two centre piles and a row
    mover: list[Markup]


def board(
    position: Position,
    marks: Mapping[PileKey, str],
    can_tap: Callable[[PileKey], bool],
    asked_suit: Suit | None = None,
    can_set_opponent_stock: bool = False,
) -> Board:
    """`marks` are the piles that stand out, each as "chosen", "owed", "doubtful" or "wrong"."""
    code = language()

    def button(pile: Pile) -> Markup:
        key = PileKey(pile)
        return _button(code, key, position[pile], marks.get(key, ""), can_tap(key))

    def centre_button(card: Card | None, suit: Suit) -> Markup:
        key = PileKey(Pile.CENTRE, card)
        top = card or (None if position.centre_complete else UNKNOWN)
        mark = marks.get(key, "")
        if card is None and asked_suit not in (None, suit):
            mark = mark.removeprefix("chosen")
        return _button(code, key, top, mark, can_tap(key), suit)

    places, middle = centre_places(position.centre), []
    for line, suit in enumerate(Suit):
        centre = [centre_button(card, suit) for card in places[2 * line : 2 * line + 2]]
        middle += [button(ROWS[line]), *centre, button(ROWS[line + 4])]
    opponent_stock = _button(code, None, position.swapped()[Pile.TALON], "", can_set_opponent_stock)
    return Board(
        opponent=[button(Pile.OPPONENT_CRAPETTE), button(Pile.OPPONENT_DISCARD), opponent_stock],
        middle=middle,
        mover=[button(pile) for pile in (Pile.TALON, Pile.DISCARD, Pile.TURNED, Pile.CRAPETTE)],
    )


# Every tap draws the whole screen again, and there are few enough buttons to keep them all, by language.


@cache
def _button(
    _language: str, key: PileKey | None, top: Top, mark: str, enabled: bool, suit: Suit | None = None
) -> Markup:
    """A `key` of None is the opponent's stock, which the referee has no name for."""
    pile = key.pile if key else Pile.TALON
    name = pile_name(pile) if key else _("opponent’s stock")
    contents = _("has cards") if pile is Pile.TALON and top is DOWN else spoken_name(top)
    description = _("%(pile)s: %(card)s", pile=capitalised(name), card=contents)
    label = _label(pile)
    opponents = key is None or pile.is_opponents
    macro = get_template_attribute(_MACROS, "pile_button")
    return Markup(
        macro(key or Command.OPPONENT_STOCK, top, label, description, mark, enabled, suit, opponents)
    )


def _label(pile: Pile) -> str:
    if pile.is_row:
        return str(ROWS.index(pile) + 1)
    return "" if pile is Pile.CENTRE else short_label(pile)


def card_keys() -> Markup:
    return _card_keys(language())


@cache
def _card_keys(_language: str) -> Markup:
    return Markup(get_template_attribute(_MACROS, "card_keys")())
