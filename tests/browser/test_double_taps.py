"""Double taps on a slow network, in real browsers. tests/web/test_receipts.py resends every form."""

import pytest
from playwright.sync_api import expect

from tests.browser.relay import Relay
from tests.browser.steps import start


@pytest.fixture
def relay(server):
    with Relay(server) as running:
        yield running


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_twice(page, relay, name):
    """The second tap comes when the server has acted, and before its reply."""
    finger = middle(page.get_by_role("button", name=name))
    relay.hold_next_reply()
    page.mouse.click(*finger)
    assert relay.holding.wait(60)
    page.mouse.click(*finger)


@pytest.mark.parametrize("javascript", [True, False])
def test_renewing_and_deleting(new_phone, relay, javascript):
    page = new_phone(java_script_enabled=javascript, base_url=relay.url, catch_double_taps=True)
    match = start(page)
    page.goto("/en/scorebook")
    old_link = page.input_value("input.link")
    page.get_by_text("Shared with the wrong person?").click()
    tap_twice(page, relay, "Renew the link")
    expect(page.locator("[data-flash]")).to_contain_text("new link")
    expect(page.locator("input.link")).not_to_have_value(old_link)

    page.goto(f"{match}/options")
    page.get_by_text("Stop or delete the match").click()
    tap_twice(page, relay, "Delete the match")
    expect(page.locator("h1")).to_have_text("History")


def test_a_tap_in_the_first_instant_of_a_page_does_nothing(new_phone):
    page = new_phone(catch_double_taps=True)
    start(page)
    page.get_by_role("link", name="Options").tap()
    page.wait_for_url("**/options")
    expect(page.locator("body.after-a-tap")).to_be_attached()
    # Play that first instant again, and stop the clock in it.
    page.evaluate("document.body.classList.remove('after-a-tap'); document.body.offsetTop")
    page.evaluate("document.body.classList.add('after-a-tap'); document.getAnimations()[0].pause()")
    under_the_finger = "([x, y]) => document.elementFromPoint(x, y).localName"
    finger = middle(page.get_by_role("button", name="Save"))
    assert page.evaluate(under_the_finger, finger) == "body"
    page.evaluate("document.getAnimations()[0].finish()")
    assert page.evaluate(under_the_finger, finger) == "button"


@pytest.mark.parametrize("tab", ["webkit"], indirect=True)
def test_in_webkit(tab, relay):
    tab.origin = relay.url
    tab.go("/en/")
    finished = tab.start_match()
    for rounds in "123":
        tab.tap("#seat0")
        tab.shows("#seat0 .score, .final", "3–0" if rounds == "3" else rounds)
    tab.counts(".waiting", 0)
    tab.back()
    tab.find("#player1")
    assert tab.start_match() != finished

    tab.go("/en/scorebook")
    relay.hold_next_reply()
    tab.run(
        """const button = document.querySelector("form[action$='/renew'] button");
        button.click();
        setTimeout(() => button.click(), 300);"""
    )
    tab.find("[data-flash]", "new link")
