"""Options and the Scorebook page, under a clumsy finger and in an installed iPhone app."""

from playwright.sync_api import expect

from tests.browser.steps import play, start

# The first share comes too long after its tap, as on a slow network.
INSTALLED_ON_IPHONE = """
navigator.standalone = true;
navigator.canShare = () => true;
let asked = 0;
navigator.share = async ({ files: [file] }) => {
  if (++asked === 1) throw new DOMException("", "NotAllowedError");
  document.title = `${file.name}: ${await file.text()}`;
};
"""


def test_no_button_that_destroys_can_lie_under_a_second_tap(new_phone):
    page = new_phone(java_script_enabled=False)
    url = start(page)
    for address, shown in {f"{url}/options": ["Save"], f"{url}/share": [], "/en/scorebook": []}.items():
        page.goto(address)
        assert page.locator("main button:visible").all_inner_texts() == shown


def test_an_installed_iphone_app_hands_an_export_to_the_share_sheet(page):
    page.add_init_script(INSTALLED_ON_IPHONE)
    start(page)
    play(page, "0")
    page.goto("/en/scorebook")
    export = page.locator("#files a", has_text="Open in a spreadsheet")
    export.click()
    expect(export).to_contain_text("tap again")
    export.click()
    expect(export).to_contain_text("For Excel")
    assert ".csv: " in page.title()
    assert "Léa" in page.title()
    assert page.url.endswith("/en/scorebook")
