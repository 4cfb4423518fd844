import re

import pytest

from tests.clients import words


def verdict_of(page):
    return re.search(r'data-verdict="(\w+)"', page.text)[1]


@pytest.mark.parametrize(
    ("answers", "verdict", "said"),
    [
        ("fit?card=6H&place=row&onto=7C", "legal", "6♥ goes on 7♣"),
        ("fit?card=2d&place=centre&onto=AH", "illegal", "it takes a heart"),
        ("fit?card=AH&place=row&onto=2S", "fault", "an Ace must go to the centre"),
        ("fit?card=6S&place=row&onto=7C", "illegal", "both are black"),
        ("run?card=9H&length=4&onto=TS&spaces=2", "legal", "in 9 moves"),
        ("run?card=9H&length=4&onto=-&spaces=2", "illegal", "they let 2 cards move"),
        ("run?card=9H&length=2&onto=TD", "illegal", "both are red"),
        (
            "run?card=3H&length=3&onto=4S&spaces=1",
            "legal",
            "A to the centre2 to spare row A3 to the final row",
        ),
        ("run?card=3H&length=3&onto=4S&spaces=0", "illegal", "The Ace is not counted"),
        ("run?card=AH&length=1&onto=2S&spaces=0", "fault", "an Ace must go to the centre"),
    ],
)
def test_fits_and_runs(phone, answers, verdict, said):
    page = phone.get(f"/en/check/{answers}")
    assert verdict_of(page) == verdict
    assert said in words(page)


@pytest.mark.parametrize("place", ["centre", "opponent"])
@pytest.mark.parametrize(("suit", "name"), [("S", "pique"), ("H", "cœur"), ("D", "carreau"), ("C", "trèfle")])
def test_a_verdict_names_the_suit_of_its_own_cards(phone, place, suit, name):
    assert f"{name} sur {name}" in words(phone.get(f"/fr/check/fit?card=6{suit}&place={place}&onto=5{suit}"))


def test_the_cards_of_a_run_alternate_in_colour(phone):
    page = phone.get("/fr/check/run?card=QH&length=2&onto=KS&spaces=1")
    steps = re.findall(r'<li><span class="named( red|)" role="img" aria-label="(\w+)">(\w)', page.text)
    assert steps == [("", "valet", "V"), (" red", "dame", "D"), ("", "valet", "V")]


def test_a_bad_answer_is_asked_again_and_the_later_ones_are_kept(phone):
    page = phone.get("/en/check/fit?card=ZZ&place=row&onto=7C")
    assert page.status_code == 400
    assert "cannot be read: “ZZ”" in words(page)
    assert verdict_of(phone.tap(page, "six of hearts")) == "legal"


def test_back_asks_the_last_question_again(phone):
    page = phone.tap(phone.get("/en/check/fit?card=6H&place=row&onto=7C"), "Back")
    assert verdict_of(phone.tap(page, "seven of hearts")) == "illegal"
