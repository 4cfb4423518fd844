import json
import re
from html import unescape

import pytest

from marquoir.crapette import Card, Place, misfit
from tests.clients import Phone, links, words

ON_THE_MOVED_CARD = (
    "rules=classic&did=play&from=row1&moved=2H&to=centre&on=AH&at=crapette&card=3H&place=centre&onto=2H"
)


@pytest.mark.parametrize(
    ("answers", "stands", "said"),
    [
        ("did=turn&at=crapette&card=2H&place=centre&onto=AH", True, "The turned card goes back face down"),
        ("did=turn&at=crapette&card=2D&place=centre&onto=AH", False, "the suit must be the same"),
        ("did=turn&at=crapette&card=6H&place=row1&onto=7C&rules=classic", False, "Under your house rules"),
        ("did=turn&at=row1&card=6H&place=row1&onto=7C", False, "only a move to the centre is compulsory"),
        ("did=turn&at=row1&card=AS&place=centre", True, "an Ace starts a pile"),
        ("did=turn&at=discard&card=AS&place=centre", False, "own discards are out of play"),
        ("did=turn&at=hidden", False, "obliged nobody yet"),
        ("did=turn&at=down", True, "The next crapette card is flipped"),
        ("did=flip", False, "always allowed"),
        ("did=pass&left=no&at=crapette&card=6H&place=row1&onto=-", True, "onto an empty row"),
        ("did=pass&left=yes", True, "may not pass while"),
        (f"{ON_THE_MOVED_CARD}&which=same", False, "2♥ was not there before the move"),
        (ON_THE_MOVED_CARD.replace("classic", "standard"), False, "may come before any other"),
        ("did=play&from=crapette&moved=2C&to=row1&on=3H&at=row1&card=AH&place=row1&onto=2C", True, "an Ace"),
        (f"{ON_THE_MOVED_CARD}&which=twin", True, "3♥ had to go to the centre first"),
        ("did=play&from=crapette&moved=6H&to=row1&on=7C&at=same&place=row1&onto=7S", False, "chooses where"),
        ("did=discard&moved=7D&at=same&place=opponent_crapette&onto=8D", True, "7♦ goes back face down"),
        ("did=discard&moved=7D&at=crapette&card=6H&place=row1&onto=7C", False, "Too late"),
        ("did=play&from=row1&moved=6S&to=row1&on=7C", True, "both are black"),
        ("did=play&from=crapette&moved=4H&to=centre&on=2H", True, "4♥ goes back where it was"),
        ("did=play&from=discard&moved=6H&to=row1&on=7C", True, "was discarded"),
        ("did=play&from=row1&moved=6H&to=row1&on=7C&at=row1&card=7C&place=centre&onto=6C", True, "on 6♣"),
        ("did=play&from=row1&moved=AS&to=centre&at=crapette&card=AH&place=centre", False, "before any other"),
        (
            "did=play&from=row1&moved=6H&to=row1&on=7C&at=crapette&card=6D&place=row1&onto=7C",
            False,
            "can wait",
        ),
    ],
)
def test_calls(phone, answers, stands, said):
    page = words(phone.get(f"/en/check/call?{answers}"))
    assert ("The call stands" if stands else "The call is wrong") in page
    assert said in page
    assert not stands or "the caller plays now" in page


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ("length=4&onto=TS&spaces=2", "in 9 moves"),
        ("length=4&onto=-&spaces=2", "Not with the empty rows alone: they let 2 cards move"),
        ("length=2&onto=TS&spaces=1", "8 to spare row A9 to the final row8 to the final row"),
        ("length=2&onto=TD", "both are red"),
    ],
)
def test_runs(phone, answers, said):
    assert said in words(phone.get(f"/en/check/run?card=9H&{answers}"))


def test_a_call_about_a_place_made_by_the_move_keeps_the_card_pointed_at(phone):
    page = phone.get(f"/en/check/call?{ON_THE_MOVED_CARD}&which=same")
    assert "Crapette: three of hearts" in page.text
    assert "piles not entered: centre." in words(page)


def test_a_fit_is_never_called_legal_and_leads_to_the_priorities(phone):
    page = phone.get("/en/check/fit?card=AH&place=row&onto=2S")
    assert ("It fits" in words(page), "Legal" in words(page)) == (True, False)
    assert "an Ace belongs in the centre" in words(page)
    assert "A♥ had to go to the centre" in words(phone.tap(page, "The player’s crapette", "Judge this move"))


def test_a_bad_answer_is_asked_again_and_the_later_ones_are_kept(phone):
    page = phone.get("/en/check/fit?card=ZZ&place=row&onto=7C")
    assert "“ZZ” is not a card" in words(page)
    assert "It fits" in words(phone.tap(page, "six of hearts"))


def test_house_rules_are_remembered_and_travel_with_a_check(app, phone):
    url = "/en/check/verdict?p=6H.-.x.b.x.x.7C.x~turn"
    standard = phone.get(url)
    assert "This house rule would change the verdict" in words(standard)
    changed = phone.post(links(standard)["Standard rules · change"], preset="classic")
    assert [page.request.args["rules"] for page in (changed, phone.get(url))] == ["classic"] * 2
    assert "This move is allowed" in words(Phone(app).get(phone.link_on(url)))
    phone.start()
    phone.post("/en/house-rules", own_discard_playable="on")
    other = Phone(app)
    other.get(phone.link_on("/en/scorebook"))
    assert other.get(url).request.args["rules"] == "1000"


@pytest.mark.parametrize("way_back", ["//example.org/en/", "/en//../..//example.org", "javascript:x"])
def test_the_way_back_stays_in_the_app(phone, way_back):
    assert links(phone.get("/en/house-rules", query_string={"next": way_back}))["Back"] == "/en/check"


def test_the_offline_table_is_the_engines(phone):
    answers = json.loads(
        unescape(re.search("data-answers='([^']*)'", phone.get("/fr/check/offline").text)[1])
    )
    for place in Place:
        for card in Card.deck():
            found = [
                answers["rulings"][ord(letter) - ord("a")][0] for letter in answers["table"][place][str(card)]
            ]
            assert found[:53] == [misfit(card, place, onto) is None for onto in (*Card.deck(), None)]


def test_the_cards_of_a_run_alternate_in_colour(phone):
    page = phone.get("/fr/check/run?card=QH&length=2&onto=KS&spaces=1")
    steps = re.findall(r'<li><span class="named( red|)" role="img" aria-label="(\w+)">(\w)', page.text)
    assert steps == [("", "valet", "V"), (" red", "dame", "D"), ("", "valet", "V")]
