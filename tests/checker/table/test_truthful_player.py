"""Through the pages' own buttons and links, a truthful player ends on the verdict of the real table."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import islice, zip_longest
from random import Random

import pytest

from marquoir.checker.explain import Judged
from marquoir.common.i18n import standalone
from marquoir.crapette import (
    DISCARDING,
    DOWN,
    ROWS,
    UNKNOWN,
    Action,
    Card,
    HouseRules,
    Pile,
    Play,
    Reason,
    write_notation,
)
from marquoir.crapette.outlook import Outlook
from tests.checker.table.deals import EVERY_RULE_SET, attempt, possible_plays, whole_round
from tests.checker.table.player import Screen, enter, judge_after, judge_before

MOVES_PER_RULE_SET = 64
ROUNDS = ["standard", "classic", "1111", "1000", "0000"]  # the rules under which each is played


def _moves_to_centre(position):
    tops = {pile: position[pile] for pile in (Pile.CRAPETTE, Pile.TURNED, *ROWS)}
    covered = (None, *position.centre)
    return [
        Play(pile, Pile.CENTRE)
        for pile, top in tops.items()
        if isinstance(top, Card) and top.below in covered
    ]


def _situation(position):
    """What makes tables differ to the referee. Rare situations are then tried as often as common ones."""
    sources = [move.source for move in _moves_to_centre(position)]
    if sources:
        return "centre", Pile.CRAPETTE in sources and len(sources) > 1
    if position.crapette is DOWN or position.talon is False:
        return "own piles", position.crapette is DOWN
    return "elsewhere", bool(position.compulsory_moves()), position.turned is None


def _cases_under(rules, situations, random):
    by_outcome = defaultdict(list)
    for deal in (replace(deal, rules=rules) for deals in situations for deal in random.choices(deals, k=2)):
        position = deal.position
        plays = possible_plays(position)
        tried = [
            *Action,
            *random.sample(plays, 3),
            *_moves_to_centre(position),
            *position.legal_moves(rules)[:2],
        ]
        if DISCARDING in plays:
            tried.append(DISCARDING)
        for move in dict.fromkeys(tried):
            kind_of_move = move if isinstance(move, Action) else move.target.place
            by_outcome[position.judge(move, rules).reason or kind_of_move].append((deal, move))
    for moves in by_outcome.values():
        random.shuffle(moves)
    in_turn = (each for batch in zip_longest(*by_outcome.values()) for each in batch if each)
    return [attempt(deal, move, random) for deal, move in islice(in_turn, MOVES_PER_RULE_SET)]


@pytest.fixture(scope="module")
def cases():
    """Moves tried on the tables of whole rounds, shared evenly between rule sets and between outcomes."""
    situations, random = defaultdict(list), Random(11)
    for seed, rules in enumerate(ROUNDS):
        for deal in whole_round(seed, HouseRules.read(rules)):
            situations[_situation(deal.position)].append(deal)
    return [case for rules in EVERY_RULE_SET for case in _cases_under(rules, situations.values(), random)]


def as_the_keypad_leaves_it(position, rules):
    for pile in (Pile.DISCARD, Pile.TALON):
        if pile not in Outlook(replace(position, talon=UNKNOWN), rules).piles_that_matter:
            position = position.with_top(pile, UNKNOWN)
    return position


def with_piles_skipped(position, case, random):
    for pile in Pile:
        if pile is not Pile.CENTRE and random.random() < 0.25:
            position = position.with_top(pile, UNKNOWN)
    if random.random() < 0.5:
        return position
    told = tuple(
        top
        for top in position.centre
        if top in (case.card, case.card and case.card.below) or random.random() < 0.5
    )
    return replace(position, centre=told, centre_complete=False)


@pytest.mark.slow
def test_the_cases_cover_every_reason_and_rule_set(cases):
    reasons = Counter(case.before.judge(case.move, case.rules).reason for case in cases)
    assert set(reasons) == {None, *Reason}
    assert min(reasons.values()) >= 15
    assert len({case.rules for case in cases}) == 16
    assert len(cases) >= 1000


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seen", "button", "judge"),
    [("before", "move_to_come", judge_before), ("after", "move_made", judge_after)],
)
def test_the_verdict_is_that_of_the_real_table(app, cases, seen, button, judge):
    client, random = app.test_client(use_cookies=False), Random(seen)
    with standalone():
        truths = [Judged.of(case.before, case.move, case.rules) for case in cases]
        messages = [truth.message for truth in truths]
    for number, (case, truth, message) in enumerate(zip(cases, truths, messages, strict=True)):
        entered = as_the_keypad_leaves_it(getattr(case, seen), case.rules)
        is_partial = number % 5 == 0
        if is_partial:
            entered = with_piles_skipped(entered, case, random)
        query = f"p={write_notation(entered)}&rules={case.rules}"
        if number % 8 == 0:
            choosing = Screen(client, f"/en/check/table?{query}").press(button)
        else:  # straight to where that button leads, which saves a third of the time
            choosing = Screen(client, f"/en/check/move?{query}{'&made=1' if seen == 'after' else ''}")
        verdict = judge(choosing, case)
        assert verdict.verdict == truth.ruling.verdict, (query, case)
        # With piles left out, a move that breaks two rules may be turned down for the lesser one.
        if not is_partial and "that card" not in verdict.because.lower():
            assert verdict.because == message, (query, case)


@pytest.mark.slow
def test_the_keypad_enters_the_real_table_and_says_what_is_owed(app, cases):
    client = app.test_client(use_cookies=False)
    for case in cases[::43]:
        done = enter(Screen(client, f"/en/check/table?rules={case.rules}"), case.before)
        expected = as_the_keypad_leaves_it(case.before, case.rules)
        assert replace(done.position, centre=()) == replace(expected, centre=())
        assert sorted(done.position.centre) == sorted(expected.centre)
        owed = case.before.compulsory_moves(case.rules)
        assert set(done.marked("owed")) == {getattr(move, "source", Pile.CRAPETTE) for move in owed}
        assert (done.announcement == "Nothing is compulsory.") == (not owed)
        assert not done.announcement.startswith("So far")
