"""Rounds played through the pages, beside a deal of the engine's that is told each move."""

import re
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from marquoir.crapette import (
    DISCARDING,
    ROWS,
    STANDARD,
    Action,
    Customs,
    Deal,
    Pile,
    Play,
    Verdict,
    read_move,
)
from marquoir.crapette.opponent import best_move
from marquoir.learn import link
from marquoir.learn.round import FAULTS_KEPT, LEARNER, CoachedRound
from marquoir.learn.screen import CoachScreen
from tests.clients import words
from tests.learn.rounds import coached
from tests.learn.screens import assert_shows, fields, follow_coach, over, sentence, tap, taps_for
from tests.rulebook.tables import TABLES


def opened(phone, game, **others):
    return phone.get("/en/learn/play", query_string={**link.write(game), **others})


def careless_move(deal, random):
    position, chance = deal.position, random.random()
    if chance < 0.1 and position.talon:
        return DISCARDING if position.turned else Action.TURN
    if chance < 0.15 and position.rows[0]:
        return Play(Pile.ROW1, random.choice(ROWS[1:]))
    return best_move(position, deal.rows, deal.rules)


def play_carelessly(phone, seed, house, customs):
    random, made, missed = Random(seed), 0, 0
    deal = Deal.shuffled(seed, replace(house, must_dig=False), customs)
    page = phone.get(f"/en/learn/play?seed={seed}&rules={house}&customs={customs}")
    assert ("not applied here" in sentence(page)) == house.must_dig
    for _move in range(3000):
        if over(page):
            break
        assert_shows(page, deal)
        if deal.mover is LEARNER:
            move = careless_move(deal, random)
            verdict = deal.position.judge(move, deal.rules).verdict
            page = tap(phone, page, *taps_for(deal.position, move))
            assert over(page) or ("shouts" in sentence(page)) == (verdict is Verdict.FAULT)
            if verdict is Verdict.FAULT:
                deal, made = deal.call(move), made + 1
            elif verdict is Verdict.LEGAL:
                deal = deal.play(move)
        elif not over(page := tap(phone, page, "go")):
            move = read_move(fields(page)["last"])
            is_fault = deal.position.judge(move, deal.rules).verdict is Verdict.FAULT
            if random.random() < (0.5 if is_fault else 0.02):
                page, deal = tap(phone, page, "call"), deal.call(move)
                assert over(page) or ("Well spotted" in sentence(page)) == is_fault
            else:
                deal, missed = deal.play(move), missed + is_fault
    outcome = over(page)
    assert outcome in ("won", "lost", "blocked")
    assert (outcome == "won") == (deal.winner is LEARNER)
    assert outcome != "lost" or len(deal.hands[LEARNER.other].cards) == 1
    yours, let_pass = page.text.split("Faults that you let pass")
    assert yours.count("<figure") == min(made, FAULTS_KEPT) > 0
    assert let_pass.count("<figure") == min(missed, FAULTS_KEPT)


@pytest.mark.slow
def test_a_careless_learner_plays_a_round_and_no_scorebook_is_made(phone):
    play_carelessly(phone, 1, *TABLES[-1])
    assert phone.get("/en/scorebook/export.json").status_code != 200


@pytest.mark.thorough
@pytest.mark.parametrize("number", range(len(TABLES) - 1))
def test_a_careless_learner_at_other_tables(phone, number):
    play_carelessly(phone, 10 + number, *TABLES[number])


@pytest.mark.slow
@pytest.mark.thorough
def test_the_coach_alone_reaches_the_end_and_misses_no_fault(phone):
    page, calls = phone.get("/en/learn/play?seed=3"), 0
    while not over(page):
        calls += "Well spotted" in sentence(page)
        page = follow_coach(phone, page)
    assert calls > 0
    assert "You made none. Faults that you let pass You missed none." in words(page)


def test_a_round_that_gets_no_further_ends_as_blocked(phone):
    game = next(game for game in coached(3) if game.learner_plays and game.suggestion == DISCARDING)
    stuck = replace(game, progress=game.progress._replace(idle_turns=200))
    assert over(opened(phone, game)) is None
    assert over(opened(phone, stuck)) == "blocked"


def test_a_learner_who_never_plays_a_card_cannot_make_a_round_endless():
    game = CoachedRound.starting_from(Deal.shuffled(3), 3)
    for _move in range(1500):
        if game.outcome:
            break
        stalling = DISCARDING if game.deal.position.turned else Action.TURN
        game = game.after_learner_move(stalling) if game.learner_plays else game.after_phone_move()
    assert game.outcome in ("lost", "blocked")


def without_address(page):
    return re.sub(r'(name="(piles|last)" value|href)="[^"]*"', "", page.text)


def test_the_hidden_cards_change_nothing_on_the_page(phone):
    for game in islice(coached(3), 0, 60, 6):
        game = replace(game, settled=game.deal, open_to_call=None)
        hands = tuple(
            replace(
                hand,
                talon=hand.talon[::-1],
                crapette=hand.crapette[: hand.face_down][::-1] + hand.crapette[hand.face_down :],
            )
            for hand in game.deal.hands
        )
        other = replace(game, settled=replace(game.deal, hands=hands))
        pages = [opened(phone, each, key="hint") for each in (game, other)]
        assert fields(pages[0])["piles"] != fields(pages[1])["piles"]
        assert without_address(pages[0]) == without_address(pages[1])


def test_only_the_hint_tells_a_fault_from_a_fine_move(phone):
    turns = [game for game in coached(3) if game.open_to_call is Action.TURN]
    fine, fault = (next(game for game in turns if game.phone_is_at_fault is at) for at in (False, True))
    pages = [opened(phone, game, key="row1") for game in (fine, fault)]
    buttons = [re.search(r'(?s)class="actions".*?</div>', page.text)[0] for page in pages]
    assert buttons[0] == buttons[1]
    assert sentence(pages[0]) == sentence(pages[1]) == "Marquoir turns a card."
    assert "no fault" in sentence(tap(phone, pages[0], "hint"))
    assert "shout" in sentence(tap(phone, pages[1], "hint"))


def test_a_load_by_the_phone_names_the_learners_pile(phone):
    for target, pile in ((Pile.OPPONENT_CRAPETTE, "crapette"), (Pile.OPPONENT_DISCARD, "discard pile")):
        game = next(game for game in coached(3) if getattr(game.open_to_call, "target", None) is target)
        assert sentence(opened(phone, game, key="row1")).endswith(f" onto your {pile}.")


def test_when_the_phone_starts_it_says_what_to_tap(phone):
    assert "Marquoir starts. Tap Next" in sentence(phone.get("/en/learn/play?seed=4&rules=classic"))


def test_the_hint_to_pass_lights_the_empty_stock():
    deal = Deal.shuffled(3)
    deal = replace(deal, hands=tuple(replace(hand, talon=()) for hand in deal.hands))
    assert [slot.pile for slot in CoachScreen(deal, "", shown=Action.PASS).lit_slots] == [Pile.TALON]


def test_a_call_with_no_move_to_judge_costs_nothing(phone):
    page = phone.get("/en/learn/play?seed=3&customs=13-higher-stock-loses_turn")
    assert fields(tap(phone, page, "call")) == fields(page)


def test_a_round_with_no_seed_gets_one_and_deals_by_it(phone):
    page = phone.get("/en/learn/play")
    assert_shows(page, Deal.shuffled(int(page.request.args["seed"]), STANDARD, Customs()))


def test_a_damaged_address_is_refused_or_played(phone):
    game = next(game for game in coached(3) if game.phone_is_at_fault)
    ended = replace(game, progress=game.progress._replace(idle_turns=200), made=("2H.-.x.b.x.x.x.AH~turn",))
    assert opened(phone, game, piles=link.write(game)["piles"][1:]).status_code == 400
    assert opened(phone, game, last="row1>row1").status_code == 400
    for faults in (
        "2H.2H.2H.b.x.x.x.AH~turn",
        "2H.-.x.b.x.x.x.AH~crapette-centre",
        "2H.-.x.b.x.x.x.AH",
        "2H",
    ):
        assert opened(phone, game, made=faults).status_code == 400
        assert opened(phone, game, missed=faults).status_code == 400
    assert opened(phone, game, piles=None).status_code == 400
    assert opened(phone, game, seed=None).status_code == 400

    @settings(max_examples=150)
    @given(st.sampled_from([game, ended]), st.data())
    def check(game, data):
        key = data.draw(st.sampled_from(["go", "call", "coach", "hint", "row2", "centre:AH", "turned"]))
        sound = {**link.write(game), "held": "row1", "key": key}
        name = data.draw(st.sampled_from(sorted(sound)))
        at = data.draw(st.integers(0, len(sound[name])))
        typed = data.draw(st.sampled_from(["", "-", "0", "1", "9", "a", "x", ",", "\0", "٣"]))
        damaged = sound[name][:at] + typed + sound[name][at + 1 :]
        page = phone.get("/en/learn/play", query_string={**sound, name: damaged})
        assert page.status_code == 200 or (page.status_code == 400 and "does not lead" in page.text)

    check()
