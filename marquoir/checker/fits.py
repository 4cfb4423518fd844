"""One sentence on why a card fits on another, or does not."""

from marquoir.cards.names import capitalised, card_in_sentence
from marquoir.common.i18n import N_, _
from marquoir.crapette import Card, Cause, Place, Top, misfit

_FITS = {
    Place.CENTRE: N_("%(card)s goes on %(onto)s in the centre: same suit, one rank up."),
    Place.ROW: N_("%(card)s goes on %(onto)s: one rank down, alternating red and black."),
    Place.OPPONENT: N_("%(card)s can be loaded on %(onto)s: same suit, one rank apart."),
}
_FITS_EMPTY = {
    Place.CENTRE: N_("%(card)s starts a centre pile."),
    Place.ROW: N_("%(card)s goes on an empty row, which takes any card."),
}
MISFITS = {
    Cause.ONTO_EMPTY: N_("An empty pile cannot be loaded."),
    Cause.ONTO_FACE_DOWN: N_("A face-down crapette cannot be loaded."),
    Cause.NOT_AN_ACE: N_("%(card)s cannot start a centre pile: only an Ace can."),
    Cause.OTHER_SUIT: N_("%(card)s cannot go on %(onto)s: here the suit must be the same."),
    Cause.KING_AND_ACE: N_("%(card)s cannot go on %(onto)s: King and Ace are never neighbours."),
    Cause.NOT_ONE_UP: N_("%(card)s cannot go on %(onto)s: a centre pile goes up one rank at a time."),
    Cause.NOT_ONE_DOWN: N_("%(card)s cannot go on %(onto)s: a row goes down one rank at a time."),
    Cause.NOT_NEIGHBOURS: N_("%(card)s cannot go on %(onto)s: loading takes one rank up or one down."),
}
_BOTH = {
    False: N_("%(card)s cannot go on %(onto)s: both are black."),
    True: N_("%(card)s cannot go on %(onto)s: both are red."),
}


def pattern(card: Card, place: Place, onto: Top) -> str:
    """The sentence, untranslated, with its cards still to be named."""
    cause = misfit(card, place, onto)
    if cause is None:
        return (_FITS if onto else _FITS_EMPTY)[place]
    return _BOTH[card.suit.red] if cause is Cause.SAME_COLOUR else MISFITS[cause]


def explain(card: Card, place: Place, onto: Top) -> str:
    under = card_in_sentence(onto) if isinstance(onto, Card) else ""
    return capitalised(_(pattern(card, place, onto), card=card_in_sentence(card), onto=under))


def ace_warning(card: Card, place: Place) -> str | None:
    """For a card that could start a centre pile, and is going elsewhere."""
    if place is Place.CENTRE or misfit(card, Place.CENTRE, None):
        return None
    return _("Careful: an Ace belongs in the centre, and putting it anywhere else is a fault.")
