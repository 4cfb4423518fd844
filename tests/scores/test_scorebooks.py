"""You always know which scorebook you are in."""

from copy import copy

import pytest

from tests.clients import Phone, links, words
from tests.forms import button

pytestmark = pytest.mark.databases


def press(phone, page, label, **typed):
    pressed = button(page, label)
    return phone.client.post(pressed.url, data=pressed.filled(**typed), follow_redirects=True)


def start_another(phone, name):
    return press(phone, phone.get("/en/scorebook/new"), "Start this scorebook", name=name)


def players_in(export):
    return [player["name"] for player in export.json["players"]]


def test_a_scorebook_is_named_and_otherwise_told_by_its_age_and_size(phone):
    url = phone.start()
    assert "Léa, Tom 1 match, since" in words(phone.get("/en/scorebook"))
    assert "40 characters at most" in words(press(phone, phone.get("/en/scorebook"), "Save", name="x" * 41))
    press(phone, phone.get("/en/scorebook"), "Save", name=" <i>Home</i> ")
    for address in ("/en/", url, "/en/history", "/en/scorebook"):
        assert "<i>Home</i>" in words(phone.get(address))
    assert "Léa, Tom 1 match" in words(press(phone, phone.get("/en/scorebook"), "Save", name=" "))


def test_switching_holds(phone):
    first = phone.start("Léa", "Tom")
    assert "Club" in words(start_another(phone, "Club"))
    assert phone.get("/en/resume").request.path == "/en/"
    assert "Léa, Tom · 1 match" in words(phone.get(first))  # as Back would
    phone.start("Ana", "Bob")
    assert players_in(phone.get("/en/scorebook/export.json")) == ["Ana", "Bob"]
    home = press(phone, phone.get("/en/scorebook"), "Switch to: Léa, Tom")
    assert "Léa, Tom · 1 match" in words(home)
    assert players_in(phone.get("/en/scorebook/export.json")) == ["Léa", "Tom"]


def test_a_page_acts_on_the_scorebook_that_it_shows(phone):
    url = phone.start("Léa", "Tom")
    home, page = phone.get("/en/"), phone.get("/en/scorebook")
    start_another(phone, "Club")
    assert players_in(phone.tap(page, "Save a copy")) == ["Léa", "Tom"]
    assert "Léa, Tom · 1 match" in words(phone.tap(page, "Import scores"))
    deleted = phone.post(f"{url}/delete")
    assert press(phone, deleted, "Undo").request.path == url

    begun = press(phone, home, "Start the match", player1="Léa", player2="Zoé").request.path
    phone.post(begun, number=1, winner=0)
    assert players_in(phone.tap(page, "Save a copy")) == ["Léa", "Tom", "Zoé"]
    press(phone, phone.get("/en/scorebook"), "Switch to: Club")
    assert "Erase “Léa, Tom” (1 match" in words(page)
    assert "The scorebook has been deleted." in words(press(phone, page, "Delete for good"))
    assert "Club 0 matches" in words(phone.get("/en/scorebook"))
    assert phone.tap(page, "Save a copy").request.path == "/en/"
    assert press(phone, home, "Start the match", player1="Ana", player2="Bob").status_code == 404
    assert phone.get("/en/rules?book=1").status_code == 404


@pytest.mark.parametrize(
    ("shared", "act", "why", "about_the_link"),
    [
        ("/en/scorebook", "Renew", "lost a scorebook because its link was renewed", "has been renewed"),
        ("{url}/share", "Renew", "lost a match because its link was renewed", "has been renewed"),
        ("/en/scorebook", "Delete for good", "has been deleted, with all its", "has been deleted"),
        ("{url}/share", "Delete for good", "has been deleted, with all its", "has been deleted"),
    ],
)
def test_a_phone_that_is_shut_out_is_told_why_once(app, phone, shared, act, why, about_the_link):
    url, at_match, at_home = phone.start(), Phone(app), Phone(app)
    shared = shared.format(url=url)
    link = phone.link_on(shared)
    for other in (at_match, at_home):
        other.get(link)
    press(phone, phone.get(shared if act == "Renew" else "/en/scorebook"), act)

    assert why in at_match.match(url)["error"]["message"]
    refused = at_match.get(url)
    assert refused.status_code == 404
    assert why in words(refused)

    assert why in words(at_home.get("/en/"))
    assert why not in words(at_home.get("/en/"))
    assert about_the_link in words(at_home.get(link))


def test_only_the_phone_that_renewed_last_gets_the_new_key_when_the_reply_is_lost(app, phone):
    url, other = phone.start(), Phone(app)
    other.get(phone.link_on("/en/scorebook"))
    never_hears, hears_too_late = copy(phone), copy(phone)
    for twin in (never_hears, hears_too_late):
        twin.client = app.test_client()
        twin.client._cookies = dict(phone.client._cookies)
    press(phone, phone.get("/en/scorebook"), "Renew")
    assert never_hears.link_on("/en/scorebook") == phone.link_on("/en/scorebook")
    assert never_hears.match(url)["score"] == [0, 0]
    assert other.get(url).status_code == 404
    other.get(phone.link_on("/en/scorebook"))
    press(other, other.get("/en/scorebook"), "Renew")
    assert hears_too_late.get(url).status_code == 404


def test_a_key_that_this_server_never_knew_is_kept(phone):
    """It may be for another server on the same computer, since cookies ignore ports."""
    phone.client.set_cookie("marquoir_books", "a" * 26)
    phone.start()
    assert phone.client.get_cookie("marquoir_books").value.endswith("a" * 26)


def test_a_link_can_be_pasted(app, phone):
    url, installed = phone.start(), Phone(app)
    form = installed.tap(installed.get("/en/"), "Paste a link")
    assert "opens nothing here" in words(press(installed, form, "Open", link="http://127.0.0.1/b?k=abc"))
    in_a_message = f"Join me: {phone.link_on(f'{url}/share')}."
    assert press(installed, form, "Open", link=in_a_message).request.path == url
    assert "History" in links(press(installed, form, "Open", link=phone.link_on("/en/scorebook")))


def test_a_key_is_never_compressed_nor_shown_with_planted_text(phone):
    url = phone.start()
    for address in ("/en/scorebook", f"{url}/share"):
        page = phone.get(f"{address}?book=1&guess=planted", headers={"Accept-Encoding": "gzip"})
        assert "Content-Encoding" not in page.headers
        assert "?k=" in page.text
        assert "planted" not in page.text


def test_an_owner_whose_session_had_ended_is_not_locked_out_by_a_lost_renewal(app, phone):
    url = phone.start()
    phone.client.delete_cookie("marquoir_session")
    page = phone.get("/en/scorebook")
    never_hears = copy(phone)
    never_hears.client = app.test_client()
    never_hears.client._cookies = dict(phone.client._cookies)
    press(phone, page, "Renew")
    assert never_hears.get(url).status_code == 200
