"""One table, one set of rules."""

import json
import re

import pytest

from tests.clients import Phone, links, value_of, words
from tests.forms import button

pytestmark = pytest.mark.slow

DISCARD = "/en/check/verdict?p=JS.6D.9C.b.x.x.7C.x~turned-discard"  # a fault, except under the classic rules
OURS = {"crapette_size": "11", "wrong_call": "loses_turn", "own_rules": "Loser makes the <b>tea</b>"}


def verdict(phone, url=DISCARD):
    return re.search(r'data-verdict="(\w+)"', phone.get(url).text)[1]


def export(phone):
    return json.loads(phone.get("/en/scorebook/export.json").data)


def pressed(page):
    return re.findall(r'value="(\w+)" aria-pressed="true"', page.text)


def save(phone, **typed):
    form = button(phone.get("/en/house-rules"), "Save")
    return phone.client.post(form.url, data=form.filled(**typed), follow_redirects=True)


@pytest.fixture
def invitation(phone):
    """The link of a match whose scorebook, on `phone`, plays the classic rules."""
    phone.post("/en/house-rules", preset="classic")
    return phone.link_on(f"{phone.start()}/share")


def test_rules_chosen_before_the_first_match_reach_the_scorebook(phone):
    phone.post("/en/house-rules", preset="classic")
    save(phone, **OURS)
    assert "a crapette of 11" in words(phone.get("/en/rules/memo"))
    phone.start()
    assert export(phone)["house_rules"] == "classic"
    assert phone.client.get_cookie("marquoir_house") is None
    assert "a crapette of 11" in words(phone.get("/en/rules/memo"))


def test_they_reach_it_too_when_the_first_match_began_offline(phone):
    phone.post("/en/house-rules", preset="classic")
    start = {"players": ["Léa", "Tom"], "token": "a" * 32, "played_at": "2024-05-01T20:00:00Z"}
    phone.client.post("/api/phone/matches", json=start, headers={"X-CSRFToken": phone.csrf})
    assert export(phone)["house_rules"] == "classic"


def test_a_phone_with_no_scorebook_keeps_both_its_rules_and_its_table(phone):
    phone.get("/en/check/table?p=JS.6D.9C.b.x.x.7C.x")
    phone.post("/en/house-rules", preset="classic")
    assert value_of(phone.get("/en/check/table"), "p").startswith("JS.6D.9C")
    assert verdict(phone) == "legal"
    phone.start()
    assert export(phone)["house_rules"] == "classic"
    assert value_of(phone.get("/en/check/table"), "p").startswith("JS.6D.9C")


@pytest.mark.parametrize("has_scorebook", [False, True])
def test_the_cookie_of_the_first_release_reaches_the_scorebook(phone, has_scorebook):
    if has_scorebook:
        phone.start()
    phone.client.set_cookie("marquoir_rules", "0011")
    assert verdict(phone) == "legal"
    phone.start()
    assert export(phone)["house_rules"] == "0011"
    assert phone.client.get_cookie("marquoir_rules") is None


def test_an_old_cookie_does_not_override_a_scorebook(phone, invitation):
    phone.client.set_cookie("marquoir_rules", "standard")
    assert export(phone)["house_rules"] == "classic"


def test_a_guest_follows_the_scorebook_and_cannot_change_it(app, phone, invitation):
    guest = Phone(app)
    guest.post("/en/house-rules", preset="standard")
    guest.get(invitation)
    assert verdict(guest) == "legal"
    assert "Classic rules" in words(guest.get("/en/house-rules"))
    assert 'name="preset"' not in guest.get("/en/house-rules").text
    assert guest.post("/en/house-rules", preset="standard").status_code == 403
    assert export(phone)["house_rules"] == "classic"
    save(phone, **OURS)
    assert "Loser makes the &lt;b&gt;tea" in guest.get(DISCARD).text
    phone.post("/en/house-rules", preset="standard")
    assert verdict(guest) == "fault"
    assert "a crapette of 11" in words(guest.get("/en/rules/memo"))


def test_a_guest_keeps_the_rules_overnight_until_leaving_the_table(app, invitation):
    guest = Phone(app)
    guest.get(invitation)
    guest.client.delete_cookie("marquoir_open")
    assert verdict(guest) == "legal"
    assert pressed(guest.post("/en/house-rules/leave")) == ["standard"]
    assert verdict(guest) == "fault"


def test_a_phone_with_its_own_scorebook_follows_the_match_that_it_has_open(app, phone, invitation):
    visitor = Phone(app)
    own_match = visitor.start("Ana", "Bob")
    joined = visitor.get(invitation).request.path
    assert verdict(visitor) == "legal"
    own_page = visitor.tap(visitor.get("/en/scorebook"), "House rules")
    assert pressed(own_page) == ["standard"]
    visitor.post("/en/house-rules", preset="1101", book=value_of(own_page, "book"))
    assert export(visitor)["house_rules"] == "1101"
    assert export(phone)["house_rules"] == "classic"
    visitor.get(own_match)
    assert verdict(visitor) == "fault"
    call = visitor.get(f"/en/check/call?match={joined.rpartition('/')[2]}&why=optional")
    assert call.request.args["rules"] == "classic"


def test_a_link_wins_and_change_opens_on_its_rules(phone, invitation):
    linked = f"{DISCARD}&rules=standard"
    assert verdict(phone, linked) == "fault"
    page = phone.tap(phone.get(linked), "Standard rules")
    assert pressed(page) == ["standard"]
    assert "Standard rules" in words(phone.tap(phone.get(linked), "Read the rule"))
    assert verdict(phone, links(page)["Go back with my table’s rules"]) == "legal"
    assert export(phone)["house_rules"] == "classic"


def test_a_preset_keeps_the_customs_and_brings_its_usual_starter(phone):
    save(phone, **OURS)
    phone.post("/en/house-rules", preset="classic")
    memo = words(phone.get("/en/rules/memo"))
    assert "a crapette of 11" in memo
    assert "lower crapette card starts" in memo
    save(phone, who_starts="higher")
    phone.post("/en/house-rules", preset="classic")
    assert "higher crapette card starts" in words(phone.get("/en/rules/memo"))


def test_a_preset_saves_what_was_just_typed(phone):
    phone.start()
    form = button(phone.get("/en/house-rules"), "Classic rules")
    phone.client.post(form.url, data=form.filled(**OURS))
    assert export(phone)["house_rules"] == "classic"
    assert export(phone)["customs"].items() >= {**OURS, "crapette_size": 11}.items()


def test_a_preset_does_not_drop_a_tick_just_made(phone):
    phone.start()
    form = button(phone.get("/en/house-rules"), "Classic rules")
    page = phone.client.post(form.url, data=form.filled(**OURS) | {"must_dig": "on"})
    assert "Not saved yet." in words(page)
    assert export(phone)["house_rules"] is None
    form = button(page, "Save")
    phone.client.post(form.url, data=form.filled())
    assert export(phone)["house_rules"] == "00101"
    assert export(phone)["customs"].items() >= {**OURS, "crapette_size": 11}.items()


def test_the_form_shows_how_the_presets_differ_and_claims_no_points(phone):
    standard, _name, classic = words(phone.get("/en/house-rules")).partition("Classic rules")
    assert "Cards go to the centre in any order." in standard
    assert classic.startswith(" A turned card may be discarded")
    assert "without their points" in classic


def test_customs_that_cannot_be_read_in_a_link_are_said_so(phone):
    page = phone.get("/en/check/call?why=optional&rules=classic&customs=14-higher")
    assert (page.status_code, "does not describe a table’s customs" in words(page)) == (400, True)


def test_too_long_a_text_is_refused_and_nothing_typed_is_lost(phone):
    page = save(phone, crapette_size="12", own_rules="é" * 501)
    assert page.status_code == 400
    assert "keep it to 500 characters" in words(page)
    assert button(page, "Save").filled()["own_rules"] == ["é" * 501]
    assert button(page, "Save").filled()["crapette_size"] == ["12"]
    assert "a crapette of 13" in words(phone.get("/en/rules/memo"))


def test_the_longest_text_fits_a_cookie(phone):
    save(phone, own_rules="🂡" * 500)
    assert len(phone.client.get_cookie("marquoir_house").value) < 4000
    assert "🂡" * 500 in phone.get("/en/rules/memo").text


@pytest.mark.parametrize("wrong", [{"preset": "11"}, {"crapette_size": "14"}, {"who_starts": ""}])
def test_a_choice_that_the_form_does_not_offer_is_refused(phone, wrong):
    assert phone.post("/en/house-rules", **wrong).status_code == 400


def test_a_damaged_cookie_loses_only_what_is_damaged(phone):
    phone.client.set_cookie("marquoir_house", "classic.x")
    assert verdict(phone) == "legal"


def test_pages_carry_a_fingerprint_of_the_rules(app, phone, invitation):
    guest = Phone(app)
    match = guest.get(invitation)
    assert match.headers["X-Rules"] == guest.get("/en/rules").headers["X-Rules"]
    save(phone, own_rules="No singing")
    assert guest.get(match.request.path).headers["X-Rules"] != match.headers["X-Rules"]


def test_customs_travel_in_the_export(app, phone, invitation):
    save(phone, **OURS)
    assert export(phone)["customs"] == {
        "crapette_size": 11,
        "who_starts": "lower",
        "turned_after_call": "stock",
        "wrong_call": "loses_turn",
        "own_rules": "Loser makes the <b>tea</b>",
    }
    other = Phone(app)
    other.start("Ana", "Bob")
    other.import_(json.dumps(export(phone)).encode())
    assert export(other)["customs"] == export(phone)["customs"]
    assert "a crapette of 11" in words(other.get("/en/rules/memo"))
