"""Through the pages' own buttons and links, a truthful player ends on the verdict of the real table."""

from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

import pytest

from marquoir.checker.explain import Judged
from marquoir.common.i18n import standalone
from marquoir.crapette import UNKNOWN, Pile, Reason, write_notation
from marquoir.crapette.outlook import Outlook
from tests.checker.table.deals import EVERY_RULE_SET, attempt, possible_attempts, whole_round
from tests.checker.table.player import Screen, enter, judge_after, judge_before

MOVES_PER_RULE_SET = 64
TABLES_PER_ROUND = 50


def cases_under(rules, random):
    """Moves from one whole round, shared evenly between the outcomes that it offers."""
    deals = list(whole_round(f"table {rules}", rules))
    by_outcome = defaultdict(list)
    for deal in [*random.sample(deals, TABLES_PER_ROUND), *deals[-4:]]:
        position = deal.position
        attempts = possible_attempts(position)
        fitting = position.legal_moves(replace(rules, crapette_to_centre_first=False))
        for move in [*attempts[:3], *random.sample(attempts[3:], 6), *fitting[:3], *_discarding(attempts)]:
            ruling = position.judge(move, rules)
            kind = move if isinstance(move, str) else move.target.place
            by_outcome[ruling.reason, kind if ruling.reason is None else None].append((deal, move))
    groups = list(by_outcome.values())
    picked = (random.choice(groups[index % len(groups)]) for index in range(MOVES_PER_RULE_SET))
    return [attempt(deal, move, random) for deal, move in picked]


def _discarding(attempts):
    return [move for move in attempts if move == (Pile.TURNED, Pile.DISCARD)]


@pytest.fixture(scope="module")
def cases():
    random = Random(11)
    return [case for rules in EVERY_RULE_SET for case in cases_under(rules, random)]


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
    assert min(reasons.values()) >= 5
    assert len({case.rules for case in cases}) == 16
    assert len(cases) >= 1000


@pytest.mark.slow
@pytest.mark.parametrize(("seen", "judge"), [("before", judge_before), ("after", judge_after)])
def test_the_verdict_is_that_of_the_real_table(app, cases, seen, judge):
    client, random = app.test_client(use_cookies=False), Random(seen)
    with standalone():
        truths = [Judged.of(case.before, case.move, case.rules) for case in cases]
        messages = [truth.message for truth in truths]
    for number, (case, truth, message) in enumerate(zip(cases, truths, messages, strict=True)):
        entered = as_the_keypad_leaves_it(getattr(case, seen), case.rules)
        is_partial = number % 5 == 0
        if is_partial:
            entered = with_piles_skipped(entered, case, random)
        url = f"/en/check/table?p={write_notation(entered)}&rules={case.rules}"
        verdict = judge(Screen(client, url), case)
        assert verdict.verdict == truth.ruling.verdict, (url, case)
        # With piles left out, a move that breaks two rules may be turned down for the lesser one.
        if not is_partial and "that card" not in verdict.because.lower():
            assert verdict.because == message, (url, case)


@pytest.mark.slow
def test_the_keypad_enters_the_real_table_and_says_what_is_owed(app, cases):
    client = app.test_client(use_cookies=False)
    for case in cases[::32]:
        done = enter(Screen(client, f"/en/check/table?rules={case.rules}"), case.before)
        expected = as_the_keypad_leaves_it(case.before, case.rules)
        assert replace(done.position, centre=()) == replace(expected, centre=())
        assert sorted(done.position.centre) == sorted(expected.centre)
        owed = case.before.compulsory_moves(case.rules)
        assert set(done.marked("owed")) == {getattr(move, "source", Pile.CRAPETTE) for move in owed}
        assert (done.announcement == "Nothing is compulsory.") == (not owed)
        assert not done.announcement.startswith("So far")
