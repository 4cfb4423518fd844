"""Double taps on a slow network, in real browsers. tests/web/test_receipts.py has the lost replies."""

import html
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from marquoir.scores.ids import ID
from tests.browser.relay import Relay
from tests.browser.steps import all_sent, start, until
from tests.clients import DATA, words
from tests.every_button import TYPED, every_button, rewinding, send, stored, twin

pytestmark = pytest.mark.thorough

_PREPARE = """([label, url, typed]) => {
  for (const folded of document.querySelectorAll("details")) folded.open = true;
  const buttons = [...document.querySelectorAll("button")];
  const action = (button) => button.getAttribute("formaction") ?? button.form.getAttribute("action") ?? "";
  const path = (address) => new URL(address, location).pathname;
  const text = (button) => button.textContent.split(/\\s+/).join(" ").trim();
  const button = buttons.find((each) => each.form && each.checkVisibility() && text(each) === label
    && path(action(each)) === path(url));
  for (const field of button.form.elements) {
    if (field.name in typed) field.value = typed[field.name];
    if (field.type === "checkbox" && field.required) field.checked = true;
  }
  return buttons.indexOf(button);
}"""


@pytest.fixture
def relay(server):
    with Relay(server) as running:
        yield running


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def open_with(page, cookies_of, offered_by):
    """Show `offered_by` on a phone that has nothing but the cookies of the test client `cookies_of`."""
    page.goto("/healthz")
    page.context.clear_cookies()
    page.evaluate("localStorage.clear()")
    cookies = cookies_of.client._cookies.values()
    page.context.add_cookies([{"name": each.key, "value": each.value, "url": page.url} for each in cookies])
    is_preview = "upload" in offered_by.request.args
    page.goto(offered_by.request.path if is_preview else offered_by.request.full_path)
    if is_preview:
        page.set_input_files("#file", DATA / "scores.csv")
        page.press(".primary", "Enter")
        page.wait_for_selector("[name=confirm]")


def ready_to_tap(page, pressed):
    """Unfold and fill in the button's form, and give the button."""
    index = page.evaluate(_PREPARE, [pressed.label, pressed.url.partition("#")[0], TYPED])
    if "file" in pressed.filled():
        page.set_input_files("#file", DATA / "scores.csv")
    return page.locator("button").nth(index)


def any_address_like(path):
    return re.compile(ID.sub(ID.pattern, path) + "($|[?#])")


def tap_twice(page, relay, button, is_scripted):
    """The second tap comes before the reply: once the server has acted, or at once if a script acts first."""
    until(page, "document.getAnimations().every((each) => each.playState === 'finished')")
    finger = middle(button)
    relay.hold_next_reply()
    if is_scripted:
        page.mouse.dblclick(*finger)
        assert relay.holding.wait(60)
    else:
        page.mouse.click(*finger)
        assert relay.holding.wait(60)
        page.mouse.click(*finger)
    relay.let_go.set()


@pytest.mark.parametrize("javascript", [True, False])
def test_every_button_that_writes_ends_as_one_tap_does(app, phone, new_phone, relay, javascript):
    page = new_phone(java_script_enabled=javascript, base_url=relay.url, catch_double_taps=True)
    every, tapped = every_button(phone), 0
    with rewinding(app) as (live, start):
        for name, (offered_by, pressed) in every.items():
            start.backup(live)
            single = twin(phone)
            once = send(single, pressed, **TYPED)
            if stored(live) == stored(start) or not pressed.label:  # with none, it is for the Enter key
                continue
            told = [html.unescape(each) for each in re.findall(r"data-flash>(.*?)</p>", once.text)]
            history = words(single.get("/en/history"))

            start.backup(live)
            open_with(page, phone, offered_by)
            is_scripted = javascript and page.locator("#match").count() > 0 and "/continue" not in pressed.url
            tap_twice(page, relay, ready_to_tap(page, pressed), is_scripted)
            expect(page, name).to_have_url(any_address_like(once.request.path))
            if is_scripted:
                all_sent(page)
            else:
                expect(page.locator("[data-flash]"), name).to_have_text(told)
            assert words(SimpleNamespace(text=page.request.get("/en/history").text())) == history, name
            tapped += 1
    assert tapped > 30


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
