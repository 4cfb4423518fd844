import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.screens import tour

LONG_NAMES = ("Christophe", "Marguerite")

SMALL_TARGETS = """[...document.querySelectorAll("a, button, input, select, summary")]
  .filter(node => node.checkVisibility() && !node.closest("p, .tick, .suits, .keypad input"))
  .filter(node => ["width", "height"].some(side => node.getBoundingClientRect()[side] < 47.5))
  .map(node => node.outerHTML.slice(0, 80))"""

BROKEN_WORDS = r"""() => {
  const broken = [], range = new Range();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    if (text.parentElement.closest(".unseen, svg")) continue;
    for (const word of text.data.matchAll(/\p{L}+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map(box => box.y)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""

UNSEEN_FOCUS = """() => {
  const node = document.activeElement;
  const shown = node.matches(".suits input, .keypad input") ? node.labels[0] : node;
  if (node === document.body) return [];
  const box = shown.getClientRects()[0];
  const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  const seen = shown.contains(onTop) && getComputedStyle(shown).outlineStyle !== "none";
  return seen ? [] : [node.outerHTML.slice(0, 80)];
}"""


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


@pytest.mark.parametrize(("language", "width", "text"), [("en", 320, "100%"), ("fr", 390, "200%")])
def test_no_word_is_cut_in_two(new_phone, language, width, text):
    page, found = new_phone(viewport={"width": width, "height": 700}), {}
    for name in tour(page, new_phone(), language, LONG_NAMES):
        page.evaluate("for (const folded of document.querySelectorAll('details')) folded.open = true")
        page.evaluate(f"document.documentElement.style.fontSize = '{text}'")
        found[name] = page.evaluate(BROKEN_WORDS)
        page.evaluate("document.documentElement.style.fontSize = ''")
        page.set_viewport_size({"width": width // 2, "height": 700})  # the browser's own zoom, at 200%
        found[name] += [word for word in page.evaluate(BROKEN_WORDS) if word in LONG_NAMES]
        page.set_viewport_size({"width": width, "height": 700})
    assert {name: words for name, words in found.items() if words} == {}


def test_the_keyboards_focus_is_always_in_sight(new_phone):
    page, found = new_phone(), {}
    for name in tour(page, new_phone(), "en"):
        page.wait_for_function("() => !document.getAnimations().some(each => each.playState == 'running')")
        for _stop in range(page.locator("a:visible, button:visible, input:visible, select, summary").count()):
            page.keyboard.press("Tab")
            found.setdefault(name, []).extend(page.evaluate(UNSEEN_FOCUS))
    assert {name: nodes for name, nodes in found.items() if nodes} == {}
