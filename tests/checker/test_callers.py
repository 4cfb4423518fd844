"""Calls on real deals, held against the engine's ruling on the whole table."""

from collections import Counter
from dataclasses import asdict, replace
from random import Random

import pytest

from marquoir.crapette import DOWN, Reason, ends_turn, write_notation
from tests.checker.callers import (
    Caller,
    accusations_that_are_true,
    mistaken_accusations,
    moves_of_a_deal,
    read_screen,
    too_late,
)
from tests.clients import Phone
from tests.rulebook.tables import TABLES

NAMING_CARDS_EVERY = 25  # it leads to pages never met before, which are slow to fetch


def choose(phone, house, customs):
    ticked = {key: "on" for key, on in house.switches().items() if on}
    phone.post("/en/house-rules", **ticked, **asdict(customs))


class Table:
    """Léa moves, and Tom calls."""

    def __init__(self, phone, match, house, customs):
        choose(phone, house, customs)
        self.caller, self.house, self.customs = Caller(phone), house, customs
        self.start = f"/en/check/call?match={match}"

    def call(self, facts, turn_ended, start=None):
        screen, taps = self.caller.accuse(start or self.start, {**facts, "by": "1"})
        assert taps <= 4 or "card" in facts
        tom_plays = screen.verdict != "legal" or (turn_ended and self.customs.wrong_call == "free")
        assert screen.hedged or ("Tom to play" in screen.headline) == tom_plays, facts
        return screen

    def call_truthfully(self, position, move, can_dig, naming_cards):
        said = accusations_that_are_true(position, move, can_dig)
        verdicts = {
            self.call(facts, ends_turn(move)).verdict for facts in said if naming_cards or "card" not in facts
        }
        return next(verdict for verdict in ("illegal", "fault", "legal") if verdict in verdicts)

    def call_mistakenly(self, position, move, naming_cards):
        """Returns how many of these calls were upheld, then turned down once the cards were named."""
        overturned = 0
        for facts, cards in mistaken_accusations(position, move):
            screen = self.call(facts, ends_turn(move))
            assert screen.verdict == "legal" or screen.fit_check, facts
            if screen.verdict != "legal" and naming_cards:
                assert self.call(cards, ends_turn(move), screen.fit_check).verdict == "legal", facts
                overturned += 1
        return overturned

    def call_late(self, position, move, can_dig):
        for facts in accusations_that_are_true(position, move, can_dig):
            assert self.call(too_late(facts), turn_ended=False).verdict == "legal", facts

    def compare_with(self, stranger):
        """Each verdict, sent to a phone that has other rules and customs."""
        other_house = self.house.toggled("must_play_turned").toggled("must_dig")
        wrong_call = "free" if self.customs.wrong_call == "loses_turn" else "loses_turn"
        turned = "stock" if self.customs.turned_after_call == "discard" else "discard"
        choose(stranger, other_house, replace(self.customs, wrong_call=wrong_call, turned_after_call=turned))
        for here in [screen for screen in self.caller.screens.values() if screen.verdict][::3]:
            there = read_screen(stranger.get(here.sent_link).text)
            assert there.verdict == here.verdict
            assert ("The caller plays" in there.headline) == ("Tom to play" in here.headline)
            assert [line for line in there.consequences if "costs" not in line] == [
                line for line in here.consequences if "costs" not in line
            ]


@pytest.mark.slow
@pytest.mark.thorough
def test_truthful_mistaken_and_late_callers_all_get_the_referees_verdict_on_any_phone(make_app):
    app, random, met = make_app(MARQUOIR_RATE_LIMITS="off"), Random(1), Counter()
    phone, stranger = Phone(app), Phone(app)
    match = phone.start().rpartition("/")[2]
    for seed, (house, customs) in enumerate(TABLES):
        table = Table(phone, match, house, customs)
        for number, (deal, move) in enumerate(moves_of_a_deal(seed, house, length=80)):
            position, can_dig, naming = deal.position, random.random() < 0.3, number % NAMING_CARDS_EVERY == 0
            ruling = position.judge(move, house, can_dig=can_dig)
            case = f"{write_notation(position, move)} under {house}"
            assert table.call_truthfully(position, move, can_dig, naming) == ruling.verdict, case
            met[ruling.reason] += 1
            met["overturned"] += table.call_mistakenly(position, move, naming)
            if position.crapette is DOWN and ruling.verdict != "legal":
                table.call_late(position, move, can_dig)
                met["late"] += 1
        table.compare_with(stranger)
    too_rare = {Reason.CRAPETTE_TO_CENTRE_FIRST}  # test_calls.py has a table for it
    assert set(+met) >= {None, *Reason, "overturned", "late"} - too_rare
