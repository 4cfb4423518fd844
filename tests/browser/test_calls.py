"""The call, fit and run checks in a browser: with a server, and from the page kept for offline use."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.steps import join, pick, start, until

SMALL_PHONE = {"width": 360, "height": 640}

# Taps every answer in turn, and notes what each address shows.
EXPLORE = """() => {
  const seen = {}, screen = document.getElementById("screen"), waiting = [location.href];
  while (waiting.length) {
    const url = waiting.pop();
    history.replaceState(null, "", url);
    dispatchEvent(new PopStateEvent("popstate"));
    seen[url] = screen.textContent;
    const answers = screen.querySelectorAll(":is(.choices, .accusations) a, .ranks-H a:nth-child(2)");
    const fitChecks = screen.querySelectorAll(".verdict .button[href*='move=turn']");
    waiting.push(...[...answers, ...fitChecks].map((link) => link.href));
  }
  return seen;
}"""
ONLINE_TEXT = """async (url) => {
  const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
  for (const needsServer of page.querySelectorAll(".other-rule form")) needsServer.remove();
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
    page = new_phone(viewport=SMALL_PHONE, java_script_enabled=scripts, referee=True)
    match = start(page, "fr")
    if scripts:
        referee_is_ready(page)
    tap(page, re.compile(r"^Crapette\s!"))
    last, bar = page.locator(".accusations a").last.bounding_box(), page.locator(".bar").bounding_box()
    assert last["y"] + last["height"] <= bar["y"]
    tap(page, "Une carte allait au centre", "Tom", "Au bout d’une rangée", "Un autre coup")
    expect(page.locator("[data-verdict=fault] h1")).to_have_text("Oui, il y a crapette ! À Tom de jouer.")
    tap(page, "Retour au score")
    expect(page).to_have_url(match)


def test_one_tap_adopts_a_familys_rule_and_one_undoes_it(new_phone):
    page = new_phone(viewport=SMALL_PHONE)
    page.goto("/fr/check/call?why=taken&from=discard")
    expect(page.locator("[data-verdict=illegal]")).to_be_visible()
    assert page.evaluate("[document.documentElement.scrollWidth, visualViewport.scale]") == [360, 1]
    for button, verdict in (("Chez nous, c’est permis", "legal"), ("Annuler", "illegal")):
        page.get_by_role("button", name=button).tap()
        expect(page.locator(f"[data-verdict={verdict}]")).to_be_visible()


@pytest.mark.thorough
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
        "run",
    ):
        page.evaluate("url => history.replaceState(null, '', url)", f"/en/check/{first}")
        screens = page.evaluate(EXPLORE)
        assert len(screens) > 7
        for url, text in screens.items():
            assert " ".join(text.split()) in " ".join(page.evaluate(ONLINE_TEXT, url).split()), url


def test_offline_checks_are_tapped_through_with_no_request(page):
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


def referee_fetched(page):
    """Wrap what should make an open match fetch its referee."""
    return page.expect_request_finished(lambda request: "/check/offline?" in request.url)


def referee_is_ready(page):
    until(page, "[...document.styleSheets].filter((sheet) => sheet.media.length).length === 2")


def test_over_plain_http_an_open_match_settles_calls_and_fits_with_no_network(new_phone):
    page, asked = new_phone(referee=True), []
    page.on("request", lambda request: asked.append(urlsplit(request.url).path))
    match = start(page, "fr")
    referee_is_ready(page)
    for _poll in range(3):
        page.wait_for_event("requestfinished", lambda request: "/api/matches/" in request.url)
    assert [path for path in asked if path.startswith("/fr/check")] == ["/fr/check/offline"]
    page.context.set_offline(True)
    tap(page, re.compile(r"^Crapette\s!"), "Une carte allait au centre", "Tom", "Au bout", "Un autre coup")
    expect(page.locator("[data-verdict=fault] h1")).to_have_text("Oui, il y a crapette ! À Tom de jouer.")
    tap(page, "Vérifier qu’elle y allait")
    pick(page, "2D")
    pick(page, "AH")
    expect(page.locator("[data-verdict=legal]")).to_contain_text("il faut un cœur")
    page.locator("dialog").get_by_role("link", name="Retour au score").tap()
    page.tap("#seat0")
    expect(page.locator("#seat0 .score")).to_have_text("1")
    page.locator(".bar a").last.tap()
    page.locator("dialog .way a").nth(1).tap()
    pick(page, "6S")
    tap(page, "Au centre")
    pick(page, "5S")
    expect(page.locator("[data-verdict=legal]")).to_contain_text("pique sur pique")
    page.go_back()
    expect(page.locator("dialog.referee")).to_be_hidden()
    expect(page.locator("#seat0 .score")).to_have_text("1")
    expect(page).to_have_url(match)


@pytest.mark.parametrize("secure", [False, True], ids=["plain HTTP", "service worker"])
@pytest.mark.thorough
def test_a_guest_who_goes_offline_judges_by_the_rules_that_the_owner_has_just_saved(
    new_phone, server, secure
):
    owner, guest = new_phone(), new_phone(secure=secure, referee=True)
    start(owner)
    join(owner, guest)
    referee_is_ready(guest)
    if secure:
        until(guest, "navigator.serviceWorker.controller !== null")
    owner.goto("/en/house-rules")
    with referee_fetched(guest) as fetched:
        owner.get_by_role("button", name="Classic rules").tap()
    if secure:
        kept = "caches.match('/en/check/offline', {ignoreVary: true})"
        saved = fetched.value.response().headers["x-rules"]
        until(guest, f"{kept}.then((page) => page.headers.get('X-Rules') === '{saved}')")
    server.kill()
    tap(guest, "Crapette!", "The turned card had a place", "Tom", "Discarding", re.compile("^No$"))
    expect(guest.locator("[data-verdict=legal]")).to_contain_text("the turned card may be discarded")
