import json
import re
from itertools import product

import pytest

from marquoir.crapette import CLASSIC, UNKNOWN, HouseRules, Pile, read_notation, write_notation
from marquoir.practice import series
from tests.checker.table.deals import RULE_SETS
from tests.clients import DATA, words

ALWAYS = {"missed_centre", "crapette_face_down", "crapette_playable"}
# The questions that version 1.0 asked, by series and rules. All 16 sets of rules are there.
RELEASED = json.loads((DATA / "practice-0.1.json").read_text())
SAMPLE = list(RELEASED)[::6]


def questions_of(name):
    number, rules = name.split()
    return [series.question(int(number), index, HouseRules.read(rules))[:2] for index in range(series.LENGTH)]


@pytest.mark.slow
@pytest.mark.parametrize("names", [SAMPLE, pytest.param(RELEASED, marks=pytest.mark.thorough)], ids=len)
def test_a_shared_series_still_asks_the_same_questions(names):
    for name in names:
        released, rules = RELEASED[name], HouseRules.read(name.split()[1])
        for (position, move), notation in zip(questions_of(name), released, strict=True):
            before, _move = read_notation(notation)
            if before.judge(move, rules).verdict != position.judge(move, rules).verdict:
                # 1.0 hid the empty row that made this move a fault.
                position = position.with_top(Pile(f"row{position.rows.index(None) + 1}"), UNKNOWN)
            assert write_notation(position, move) == notation


@pytest.mark.slow
def test_half_the_moves_are_fine_every_fault_comes_up_and_the_table_grows():
    for name in SAMPLE:
        rules, questions = HouseRules.read(name.split()[1]), questions_of(name)
        rulings = [position.judge(move, rules) for position, move in questions]
        assert [ruling.verdict for ruling in rulings].count("legal") == 5
        optional = {
            "turned_playable": rules.must_play_turned,
            "crapette_to_centre_first": rules.crapette_to_centre_first,
        }
        expected = ALWAYS | {reason for reason, applies in optional.items() if applies}
        assert {ruling.reason for ruling in rulings if ruling.verdict == "fault"} == expected
        shown = [sum(position[pile] is not UNKNOWN for pile in Pile) for position, _move in questions]
        assert shown[0] <= 6
        assert shown[7:] == [14] * 3


@pytest.mark.slow
def test_a_truthful_player_gets_full_marks_through_the_pages(phone):
    for name in SAMPLE:
        number, rules = name.split()
        page = phone.get(f"/en/practice?series={number}&rules={rules}")
        for index, (position, move) in enumerate(questions_of(name), 1):
            verdict = position.judge(move, HouseRules.read(rules)).verdict
            true, false = ("It’s fine", "Crapette!") if verdict == "legal" else ("Crapette!", "It’s fine")
            assert 'data-mark="wrong"' in phone.tap(page, false).text
            marked = phone.tap(page, true)
            assert re.findall(r'data-verdict="(\w+)" data-mark="(\w+)"', marked.text) == [(verdict, "right")]
            page = phone.tap(marked, "Next question" if index < series.LENGTH else "See the result")
        assert "10 out of 10" in words(page)


@pytest.mark.slow
@pytest.mark.thorough
@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_both_answers_are_marked_by_the_piles_shown(app, rules):
    """On the first four questions: they hide the most piles, so they risk the most."""
    client = app.test_client(use_cookies=False)
    first_series = 1000 + 8 * RULE_SETS.index(rules)
    for number, index in product(range(first_series, first_series + 8), range(4)):
        position, move, _covered, freeing_move = series.question(number, index, rules)
        verdict = position.judge(move, rules, can_dig=bool(freeing_move)).verdict
        true, false = "fc" if verdict == "legal" else "cf"
        for answer, mark in ((true, "right"), (false, "wrong")):
            url = f"/en/practice?series={number}&rules={rules}&answers={'f' * index}{answer}&why=1"
            shown = re.findall(r'data-verdict="(\w+)" data-mark="(\w+)"', client.get(url).text)
            assert shown == [(verdict, mark)], url


@pytest.mark.slow
def test_with_must_dig_the_rows_show_whether_a_card_can_be_dug_out():
    rules = HouseRules(must_dig=True)
    for number in range(1, 3):
        for index, kind in enumerate(series.kinds(number, rules)):
            position, _move, covered, freeing_move = series.question(number, index, rules)
            awaited = {top.above for top in position.centre}
            buried = [
                card for cards in covered.values() for card in cards if card in awaited or card.rank == 1
            ]
            if kind == "missed_dig":
                assert covered[freeing_move.source][-1] in buried
                assert position.judge(freeing_move, rules).verdict == "legal"
            elif kind in ("turn", "discard"):
                assert buried == []
        assert "missed_dig" in series.kinds(number, rules)


def test_a_hidden_pile_is_marked_and_explained(phone):
    page = phone.get("/en/practice?series=330415&rules=standard&answers=f")
    assert 'class="unknown"' in page.text
    assert page.text.count(">?</text>") == page.text.count('class="unknown"')
    assert "Piles marked “?” do not count" in words(page)


def test_twin_cards_are_told_apart(phone):
    question = phone.get("/en/practice?series=621827&rules=classic&answers=f")
    assert "Play 2♥ (row 5) to the centre" in words(question)
    assert "2♥ (crapette) had to go to the centre first" in words(phone.tap(question, "Crapette!"))


@pytest.mark.slow
@pytest.mark.thorough
def test_a_fault_that_hangs_on_an_empty_row_shows_that_row():
    early = [
        (number, series.kinds(number, CLASSIC).index("crapette_playable")) for number in range(200020, 200045)
    ]
    for number, index in early:
        if index < 7:  # later questions show the whole table
            position, move = series.question(number, index, CLASSIC)[:2]
            assert position.judge(move, CLASSIC).reason == "crapette_playable", number
