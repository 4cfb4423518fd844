"""Entering the table, and what it announces."""

import pytest

from marquoir.checker.table.state import TableState
from marquoir.crapette import DOWN, UNKNOWN, Card, Pile, read_notation
from tests.checker.table.player import Screen

WHOLE = "7H.-.4S.b.KD.QS.7S7CKHJC9S3D5CKS.-"


@pytest.fixture
def open_page(app):
    client = app.test_client()
    return lambda address: Screen(client, f"/en/{address}", whole_page=True)


@pytest.fixture
def table(open_page):
    return lambda notation, more="": open_page(f"check/table?p={notation}&rules=standard{more}")


def test_the_keypad_moves_on_by_itself_and_takes_empty_face_down_skip_and_back(open_page):
    screen = open_page("check/table").press(
        "face_down", "empty", "AH", "3S", "centre_done", "7C", "empty", "skip"
    )
    assert screen.fields["p"] == "b.-.x.x.x.x.7C-.AH3S"
    assert screen.asked is Pile.ROW4
    mended = screen.press("back", "back", "back", "8C")
    assert mended.position.rows[0] == Card.read("8C")
    assert mended.asked is Pile.ROW4


def test_the_empty_table_has_a_title_and_one_instruction(open_page):
    screen = open_page("check/table")
    assert screen.heading == "The whole table"
    assert "Enter the cards as the player to move sees them." in screen.words
    assert screen.question == "Crapette: the top card?"


def test_back_and_a_tap_reach_each_centre_pile(open_page):
    screen = open_page("check/table").press("9D", "empty", "AH", "3S")
    assert screen.press("back", "back", "2H").fields["p"].endswith(".2H3Sx")
    assert screen.press("centre-3S", "empty").fields["p"].endswith(".AHx")
    assert screen.press("back", "back", "back").asked is Pile.TURNED


def test_the_keypad_keeps_the_last_suit(open_page):
    assert open_page("check/table").press("9D").suit == "D"


def test_the_centre_is_asked_for_suit_by_suit_and_takes_any_order(open_page):
    screen = open_page("check/table").press("9D", "empty")
    assert screen.question == "Centre, spades: the top card?"
    assert screen.press("AS").question == "Centre, spades: a second pile?"
    assert screen.press("AS", "2S").suit == "H"
    assert screen.press("suit_done").suit == "H"
    assert screen.press("suit_done", "back").suit == "S"
    done = screen.press("2C", "AC", "suit_done", "suit_done", "3D", "suit_done")
    assert done.fields["p"].endswith(".2CAC3D")
    assert done.asked is Pile.ROW1


def test_what_is_owed_shows_as_soon_as_it_is_known_and_names_its_pile(open_page):
    screen = open_page("check/table").press("6D", "empty", "AH", "centre_done", "KS")
    assert screen.announcement == "Nothing to play so far. Some piles are still missing."
    screen = screen.press("7C")
    assert screen.announcement == "So far: 6♦ (crapette) must be played: it goes on 7♣."
    screen = screen.press("2H")
    assert screen.announcement == "2♥ (row 3) must go to the centre."
    assert screen.marked("owed") == ["row3"]


def test_one_tap_swaps_sides_and_two_lose_nothing(table):
    screen = table("7H.5D.4S.b.KD.QS.7S7CKHJC9S3D5CKS.-").press("opponent_stock", "opponent_stock")
    swapped = screen.press("swap")
    assert swapped.fields["p"] == "KD.-.QS.-.7H.4S.7S7CKHJC9S3D5CKS.-"
    assert swapped.press("swap").fields == screen.fields


def test_a_last_card_that_is_turned_has_not_won_when_seen_from_the_other_side(table):
    rest = "KD.QS.7S7CKHJC9S3D5CKS.-"
    assert "wins the round" in table(f"-.-.-.-.{rest}").press("swap").announcement
    assert "wins the round" not in table(f"-.5D.-.-.{rest}").press("swap").announcement


def test_the_table_is_still_there_after_a_visit_to_the_score(open_page, table):
    table(WHOLE).press("row1", "2D", "move_made", "row1", "crapette", "3S")
    open_page("")
    again = open_page("check/table")
    assert again.fields["p"] == WHOLE.replace("7S", "2D")
    again.follow("New table")
    assert open_page("check/table").position.crapette is UNKNOWN


def test_a_third_copy_is_pointed_out_and_nothing_is_lost(table):
    screen = table("2H.-.x.b.x.x.x.3Hx").press("centre_done", "2H")
    assert screen.announcement.startswith("Three times 2♥")
    assert set(screen.marked("wrong")) == {"crapette", "row1", "centre-3H"}
    assert screen.press("back", "2D").marked("wrong") == []


def test_piles_in_doubt_stand_out_and_come_first_and_loose_cards_go_on_them(app, open_page):
    position, _move = read_notation("x.-.4S.b.KD.QS.7S7CxJC9Sx5CKS.-")
    with app.test_request_context("/en/"):
        state = TableState(position=position, doubtful=(Pile.ROW6, Pile.ROW3), unplaced=(Card.read("3D"),))
        screen = open_page(state.url().removeprefix("/en/"))
    assert screen.marked("doubtful") == ["row6", "row3"]
    assert screen.asked is Pile.ROW6
    screen = screen.press("3D")
    assert "loose" not in screen.fields
    assert screen.asked is Pile.ROW3
    assert screen.press("KH").asked is Pile.CRAPETTE


def test_no_move_is_called_legal_while_a_pile_that_counts_is_in_doubt(table):
    question = table("7H.-.4S.b.KD.QS.7S7CKHJC9Sx5CKS.-", "&doubtful=row6").press("move_to_come", "turn")
    assert question.verdict is None
    assert question.press("AD").verdict == "fault"


def test_a_tap_that_comes_late_cannot_put_a_row_face_down(table):
    assert table(WHOLE, "&pile=row1&key=face_down").position.rows[0] is not DOWN


@pytest.mark.parametrize(
    ("address", "named"),
    [
        ("verdict?p=2H.-.x.b.x.x.7CZZ.x~turn", "“ZZ” is not a card"),
        ("verdict?p=2H.-.x.b.x.x.7C7C7C.x~turn", "7♣ three times"),
        ("table?p=2H.-.x.b.x.x.7C.x&key=ZZ", "“ZZ” is not a card"),
        ("move?p=2H.-.x.b.x.x.7C.x~fly", "“fly” is not a move"),
    ],
)
def test_a_bad_link_says_what_is_wrong_and_keeps_the_rest(open_page, address, named):
    screen = open_page(f"check/{address}")
    assert screen.status == 400
    assert named in screen.words
    assert screen.position.crapette == Card.read("2H")
    assert screen.position.rows[0] == Card.read("7C")


@pytest.mark.parametrize("link", ["verdict?p=2H.-.x.b.x.x.7C.AH~turn", "table?p=ZZ"])
def test_a_verdict_sent_by_someone_or_a_bad_link_leaves_the_kept_table_alone(open_page, table, link):
    table(WHOLE)
    open_page(f"check/{link}")
    assert open_page("check/table").fields["p"] == WHOLE
