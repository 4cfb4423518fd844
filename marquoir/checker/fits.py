"""One sentence on why a card fits or does not."""

from marquoir.cards.names import capitalised, card_in_sentence, top_in_sentence
from marquoir.common.i18n import N_, _
from marquoir.crapette import Card, Cause, Fit, Place, Suit, Top

_FITS_THE_CENTRE = {
    Suit.SPADES: N_("%(card)s goes on %(onto)s in the centre: spade on spade, the next card up."),
    Suit.HEARTS: N_("%(card)s goes on %(onto)s in the centre: heart on heart, the next card up."),
    Suit.DIAMONDS: N_("%(card)s goes on %(onto)s in the centre: diamond on diamond, the next card up."),
    Suit.CLUBS: N_("%(card)s goes on %(onto)s in the centre: club on club, the next card up."),
}
_CAN_BE_LOADED = {
    Suit.SPADES: N_("%(card)s can be loaded on %(onto)s: spade on spade, the next card up or down."),
    Suit.HEARTS: N_("%(card)s can be loaded on %(onto)s: heart on heart, the next card up or down."),
    Suit.DIAMONDS: N_("%(card)s can be loaded on %(onto)s: diamond on diamond, the next card up or down."),
    Suit.CLUBS: N_("%(card)s can be loaded on %(onto)s: club on club, the next card up or down."),
}
_FITS_A_ROW = N_("%(card)s goes on %(onto)s: the next card down, alternating red and black.")
_FITS = {
    Place.CENTRE: _FITS_THE_CENTRE,
    Place.ROW: dict.fromkeys(Suit, _FITS_A_ROW),
    Place.OPPONENT: _CAN_BE_LOADED,
}
_FITS_EMPTY = {
    Place.CENTRE: N_("%(card)s starts a centre pile."),
    Place.ROW: N_("%(card)s goes on an empty row, which takes any card."),
}
MISFITS = {
    Cause.ONTO_EMPTY: N_("An empty pile cannot be loaded."),
    Cause.ONTO_FACE_DOWN: N_("A face-down crapette cannot be loaded."),
    Cause.NOT_AN_ACE: N_("%(card)s cannot start a centre pile: only an Ace can."),
    Cause.KING_AND_ACE: N_("%(card)s cannot go on %(onto)s: King and Ace do not follow each other."),
    Cause.NOT_ONE_UP: N_("%(card)s cannot go on %(onto)s: the centre takes the next card up."),
    Cause.NOT_ONE_DOWN: N_("%(card)s cannot go on %(onto)s: a row takes the next card down."),
    Cause.NOT_NEIGHBOURS: N_("%(card)s cannot go on %(onto)s: loading takes the next card up or down."),
}
_SUIT_WANTED = {
    Suit.SPADES: N_("%(card)s cannot go on %(onto)s: it takes a spade."),
    Suit.HEARTS: N_("%(card)s cannot go on %(onto)s: it takes a heart."),
    Suit.DIAMONDS: N_("%(card)s cannot go on %(onto)s: it takes a diamond."),
    Suit.CLUBS: N_("%(card)s cannot go on %(onto)s: it takes a club."),
}
_BOTH_RED = N_("%(card)s cannot go on %(onto)s: both are red.")
_BOTH_BLACK = N_("%(card)s cannot go on %(onto)s: both are black.")
_STRAY_ACE = N_("%(card)s would fit there, but an Ace must go to the centre.")


def message(fit: Fit) -> str:
    """The sentence, untranslated, with its `card` and `onto` still to be named."""
    if fit.stray_ace:
        return _STRAY_ACE
    if fit.cause is None:
        return _FITS[fit.place][fit.onto_suit] if fit.onto_suit else _FITS_EMPTY[fit.place]
    if fit.cause is Cause.OTHER_SUIT and fit.onto_suit:
        return _SUIT_WANTED[fit.onto_suit]
    if fit.cause is Cause.SAME_COLOUR and fit.onto_suit:
        return _BOTH_RED if fit.onto_suit.red else _BOTH_BLACK
    return MISFITS[fit.cause]


def explain(card: Card, place: Place, onto: Top) -> str:
    names = {"card": card_in_sentence(card), "onto": top_in_sentence(onto)}
    return capitalised(_(message(Fit.of(card, place, onto)), **names))
