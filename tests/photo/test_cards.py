"""From corners to cards and heaps, with corners placed by the test rather than found by the networks."""

import pytest

from marquoir.crapette import Card
from marquoir.photo.cards import group_corners
from marquoir.photo.corners import Corner
from marquoir.photo.heaps import heaps_of

# Each corner's place from the centre of an upright card, and which way its index points.
PLACES = {"top left": (-45 - 66j, -30j), "top right": (45 - 66j, -30j)}
PLACES |= {"bottom left": (-45 + 66j, 30j), "bottom right": (45 + 66j, 30j)}
ENGLISH, FRENCH = ["top left", "bottom right"], list(PLACES)


def corners(name, centre, showing, confidence=0.99, height=1):
    places = [(complex(at.real, at.imag * height), up) for at, up in map(PLACES.get, showing)]
    return [Corner(Card.read(name), centre + at, up, confidence) for at, up in places]


def rest_of_the_table(showing):
    names = ["KS", "KH", "KD", "KC"]
    return [each for n, name in enumerate(names) for each in corners(name, 1000j + 200 * n, showing)]


def near_the_origin(showing, *groups):
    cards = group_corners([corner for group in groups for corner in group] + rest_of_the_table(showing))
    return [seen for seen in cards if seen.centre.imag < 500]


def tops(cards):
    return [heap.top and str(heap.top.card) for heap in heaps_of(cards)]


def test_four_corners_are_one_card():
    assert tops(near_the_origin(FRENCH, corners("7H", 0, FRENCH))) == ["7H"]


def test_two_copies_side_by_side_stay_two_cards():
    cards = near_the_origin(FRENCH, corners("AH", 0, FRENCH), corners("AH", 125, FRENCH))
    assert tops(cards) == ["AH", "AH"]


def test_a_fanned_row_is_one_heap_whose_top_is_the_whole_card():
    right_side = ["top right", "bottom right"]
    row = [corners("9S", 80, right_side), corners("8H", 40, right_side), corners("7C", 0, FRENCH)]
    cards = near_the_origin(FRENCH, *row)
    assert len(cards) == 3
    assert tops(cards) == ["7C"]


def test_a_card_with_a_hidden_corner_is_never_a_top():
    assert tops(near_the_origin(ENGLISH, corners("7H", 0, ["top left"]))) == [None]


def test_corners_that_disagree_make_a_doubt():
    cards = near_the_origin(ENGLISH, corners("7H", 0, ["top left"]), corners("7D", 0, ["bottom right"]))
    assert tops(cards) == [None]


def test_a_faint_corner_alone_is_not_a_card():
    assert near_the_origin(ENGLISH, corners("7H", 0, ["top left"], confidence=0.5)) == []


def test_no_card_is_read_three_times():
    assert len(near_the_origin(ENGLISH, *(corners("7H", 300 * n, ENGLISH) for n in range(3)))) == 2


@pytest.mark.parametrize("showing", [ENGLISH, FRENCH], ids=["two corners", "four corners"])
@pytest.mark.parametrize("height", [0.35, 0.5, 1.6])
def test_a_card_of_any_shape_is_one_card(showing, height):
    assert tops(group_corners(corners("7H", 0, showing, height=height))) == ["7H"]


@pytest.mark.parametrize("showing", [ENGLISH, FRENCH], ids=["two corners", "four corners"])
def test_a_wide_card_among_narrow_ones_is_counted_once(showing):
    assert len(near_the_origin(showing, corners("7H", 0, showing, height=0.5))) == 1
