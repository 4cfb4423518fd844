"""The Back button never ends on an error page, ours or the browser's."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import play, start


def test_back_to_a_deleted_match_leads_home(page):
    url = start(page)
    page.click("#seat0")
    page.goto(f"{url}/options")
    page.click("#end summary")
    page.click("#end .danger")
    page.wait_for_url("**/history*")
    page.go_back()
    expect(page).to_have_url("/en/")


def test_back_to_a_form_that_was_refused_and_then_accepted_shows_its_page(page):
    start(page)
    play(page, "0")
    player = page.request.get("/en/scorebook/export.json").json()["players"][0]["id"]
    page.goto(f"/en/players/{player}")
    for name, answer in [("Tom", "main [role=alert]"), ("Zoé", "[data-flash]")]:
        page.evaluate("for (const folded of document.querySelectorAll('details')) folded.open = true")
        page.fill("[name=name]", name)
        page.press("[name=name]", "Enter")
        page.wait_for_selector(answer)
    page.goto("/en/privacy")
    for _step in range(2):
        page.go_back()
        expect(page.locator("h1")).to_have_text("Zoé")


def test_back_to_a_refused_form_shows_it_again_without_javascript(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto("/en/link")
    page.fill("[name=link]", "not a link")
    page.press("[name=link]", "Enter")
    expect(page.locator("main")).to_contain_text("opens nothing")
    page.goto("/en/privacy")
    page.go_back()
    expect(page.locator("main")).to_contain_text("opens nothing")


def test_back_to_a_form_that_was_then_accepted_shows_it_without_javascript(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto("/en/")
    for name, answer in [("Léa", "main [role=alert]"), ("Tom", "#match")]:
        page.fill("#player1", "Léa")
        page.fill("#player2", name)
        page.press("#player2", "Enter")
        page.wait_for_selector(answer)
    page.go_back()
    expect(page.locator("main")).to_contain_text("two different names")


@pytest.mark.thorough
def test_back_to_a_refused_form_in_other_browsers(tab):
    tab.go("/en/link")
    tab.fill("[name=link]", "not a link")
    tab.tap("main button")
    tab.find("main [role=alert]", "opens nothing")
    tab.go("/en/privacy")
    tab.back()
    tab.find("main [name=link]")
