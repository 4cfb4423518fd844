"""One game counts once, and Home carries on with no network, over plain HTTP."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import all_sent, link_on, play, scorebook, shows, start


def open_home(page):
    """Home, once it holds all that it needs to go on alone."""
    with page.expect_response("**/api/phone/matches?*") as copies:
        page.goto("/en/")
    copies.value.finished()
    script = page.get_attribute("script[src$='start.js']", "src")
    assert page.evaluate("src => import(src).then(home => home.fetchedEarly).then(Boolean)", script)


def tap(page, *buttons):
    for button in buttons:
        page.click(f"#{button}")


@pytest.mark.parametrize(
    ("answer", "games"),
    [("the same game", 2), pytest.param("another game", 3, marks=pytest.mark.thorough)],
)
@pytest.mark.thorough
def test_two_phones_with_no_network_are_shown_both_sheets(new_phone, answer, games):
    one, other = new_phone(), new_phone()
    start(one)
    play(one, "000")
    other.goto(link_on(one, "/en/scorebook"))
    for phone in (one, other):
        open_home(phone)
        phone.context.set_offline(True)
        phone.get_by_role("button", name="Play again").click()
        tap(phone, "seat1", "seat0", "seat1", "seat1")
        expect(phone.locator("#notice")).to_contain_text("Rounds not sent yet: 4.")
    one.context.set_offline(False)
    all_sent(one)
    other.context.set_offline(False)
    expect(other.locator("#question .small-sheet .tally")).to_have_text(["Léa 1–3 Tom"] * 2)
    other.get_by_role("button", name=answer).click()
    all_sent(other)
    expect(other.locator("#standing")).to_contain_text("Tom leads 2–1" if games == 3 else "All square at 1–1")
    assert len(scorebook(one)) == games


def test_play_again_then_back_and_rematch_is_one_match_with_an_empty_line(page):
    first = start(page)
    play(page, "00")
    page.fill("#score1", "1")
    play(page, "0", first=3)
    tap(page, "rematch")
    shows(page, 0, 0)
    expect(page.locator("#score1")).to_have_value("")
    page.wait_for_url(lambda url: "/matches/" in url and url != first)
    rematch = page.url
    page.click(".brand")
    page.get_by_role("button", name="Play again").click()
    expect(page).to_have_url(rematch)


def test_home_resumes_with_no_network_and_comes_back_with_the_tally(page):
    start(page)
    play(page, "00")
    open_home(page)
    page.context.set_offline(True)
    page.get_by_role("link", name="History").click()
    expect(page.locator("#notice")).to_contain_text("needs the connection")
    page.click(".resume")
    shows(page, 2, 0)
    tap(page, "seat0")
    page.click(".brand")
    expect(page.locator("#notice")).to_contain_text("Rounds not sent yet: 1.")
    page.context.set_offline(False)
    expect(page.get_by_role("button", name="Play again")).to_be_visible()
    assert scorebook(page) == [(["Léa", "Tom"], [0, 0, 0])]


def test_home_stays_on_screen_when_the_wifi_is_up_and_the_computer_is_not(page):
    start(page)
    play(page, "0")
    open_home(page)
    page.context.route("**", lambda route: route.abort())
    page.set_viewport_size({"width": 360, "height": 560})
    page.get_by_role("link", name="History").click()
    expect(page.locator("#notice")).to_contain_text("needs the connection")
    expect(page.locator("#notice")).to_be_in_viewport(ratio=1)
    page.context.unroute("**")
    page.route("**/healthz", lambda route: route.fulfill(status=503))  # it is back, but cannot save
    page.get_by_role("link", name="History").click()
    expect(page.locator("h1")).to_have_text("History")


def test_of_two_links_tapped_on_a_slow_home_the_last_opens(page):
    start(page)
    play(page, "0")
    open_home(page)
    asked = []
    page.route("**/healthz", lambda route: asked.append(route))
    page.evaluate("window.setTimeout = () => 0")  # so that the page's patience outlasts a busy machine
    with page.expect_request("**/healthz"):
        page.get_by_role("link", name="History").click()
    page.get_by_role("link", name="Rules", exact=True).click()
    [probe] = asked
    probe.continue_()
    expect(page.locator("h1")).to_have_text("How to play Russian Bank")


def test_persistent_storage_is_asked_for_once_rounds_wait(page):
    page.add_init_script("navigator.storage = { persist: async () => (window.asked = true) }")
    start(page)
    play(page, "0")
    assert page.evaluate("window.asked") is None
    page.context.set_offline(True)
    tap(page, "seat1")
    page.wait_for_function("() => window.asked")
