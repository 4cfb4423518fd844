"""A form that is sent twice acts once, and ends on the same page with the same message."""

import html
import io
import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import copy
from urllib.parse import urljoin

import pytest

from marquoir.storage.database import db
from marquoir.web import receipts
from tests.clients import DATA, Phone, words
from tests.forms import button, buttons

NAMES = {"player1": "Léa", "player2": "Tom"}
TYPED = {**NAMES, "name": "Zoé"}
NOT_SCORE_PAGES = re.compile(r"/en/(rules|check|practice)|export|model")


def twin(phone):
    """The same phone, whose cookies go their own way: what it is sent never reaches the original."""
    other = copy(phone)
    other.client = phone.client.application.test_client()
    other.client._cookies = dict(phone.client._cookies)
    return other


def send(phone, pressed, **typed):
    fields = pressed.filled(**typed)
    if "file" in fields:
        fields["file"] = (io.BytesIO((DATA / "scores.csv").read_bytes()), "scores.csv")
    return phone.client.post(pressed.url, data=fields, follow_redirects=True)


def matches(phone):
    return phone.get("/en/scorebook/export.json").json["matches"]


def shape(url):
    """An address without its identifiers."""
    return re.sub(r"=[^&]*|(?<=/)[\w-]*[\dA-Z][\w-]*", "", url.partition("#")[0])


def screens(phone, *starts):
    """Each score page that links lead to from `starts`: one of each kind, for each of them."""
    for start in starts:
        waiting, seen = [start], {shape(start)}
        while waiting:
            page = twin(phone).get(waiting.pop())
            yield page
            for href in re.findall(r'<a [^>]*href="([^"]*)"', page.text):
                url = urljoin(page.request.path, html.unescape(href))
                is_elsewhere = start != "/en/" and not url.startswith(start)
                if url.startswith("/en/") and not (is_elsewhere or NOT_SCORE_PAGES.match(url)):
                    waiting += [] if shape(url) in seen else [url]
                    seen.add(shape(url))


def stored(connection):
    return [line for line in connection.iterdump() if "receipts" not in line]


@pytest.mark.slow
def test_every_button_of_every_screen(app, phone):
    won = phone.start("Léa", "Tom", "000")
    gone = phone.start("Ana", "Léa", "1")
    phone.post(f"{gone}/delete")
    stopped = phone.start("Tom", "Ana", "0")
    phone.post(f"{stopped}/stop")
    playing = phone.start("Léa", "Tom", "01")
    pages = [
        *screens(phone, "/en/", won, stopped, playing),
        phone.preview((DATA / "scores.csv").read_bytes()),
    ]
    every = {
        (shape(each.url), each.label): each
        for page in pages
        for each in buttons(page)
        if each.method == "POST"
    }
    with app.app_context():
        path = db.engine.url.database
    wrote = set()
    with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(":memory:")) as start:
        live.backup(start)
        for name, pressed in every.items():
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
    assert len(matches(phones[0])) == 1
    assert matches(phones[1]) == matches(phones[0])


def test_a_second_tap_after_the_reply_came_starts_no_second_match(phone):
    start = button(phone.get("/en/"), "Start")
    first = send(phone, start, **NAMES)
    assert send(phone, start, **NAMES).request.path == first.request.path


def test_back_then_start_after_playing_starts_one_new_match(phone):
    start = button(phone.get("/en/"), "Start")
    first = send(phone, start, **NAMES).request.path
    phone.post(first, number=1, winner=0)
    abandoned = send(twin(phone), start, **NAMES).request.path
    assert abandoned != first
    assert send(phone, start, **NAMES).request.path == abandoned


def test_back_then_start_after_watching_a_match_starts_a_new_one(phone, monkeypatch):
    start = button(phone.get("/en/"), "Start")
    first = send(phone, start, **NAMES).request.path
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
