"""Verdicts on the table, and the ways on from them."""

import pytest

from tests.checker.table.player import Screen

ROWS = "7S7CKHJC9S3D5CKS"


@pytest.fixture
def table(app):
    client = app.test_client()
    return lambda notation: Screen(client, f"/en/check/table?p={notation}&rules=standard")


def test_taking_a_card_back_from_the_centre_keeps_the_pile_under_it(table):
    verdict = table("9C.-.4S.b.KD.JH.7S7CKHJC9S2H5CKS.AH2H").press("move_made", "centre-2H", "row1", "AH")
    assert verdict.verdict == "legal"
    again = verdict.follow("Back to the table")
    assert again.fields["p"].endswith(".AH2H")
    assert again.announcement == "2♥ (row 6) must go to the centre."


@pytest.mark.parametrize(
    ("keys", "because"),
    [
        (["move_to_come", "turn"], "5♦ must be played or discarded first."),
        (["move_to_come", "talon"], "5♦ must be played or discarded first."),
        (["move_made", "turn", "8H"], "8♥ must be played or discarded first."),
        (["move_to_come", "flip"], "There is nothing to flip: the crapette is not face down."),
        (["move_made", "flip", "2C"], "There is nothing to flip: the crapette is not face down."),
    ],
)
def test_a_second_turn_and_a_needless_flip_are_illegal(table, keys, because):
    verdict = table(f"7H.5D.4S.b.KD.QS.{ROWS}.-").press(*keys)
    assert verdict.verdict == "illegal"
    assert verdict.because == because


def test_a_card_just_turned_is_not_a_second_turn(table):
    assert table(f"7H.5D.4S.b.KD.QS.{ROWS}.-").press("move_made", "turn", "empty").verdict == "legal"


def test_a_card_said_to_come_from_the_stock_was_the_turned_card(table):
    verdict = table("-.-.5D.b.x.x.6H.-").press("move_made", "row1", "talon", "7S")
    assert verdict.verdict == "legal"


def test_a_card_just_put_on_the_wrong_centre_pile_is_illegal(table):
    entered = table("JS.-.x.x.8D.5C.7CKD5H9S4S4C9DKC.AD2D")
    assert entered.press("move_made", "centre-2D", "row3", "AH").verdict == "illegal"
    assert entered.press("move_made", "centre-2D", "row3", "AD").verdict == "legal"


def test_a_move_tried_is_judged_on_the_centre_pile_tapped(table):
    card = table("JS.-.x.x.8D.5C.7CKD2D9S4S4C9DKC.ADAH").press("move_to_come", "row3")
    verdicts = {pile: card.press(pile).verdict for pile in ("centre-AD", "centre-AH", "centre")}
    assert verdicts == {"centre-AD": "legal", "centre-AH": "illegal", "centre": "illegal"}


def test_a_centre_pile_that_was_not_entered_is_asked_for(table):
    question = table("5H.-.x.b.x.x.9S.4Hx").press("move_to_come", "crapette", "centre")
    assert question.heading == "Which card is on that centre pile?"
    assert question.press("4S").verdict == "illegal"
    assert question.press("4H").verdict == "legal"


def test_with_must_dig_the_players_have_the_last_word(app):
    screen = Screen(app.test_client(), f"/en/check/table?p=7H.-.4S.b.KD.QS.{ROWS}.-&rules=01011")
    assert screen.announcement == "Nothing is compulsory, unless a covered card can be dug out."
    verdict = screen.follow("Turn a card")
    assert verdict.heading == "Allowed, unless a card could be dug out"
    fault = verdict.press("can_dig")
    assert fault.verdict == "fault"
    assert "play" not in fault.keys
    assert fault.follow("Judge another move").press("turn").verdict == "legal"


def test_a_discard_just_made_hands_the_turn_over(table):
    verdict = table(f"7H.-.9H.b.KD.QS.{ROWS}.-").press("move_made", "discard_turned")
    assert "Hand the turn over" in verdict.words
    assert verdict.press("play").fields["p"] == f"KD.-.QS.x.7H.9H.{ROWS}.-"


def test_playing_asks_for_the_uncovered_card_and_leaves_out_what_was_left_out(table):
    played = table("6H.-.x.b.x.x.7C.x").press("move_to_come", "crapette", "row1", "play")
    assert played.asked == "crapette"
    assert played.press("KS").asked is None


def test_a_fault_cannot_be_played_by_its_address(app):
    link = f"/en/check/verdict?p=2H.-.4S.b.KD.QS.{ROWS}.AH~turn&rules=standard&key=play"
    assert Screen(app.test_client(), link).verdict == "fault"


def test_twin_cards_are_two_moves(table):
    screen = table("2H.-.x.b.x.x.2H.AH").press(*["skip"] * 9)
    assert screen.link("Play 2♥ (crapette) to the centre") != screen.link("Play 2♥ (row 1) to the centre")
    assert screen.announcement == "2♥ (crapette) must go to the centre."


def test_an_empty_stock_stays_empty_so_a_pass_stays_legal(table):
    first = table(f"7H.-.-.-.KD.QS.{ROWS}.-").press("move_to_come", "pass")
    assert first.verdict == "legal"
    round_trip = first.follow("Back to the table").press("swap", "swap")
    assert round_trip.press("move_to_come", "pass").verdict == "legal"


def test_a_stock_that_nobody_entered_is_asked_about(table):
    question = table(f"7H.-.x.x.KD.QS.{ROWS}.-").press("move_to_come", "pass")
    assert question.heading == "Does the stock have cards?"
    assert question.press("empty", "empty").verdict == "legal"


def test_a_fault_says_what_goes_back_and_leads_on(table):
    verdict = table(f"2H.-.4S.b.KD.QS.{ROWS}.AH").press("move_to_come", "turn")
    assert verdict.verdict == "fault"
    assert "goes back face down on top of the stock" in verdict.words
    assert verdict.link("Back to the score")
    assert verdict.follow("Back to the table").follow("Play 2♥ to the centre").verdict == "legal"


@pytest.mark.parametrize(
    ("own_piles", "keys", "said"),
    [
        ("-.6H.-.-", ["move_to_come", "turned", "row1"], "That was the last card: the round is won!"),
        ("6H.-.-.-", ["move_to_come", "crapette", "row1"], "If that was the last card, the round is won!"),
        ("-.-.-.-", ["move_made", "row1", "crapette", "8H"], "That was the last card: the round is won!"),
        ("-.-.-.-", [], "No cards left: the round is won!"),
        ("-.-.-.-", ["swap"], "The opponent has no cards left, and wins the round!"),
    ],
)
def test_the_last_card_wins_the_round(table, own_piles, keys, said):
    assert said in table(f"{own_piles}.KD.QS.{ROWS}.-").press(*keys).words


@pytest.mark.parametrize(
    ("own_piles", "target"),
    [("-.6H.2C.-", "row1"), ("-.6H.-.b", "row1"), ("-.6S.-.-", "row1"), ("-.9H.-.-", "discard")],
)
def test_nothing_else_wins_it(table, own_piles, target):
    verdict = table(f"{own_piles}.KD.QS.{ROWS}.-").press("move_to_come", "turned", target)
    assert "round is won" not in verdict.words


def test_a_fault_that_hangs_on_an_empty_row_says_so(app):
    client, link = app.test_client(), "/en/check/verdict?p=6H.-.x.b.x.x.7C-.x~turn&rules="
    assert Screen(client, link + "classic").because.startswith("A row was empty, so 6♥")
    assert Screen(client, link + "standard").because.startswith("6♥ had to be played first")
