from collections import Counter
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from marquoir.crapette import DISCARDING, STANDARD, Action, Card, Deal, Hand, Pile, Play, read_notation
from marquoir.crapette.ending import Progress
from marquoir.crapette.opponent import best_move, fallible_move
from tests.learn.rounds import against_simple_player


def cards(names):
    return tuple(map(Card.read, names.split()))


@pytest.mark.parametrize(
    ("table", "under_first_row", "move"),
    [
        ("7D.-.-.b.8D.-.8SKSKCKDKHJSJCJH.-", "", Play(Pile.CRAPETTE, Pile.OPPONENT_CRAPETTE)),
        ("2D.-.-.b.5C.-.8S9HKCKDKHJSJCJH.-", "", Play(Pile.ROW1, Pile.ROW2)),
        ("2D.-.-.b.TD.-.8S9HKCKDKH5S5C5H.-", "9D", Play(Pile.ROW1, Pile.ROW2)),
        ("2D.-.-.b.5C.-.8S9HKCKDKHJSJCJH.-", "9D", Action.TURN),
    ],
    ids=["loads", "frees-a-row", "uncovers-a-load", "does-not-shuffle-rows"],
)
def test_it_chooses_sensibly(table, under_first_row, move):
    position, _move = read_notation(table)
    rows = [(*cards(under_first_row), position.rows[0]), *((top,) for top in position.rows[1:])]
    assert best_move(position, rows, STANDARD) == move


@pytest.mark.parametrize(
    ("stock", "moves"),
    [("b", {"crapette>centre", "crapette>row1", "turn"}), ("-", {"crapette>centre"})],
    ids=["slips-in-several-ways", "never-with-its-last-card"],
)
def test_it_sometimes_forgets_the_centre(stock, moves):
    position, _move = read_notation(f"2H.-.-.{stock}.9D.-.3SKSKCKDKHJSJCJH.AH")
    rows, random = [(top,) for top in position.rows], Random(0)
    assert {str(fallible_move(position, rows, STANDARD, random)) for _try in range(150)} == moves


def test_a_table_where_nothing_fits_is_blocked_once_every_card_has_come_up():
    hands = Hand(talon=cards("3S 3C 5S")), Hand(talon=cards("7H 7D"))
    deal = Deal(hands=hands, rows=tuple((card,) for card in cards("KS KS KH KH KD KD KC KC")))
    progress = Progress.at(deal)
    for turns in count():
        if progress.is_blocked(deal) or turns > 50:
            break
        deal = deal.play(Action.TURN).play(DISCARDING)
        progress = progress.after(deal, turn_ended=True)
    assert 6 <= turns < 50
    played = replace(deal, hands=(Hand(talon=cards("3S 3C")), hands[1]))
    assert not progress.after(played, turn_ended=False).is_blocked(played)


@pytest.mark.thorough
def test_it_beats_the_simple_player():
    """The benchmark plays a thousand deals."""
    assert Counter(map(against_simple_player, range(100)))["won"] >= 90
