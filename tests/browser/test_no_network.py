import json

from playwright.sync_api import expect

from tests.browser.steps import pick, play, settled, shows, start, stored


def lose_replies(page):
    def lose(route):
        route.fetch()
        route.abort()

    page.route("**/rounds/*", lose)


def test_taps_wait_can_be_undone_and_leave_in_order(page):
    start(page)
    assert page.evaluate("[navigator.serviceWorker, crypto.randomUUID]") == [None, None]
    page.context.set_offline(True)
    for button in ("#seat1", "#undo", "#seat0", "#blocked", "#seat1", "#seat1", "#undo", "#seat0", "#seat0"):
        page.click(button)
    expect(page.locator(".sheet").get_by_text("waiting")).to_have_count(5)
    expect(page.locator(".seat .unsent:visible")).to_have_text(["waiting"] * 2)
    expect(page.locator("h1")).to_have_text("Léa wins the match!")
    page.get_by_role("link", name="Rules").click()
    expect(page.locator("#notice")).to_contain_text("needs the connection")
    page.context.set_offline(False)
    expect(page.locator(".final")).to_have_text("3–1")
    assert stored(page) == [0, None, 1, 0, 0]


def test_waiting_taps_outlive_their_tab_and_leave_from_any_page(page):
    url, context = start(page), page.context
    context.set_offline(True)
    page.click("#seat0")
    page.click("#seat1")
    page.close()
    context.set_offline(False)
    page = context.new_page()
    with page.expect_response("**/rounds/2"):
        page.goto("/en/rules")
    assert stored(page, url) == [0, 1]


def test_a_lost_reply_doubles_nothing(page):
    start(page)
    lose_replies(page)
    page.click("#seat0")
    page.click("#seat0")
    expect(page.locator("#notice")).to_contain_text("No connection")
    assert stored(page) == [0]
    page.unroute_all(behavior="wait")
    settled(page, 2)
    assert stored(page) == [0, 0]


def test_undoing_a_tap_whose_reply_was_lost_removes_its_round(page):
    start(page)
    lose_replies(page)
    page.click("#seat0")
    expect(page.locator("#notice")).to_contain_text("No connection")
    with page.expect_response("**/taps/*"):
        page.click("#undo")
    shows(page, 0, 0)
    assert stored(page) == []


def test_an_undo_whose_reply_was_lost_is_reported_as_done(page):
    start(page)
    play(page, "01")
    lose_replies(page)
    page.click("#undo")
    expect(page.locator("#notice")).to_have_text("Round 2 undone.")
    assert stored(page) == [0]


def test_a_wrong_line_is_explained_offline(page):
    start(page)
    page.context.set_offline(True)
    page.fill("#score0", "2")
    page.click("#write")
    expect(page.locator("#notice")).to_contain_text("write 1 for the winner")
    expect(page.locator("#score0")).to_have_value("2")


def test_a_tap_survives_the_loss_of_its_session(page):
    start(page)
    page.context.clear_cookies(name="marquoir_session")
    play(page, "1")
    assert stored(page) == [1]


def test_rounds_left_waiting_by_the_first_release_are_sent(page):
    uid = start(page).rpartition("/")[2]
    taps = [
        {"number": 1, "winner": 1, "token": "a", "tried": True},
        {"number": 2, "winner": None, "token": "b"},
    ]
    box = {"v": 1, "api": f"/api/matches/{uid}", "page": f"/en/matches/{uid}", "csrf": "old", "taps": taps}
    page.evaluate("pair => localStorage.setItem(...pair)", [f"marquoir.outbox.{uid}", json.dumps(box)])
    page.reload()
    settled(page, 2)
    assert stored(page) == [1, None]


def until(page, promise):
    for _try in range(300):
        if page.evaluate(promise):
            return
        page.wait_for_timeout(100)
    raise AssertionError(promise)


def until_kept(page, *urls):
    for url in urls:
        until(page, f"caches.match({url!r}, {{ignoreVary: true}}).then(Boolean)")


def test_the_match_the_rules_and_the_quick_check_reload_offline(new_phone, server):
    page = new_phone(secure=True)
    url = start(page, "fr")
    until_kept(page, url, "/fr/rules", "/fr/check/offline", "/fr/offline")
    play(page, "0")
    server.kill()
    page.click("#seat1")
    page.reload()
    shows(page, 1, 1)
    page.get_by_role("link", name="Règles").click()
    expect(page.locator("figure:visible").first).to_contain_text("La table au départ")
    page.get_by_role("link", name="Vérifier", exact=True).click()
    pick(page, "6S")
    page.get_by_role("link", name="Sur une rangée").tap()
    pick(page, "7C")
    page.reload()
    expect(page.locator("#because")).to_contain_text("6♠ ne peut pas aller sur le 7♣")
    page.goto("/fr/history")
    expect(page.locator("h1")).to_have_text("Pas de connexion")
    page.goto("/")
    shows(page, 1, 1)
    server.start()
    settled(page, 2)
    assert stored(page) == [0, 1]


def test_another_view_of_the_match_never_shows_an_older_score(new_phone, server):
    page = new_phone(secure=True)
    until_kept(page, url := start(page), "/en/rules")
    page.get_by_role("link", name="Face to face").click()
    page.click("#seat0")
    copy = f"caches.match('{url}?face=0', {{ignoreVary: true}}).then(kept => kept?.text())"
    until(page, f"{copy}.then(text => /Who won round 2/.test(text))")
    server.kill()
    expect(page.locator("#notice")).to_contain_text("No connection")
    page.get_by_role("link", name="Score sheet").click()
    expect(page.locator("#notice")).to_contain_text("needs the connection")
    page.get_by_role("link", name="Rules").click()
    expect(page.locator("h1")).to_have_text("How to play Russian Bank")
    page.goto(url)
    shows(page, 1, 0)


def test_a_new_release_replaces_the_cache_and_keeps_the_match(new_phone, server):
    page = new_phone(secure=True)
    until_kept(page, url := start(page))
    server.kill()
    newer = "from marquoir import assets, cli; assets.release = lambda: 'newer'; cli.main()"
    server.command = [server.command[0], "-c", newer, "serve"]
    server.start()
    page.evaluate("navigator.serviceWorker.ready.then(worker => worker.update()).then(() => {})")
    until(page, "caches.keys().then(names => names.join() === 'marquoir / newer')")
    server.kill()
    page.goto(url)
    expect(page.locator("body")).to_have_attribute("data-release", "newer")


def test_a_secure_page_can_be_installed_and_keeps_the_screen_awake(new_phone):
    page = new_phone(secure=True)
    page.add_init_script("navigator.wakeLock.request = async kind => { window.awake = kind; }")
    start(page)
    assert page.evaluate("window.awake") == "screen"
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
