import re
from collections import Counter
from dataclasses import replace
from urllib.parse import urlencode

import pytest

from marquoir.crapette import STANDARD, Action, Card, Customs, Verdict, read_move
from marquoir.learn import script
from marquoir.learn.round import LEARNER
from tests.clients import links
from tests.learn.screens import assert_shows, fields, follow_coach, over, sentence, tap, taps_for
from tests.rulebook.tables import HOUSES, TABLES

MOVES = """
    row6>centre crapette>row6 flip crapette>row5 flip turn turned>discard
    turn turned>discard
    turn turned>opponent_discard turn turned>centre turn turned>discard
"""


@pytest.mark.parametrize("who_starts", ["higher", "lower"])
def test_under_any_rules_every_move_is_legal_but_the_one_to_call(who_starts):
    for house in HOUSES:
        deal = script.dealt(house, Customs(who_starts=who_starts))
        assert (deal.position.crapette.rank > deal.position.opponent_crapette.rank) == (
            who_starts == "higher"
        )
        for move in map(read_move, MOVES.split()):
            assert deal.position.judge(move, house).verdict is Verdict.LEGAL, (house, move)
            deal = deal.play(move)
        assert deal.position.judge(Action.TURN, house).reason == "missed_centre"


@pytest.mark.parametrize(("house", "customs"), TABLES, ids=str)
def test_the_lesson_is_played_card_by_card_and_goes_on_as_a_round(phone, house, customs):
    deal = script.dealt(replace(house, must_dig=False), customs)
    for hand, column in zip(deal.hands, (deal.rows[:4], deal.rows[4:]), strict=True):
        assert Counter([*hand.cards, *(row[0] for row in column)]) == Counter(Card.deck())
    page = phone.get(f"/en/learn?{urlencode({'rules': house, 'customs': customs})}")
    assert f"Pile {len(deal.hands[LEARNER].crapette)} " in sentence(page)
    assert ("not applied here" in sentence(page)) == house.must_dig
    page = follow_coach(phone, follow_coach(phone, page))
    assert f"other {customs.stock_size}," in sentence(page)
    assert f"card is {customs.who_starts}" in sentence(page)
    page, taps = follow_coach(phone, page), 3
    for move in map(read_move, MOVES.split()):
        assert_shows(page, deal)
        keys = taps_for(deal.position, move) if deal.mover is LEARNER else []
        page = tap(phone, page, *keys) if keys else follow_coach(phone, page)
        deal, taps = deal.play(move), taps + (len(keys) or 1)
    page = follow_coach(phone, page)
    assert_shows(page, deal.play(Action.TURN))
    page = phone.tap(page, "Crapette!")
    assert over(page) == "lesson"
    assert taps + 2 <= 40
    assert links(page)["Start a real match"] == "/en/"
    rest = phone.tap(page, "Finish this round")
    assert_shows(rest, deal.call(Action.TURN))
    assert fields(rest)["customs"] == str(customs)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_coach_alone_leads_from_home_to_the_end_in_250_words(phone, language):
    phone.post("/en/house-rules", must_dig="on")
    page = phone.tap(phone.get(f"/{language}/"), {"en": "New to the game", "fr": "Vous débutez"}[language])
    said = [sentence(page)]
    while not over(page):
        page = follow_coach(phone, page)
        said.append(sentence(page))
    assert 150 < len([word for word in " ".join(said).split() if re.search(r"\w", word)]) <= 250


@pytest.mark.parametrize(
    ("step", "keys", "said"),
    [
        (3, ["talon"], "A♥ had to go to the centre first"),
        (3, ["opponent_crapette"], "you may never take from there"),
        (6, ["crapette", "row1"], "6♥ cannot go on Q♠"),
        (6, ["talon"], "6♥ had to be played first"),
        (13, ["turned", "discard"], "9♦ had to be played onto 10♦"),
        (15, ["turned", "centre:-"], "2♥ cannot start a centre pile"),
        (4, ["row1", "row6"], "That is allowed, but follow the lesson"),
    ],
)
def test_a_wrong_move_is_explained_and_tried_again(phone, step, keys, said):
    page = tap(phone, phone.get(f"/en/learn?step={step}"), *keys)
    assert said in sentence(page)
    assert fields(page)["step"] == str(step)
    assert "held" not in fields(page)
    assert_shows(page, script.table_at(step, script.dealt(STANDARD, Customs())))


@pytest.mark.parametrize("step", ["21", "-1", "x", "9" * 5000], ids=lambda step: step[:4])
def test_a_step_that_does_not_exist_is_refused(phone, step):
    assert phone.get(f"/en/learn?step={step}").status_code == 400
