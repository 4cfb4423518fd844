"""Through the pages' own buttons and links, a truthful player ends on the verdict of the real table."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, islice, zip_longest
from random import Random
from urllib.parse import urlsplit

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
    Customs,
    Deal,
    HouseRules,
    Pile,
    Play,
    Reason,
    write_notation,
)
from marquoir.crapette.partial_table import PartialTable
from tests.checker.table.deals import RULE_SETS, attempt, possible_plays, sensible_move, whole_round
from tests.checker.table.player import Screen, enter, judge_after, judge_before, key_for
from tests.clients import Phone

MOVES_PER_RULE_SET = 44
ROUNDS = ["standard", "classic", "1111"]  # the rules under which each is played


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
            case = attempt(deal, move, random)._replace(can_dig=random.random() < 0.4)
            by_outcome[_outcome(case)].append(case)
    for alike in by_outcome.values():
        random.shuffle(alike)
    in_turn = (case for batch in zip_longest(*by_outcome.values()) for case in batch if case)
    return islice(in_turn, MOVES_PER_RULE_SET)


def _is_on_the_wrong_centre_pile(case):
    """The card has a place in the centre, and was put on another."""
    if not (isinstance(case.move, Play) and case.move.target is Pile.CENTRE):
        return False
    return case.card.below in (None, *case.before.centre) and case.covered != case.card.below


def _outcome(case):
    reason = case.before.judge(case.move, case.rules, can_dig=case.can_dig).reason
    kind_of_move = case.move if isinstance(case.move, Action) else case.move.target.place
    return reason or kind_of_move, _is_on_the_wrong_centre_pile(case)


@pytest.fixture(scope="module")
def cases():
    """Moves tried on the tables of whole rounds, shared evenly between rule sets and between outcomes."""
    situations, random = defaultdict(list), Random(11)
    for seed, rules in enumerate(ROUNDS):
        for deal in whole_round(seed, HouseRules.read(rules)):
            situations[_situation(deal.position)].append(deal)
    return [case for rules in RULE_SETS for case in _cases_under(rules, situations.values(), random)]


def as_the_keypad_leaves_it(position, rules):
    for pile in (Pile.DISCARD, Pile.TALON):
        if pile not in PartialTable(replace(position, talon=UNKNOWN), rules).piles_that_matter:
            position = position.with_top(pile, UNKNOWN)
    return position


def _without_pile_names(sentence):
    """They tell twin cards apart, and one twin may be on a pile that was not entered."""
    return re.sub(r"(?<=[♠♥♦♣]) \(.*?\)", "", sentence)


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
def test_the_cases_cover_every_reason_and_every_pair_of_rules(cases):
    reasons = Counter(_outcome(case)[0] for case in cases)
    assert min(reasons[reason] for reason in Reason) >= 4
    assert sum(map(_is_on_the_wrong_centre_pile, cases)) >= 10
    switches = [rules.switches() for rules in RULE_SETS]
    for one, other in combinations(switches[0], 2):
        assert len({(each[one], each[other]) for each in switches}) == 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seen", "button", "judge"),
    [
        pytest.param("before", "move_to_come", judge_before, marks=pytest.mark.thorough),
        ("after", "move_made", judge_after),
    ],
)
@pytest.mark.thorough
def test_the_verdict_is_that_of_the_real_table(app, cases, seen, button, judge):
    client, random = app.test_client(use_cookies=False), Random(seen)
    with standalone():
        truths = [Judged.of(case.before, case.move, case.rules, can_dig=case.can_dig) for case in cases]
        messages = [truth.message for truth in truths]
    for number, (case, truth, message) in enumerate(zip(cases, truths, messages, strict=True)):
        entered = as_the_keypad_leaves_it(getattr(case, seen), case.rules)
        is_partial = number % 4 == 0
        if is_partial:
            entered = with_piles_skipped(entered, case, random)
        query = f"p={write_notation(entered)}&rules={case.rules}"
        if number % 8 == 0:
            choosing = Screen(client, f"/en/check/table?{query}").press(button)
        else:  # straight to where that button leads, which saves a third of the time
            choosing = Screen(client, f"/en/check/move?{query}{'&made=1' if seen == 'after' else ''}")
        verdict = judge(choosing, case)
        assert verdict.verdict == truth.ruling.verdict, (query, case)
        assert verdict.verdict == "illegal" or not _is_on_the_wrong_centre_pile(case)
        # With piles left out, a move that breaks two rules may be turned down for the lesser one.
        if not is_partial and "that card" not in verdict.because.lower():
            assert _without_pile_names(verdict.because) == _without_pile_names(message), (query, case)


@pytest.mark.slow
def test_the_keypad_enters_the_real_table_and_says_what_is_owed(app, cases):
    client = app.test_client(use_cookies=False)
    for case in cases[::37]:
        done = enter(Screen(client, f"/en/check/table?rules={case.rules}"), case.before)
        expected = as_the_keypad_leaves_it(case.before, case.rules)
        assert replace(done.position, centre=()) == replace(expected, centre=())
        assert sorted(done.position.centre) == sorted(expected.centre)
        owed = case.before.compulsory_moves(case.rules)
        assert set(done.marked("owed")) == {getattr(move, "source", Pile.CRAPETTE) for move in owed}
        assert done.announcement.startswith("Nothing is compulsory") == (not owed)
        assert not done.announcement.startswith("So far")


@pytest.mark.slow
def test_a_sent_verdict_reads_the_same_on_a_phone_with_other_rules(app, cases):
    sender, receiver = Phone(app), Phone(app)
    customs = Customs(turned_after_call="discard")
    rulings = []
    for case in cases[::11]:
        query = f"p={write_notation(case.after)}&rules={case.rules}&customs={customs}"
        table = Screen(sender.client, f"/en/check/table?{query}")
        verdict = judge_after(table.press("move_made"), case)
        sent = urlsplit(verdict.link_to_send)
        assert Screen(receiver.client, f"{sent.path}?{sent.query}").ruling == verdict.ruling, case
        rulings.append(verdict.ruling)
    assert any("goes on the discard pile" in ruling for ruling in rulings)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "rules"), [(1, "standard"), (34, "11011")])
@pytest.mark.thorough
def test_the_table_follows_a_round_to_its_end(app, seed, rules):
    """The stocks are short, so that they run out and the discards are turned over, in few moves."""
    deal, random = Deal.shuffled(seed, HouseRules.read(rules)), Random(seed)
    hands = [
        replace(hand, crapette=hand.crapette[-3:], face_down=2, talon=hand.talon[:4]) for hand in deal.hands
    ]
    deal = replace(deal, hands=tuple(hands))
    phone = Phone(app)
    match = phone.start("Léa", "Tom").rpartition("/")[2]
    screen = Screen(phone.client, f"/en/check/table?match={match}&rules={rules}")
    screen = enter(screen.press(["first_player", "second_player"][deal.mover]), deal.position)
    played = Counter()
    while deal.winner is None and played.total() < 60:
        move = sensible_move(deal, random)
        case = attempt(deal, move, Random(0))
        if move in _moves_to_centre(deal.position):
            case = case._replace(covered=case.card.below)
        verdict = judge_before(screen.press("move_to_come"), case)
        assert verdict.verdict == "legal", case
        played["turned over" if move is Action.TURN and not deal.position.talon else move] += 1
        screen, deal = verdict.press("play"), deal.play(move)
        real, asked = deal.position, []
        while screen.asked:
            asked.append(screen.asked)
            screen = screen.press(key_for(real[screen.asked]))
        if real.crapette is not None and not deal.rules.own_discard_playable:
            uncovered = {Action.TURN: Pile.TURNED, Action.FLIP: Pile.CRAPETTE}.get(move)
            from_a_pile = isinstance(move, Play) and move.source is not Pile.TURNED
            assert asked == [pile for pile in [move.source if from_a_pile else uncovered] if pile], case
        assert all(screen.position[pile] in (real[pile], UNKNOWN) for pile in Pile), case
        assert (screen.position.rows, screen.position.centre) == (real.rows, real.centre)
        assert screen.announcement.startswith(["Léa", "Tom"][deal.mover])
    assert screen.announcement.endswith("has no cards left, and wins the round!")
    assert played["turned over"] and played[DISCARDING] and played[Action.FLIP]
