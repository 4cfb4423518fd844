"""The engine's errors, put into words."""

from marquoir.cards.names import card_text, pile_name
from marquoir.common.i18n import N_, _
from marquoir.common.jsonio import quoted
from marquoir.common.refusal import Refusal
from marquoir.crapette import CrapetteError, ImpossibleTable, NotEntered, Unreadable

_UNREADABLE = {
    "card": N_("“%(text)s” is not a card."),
    "move": N_("“%(text)s” is not a move."),
    "rules": N_("“%(text)s” is not a house rule, or has a wrong value."),
    "customs": N_("“%(text)s” does not describe a table’s customs."),
    "position": N_("“%(text)s” does not describe a table."),
}


def refusal_for(error: CrapetteError) -> Refusal:
    if isinstance(error, Unreadable):
        return Refusal(f"bad_{error.kind}", _(_UNREADABLE[error.kind], text=quoted(error.text)))
    if isinstance(error, NotEntered):
        message = _(
            "The answer depends on a pile that was not entered: %(pile)s.", pile=pile_name(error.pile)
        )
        return Refusal("not_entered", message)
    if isinstance(error, ImpossibleTable) and error.card:
        message = _(
            "Two decks cannot make this table: it has %(card)s three times, counting the cards under the "
            "centre piles.",
            card=card_text(error.card),
        )
        return Refusal("impossible_table", message)
    return Refusal("impossible_table", _("A table has 8 rows, and no more."))
