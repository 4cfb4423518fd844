"""A network that drops or loses replies, over plain HTTP: only the open page is left."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import all_sent, play, scorebook, settled, shows, start, stored
from tests.clients import DATA


def lose_replies(page, pattern="**/rounds/*"):
    def lose(route):
        route.fetch()
        route.abort()

    page.route(pattern, lose)


def tap(page, *buttons):
    for button in buttons:
        page.click(f"#{button}")


def test_a_whole_evening_on_the_open_page(page):
    start(page)
    assert page.evaluate("navigator.serviceWorker") is None
    play(page, "01")
    page.context.set_offline(True)
    tap(page, "undo", "blocked", "seat1", "undo", "seat0")
    expect(page.locator(".sheet").get_by_text("waiting")).to_have_count(2)
    expect(page.locator("#notice")).to_contain_text("No connection")
    notice, cards = (page.locator(each).bounding_box() for each in ("#notice", "#prompt"))
    assert notice["y"] + notice["height"] <= cards["y"]
    page.get_by_role("link", name="Rules", exact=True).click()
    expect(page.locator("#notice")).to_contain_text("needs the connection")
    tap(page, "seat0")
    expect(page.locator("h1")).to_have_text("Léa wins the match!")
    tap(page, "rematch", "face", "seat1")
    page.get_by_role("link", name="Score", exact=True).click()
    expect(page.locator("#kept")).to_contain_text("Léa 0–1 Tom")
    page.get_by_role("button", name="Tom").click()
    page.fill("#player2", "<Ana>")
    tap(page, "begin", "seat1")
    expect(page.locator(".seat .name")).to_have_text(["Tom", "<Ana>"])

    page.context.set_offline(False)
    page.wait_for_url("**/matches/*")
    all_sent(page)
    played = [(["Léa", "Tom"], [0, None, 0, 0]), (["Léa", "Tom"], [1]), (["Tom", "<Ana>"], [1])]
    assert scorebook(page) == played


def test_a_first_match_starts_from_an_open_home_page(page):
    page.goto("/en/")
    script = page.get_attribute("script[src$='start.js']", "src")
    assert page.evaluate("src => import(src).then(home => home.fetchedEarly).then(Boolean)", script)
    page.context.set_offline(True)
    page.fill("#player1", "Léa")
    page.fill("#player2", "Tom")
    page.press("#player2", "Enter")
    tap(page, "seat0")
    lose_replies(page, "**/phone/matches")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("phone/matches")):
        page.context.set_offline(False)
    page.unroute_all(behavior="wait")
    settled(page, 1)
    assert scorebook(page) == [(["Léa", "Tom"], [0])]


def test_home_sends_what_a_closed_tab_left_and_shows_the_true_score(page):
    start(page)
    context = page.context
    context.set_offline(True)
    tap(page, "seat0", "seat1", "seat0")
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto("/en/")
    expect(page.locator("#notice")).to_have_text("The waiting rounds have been sent.")
    expect(page.locator(".resume")).to_contain_text("2–1")


def test_a_lost_reply_doubles_nothing(page):
    start(page)
    lose_replies(page)
    tap(page, "seat0")
    expect(page.locator("#notice")).to_contain_text("No connection")
    tap(page, "undo")  # of a round that did arrive
    all_sent(page)
    assert stored(page) == []
    tap(page, "seat1", "seat0")
    page.unroute_all(behavior="wait")
    settled(page, 2)
    lose_replies(page)
    with page.expect_event("requestfailed", lambda request: request.method == "DELETE"):
        tap(page, "undo")
    page.unroute_all(behavior="wait")
    all_sent(page)
    assert stored(page) == [1]


def test_rounds_for_a_deleted_match_wait_for_the_players_to_decide(page):
    url = start(page)
    page.route("**/api/**", lambda route: route.abort())
    tap(page, "seat0")
    page.goto(f"{url}/options")
    page.click("#end summary")
    page.get_by_role("button", name="Delete").click()
    page.wait_for_url("**/history*")
    page.unroute_all(behavior="wait")
    page.goto("/en/")
    page.get_by_role("link", name="Some rounds could not be sent").click()
    expect(page.locator("#question")).to_contain_text("Rounds waiting on this phone: 1.")
    assert json.loads(page.evaluate("localStorage['marquoir.evening:/']"))["matches"] == []
    page.get_by_role("button", name="Throw these rounds away").click()
    all_sent(page)


def test_a_tap_survives_the_loss_of_its_session(page):
    start(page)
    play(page, "0")
    page.context.clear_cookies(name="marquoir_session")
    play(page, "1", first=2)
    assert stored(page) == [0, 1]


@pytest.mark.parametrize("fixture", ["waiting-2.json", "waiting-2-timed.json"])
def test_an_evening_kept_in_format_2_arrives(page, fixture):
    page.goto("/en/rules/memo")
    page.evaluate(
        "text => { localStorage['marquoir.evening:/'] = text; }", (DATA / fixture).read_text("utf-8")
    )
    page.goto("/en/")
    expect(page.locator("#notice")).to_have_text("The waiting rounds have been sent.")
    assert scorebook(page) == [(["Léa", "Tom"], [0, None, 0]), (["Léa", "Tom"], [1])]


def test_a_programming_error_is_not_called_a_lost_connection(browser, base_address):
    with browser.new_context(base_url=base_address, service_workers="block") as context:
        start(page := context.new_page())
        page.route("**/rounds/*", lambda route: route.fulfill(json={"rounds": None}))
        with page.expect_event("pageerror") as raised:
            page.click("#seat0")
        assert raised.value.name == "TypeError"
        expect(page.locator("#notice")).to_contain_text("a fault of its own")
        page.unroute_all(behavior="wait")
        settled(page, 1)
        shows(page, 1, 0)


def test_a_request_cut_off_by_leaving_is_no_lost_connection_after_back(page):
    """WebKit fails that request, and later shows the page as it was. Chromium has to be made to."""
    start(page)
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError('Load failed')); }")
    expect(page.locator("#notice")).to_contain_text("No connection")
    page.evaluate("""() => {
      window.fetch = () => new Promise(() => {});
      dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    }""")
    page.get_by_role("link", name="Check").click()
    expect(page.locator("h1")).to_have_text("Check a move")
