"""The table of a match: its players' names, its score and its house rules."""

import re
from html import unescape

import pytest

from tests.checker.table.player import Screen
from tests.clients import Phone, links

TABLE = "p=6H.-.4S.b.KD.QS.7S7CKHJC9S3D5CKS.-"


@pytest.fixture
def phone(app):
    return Phone(app)


def table_of(phone, match_url, query=TABLE):
    return Screen(phone.client, f"/en/check/table?{query}&match={match_url.rpartition('/')[2]}")


def test_the_check_tab_asks_whose_move_it_is_then_uses_the_names(phone):
    phone.start("Monique", "Gérard")
    ways = links(phone.get("/en/check"))
    screen = Screen(phone.client, next(url for label, url in ways.items() if "The whole table" in label))
    assert screen.question == "Whose move is it?"
    screen = screen.press("second_player")
    assert screen.question == "Crapette (Gérard): the top card?"
    assert screen.press("opponent_discard").question == "Discards (Monique): the top card?"
    assert screen.press("swap").question == "Crapette (Monique): the top card?"


def test_a_verdict_names_both_players_as_text_and_only_on_their_phones(app, phone):
    url = phone.start("<i>Léa", "Tom")
    verdict = table_of(phone, url).press("first_player", "move_to_come", "turn")
    assert verdict.heading == "Crapette! <i>Léa is at fault"
    assert "If Tom calls" in verdict.words
    assert "<i>" not in verdict.html
    stranger = Screen(app.test_client(), verdict.link_to_send)
    assert stranger.heading == "There is a crapette!"
    assert "Tom" not in stranger.words


def test_two_matches_keep_their_own_score_and_table(phone):
    first = phone.start("Léa", "Tom")
    table = table_of(phone, first).press("first_player")
    second = phone.start("Monique", "Gérard")
    assert table.press("move_to_come", "turn").link("Back to the score") == first
    assert table_of(phone, first, "").announcement.startswith("Léa")
    assert table_of(phone, second, "").question == "Whose move is it?"


def tap_form(phone, screen, label):
    form = next(form for form in re.findall(r"(?s)<form.*?</form>", screen.html) if label in form)
    fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', form))
    reply = phone.client.post(unescape(re.search(r'action="([^"]*)"', form)[1]), data=fields)
    return Screen(phone.client, reply.location)


def test_one_tap_adopts_a_house_rule_and_judges_again_with_an_undo(phone):
    url = phone.start("Léa", "Tom")
    verdict = table_of(phone, url).press("first_player", "move_made", "row1", "discard", "8H")
    assert verdict.verdict == "illegal"
    adopted = tap_form(phone, verdict, "At our table, that is allowed")
    assert adopted.heading == "Léa may make this move"
    assert adopted.follow("Back to the table").fields["p"] == TABLE.removeprefix("p=")
    assert table_of(phone, url).fields["rules"] == "1101"
    assert tap_form(phone, adopted, "Undo").verdict == "illegal"
    assert table_of(phone, url).fields["rules"] == "standard"
