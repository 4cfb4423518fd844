"""“Can this card go there?”: its questions, and one sentence on why a card fits or does not."""

from functools import cache

from marquoir.cards.names import capitalised, card_in_sentence
from marquoir.common.i18n import N_, _
from marquoir.crapette import Card, Cause, Fit, Place, Suit, Top
from marquoir.crapette.accusations import Question, ask_onto

_FITS = {
    Place.CENTRE: N_("%(card)s goes on %(onto)s in the centre: same suit, the next card up."),
    Place.ROW: N_("%(card)s goes on %(onto)s: the next card down, alternating red and black."),
    Place.OPPONENT: N_("%(card)s can be loaded on %(onto)s: same suit, the next card up or down."),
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


@cache
def questions() -> Question[Fit]:
    def ask_place(card: Card) -> Question[Fit]:
        return Question("place", {place: ask_onto(card, place, lambda fit: fit) for place in Place})

    return Question("card", {str(card): ask_place(card) for card in Card.deck()})


def message(fit: Fit) -> str:
    """The sentence, untranslated, with its `card` and `onto` still to be named."""
    if fit.stray_ace:
        return _STRAY_ACE
    if fit.cause is None:
        return _FITS[fit.place] if fit.onto_suit else _FITS_EMPTY[fit.place]
    if fit.cause is Cause.OTHER_SUIT and fit.onto_suit:
        return _SUIT_WANTED[fit.onto_suit]
    if fit.cause is Cause.SAME_COLOUR and fit.onto_suit:
        return _BOTH_RED if fit.onto_suit.red else _BOTH_BLACK
    return MISFITS[fit.cause]


def explain(card: Card, place: Place, onto: Top) -> str:
    under = card_in_sentence(onto) if isinstance(onto, Card) else ""
    return capitalised(_(message(Fit.of(card, place, onto)), card=card_in_sentence(card), onto=under))
