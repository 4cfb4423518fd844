"""Renewing a scorebook's link shuts the other phones out altogether, and never its owner."""

import pytest

from tests.clients import Phone, words
from tests.every_button import send, twin
from tests.forms import button

pytestmark = pytest.mark.databases


def renew(phone):
    return send(phone, button(phone.get("/en/scorebook"), "Renew"))


def test_the_match_links_that_a_shut_out_phone_had_read_open_nothing(app, phone):
    url, other = phone.start(rounds="0"), Phone(app)
    other.get(phone.link_on("/en/scorebook"))
    match_link = other.link_on(f"{url}/share")
    other.get(match_link)
    renew(phone)
    assert other.post(url, number=2, winner=1).status_code == 404
    assert "has been renewed" in words(Phone(app).get(match_link))
    assert phone.match(url)["score"] == [1, 0]


@pytest.mark.parametrize("lost_replies", [1, 2])
def test_the_owners_first_tap_counts_after_lost_replies(phone, lost_replies):
    url = phone.start(rounds="0")
    csrf = phone.csrf
    for tab in [button(phone.get("/en/scorebook"), "Renew") for _each in range(lost_replies)]:
        send(twin(phone), tab)
    address = f"{url.replace('/en/', '/api/')}/rounds/2"
    assert phone.client.put(address, json={"winner": 0}, headers={"X-CSRFToken": csrf}).status_code == 201
    assert phone.get("/en/scorebook").status_code == 200


@pytest.mark.parametrize("shared", ["/en/scorebook", "{url}/share"])
def test_a_phone_that_opens_the_new_link_is_not_told_to_ask_for_it(app, phone, shared):
    shared, other = shared.format(url=phone.start(rounds="0")), Phone(app)
    other.get(phone.link_on(shared))
    renew(phone)
    opened = other.get(phone.link_on(shared))
    assert "Léa" in words(opened)
    assert "new link" not in words(opened) + words(other.get("/en/"))


def test_a_scorebook_with_no_match_can_be_renewed(phone):
    phone.start()
    phone.post("/en/scorebook/new", name="Club")
    before = phone.link_on("/en/scorebook")
    renew(phone)
    assert phone.link_on("/en/scorebook") != before
