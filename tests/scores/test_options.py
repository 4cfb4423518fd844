"""Nothing about a match is lost or changed unawares."""

import json
import re
from datetime import datetime, timedelta

import pytest

from marquoir.common import dates
from tests.clients import Phone, words
from tests.forms import button, buttons

pytestmark = pytest.mark.databases


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = datetime(2026, 3, 14, 20)

    monkeypatch.setattr(dates, "now", lambda: Clock.now)
    return Clock


def press(phone, page, label, **typed):
    pressed = button(page, label)
    return phone.client.post(pressed.url, data=pressed.filled(**typed), follow_redirects=True)


def export(phone):
    return phone.get("/en/scorebook/export.json").json


def first_players(phone):
    """In order of play."""
    return [match["players"][0] for match in export(phone)["matches"]]


def test_a_deleted_match_can_be_restored_for_thirty_days(phone, clock):
    kept, lost = phone.start("Ana", rounds="0-1"), phone.start("Bob")
    before = phone.match(kept)
    phone.post(f"{lost}/delete")
    clock.now += timedelta(days=2)
    phone.post(f"{kept}/delete")
    clock.now += timedelta(days=27)
    history = phone.tap(phone.get("/en/history"), "Deleted matches")
    assert len(buttons(history)) == 2
    too_late = buttons(history)[1]

    clock.now += timedelta(days=2)
    history = phone.get("/en/history/deleted")
    assert len(buttons(history)) == 1
    assert phone.client.post(too_late.url, data=too_late.filled()).status_code == 404
    assert "Match restored." in words(press(phone, history, "Restore"))
    assert phone.match(kept) == before


def test_a_name_that_only_an_erased_match_had_goes_with_it(phone, clock):
    phone.start("Léa", "Tom", "000")
    mistyped = phone.post("/en/", player1="Léa", player2="Tmo", target=3).request.path
    phone.post(f"{mistyped}/delete")
    clock.now += timedelta(days=31)
    assert "Tmo" not in words(phone.get("/en/"))
    assert [player["name"] for player in export(phone)["players"]] == ["Léa", "Tom"]


def test_a_match_can_be_stopped_once_it_has_a_round(phone):
    url = phone.post("/en/", player1="Léa", player2="Tom", target=3).request.path
    assert "Stop" not in words(phone.get(f"{url}/options"))
    phone.post(url, number=1, winner=0)
    assert "Match stopped" in words(press(phone, phone.get(f"{url}/options"), "Stop the match unfinished"))


def test_one_match_changes_its_players_and_the_others_keep_theirs(phone):
    other, url = phone.start("Léa", "Tom"), phone.start("Léa", "Tmo", "01")
    options = phone.get(f"{url}/options")
    assert "two different names" in words(press(phone, options, "Save", player2="LÉA"))
    press(phone, options, "Save", player1="Ana", player2="tom")
    assert phone.match(url)["players"] == ["Ana", "Tom"]
    assert phone.match(url)["score"] == [1, 1]
    assert phone.match(other)["players"] == ["Léa", "Tom"]
    assert [player["name"] for player in export(phone)["players"]] == ["Ana", "Léa", "Tom"]

    press(phone, phone.get(f"{url}/options"), "Save", player1="Tom", player2="Ana")
    assert phone.match(url)["players"] == ["Tom", "Ana"]


def test_capitals_typed_in_options_correct_the_name_everywhere(phone):
    other, url = phone.start("léa", "Ana", "0"), phone.start("léa", "Tom", "0")
    assert "The name is changed" in words(press(phone, phone.get(f"{url}/options"), "Save", player1="Léa"))
    assert (phone.match(url)["players"], phone.match(other)["players"]) == (["Léa", "Tom"], ["Léa", "Ana"])
    press(phone, phone.get(f"{url}/options"), "Save", player1="tom", player2="léa")
    assert phone.match(url)["players"] == ["Tom", "Léa"]


def test_deleted_matches_come_a_page_at_a_time(phone, monkeypatch):
    monkeypatch.setattr("marquoir.scores.pages.history.PAGE", 2)
    for name in ("Ana", "Bob", "Cléo"):
        phone.post(f"{phone.start(name, rounds='0')}/delete")
    assert "Ana" not in words(phone.get("/en/history"))
    first = phone.get("/en/history/deleted")
    assert [name in words(first) for name in ("Ana", "Bob", "Cléo")] == [False, True, True]
    last = phone.tap(first, "Older matches")
    assert "Older matches" not in words(last)
    assert phone.match(press(phone, last, "Restore").request.path)["players"] == ["Ana", "Tom"]


def test_a_stale_form_changes_only_what_its_reader_changed(phone):
    url = phone.start()
    stale = phone.get(f"{url}/options")
    press(phone, phone.get(f"{url}/options"), "Save", target="5", player2="Ana")
    press(phone, stale, "Save", day="2020-01-05")
    assert phone.match(url)["target"] == 5
    assert phone.match(url)["players"] == ["Léa", "Ana"]
    assert export(phone)["matches"][0]["played"] == "2020-01-05"


def test_a_date_to_come_gets_a_question(phone, clock):
    url = phone.start()
    asked = press(phone, phone.get(f"{url}/options"), "Save", day="2026-03-15", target="2")
    assert "is in the future. Is that the right date?" in words(asked)
    assert phone.match(url)["target"] == 3
    save = button(asked, "Save")
    another_date = phone.client.post(
        save.url, data={**save.filled(day="2062-03-15"), "future_day": "2026-03-15"}
    )
    assert another_date.status_code == 400
    phone.client.post(save.url, data={**save.filled(), "future_day": "2026-03-15"})
    assert export(phone)["matches"][0]["played"] == "2026-03-15"
    assert phone.match(url)["target"] == 2
    assert press(phone, phone.get(f"{url}/options"), "Save", target="4").request.path == url


@pytest.mark.parametrize(("zone", "ten_pm"), [("Europe/Paris", (14, 21)), ("America/Vancouver", (15, 5))])
def test_matches_after_midnight_dated_the_evening_before_keep_their_place(app, phone, clock, zone, ten_pm):
    phone.client.set_cookie("marquoir_zone", zone)
    clock.now, urls = datetime(2026, 3, *ten_pm), {}
    for name in "ABCDE":
        urls[name] = phone.start(name)
        clock.now += timedelta(minutes=70)
    for name in "DC":
        phone.post(f"{urls[name]}/options", day="2026-03-14")
    assert first_players(phone) == list("ABCDE")
    days = re.findall(r'<time datetime="([^"]*)"', phone.get("/en/history").text)
    assert days == ["2026-03-15", "2026-03-14"]

    elsewhere = Phone(app)
    elsewhere.import_(json.dumps(export(phone)).encode())
    assert export(elsewhere)["matches"] == export(phone)["matches"]

    for name in "DB":
        phone.post(f"{urls[name]}/options", day="2020-01-05")
    assert first_players(phone) == list("BDACE")
    phone.post(f"{urls['B']}/options", day="2026-03-14")
    assert first_players(phone) == list("DABCE")
