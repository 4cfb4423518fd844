"""Every answer to “Can this card go there?”, worked out by the engine for a phone with no network."""

from functools import cache

from marquoir.cards.names import card_in_sentence, with_card_pictures
from marquoir.checker import fits
from marquoir.common.i18n import _
from marquoir.crapette import DOWN, Card, Place, Top, misfit

_UNDER: dict[str, Top] = {**{str(card): card for card in Card.deck()}, "-": None, "b": DOWN}


@cache
def _table() -> tuple[list[tuple[bool, str]], dict[str, dict[str, str]]]:
    rulings: dict[tuple[bool, str], str] = {}

    def letter(card: Card, place: Place, onto: Top) -> str:
        ruling = misfit(card, place, onto) is None, fits.pattern(card, place, onto)
        return rulings.setdefault(ruling, chr(ord("a") + len(rulings)))

    lines = {
        str(place): {
            str(card): "".join(letter(card, place, onto) for onto in _UNDER.values()) for card in Card.deck()
        }
        for place in Place
    }
    return list(rulings), lines


def answers() -> dict[str, object]:
    """`table[place][card]` has a letter for each of `under`; "a" is the first of `rulings`."""
    rulings, table = _table()
    warned = ((place, card, fits.ace_warning(card, place)) for place in Place for card in Card.deck())
    return {
        "under": list(_UNDER),
        "table": table,
        "rulings": [(fit, _(text, card="{card}", onto="{onto}")) for fit, text in rulings],
        "warnings": {f"{place} {card}": warning for place, card, warning in warned if warning},
        "names": {str(card): with_card_pictures(card_in_sentence(card)) for card in Card.deck()},
    }
