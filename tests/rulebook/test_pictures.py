"""Each picture against the engine, at every pair of settings."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from marquoir.cards.names import spoken_name, with_card_pictures
from marquoir.common import i18n
from marquoir.crapette import STANDARD, Card, Customs, Deal, Pile, judge
from marquoir.rulebook.examples import examples, mid_game
from marquoir.rulebook.prose import book
from tests.rulebook.tables import HOUSES, TABLES


def claims(house):
    """What the captions say of each move: the rule that it breaks, if any."""
    return {
        "centre-right": None,
        "centre-wrong": "centre_mismatch",
        "row-right": None,
        "row-wrong": "row_mismatch",
        "row-empty": None,
        "load-crapette": None,
        "load-discard": None,
        "load-wrong": "load_mismatch",
        "own-discard": None if house.own_discard_playable else "source_unavailable",
        "discard-right": None,
        "discard-wrong": "target_forbidden",
        "missed-centre": "missed_centre",
        "face-down": "crapette_face_down",
        "crapette-playable": "crapette_playable" if house.crapette_before_talon == "anywhere" else None,
        "crapette-to-empty-row": "crapette_playable",
        "turned-playable": "turned_playable" if house.must_play_turned else None,
        "crapette-first": "crapette_to_centre_first" if house.crapette_to_centre_first else None,
        "won": None,
    }


def test_the_referee_confirms_each_caption():
    verdicts = {}
    for house, customs in TABLES:
        reasons = {}
        for key, (position, move, _underneath) in examples(house, customs).items():
            if move:
                if (position, move, house) not in verdicts:
                    verdicts[position, move, house] = judge(position, move, house)
                reasons[key] = verdicts[position, move, house].reason
        assert reasons == claims(house), (house, customs)


def test_the_mid_game_table_is_reached_by_legal_moves_at_any_table():
    for house in HOUSES:
        *steps, _reached = mid_game(house, Customs(crapette_size=11))
        assert {judge(step.position, step.move, house).verdict for step in steps} == {"legal"}


def test_rows_are_shown_fanned_and_in_sequence():
    pictures = examples(STANDARD, Customs())
    fanned = Counter()
    for key, (position, _move, underneath) in pictures.items():
        for row, covered in underneath.rows.items():
            cards = [*covered, position[row]]
            for under, over in pairwise(cards):
                assert over.rank == under.rank - 1, key
                assert over.suit.red != under.suit.red, key
                fanned[key] += 1
    assert fanned["row-right"] == 1
    assert fanned["mid-game"] >= 5


def test_the_set_up_picture_counts_the_cards_that_the_engine_deals():
    for house, customs in TABLES:
        start, hand = examples(house, customs)["table"], Deal.shuffled(8, house, customs).hands[0]
        assert start.underneath.heaps[Pile.CRAPETTE] == len(hand.crapette)
        assert start.underneath.heaps[Pile.TALON] == start.underneath.opponent_stock == len(hand.talon)


def test_the_won_round_leaves_no_card():
    won = examples(STANDARD, Customs())["won"]
    after = won.position.after(won.move)
    assert [after[pile] for pile in (Pile.CRAPETTE, Pile.TALON, Pile.TURNED, Pile.DISCARD)] == [None] * 4


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("table", [TABLES[0], TABLES[-1]], ids=["all-off", "all-on"])
def test_captions_name_only_cards_in_their_picture(language, table):
    def named(text):
        found = re.findall('aria-label="(.*?)"', with_card_pictures(text))
        assert len(found) == len(re.findall("[♠♥♦♣]", text))
        return set(found)

    def shown(key):
        position = pictures[key].position
        tops = (*position.centre, *(position[pile] for pile in Pile))
        return {spoken_name(top) for top in tops if isinstance(top, Card)}

    pictures = examples(*table)
    with i18n.standalone(), i18n.speaking(language):
        sections = book(language, *table).sections
        for picture in (picture for section in sections.values() for picture in section.pictures):
            assert named(picture.caption) <= shown(picture.example), picture.example
