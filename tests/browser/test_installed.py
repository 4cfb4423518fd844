"""Over HTTPS, where a service worker keeps the screens. Loopback counts as HTTPS."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import all_sent, play, scorebook, shows, start, stored, until
from tests.clients import DATA

pytestmark = pytest.mark.thorough

PATIENTLY = 90_000  # installing fetches every kept page


def installed(page):
    page.wait_for_function(
        "() => navigator.serviceWorker.controller?.state === 'activated'", timeout=PATIENTLY
    )


def test_an_evening_with_no_server(new_phone, server):
    page = new_phone(secure=True)
    older = start(page, "fr", ("Ana", "Bob"))
    installed(page)
    play(page, "1")
    start(page, "fr")
    play(page, "00")
    page.goto(older)
    shows(page, 0, 1)
    server.kill()

    page.get_by_role("link", name="Règles", exact=True).click()
    page.get_by_role("link", name="Score", exact=True).click()
    shows(page, 2, 0)
    page.click("#call")
    expect(page.locator("#screen a").first).to_be_visible()
    page.go_back()
    page.click("#seat0")
    page.click("#rematch")
    page.click("#face")
    page.click("#seat1")
    shows(page, 0, 1)

    context = page.context
    page.close()
    page = context.new_page()
    page.goto("/")
    expect(page.locator("#kept a").first).to_contain_text("Léa 0–1 Tom")
    page.get_by_role("link", name="English").click()
    page.get_by_role("button", name="Ana").click()
    page.fill("#player2", "Zoé")
    page.get_by_role("button", name="Start the match").click()
    page.click("#blocked")
    page.reload()
    expect(page.locator("h1")).to_have_text("Who won round 2?")
    page.goto("/en/history")
    expect(page.locator("h1")).to_have_text("No connection")

    server.start()
    all_sent(page)
    assert scorebook(page) == [
        (["Ana", "Bob"], [1]),
        (["Léa", "Tom"], [0, 0, 0]),
        (["Léa", "Tom"], [1]),
        (["Ana", "Zoé"], [None]),
    ]


def test_a_call_with_no_server_returns_to_face_to_face(new_phone, server):
    page = new_phone(secure=True)
    url = start(page)
    installed(page)
    page.goto(f"{url}?face=0")
    until(page, "sessionStorage['marquoir.view:/'] === '0'")
    server.kill()
    page.click("#call1")
    page.get_by_role("link", name="The crapette was left face down").click()
    page.get_by_role("link", name="Any other move").click()
    expect(page.locator("[data-verdict=fault] h1")).to_contain_text("Tom to play.")
    page.get_by_role("link", name="Back to the score").click()
    expect(page.locator("#call1")).to_be_visible()


def test_kept_pages_follow_the_tables_rules(new_phone):
    page = new_phone(secure=True)
    page.goto("/en/house-rules")
    installed(page)
    rules = "caches.match('/fr/check/offline', {ignoreVary: true}).then(kept => kept.headers.get('X-Rules'))"
    before = page.evaluate(rules)
    page.context.add_cookies(
        [{"name": "marquoir_rules", "value": "classic", "url": page.url.split("/en/")[0]}]
    )
    after = page.reload().headers["x-rules"]
    assert after != before
    until(page, f"{rules}.then(kept => kept === '{after}')")


def test_rounds_left_by_the_first_release_arrive_through_the_upgrade(new_phone, server):
    today = server.command
    first_release = f"""
import pathlib
from marquoir import cli
from marquoir.web import assets, offline
assets.release = lambda: "first"
offline._WORKER = pathlib.Path({str(DATA / "service-worker-1.js")!r})
cli.main()
"""
    server.kill()
    server.command = [today[0], "-c", first_release, "serve"]
    server.start()
    page = new_phone(secure=True)
    url = start(page)
    until(page, "navigator.serviceWorker.ready.then(({ active }) => active.state === 'activated')")
    page.goto("/healthz")  # it has no script, which would send the rounds before Home does
    installed(page)
    server.kill()
    uid = url.rpartition("/")[2]
    waiting = json.loads((DATA / "waiting-1.json").read_text()) | {"api": f"/api/matches/{uid}"}
    page.evaluate("localStorage.clear()")
    page.evaluate("pair => localStorage.setItem(...pair)", [f"marquoir.outbox.{uid}", json.dumps(waiting)])

    server.command = today
    server.start()
    page.evaluate("window.first = navigator.serviceWorker.controller")
    page.evaluate("navigator.serviceWorker.ready.then(registration => registration.update()).then(Boolean)")
    page.wait_for_function("() => navigator.serviceWorker.controller !== window.first", timeout=PATIENTLY)
    installed(page)
    page.goto("/en/")
    expect(page.locator("#notice")).to_have_text("The waiting rounds have been sent.")
    assert stored(page, url) == [1, None]
    server.kill()
    page.goto(url)
    shows(page, 0, 1)


def test_the_wake_lock_is_asked_for_inside_a_tap(new_phone):
    page = new_phone(secure=True, service_workers="block")
    page.add_init_script("""navigator.wakeLock.request = async (kind) => {
      if (window.event?.type !== "click") throw new DOMException("As Safari does", "NotAllowedError");
      window.awake = kind;
      return { released: false };
    }""")
    start(page)
    page.click("#seat0")
    assert page.evaluate("window.awake") == "screen"
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert json.loads(manifest["data"])["display"] == "standalone"
