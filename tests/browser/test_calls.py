"""The call, fit and run checks in a browser: with a server, and from the page kept for offline use."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.steps import pick, start

SMALL_PHONE = {"width": 360, "height": 640}

# Taps every answer in turn, and notes what each address shows.
EXPLORE = """() => {
  const seen = {}, screen = document.getElementById("screen"), waiting = [location.href];
  while (waiting.length) {
    const url = waiting.pop();
    history.replaceState(null, "", url);
    dispatchEvent(new PopStateEvent("popstate"));
    seen[url] = screen.textContent;
    const answers = screen.querySelectorAll(".choice, .accusations a, .ranks-H a:nth-child(-n+2)");
    waiting.push(...[...answers].map((link) => link.href));
  }
  return seen;
}"""
ONLINE_TEXT = """async (url) => {
  const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
  return page.querySelector("main").textContent;
}"""


def tap(page, *labels):
    for label in labels:
        page.get_by_role("link", name=label).tap()


def open_kept_page(page, url):
    """Show the offline page at `url`, as the service worker does when the network is away."""
    kept = page.request.get(re.sub(r"/check.*", "/check/offline", url))
    page.route(
        "**/check**", lambda route: route.fulfill(response=kept) if is_visit(route) else route.fallback()
    )
    page.goto(url)


def is_visit(route):
    return route.request.is_navigation_request()


@pytest.mark.parametrize("scripts", [True, False])
def test_from_the_match_to_a_verdict_with_names_and_back(new_phone, scripts):
    page = new_phone(viewport=SMALL_PHONE, java_script_enabled=scripts)
    match = start(page, "fr")
    tap(page, re.compile(r"^Crapette\s!"))
    last, bar = page.locator(".accusations a").last.bounding_box(), page.locator(".bar").bounding_box()
    assert last["y"] + last["height"] <= bar["y"]
    tap(page, "Une carte allait au centre", "Au bout d’une rangée")
    page.locator("section", has_text="Tom").get_by_role("link", name="Un autre coup").tap()
    expect(page.locator("[data-verdict=fault] h1")).to_have_text("Oui, il y a crapette ! À Tom de jouer.")
    tap(page, "Retour au score")
    expect(page).to_have_url(match)


def test_offline_screens_say_what_the_servers_say(page):
    match = start(page, "en", ("Léa", "<b>{mover}")).rpartition("/")[2]
    page.wait_for_function("id => Object.values(localStorage).join().includes(id)", arg=match)
    assert page.request.get("/en/check/offline").ok
    open_kept_page(page, f"/en/check/call?match={match}&caller=1")
    expect(page.locator(".accusations")).to_be_visible()
    for first in (
        f"call?match={match}&caller=1",
        f"call?match={match}&why=too_soon",
        "call?match=unknown&why=taken",
        "fit",
    ):
        page.evaluate("url => history.replaceState(null, '', url)", f"/en/check/{first}")
        screens = page.evaluate(EXPLORE)
        assert len(screens) > 7
        for url, text in screens.items():
            assert " ".join(text.split()) in " ".join(page.evaluate(ONLINE_TEXT, url).split()), url


def test_offline_checks_are_tapped_through_with_no_request(page, server):
    open_kept_page(page, "/en/check")
    expect(page.locator("#ways")).to_be_visible()
    page.context.set_offline(True)
    tap(page, "Several cards at once")
    pick(page, "3H")
    pick(page, "4S")
    tap(page, "2 cards", re.compile("^Back$"), "3 cards", "1 empty row")
    expect(page.locator("[data-verdict=legal] li").first).to_have_text("A to the centre")
    assert dict(parse_qsl(urlsplit(page.url).query))["length"] == "3"
    page.go_back()
    expect(page.locator("#screen h1")).to_have_text("How many rows are empty?")


@pytest.mark.parametrize(("rules", "is_warned"), [("classic", True), ("standard", False)])
def test_offline_a_link_with_other_rules_says_so_up_to_its_verdict(page, rules, is_warned):
    open_kept_page(page, f"/en/check/call?rules={rules}")
    tap(page, "The crapette was left face down", "Any other move")
    expect(page.locator("[data-verdict]")).to_be_visible()
    expect(page.get_by_text("This link has its own rules.")).to_be_visible(visible=is_warned)
