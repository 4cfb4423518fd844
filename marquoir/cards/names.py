"""What cards and piles are called.

Sentences are plain text that names cards as "6♠"; `with_card_pictures` turns those into small pictures.
"""

import re
from functools import cache

from markupsafe import Markup, escape

from marquoir.common.i18n import N_, _, language, pgettext
from marquoir.crapette import DOWN, ROWS, Card, Pile, Suit, Top

SIGNS = dict(zip(Suit, "♠♥♦♣", strict=True))
_CARD_IN_TEXT = re.compile(r"(?<!\w)(10|\w)([♠♥♦♣])")
_RANKS = (
    *(N_("ace"), N_("two"), N_("three"), N_("four"), N_("five"), N_("six"), N_("seven")),
    *(N_("eight"), N_("nine"), N_("ten"), N_("jack"), N_("queen"), N_("king")),
)
_SUITS = dict(zip(Suit, (N_("spades"), N_("hearts"), N_("diamonds"), N_("clubs")), strict=True))
_PILES = {
    Pile.CRAPETTE: N_("crapette"),
    Pile.TURNED: N_("turned card"),
    Pile.DISCARD: N_("discard pile"),
    Pile.TALON: N_("stock"),
    Pile.OPPONENT_CRAPETTE: N_("opponent’s crapette"),
    Pile.OPPONENT_DISCARD: N_("opponent’s discard pile"),
    Pile.CENTRE: N_("centre"),
}


def corner_index(rank: int) -> str:
    if 1 < rank < 11:
        return str(rank)
    # Translators: the letters in the corners of the Ace, Jack, Queen and King.
    return pgettext("card corners", "A J Q K").split()[max(0, rank - 10)]


def rank_name(rank: int) -> str:
    return _(_RANKS[rank - 1])


def suit_name(suit: Suit) -> str:
    return _(_SUITS[suit])


def pile_name(pile: Pile) -> str:
    return _("row %(number)s", number=ROWS.index(pile) + 1) if pile in ROWS else _(_PILES[pile])


def short_label(pile: Pile) -> str:
    """What is written beside one of the players' piles, where its place says whose it is."""
    if pile is Pile.TURNED:
        return pgettext("under a pile", "turned")
    if pile in (Pile.DISCARD, Pile.OPPONENT_DISCARD):
        return pgettext("under a pile", "discards")
    return pile_name(Pile.CRAPETTE if pile is Pile.OPPONENT_CRAPETTE else pile)


def card_text(card: Card) -> str:
    """A card as plain text, such as "6♠"."""
    return corner_index(card.rank) + SIGNS[card.suit]


def card_in_sentence(card: Card) -> str:
    """A card inside a sentence, with the article that its rank takes in some languages."""
    if card.rank == 1:
        return pgettext("an Ace in a sentence", "%(card)s", card=card_text(card))
    if card.rank == 12:
        return pgettext("a Queen in a sentence", "%(card)s", card=card_text(card))
    return pgettext("any other card in a sentence", "%(card)s", card=card_text(card))


def top_in_sentence(top: Top) -> str:
    """The top of a pile, whose card may not have been entered."""
    return card_in_sentence(top) if isinstance(top, Card) else _("that card")


def spoken_name(top: Top) -> str:
    """What a screen reader says for the top of a pile."""
    if isinstance(top, Card):
        return _("%(rank)s of %(suit)s", rank=rank_name(top.rank), suit=suit_name(top.suit))
    if top is None:
        return _("empty")
    return _("face down") if top is DOWN else _("not entered")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def after_colon(text: str) -> str:
    """A sentence that follows a colon."""
    return text[:1].lower() + text[1:]


_SMALL_CARD = Markup(
    '<span class="named{red}" role="img" aria-label="{spoken}">{corner}'
    '<span class="unseen">{sign}</span><svg><use href="#{suit}"/></svg></span>'
)


def with_card_pictures(text: str) -> Markup:
    """Escaped text in which each card named is a small picture."""
    pictures = _pictures(language())
    return Markup(_CARD_IN_TEXT.sub(lambda found: pictures.get(found[0], found[0]), escape(text)))


@cache
def _pictures(_language: str) -> dict[str, Markup]:
    """Each card's small picture, by its text in the current language."""
    return {
        card_text(card): _SMALL_CARD.format(
            red=" red" if card.suit.red else "",
            spoken=spoken_name(card),
            corner=corner_index(card.rank),
            sign=SIGNS[card.suit],
            suit=card.suit,
        )
        for card in Card.deck()
    }


def rank_picture(rank: int, red: bool) -> Markup:
    """A card of which only the rank and the colour are known."""
    inline = Markup('<span class="named{red}" role="img" aria-label="{spoken}">{corner}</span>')
    return inline.format(red=" red" if red else "", spoken=rank_name(rank), corner=corner_index(rank))
