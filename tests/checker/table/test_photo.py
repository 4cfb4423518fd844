"""The table screen's side of a photo, without scripts. The reader's answer is set by each test."""

import html
import io
import re
from dataclasses import replace

import pytest

from marquoir.crapette import UNKNOWN, Card, Pile, read_notation
from marquoir.photo import service
from marquoir.photo.result import Advice, CardRead, PhotoReading, Preview
from tests.clients import words
from tests.photo.samples import bare_cloth

TABLE = "6D.-.9C.b.8D.JS.7C-KD5S4DJH9SQC.AH"
READING = PhotoReading(
    cards=(CardRead(Card.read("6D"), (0.8, 0.9), (0.85, 0.95), is_on_top=True),),
    position=read_notation(TABLE)[0],
    opponent_turned=None,
    unplaced=(),
    advice=None,
    preview=Preview("data:,", 100, 100),
)


def send(phone, data):
    return phone.post("/en/check/photo", photo=(io.BytesIO(data), "table.jpg"))


@pytest.fixture
def photograph(phone, monkeypatch):
    def read_as(**changes):
        monkeypatch.setattr(service, "read_photo", lambda _data, with_preview: replace(READING, **changes))
        return send(phone, b"a photo")

    return read_as


def address_of(page):
    return html.unescape(re.search(r'data-address="([^"]*)"', page.text)[1])


def asked_pile(page):
    button = re.search(r"<button[^>]*\bchosen\b[^>]*>", page.text)[0]
    return re.search(r'value="(\w+)"', button)[1]


def test_a_photo_shows_its_table_and_no_verdict(photograph):
    page = photograph()
    assert f"p={TABLE}" in address_of(page)
    assert 'data-card="6D"' in page.text
    assert "data-verdict" not in page.text


def test_a_pile_in_doubt_is_asked_for_first(photograph):
    assert asked_pile(photograph(position=READING.position.with_top(Pile.ROW6, UNKNOWN))) == "row6"


def test_an_unseen_turned_card_is_asked_for_once_sides_are_swapped(phone, photograph):
    page = photograph(opponent_turned=UNKNOWN)
    assert asked_pile(phone.get(f"{address_of(page)}&key=swap")) == "turned"


def test_a_turned_card_left_in_doubt_is_not_empty_after_two_swaps(phone, photograph):
    page = photograph(position=READING.position.with_top(Pile.TURNED, UNKNOWN))
    for key in ("skip", "swap", "swap"):
        page = phone.get(f"{address_of(page)}&key={key}")
    assert "p=6D.x." in address_of(page)


def test_no_pile_is_empty_once_sides_are_swapped_on_a_photo_of_no_game(phone, photograph):
    page = photograph(position=None, opponent_turned=UNKNOWN, unplaced=(Card.read("6D"),))
    assert "p=x.x." in address_of(phone.get(f"{address_of(page)}&key=swap"))


def test_swapping_sides_before_the_photo_leaves_the_table_blank(phone):
    assert "p=x.x." in address_of(phone.get("/en/check/table?key=swap"))


def test_cards_that_lie_like_no_game_are_offered_for_placing(photograph):
    page = photograph(position=None, unplaced=(Card.read("6D"),), advice=Advice.NO_GAME)
    assert "loose=6D" in address_of(page)
    assert "do not lie like a game of crapette" in words(page)


@pytest.mark.parametrize(
    ("data", "status", "message"),
    [(b"hello", 415, "not a JPEG"), (bare_cloth(), 422, "No card could be read")],
    ids=["no picture", "no cards"],
)
def test_a_useless_photo_leaves_the_table_as_it_was(phone, data, status, message):
    phone.get(f"/en/check/table?p={TABLE}")
    page = send(phone, data)
    assert page.status_code == status
    assert message in words(page)
    assert f"p={TABLE}" in address_of(page)


def test_a_form_with_no_photo_asks_for_one(phone):
    assert "Take a photo or choose one first" in words(phone.post("/en/check/photo"))


def test_the_button_is_absent_without_the_photo_extra(app, phone):
    assert "Photograph the table" in words(phone.get("/en/check/table"))
    app.jinja_env.globals["can_read_photos"] = lambda: False
    assert "Photograph the table" not in words(phone.get("/en/check/table"))
