"""What goes back after a right call, put into words."""

from marquoir.cards.names import capitalised, card_in_sentence
from marquoir.common.i18n import _
from marquoir.crapette import Aftermath, Card, Customs, Move, Pile, Position, after_call


def lines(position: Position, move: Move, customs: Customs) -> list[str]:
    """For a move made on a known table, whose cards can be named."""
    aftermath = after_call(position, move, customs, upheld=True)
    moved = position[aftermath.back_to] if aftermath.back_to else None
    return what_goes_back(
        aftermath,
        moved if isinstance(moved, Card) else None,
        position.turned if isinstance(position.turned, Card) else None,
    )


def what_goes_back(aftermath: Aftermath, moved: Card | None = None, turned: Card | None = None) -> list[str]:
    found = []
    if moved:
        found.append(_("%(card)s goes back where it was.", card=card_in_sentence(moved)))
    elif aftermath.back_to:
        found.append(_("The last move is taken back."))
    if aftermath.extra_card_goes_back:
        found.append(_("The card that was turned too soon goes back face down."))
    if aftermath.turned_card_to:
        found.append(_turned_card(aftermath, turned))
    if aftermath.crapette_flipped:
        found.append(_("The next crapette card is flipped."))
    return [capitalised(line) for line in found]


def _turned_card(aftermath: Aftermath, turned: Card | None) -> str:
    discarded = aftermath.turned_card_to is Pile.DISCARD
    if aftermath.turned_card_in_doubt:
        if discarded:
            return _("If there is a turned card, it goes on the discard pile.")
        return _("If there is a turned card, it goes back face down on top of the stock.")
    card = card_in_sentence(turned) if turned else _("the turned card")
    if discarded:
        return _("%(card)s goes on the discard pile.", card=card)
    return _("%(card)s goes back face down on top of the stock.", card=card)
