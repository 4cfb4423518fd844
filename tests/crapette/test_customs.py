from dataclasses import replace

import pytest

from marquoir.crapette import (
    CLASSIC,
    Action,
    Card,
    Customs,
    Deal,
    Hand,
    Seat,
    Unreadable,
    read_move,
)
from tests.crapette.test_deal import cards, deal_with

DISCARDED = Customs(turned_after_call="discard")
COSTLY = Customs(wrong_call="loses_turn")


def test_a_seat_is_a_number_that_knows_the_other():
    assert Seat(0).other is Seat.SECOND
    assert f"{Seat.SECOND} {[Seat.FIRST]}" == "1 [0]"
    assert replace(deal_with(), mover=1).mover.other == 0


@pytest.mark.parametrize("given", [{"crapette_size": 10}, {"crapette_size": 13.0}, {"wrong_call": True}])
def test_customs_check_their_values(given):
    with pytest.raises(Unreadable):
        Customs(**given)


def test_the_lower_card_usually_starts_only_under_classic_rules():
    assert Customs.usual().who_starts == "higher"
    assert Customs.usual(CLASSIC).who_starts == "lower"


def test_a_smaller_crapette_leaves_a_larger_stock():
    customs = Customs(crapette_size=11)
    hand = Deal.shuffled(1, customs=customs).hands[1]
    assert len(hand.crapette) == 11
    assert len(hand.talon) == customs.stock_size == 37


def test_who_starts_is_settled_by_the_crapette_cards_and_then_by_the_rows():
    ties = 0
    for seed in range(60):
        deal = Deal.shuffled(seed, customs=Customs(who_starts="higher"))
        pairs = [(deal.hands[0].crapette[-1], deal.hands[1].crapette[-1])]
        pairs += [(deal.rows[n][0], deal.rows[n + 4][0]) for n in range(4)]
        deciding = next(pair for pair in pairs if pair[0].rank != pair[1].rank)
        ties += deciding != pairs[0]
        assert deciding[deal.mover].rank > deciding[deal.mover.other].rank
        assert Deal.shuffled(seed, customs=Customs(who_starts="lower")).mover == deal.mover.other
    assert ties


def test_a_family_may_discard_the_turned_card_after_a_right_call():
    waiting = deal_with(crapette=cards("AS"), talon=cards("4C"), turned=Card.read("6H"))
    just_turned = deal_with(crapette=cards("AS"), talon=cards("4C 6H"))
    expected = Hand(crapette=cards("AS"), talon=cards("4C"), discard=cards("6H"))
    assert waiting.call(read_move("turned>row1"), DISCARDED).hands[0] == expected
    assert waiting.call(Action.TURN, DISCARDED).hands[0] == expected
    assert just_turned.call(Action.TURN, DISCARDED).hands[0] == expected
    assert just_turned.call(Action.TURN).hands[0] == just_turned.hands[0]


def test_a_wrong_call_may_cost_the_caller_one_turn():
    deal = replace(deal_with(talon=cards("5D 5H")), customs=COSTLY)
    discard = read_move("turned>discard")
    deal = deal.call(Action.TURN).play(discard)
    assert deal.mover == Seat.FIRST
    assert deal.play(Action.TURN).play(discard).mover == Seat.SECOND
