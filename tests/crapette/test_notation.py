from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from marquoir.crapette import (
    DOWN,
    UNKNOWN,
    Action,
    Card,
    HouseRules,
    Pile,
    Play,
    Position,
    Unreadable,
    read_notation,
    write_notation,
)

cards = st.sampled_from(Card.deck())
tops = st.one_of(cards, st.none(), st.just(UNKNOWN))
positions = st.builds(
    Position,
    crapette=tops | st.just(DOWN),
    turned=tops,
    discard=tops,
    talon=st.sampled_from([True, False, UNKNOWN]),
    opponent_crapette=tops | st.just(DOWN),
    opponent_discard=tops,
    rows=st.lists(tops, max_size=8).map(tuple),
    centre=st.lists(cards, max_size=8).map(tuple),
    centre_complete=st.booleans(),
)
piles = st.sampled_from(Pile)
plays = st.builds(Play, piles, piles, st.just(UNKNOWN)) | st.builds(Play, piles, st.just(Pile.CENTRE), tops)
moves = st.none() | st.sampled_from(Action) | plays


@given(positions, moves)
def test_the_notation_round_trips_and_needs_no_escaping(position, move):
    text = write_notation(position, move)
    assert read_notation(text) == read_notation(text.swapcase()) == (position, move)
    assert quote(text, safe=":") == text


@given(st.text("AK270TSHDCxb-.~row1é\0", max_size=50))
def test_any_text_is_read_or_refused_with_what_could_be_kept(text):
    try:
        position, _move = read_notation(text)
    except Unreadable as error:
        position = error.salvaged
    assert read_notation(write_notation(position))[0] == position


def test_released_links_keep_their_meaning():
    position, move = read_notation("2H.-.9C.b.8D.x.7C-10D.AHx~row1-opponent_crapette")
    assert move == Play(Pile.ROW1, Pile.OPPONENT_CRAPETTE)
    assert position == Position(
        crapette=Card.read("2H"),
        discard=Card.read("9C"),
        opponent_crapette=Card.read("8D"),
        rows=(Card.read("7C"), None, Card.read("TD")),
        centre=(Card.read("AH"),),
    )
    assert HouseRules.read("1000") == HouseRules(True, False, False, "empty_row")
    assert [str(HouseRules.read(text)) for text in ("0101", "0010", "1111")] == [
        "standard",
        "classic",
        "1111",
    ]


def test_a_bad_card_is_named_and_the_others_are_kept():
    with pytest.raises(Unreadable) as error:
        read_notation("2H.-.x.b.x.x.7CZZKD.AH~turn")
    assert (error.value.text, write_notation(error.value.salvaged)) == ("ZZ", "2H.-.x.b.x.x.7CxKD.AH")


def test_a_position_prints_as_a_table():
    position, _move = read_notation("b.5D.-.b.KD.x.7S-KH.AH")
    assert str(position).splitlines() == [
        "opponent  crapette KD  discard ?",
        "rows      7S - KH ? ? ? ? ?",
        "centre    AH",
        "mover     crapette ##  discard -  turned 5D  stock ##",
    ]
