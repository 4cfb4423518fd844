"""One tour a language, in which each screen is held to what a thumb, a small phone and a keyboard need."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.screens import tour

NAMES = {"en": ("Christophe", "Marguerite"), "fr": ("W" * 40, "Marie-Christine de La Rochefoucauld")}

SMALL_TARGETS = """[...document.querySelectorAll("a, button, input, select, summary")]
  .filter(node => node.checkVisibility() && !node.closest("p, .tick, .suits, .keypad input"))
  .filter(node => ["width", "height"].some(side => node.getBoundingClientRect()[side] < 47.5))
  .map(node => node.outerHTML.slice(0, 80))"""

BROKEN_WORDS = r"""() => {
  const broken = [], range = new Range();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    if (text.parentElement.closest(".unseen, svg")) continue;
    for (const word of text.data.matchAll(/(?<!\p{L})\p{L}{1,20}(?!\p{L})/gu)) {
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


def for_a_screen_reader_and_a_thumb(page):
    violations = Axe().run(page).response["violations"]
    return [(each["id"], each["nodes"][0]["html"][:80]) for each in violations] + page.evaluate(SMALL_TARGETS)


def for_a_keyboard(page):
    page.wait_for_function("() => !document.getAnimations().some(each => each.playState == 'running')")
    unseen = []
    for _stop in range(page.locator("a:visible, button:visible, input:visible, select, summary").count()):
        page.keyboard.press("Tab")
        unseen += page.evaluate(UNSEEN_FOCUS)
    return unseen


def for_small_screens_and_large_text(page):
    faults, usual = [], page.viewport_size
    folded = page.evaluate_handle("[...document.querySelectorAll('details:not([open])')]")
    folded.evaluate("all => all.forEach(each => each.open = true)")
    for width, text in [(320, "100%"), (390, "200%")]:
        page.set_viewport_size({**usual, "width": width})
        page.evaluate(f"document.documentElement.style.fontSize = '{text}'")
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append(f"scrolls sideways at {width} px")
        faults += [f"“{word}” is cut at {width} px" for word in page.evaluate(BROKEN_WORDS)]
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size({**usual, "width": 160})  # the browser's own zoom, at 200%
    faults += [f"“{word}” is cut when zoomed" for word in page.evaluate(BROKEN_WORDS) if word in NAMES["en"]]
    page.set_viewport_size(usual)
    folded.evaluate("all => all.forEach(each => each.open = false)")
    return faults


@pytest.mark.thorough
@pytest.mark.parametrize(("language", "scheme"), [("fr", "dark"), ("en", "light")])
def test_every_screen(new_phone, language, scheme):
    page, found = new_phone(color_scheme=scheme, reduced_motion="reduce"), {}
    for name in tour(page, new_phone(), language, NAMES[language]):
        found[name] = for_a_screen_reader_and_a_thumb(page) + for_small_screens_and_large_text(page)
        if language == "en":
            found[name] += for_a_keyboard(page)
    assert {name: faults[:3] for name, faults in found.items() if faults} == {}
