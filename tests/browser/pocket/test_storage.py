"""What was confirmed is never lost, and what was refused leaves nothing."""

import json
import random
import zipfile
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.pocket.phone import PATIENCE_MS, ROOT
from tests.clients import DATA

pytestmark = pytest.mark.thorough

# Straight to the API: the match screen would hide a loss, by sending the round again.
WRITE_ROUNDS = """async ([address, first, token]) => {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  (async () => {
    for (let number = first; number < 200; number++) {
      const body = JSON.stringify({ winner: null, token: `round-number-${number}` });
      const reply = await fetch(`${address}/rounds/${number}`, { method: "PUT", headers, body });
      if (!reply.ok) return;
      console.info(number);
    }
  })().catch(() => null);
}"""


def test_no_confirmed_round_is_lost_when_two_tabs_are_killed_at_random(pocket):
    chance = random.Random(24)
    urls = [pocket.play("-", names) for names in [("Léa", "Tom"), ("Ana", "Bob")]]
    addresses = [f"api/matches/{url.rpartition('/')[2]}" for url in urls]
    confirmed = {address: [1] for address in addresses}

    def write_in_a_new_tab(address, first, token):
        tab = pocket.context.new_page()
        tab.on("console", lambda line: line.type == "info" and confirmed[address].append(int(line.text)))
        tab.goto(f"{ROOT}en/privacy")
        with tab.expect_console_message(lambda line: line.type == "info"):
            tab.evaluate(WRITE_ROUNDS, [ROOT + address, first, token])

    def rounds_stored():
        pocket.open("en/")
        stored = {address: len(pocket.fetch(address)["rounds"]) for address in addresses}
        assert [stored[address] >= max(confirmed[address]) for address in addresses] == [True, True]
        return stored

    for kill in [pocket.stop_worker, pocket.restart] * 2:
        stored = rounds_stored()
        token = pocket.page.locator("[name=csrf_token]").first.get_attribute("value")
        for address in addresses:
            write_in_a_new_tab(address, stored[address] + 1, token)
        pocket.page.wait_for_timeout(chance.randrange(200))
        kill()
        for tab in pocket.context.pages[1:]:
            tab.close()
    assert min(rounds_stored().values()) > 4


def test_with_storage_full_nothing_is_confirmed_and_scores_can_still_be_saved(pocket, host):
    url = pocket.play("0")
    pocket.restart()  # Chromium goes on using the room that it last saw
    devtools = pocket.context.new_cdp_session(pocket.page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": host.url, "quotaSize": 1})

    page = pocket.open("en/players/opening-tally")
    for field, text in {"player1": "Ana", "player2": "Bob", "wins1": "7"}.items():
        page.fill(f"#{field}", text)
    page.click(".primary")
    expect(page.locator("main")).to_contain_text("storage may be full")
    page.goto(url)
    with page.expect_response(lambda reply: reply.status == 503):
        page.click("#seat1")
    expect(page.locator("#notice")).to_contain_text("storage may be full")
    expect(page.locator(".waiting").first).to_be_visible()
    assert pocket.matches() == [(["Léa", "Tom"], [0])]

    devtools.send("Storage.overrideQuotaForOrigin", {"origin": host.url})
    expect(page.locator(".waiting")).to_have_count(0, timeout=PATIENCE_MS)
    steps.settled(page, 2)
    pocket.restart()
    expect(pocket.open("en/players?period=all").locator("main")).not_to_contain_text("Ana")
    assert pocket.matches() == [(["Léa", "Tom"], [0, 1])]


def test_a_failure_in_the_worker_shows_a_way_home_and_python_starts_again(pocket):
    pocket.play("01")
    [worker] = pocket.context.service_workers
    worker.evaluate("() => { indexedDB.open = () => { throw new Error('Storage is out of reach'); }; }")
    pocket.page.goto(f"{ROOT}en/resume")
    expect(pocket.page.get_by_text("could not finish that")).to_be_visible()

    worker.evaluate("() => delete indexedDB.open")
    pocket.page.get_by_role("button", name="Home").click()
    expect(pocket.arrived().locator("#seat0")).to_contain_text("Léa")
    assert pocket.matches() == [(["Léa", "Tom"], [0, 1])]


FILL_FORMAT_1 = """([name, files, stamp]) => new Promise((resolve) => {
  indexedDB.deleteDatabase(name);
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("files");
    for (const [path, base64] of Object.entries(files)) {
      const content = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      store.put({ content, writtenAt: Date.UTC(2026, 11, 31) }, path);
    }
    opening.result.createObjectStore("state").put(stamp, "stamp");
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""


def test_what_format_1_stored_still_opens(pocket):
    with zipfile.ZipFile(DATA / "pocket-1.zip") as archive:
        stamp = json.loads(archive.read("state/stamp"))
        names = [name for name in archive.namelist() if name.startswith("files/")]
        files = {name.removeprefix("files/"): b64encode(archive.read(name)).decode() for name in names}
    pocket.open("en/privacy").evaluate(FILL_FORMAT_1, [f"marquoir-pocket {ROOT}", files, stamp])

    page = pocket.open("fr/")  # the running worker must notice that the files are no longer its own
    expect(page.locator("#unsaved")).to_contain_text("1 partie terminée")
    both = ["Léa", "Tom"]
    assert pocket.matches() == [(both, [0, 0, 0]), (both, [1, None, 1, 1]), (["Ana", "Bob"], [0, 1])]
