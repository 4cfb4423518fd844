import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.screens import tour

SMALL_TARGETS = """[...document.querySelectorAll("a, button, input, select, summary")]
  .filter(node => node.checkVisibility() && !node.closest("p, .tick, .suits"))
  .filter(node => ["width", "height"].some(side => node.getBoundingClientRect()[side] < 47.5))
  .map(node => node.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("fr", "dark")])
def test_axe_finds_nothing_and_targets_suit_a_thumb(new_phone, language, scheme):
    page, found = new_phone(color_scheme=scheme, reduced_motion="reduce"), {}
    for name in tour(page, new_phone(), language):
        violations = Axe().run(page).response["violations"]
        found[name] = [(each["id"], each["nodes"][0]["html"][:80]) for each in violations]
        found[name] += page.evaluate(SMALL_TARGETS)[:2]
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize(("width", "text"), [(320, "100%"), (390, "200%")])
def test_nothing_scrolls_sideways(new_phone, width, text):
    page, wide = new_phone(viewport={"width": width, "height": 700}), []
    for name in tour(page, new_phone(), "fr", ("W" * 40, "Marie-Christine de La Rochefoucauld")):
        page.evaluate(f"document.documentElement.style.fontSize = '{text}'")
        if page.evaluate("document.documentElement.scrollWidth") > width:
            wide.append(name)
    assert wide == []
