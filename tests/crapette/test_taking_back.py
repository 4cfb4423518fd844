import pytest

from marquoir.crapette import (
    DOWN,
    UNKNOWN,
    Action,
    Card,
    HouseRules,
    Pile,
    Play,
    read_notation,
    write_notation,
)
from marquoir.crapette.taking_back import MadeMove


def made(notation, centre_card=None):
    after, move = read_notation(notation)
    return MadeMove(after, move, centre_card and Card.read(centre_card))


@pytest.mark.parametrize(
    ("move", "hidden", "before"),
    [
        (made("b.-.4S.b.x.x.6H.-~crapette-row1"), Card.read("7C"), "6H.-.4S.b.x.x.7C.-"),
        (made("9C.-.4S.b.x.x.7S.AH2H~row1-centre", "2H"), Card.read("AH"), "9C.-.4S.b.x.x.2H.AHAH"),
        (made("9C.-.4S.b.x.x.7S.AH5H~row1-centre", "5H"), None, "9C.-.4S.b.x.x.5H.AH"),
        (made("9C.-.4S.b.x.x.2H.AH~centre-row1"), UNKNOWN, "9C.-.4S.b.x.x.x.2H"),
        (made("9C.-.4S.b.x.x.x.-~turned-discard"), UNKNOWN, "9C.4S.x.b.x.x.x.-"),
        (made("9C.-.4S.b.x.x.x.-~flip"), DOWN, "b.-.4S.b.x.x.x.-"),
        (made("9C.5D.4S.-.x.x.x.-~turn"), None, "9C.-.4S.b.x.x.x.-"),
        (made("9C.-.-.-.x.x.x.-~turn"), UNKNOWN, "9C.-.-.-.x.x.x.-"),
    ],
)
def test_the_table_before_the_move(move, hidden, before):
    assert write_notation(move.before(hidden)) == before


def test_a_card_turned_with_no_discards_left_may_have_come_from_them():
    move = made("9C.5D.-.b.2S.2S.KSKSKHKHKDKDKCKC.-~turn")
    assert move.before(None).judge(Action.TURN, HouseRules.read("1101")).doubts == (Pile.DISCARD,)


def test_the_covered_card_is_needed_only_where_it_decides():
    assert made("b.-.4S.b.x.x.6H.-~crapette-row1").hides_what_matters
    assert not made("b.-.4S.b.x.x.6H.-~opponent_discard-row1").hides_what_matters
    assert made("b.-.4S.b.x.x.6H.-~discard-row1").hides_what_matters  # some tables allow it
    assert made("b.-.4S.b.x.x.6H.AS~row1-centre", "AS").hides_what_matters


def test_a_card_leaves_the_stock_by_being_turned():
    assert MadeMove.between(Pile.TALON, Pile.TURNED) is Action.TURN
    assert MadeMove.between(Pile.TALON, Pile.ROW2) == Play(Pile.TURNED, Pile.ROW2)
