"""Each sentence that depends on the rules is there exactly when the engine plays that way."""

import re
from functools import cache
from typing import NamedTuple

import pytest

from marquoir.common.i18n import LANGUAGES
from marquoir.crapette import DISCARDING, Action, Deal, judge, read_notation
from marquoir.rulebook.prose import markdown_for
from tests.rulebook.tables import TABLES


@cache
def verdict(notation, house):
    return judge(*read_notation(notation), house).verdict


@cache
def dealt(house, customs):
    """A deal with no tie for the start, in which an Ace ends a row: turning a card is a fault."""
    return next(
        deal
        for deal in (Deal.shuffled(seed, house, customs) for seed in range(100))
        if any(row[0].rank == 1 for row in deal.rows)
        and len({hand.crapette[-1].rank for hand in deal.hands}) == 2
    )


def own_discard_may_be_played(house, _customs):
    may_be_taken = verdict("JS.-.6D.b.x.x.7C.x~discard-row1", house) == "legal"
    must_go_to_the_centre = verdict("JS.-.2H.b.x.x.x.AH~turn", house) == "fault"
    assert may_be_taken == must_go_to_the_centre
    return may_be_taken


def turned_card_must_be_played(house, _customs):
    assert verdict("JS.2H.9C.b.x.x.x.AH~turned-discard", house) == "fault"
    return verdict("JS.6D.9C.b.x.x.7C.x~turned-discard", house) == "fault"


def crapette_goes_to_the_centre_first(house, _customs):
    return verdict("2H.-.x.b.x.x.AS.AH~row1-centre", house) == "fault"


def crapette_must_be_played_anywhere(house, _customs):
    assert verdict("6H.-.x.b.x.x.-.x~turn", house) == "fault"
    return verdict("6H.-.x.b.x.x.7C.x~turn", house) == "fault"


def covered_card_must_be_dug_out(house, _customs):
    return judge(*read_notation("JS.-.x.b.x.x.x.x~turn"), house, can_dig=True).verdict == "fault"


def higher_card_starts(house, customs):
    deal = dealt(house, customs)
    return deal.position.crapette.rank > deal.position.opponent_crapette.rank


def turned_card_is_discarded_after_a_call(house, customs):
    deal = dealt(house, customs)
    called = deal.call(Action.TURN)
    return bool(called.hands[deal.mover].discard)


def wrong_call_costs_a_turn(house, customs):
    deal = dealt(house, customs)
    deal = deal.call(deal.position.compulsory_moves(house)[0])
    return deal.play(Action.TURN).play(DISCARDING).mover == deal.mover


class Said(NamedTuple):
    """Parts of the sentences that say so, and of those that say the opposite, separated by "|"."""

    if_so: str
    if_not: str


CLAIMS = {
    own_discard_may_be_played: {
        "en": Said(
            "also play your top discard|so you may play it on 7♣|top of your discard pile too|Yes, the top",
            "discards are out of play|must stay there|No. They come back",
        ),
        "fr": Said(
            "défausse se joue aussi|vous pouvez le jouer sur le 7♣|sur votre défausse aussi|Oui, la carte",
            "défausse ne se joue pas|reste où elle est|Non : ces cartes",
        ),
    },
    turned_card_must_be_played: {
        "en": Said(
            "If it fits, play it|Play the turned card|although it fits",
            "or **discard** it|you may discard it",
        ),
        "fr": Said(
            "Si elle a une place, jouez-la|Jouez la carte retournée|alors qu’il allait",
            "ou **défaussez-la**|pouvez le défausser",
        ),
    },
    crapette_goes_to_the_centre_first: {
        "en": Said("goes there before any other|to the centre before A♠", "in whichever order"),
        "fr": Said("y monte en premier|au centre avant l’A♠", "dans l’ordre que vous voulez"),
    },
    crapette_must_be_played_anywhere: {
        "en": Said(
            "crapette comes before your stock|if it fits, before you turn|6♥ had to go on 7♣",
            "If a row is empty|so you may turn a card",
        ),
        "fr": Said(
            "et la crapette avant le talon|si elle a une place, avant de|deviez poser le 6♥",
            "Si une rangée est vide|vous pouvez retourner une carte",
        ),
    },
    covered_card_must_be_dug_out: {
        "en": Said(
            "Dig for the centre|digs a card out|must be dug out",
            "a buried card does not have to be played|only the cards that you can take right now count",
        ),
        "fr": Said(
            "**Dégagez** toute carte|Sauf s’il s’agit de dégager|doit être dégagée",
            "une carte recouverte n’a pas à être jouée|seules comptent les cartes",
        ),
    },
    higher_card_starts: {
        "en": Said("the higher crapette card", "the lower crapette card"),
        "fr": Said("la plus forte", "la plus faible"),
    },
    turned_card_is_discarded_after_a_call: {
        "en": Said("turned a card, discard it", "put it back on your stock"),
        "fr": Said("part à la défausse", "revient sur le talon"),
    },
    wrong_call_costs_a_turn: {
        "en": Said("miss your next turn|lose your next turn", "costs you nothing"),
        "fr": Said("passez votre prochain tour|perdez votre prochain tour", "coûte rien"),
    },
}


@cache
def text(language, house, customs):
    return markdown_for(language, house, customs).replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize("engine_says", CLAIMS, ids=lambda question: question.__name__)
def test_the_book_says_what_the_engine_does(engine_says):
    answers = set()
    for house, customs in TABLES:
        answers.add(answer := engine_says(house, customs))
        for language, said in CLAIMS[engine_says].items():
            true, false = (said.if_so, said.if_not) if answer else (said.if_not, said.if_so)
            book = text(language, house, customs)
            assert [part for part in true.split("|") if part not in book] == [], (house, customs)
            assert [part for part in false.split("|") if part in book] == [], (house, customs)
    assert answers == {True, False}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_piles_have_as_many_cards_as_the_engine_deals(language):
    for house, customs in TABLES:
        hand = dealt(house, customs).hands[0]
        sizes = re.findall(r"\b(?:1[1-3]|3[5-7])\b", text(language, house, customs))
        assert set(map(int, sizes)) == {len(hand.crapette), len(hand.talon)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_sentence_varies_without_being_held_against_the_engine(language):
    books = [set(re.sub(r"\d\d", "N", text(language, *table)).splitlines()) for table in TABLES]
    varying = set.union(*books) - set.intersection(*books)
    held = [part for said in CLAIMS.values() for parts in said[language] for part in parts.split("|")]
    assert len(varying) > len(CLAIMS)
    assert [line for line in varying if not any(part in line for part in held)] == []
