"""The Back button never ends on an error page, ours or the browser's."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import start


def test_back_to_a_deleted_match_leads_home(page):
    url = start(page)
    page.click("#seat0")
    page.goto(f"{url}/options")
    page.click("#end summary")
    page.click("#end .danger")
    page.wait_for_url("**/history*")
    page.go_back()
    expect(page).to_have_url("/en/")


@pytest.mark.parametrize("javascript", [True, False])
def test_back_to_a_refused_form_shows_it_again(new_phone, javascript):
    page = new_phone(java_script_enabled=javascript)
    page.goto("/en/link")
    page.fill("[name=link]", "not a link")
    page.press("[name=link]", "Enter")
    expect(page.locator("main")).to_contain_text("opens nothing")
    page.goto("/en/privacy")
    page.go_back()
    expect(page.locator("main")).to_contain_text("opens nothing")


def test_back_to_a_refused_form_in_other_browsers(tab):
    tab.go("/en/link")
    tab.fill("[name=link]", "not a link")
    tab.tap("main button")
    tab.find("main [role=alert]", "opens nothing")
    tab.go("/en/privacy")
    tab.back()
    tab.find("main [name=link]")
