"""A form that is sent twice acts once, and ends on the same page with the same message."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import exc

from marquoir.scores.models import Scorebook
from marquoir.web import receipts
from tests.clients import Phone, words
from tests.every_button import NAMES, TYPED, every_button, rewinding, send, stored, twin
from tests.forms import button


def matches(phone):
    return phone.get("/en/scorebook/export.json").json["matches"]


@pytest.mark.slow
@pytest.mark.thorough
def test_every_button_of_every_screen(app, phone):
    every, wrote = every_button(phone), set()
    with rewinding(app) as (live, start):
        for name, (_page, pressed) in every.items():
            start.backup(live)
            abandoned, tapping = twin(phone), twin(phone)
            once = send(abandoned, pressed, **TYPED)
            after_one_tap = stored(live)
            twice = send(tapping, pressed, **TYPED)
            assert stored(live) == after_one_tap, name
            assert twice.status_code == once.status_code, name
            assert words(twice) == words(once), name
            assert words(tapping.get("/en/scorebook")) == words(abandoned.get("/en/scorebook")), name
            if after_one_tap != stored(start):
                wrote.add(name[0].rpartition("/")[2].partition("?")[0])
    assert wrote >= {"", "delete", "renew", "share", "stop", "continue", "undo", "rematch", "house-rules"}


@pytest.mark.databases
def test_two_taps_at_the_same_moment_start_one_match(phone):
    start = button(phone.get("/en/"), "Start")
    phones, together = [twin(phone), twin(phone)], threading.Barrier(2)

    def tap(one):
        together.wait()
        return send(one, start, **NAMES).request.path

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(tap, phones)
    assert first == second
    phones[0].post(first, number=1, winner=0)
    assert len(matches(phones[0])) == 1
    assert matches(phones[1]) == matches(phones[0])


def test_a_second_tap_after_the_reply_came_starts_no_second_match(phone):
    start = button(phone.get("/en/"), "Start")
    first = send(phone, start, **NAMES)
    assert send(phone, start, **NAMES).request.path == first.request.path


def test_back_then_start_after_playing_starts_one_new_match(phone):
    start = button(phone.get("/en/"), "Start")
    first = send(phone, start, **NAMES, target="1").request.path
    phone.post(first, number=1, winner=0)
    abandoned = send(twin(phone), start, **NAMES, target="1").request.path
    assert abandoned != first
    assert send(phone, start, **NAMES, target="1").request.path == abandoned


def test_back_then_start_after_watching_a_match_starts_a_new_one(phone, monkeypatch):
    start = button(phone.get("/en/"), "Start")
    first = send(phone, start, **NAMES).request.path
    twin(phone).post(f"{first}/stop")
    ten_minutes_on = receipts._now() + 600_000_000
    monkeypatch.setattr(receipts, "_now", lambda: ten_minutes_on)
    assert send(phone, start, **NAMES).request.path != first


def test_a_form_that_was_changed_is_another_form(phone):
    start = button(phone.get("/en/"), "Start")
    send(phone, start, **NAMES)
    assert "Ana" in words(send(phone, start, player1="Ana", player2="Tom"))


def test_another_phone_is_not_given_the_reply(app, phone):
    phone.start()
    renew = button(phone.get("/en/scorebook"), "Renew")
    shut_out = Phone(app)
    shut_out.get(phone.link_on("/en/scorebook"))
    shut_out.get("/en/")
    send(phone, renew)
    assert send(shut_out, renew).status_code >= 400
    assert shut_out.get("/en/scorebook/export.json").status_code >= 400


@pytest.mark.databases
def test_an_act_whose_receipt_cannot_be_stored_is_not_stored_either(phone, monkeypatch):
    start = button(phone.get("/en/"), "Start")

    def fail():
        raise exc.OperationalError("INSERT", {}, OSError("disk full"))

    with monkeypatch.context() as patch:
        patch.setattr(receipts, "forget_old", fail)
        assert send(phone, start, **NAMES).status_code == 503
    assert phone.client.get_cookie("marquoir_books") is None
    with phone.client.application.app_context():
        assert Scorebook.every() == []
    resends = [twin(phone) for _each in range(3)]
    assert len({send(each, start, **NAMES).request.path for each in resends}) == 1


def test_a_deleted_scorebook_leaves_no_name_nor_receipt(app, phone):
    phone.start("Secret", "Hidden", "000")
    player = phone.get("/en/scorebook/export.json").json["players"][0]["id"]
    phone.post(f"/en/players/{player}", name="Concealed", once="1")
    with rewinding(app) as (live, _start):
        assert player in str(live.execute("SELECT reply FROM receipts").fetchall())
        send(phone, button(phone.get("/en/scorebook"), "Delete for good"))
        assert re.findall(f"Secret|Hidden|Concealed|{player}", " ".join(live.iterdump())) == []


def test_a_refused_form_is_kept_for_back_even_on_a_page_that_shows_a_key(phone):
    phone.start()
    refused = phone.post("/en/scorebook", name="x" * 300)
    assert refused.status_code == 400
    assert set(refused.cache_control) == {"private", "no-cache", "no-transform"}
