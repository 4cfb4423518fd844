from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from marquoir.crapette import (
    DOWN,
    ROWS,
    UNKNOWN,
    Action,
    Card,
    Deal,
    Hand,
    HouseRules,
    IllegalMove,
    NotEntered,
    Pile,
    Play,
    compulsory_moves,
    judge,
    legal_moves,
    read_move,
    read_notation,
    write_notation,
)

HIDEABLE = [pile for pile in Pile if pile not in (Pile.TALON, Pile.CENTRE, Pile.TURNED)]
EVERY_MOVE = [*Action, *(Play(source, target) for source in Pile for target in Pile)]


def cards(text):
    return tuple(map(Card.read, text.split()))


def deal_with(**hand):
    other = Hand(crapette=cards("8D"), talon=cards("9S"))
    return Deal(hands=(Hand(**hand), other), rows=tuple((card,) for card in cards("7C KD KH KC KS 3S 3C TS")))


def played(seed, most=1500):
    """Each deal of a round under one of 16 sets of rules, with a call now and then."""
    random, deal = Random(seed), Deal.shuffled(seed, HouseRules.read(f"{seed % 16:04b}"))
    for _step in range(most):
        yield deal
        if deal.winner is not None:
            return
        legal = legal_moves(deal.position, deal.rules)
        assert legal, write_notation(deal.position)
        useful = [move for move in legal if isinstance(move, Action) or move.source not in ROWS]
        if random.random() < 0.03:
            deal = deal.call(random.choice(EVERY_MOVE))
        else:
            owed = compulsory_moves(deal.position, deal.rules)
            assert set(owed) <= set(legal)
            deal = deal.play(random.choice(owed or (useful if useful and random.random() < 0.5 else legal)))


@pytest.mark.thorough
def test_a_player_can_always_move_and_104_cards_are_kept():
    winners = []
    for seed in range(16):
        for deal in played(seed):
            centre = [Card(rank, top.suit) for top in deal.centre for rank in range(1, top.rank + 1)]
            everything = [*centre, *sum(deal.rows, ()), *deal.hands[0].cards, *deal.hands[1].cards]
            assert Counter(everything) == Counter(Card.deck() * 2)
        winners.append(deal.winner)
    assert {0, 1} <= set(winners)


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(4, 16))]
)
def test_hiding_piles_never_accuses_and_never_hides_a_fault_behind_certainty(seed):
    random = Random(seed)
    for deal in played(seed, 150):
        whole = partial = deal.position
        for pile in random.sample(HIDEABLE, random.randint(1, 4)):
            partial = partial.with_top(pile, UNKNOWN)
        if random.random() < 0.4:
            partial = replace(partial, centre=whole.centre[1:], centre_complete=False)
        assert read_notation(write_notation(partial)) == (partial, None)
        for move in {*legal_moves(whole, deal.rules)[:2], *legal_moves(partial, deal.rules)[-2:]}:
            truth = judge(whole, move, deal.rules)
            assert truth.certain
            try:
                guess = judge(partial, move, deal.rules)
            except NotEntered:
                continue
            assert guess.verdict == "legal"
            assert truth.verdict == "legal" or not guess.certain


def test_legal_moves_are_exactly_those_judged_legal():
    for deal in list(played(5, 300))[::10]:
        judged = {move for move in EVERY_MOVE if judge(deal.position, move, deal.rules).verdict == "legal"}
        assert judged == set(legal_moves(deal.position, deal.rules))


def test_the_position_after_a_move_agrees_with_the_deal():
    for deal in played(5, 300):
        for move in legal_moves(deal.position, deal.rules):
            guessed, real = deal.position.after(move), deal.play(move).position
            assert guessed.centre == real.centre
            assert all(guessed[pile] in (UNKNOWN, real[pile]) for pile in [*HIDEABLE, Pile.TURNED])


def test_the_set_up_is_fixed_by_its_seed():
    deal = Deal.shuffled(1)
    assert [(len(hand.crapette), len(hand.talon)) for hand in deal.hands] == [(13, 35)] * 2
    assert write_notation(deal.position) == "2D.-.-.b.5H.-.4H6D5D4SQH8S9CAH.-"


def test_the_discards_become_the_stock_unshuffled():
    hand = deal_with(discard=cards("5D 9H JC")).play(Action.TURN).hands[0]
    assert (hand.turned, hand.talon, hand.discard) == (Card.read("5D"), cards("JC 9H"), ())


def test_the_next_crapette_card_waits_to_be_flipped():
    deal = deal_with(crapette=cards("JS 6H"), face_down=1).play(read_move("crapette>row1"))
    assert deal.position.crapette is DOWN
    assert deal.play(Action.FLIP).position.crapette == Card.read("JS")


def test_a_card_under_a_loaded_one_stays_face_up():
    deal = deal_with(crapette=cards("JS"), turned=Card.read("7D")).play(read_move("turned>opponent_crapette"))
    deal = deal.play(Action.PASS)
    assert (deal.mover, deal.hands[1].crapette, deal.hands[1].face_down) == (1, cards("8D 7D"), 0)


def test_a_right_call_takes_the_move_back():
    deal = deal_with(crapette=cards("JS"), face_down=1, talon=cards("4C"), turned=Card.read("6H"))
    after = deal.call(read_move("turned>row1"))
    assert (after.mover, after.rows) == (1, deal.rows)
    assert after.hands[0] == Hand(crapette=cards("JS"), talon=cards("4C 6H"))


def test_a_fault_that_is_called_cannot_win_and_a_wrong_call_changes_nothing():
    deal, move = deal_with(crapette=cards("6H")), read_move("crapette>row1")
    assert deal.call(move).winner == 0
    assert replace(deal, rows=(*deal.rows[:7], cards("AS"))).call(move).winner is None
    with pytest.raises(IllegalMove):
        deal.play(move).play(Action.PASS)


def test_an_illegal_move_cannot_be_played():
    with pytest.raises(IllegalMove) as error:
        deal_with(crapette=cards("6S")).play(read_move("crapette>row1"))
    assert error.value.ruling.reason == "row_mismatch"
