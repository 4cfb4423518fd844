"""The first visit, an evening with the host gone, and coming back to a phone that has stopped everything."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.pocket.phone import PATIENCE_MS, ROOT
from tests.clients import DATA

pytestmark = pytest.mark.thorough

# The page's requests for Python go nowhere, so whatever it shows and does is done without Python.
WITHOUT_PYTHON = "window.fetch = () => new Promise(() => {})"


def pieces_in(paths):
    return [path for path in paths if "/pieces/" in path]


def test_an_interrupted_first_visit_goes_on_and_opens_the_link(bare_phone, host, site):
    host.answers = lambda _path: len(pieces_in(host.served)) < 20
    phone, elsewhere = bare_phone(), []
    phone.context.on(
        "request", lambda sent: sent.url.startswith((host.url, "data:")) or elsewhere.append(sent)
    )
    phone.page.goto(f"{ROOT}fr/rules")
    expect(phone.page.get_by_text("La connexion est coupée")).to_be_visible(timeout=PATIENCE_MS)
    assert 0 < float(phone.page.get_attribute("progress", "value")) < 1

    host.come_back()
    page = phone.arrived()
    assert page.url.endswith("/fr/rules")
    expect(page.locator("#ready")).to_contain_text("sans réseau")
    pieces = len(list(site.glob("pieces/*")))
    assert pieces <= len(pieces_in(host.served)) <= pieces + 4  # one of each file may have been on its way
    assert elsewhere == []


def test_an_evening_with_the_host_gone(pocket, host):
    host.go_away()
    pocket.play("0100")
    pocket.restart()

    page = pocket.open("fr/history")
    expect(page.locator("main")).to_contain_text("Léa")
    assert pocket.matches() == [(["Léa", "Tom"], [0, 1, 0, 0])]
    page = pocket.open("fr/check/call?why=centre&where=crapette&move=other")
    expect(page.locator("[data-verdict]")).to_be_visible()
    pocket.import_file(DATA / "scores.csv")
    imported = pocket.matches()
    assert len(imported) > 1
    pocket.open("en/scorebook/import").set_input_files("#file", DATA / "workbooks" / "family.xlsx")
    page.click(".primary")
    expect(page.locator("[name=columns]").first).to_be_attached(timeout=PATIENCE_MS)  # it was read
    assert "Mozilla Public License" in page.evaluate(
        "address => fetch(address).then(reply => reply.text())",
        pocket.open("en/privacy").get_by_text("Licences").get_attribute("href"),
    )
    expect(page.locator("main")).not_to_contain_text("server")


def test_the_licences_cover_what_a_wheel_compiles_in(site):
    text = (site / "licences.txt").read_text("utf-8")
    assert re.search(r"^quick-xml [\d.]+: by .+, under MIT\.$", text, re.MULTILINE)
    assert "\nUnicode-3.0\n===" in text  # the terms of a licence that only a crate has


def test_the_score_screen_takes_a_tap_before_python_starts(pocket):
    url = pocket.play("01")
    pocket.context.close()  # not killed: a browser takes seconds to write the screen's own copy of the match
    pocket.switch_on()
    pocket.page.add_init_script(WITHOUT_PYTHON)
    pocket.page.goto(ROOT)  # the icon on the home screen
    assert pocket.page.url == url
    pocket.page.click("#seat1")
    steps.shows(pocket.page, 1, 2)

    pocket.page.goto(f"{ROOT}fr/history")
    expect(pocket.page.get_by_text("Démarrage…")).to_be_visible()
    pocket.page = pocket.context.new_page()
    pocket.page.goto(url)
    expect(pocket.page.locator(".waiting")).to_have_count(0, timeout=PATIENCE_MS)
    steps.settled(pocket.page, 3)
    assert pocket.matches() == [(["Léa", "Tom"], [0, 1, 1])]


def test_editions_on_one_host_share_nothing(pocket, host, site):
    inner = f"{ROOT}theirs/"
    host.folders[inner] = site
    pocket.play("0")
    pocket.open("", inner)
    expect(pocket.page.locator("main")).not_to_contain_text("Léa")
    pocket.play("11", ("Ana", "Bob"), inner)

    host.go_away()
    pocket.restart()
    for root, names, rounds in [(ROOT, ["Léa", "Tom"], [0]), (inner, ["Ana", "Bob"], [1, 1])]:
        expect(pocket.open("", root).locator("#seat0")).to_contain_text(names[0])
        assert pocket.matches(root) == [(names, rounds)]


def test_a_copy_restores_a_new_phone(new_pocket, tmp_path):
    old = new_pocket()
    old.play("000")
    reminder = old.open("en/").locator("#unsaved")
    expect(reminder).to_contain_text("1 finished match is only on this phone")
    with old.page.expect_download() as download:
        reminder.locator("a").click()
    assert re.fullmatch(r"marquoir-[\d-]+\.json", download.value.suggested_filename)
    download.value.save_as(copy := tmp_path / "copy.json")
    expect(reminder).to_be_hidden()
    expect(old.open("en/").locator("#unsaved")).to_have_count(0)

    new = new_pocket()
    new.import_file(copy)
    expect(new.open("en/").locator("#unsaved")).to_have_count(0)
    assert new.matches() == [(["Léa", "Tom"], [0, 0, 0])]


AN_IPHONE = """
Object.defineProperty(navigator, "standalone", { get: () => localStorage.installed === "yes" });
navigator.storage.persist = async () => (window.askedToPersist = true);
navigator.canShare = () => true;
navigator.share = async ({ files }) => {
  window.shared = JSON.parse(await files[0].text());
  if (window.cancels) throw new DOMException("", "AbortError");
};
"""


def test_an_iphone_is_led_to_the_home_screen_and_its_share_sheet(pocket):
    pocket.context.add_init_script(AN_IPHONE)
    page = pocket.open("en/")
    expect(page.locator("#home-screen")).to_contain_text("play there")
    assert page.locator("#home-screen").bounding_box()["y"] < page.locator("#start").bounding_box()["y"]
    assert page.evaluate("askedToPersist")
    pocket.play("111")
    page = pocket.open("en/")
    page.evaluate("window.cancels = true")
    page.click("#home-screen a")
    page.wait_for_function("() => window.shared?.matches.length === 1")

    page.evaluate("localStorage.installed = 'yes'")
    page = pocket.open("en/")
    expect(page.locator("#home-screen")).to_be_hidden()
    page.click("#unsaved a")  # still there, as the sheet was cancelled
    expect(page.locator("#unsaved")).to_be_hidden()
