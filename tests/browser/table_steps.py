"""A player at the table screen, who taps only what can be seen without scrolling."""

from marquoir.crapette import Card, Pile
from tests.checker.table.player import true_key

SMALL_PHONE = {"width": 360, "height": 640}

# The middle of the first match that is wholly on the screen and under nothing else.
IN_REACH = """selector => {
  for (const node of document.querySelectorAll(selector)) {
    const box = node.getBoundingClientRect(), x = box.x + box.width / 2;
    const isOnTop = y => node.contains(document.elementFromPoint(x, y));
    if (box.width && isOnTop(box.top + 1) && isOnTop(box.bottom - 1)) return [x, box.y + box.height / 2];
  }
  return null;
}"""
ASKED = """() => {
  const pile = document.querySelector(".pile.chosen");
  return pile && [pile.value, document.querySelector(".keypad :checked")?.value];
}"""
# A second passes on the page's clock, as it does for a player between two keys.
NEXT_TAP = """() => {
  const now = performance.now.bind(performance);
  performance.now = () => now() + 1000;
  document.getElementById("screen").dataset.tapped = 1;
}"""
# Listening in the page counts the taps that it received, whatever the test meant to do.
COUNT_TAPS = (
    "addEventListener('pointerup', () => { sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1 })"
)


def press(page, *keys):
    """Tap each key, after its suit if the keypad shows another, and wait for the screen that follows."""
    for key in keys:
        selector = f'button[name=key][value="{key}"]'
        point = page.evaluate(IN_REACH, selector)
        if point is None:
            page.touchscreen.tap(*page.evaluate(IN_REACH, f"label[for=pad-{Card.read(key).suit}]"))
            point = page.wait_for_function(IN_REACH, arg=selector).json_value()
        page.evaluate(NEXT_TAP)
        page.touchscreen.tap(*point)
        page.wait_for_function("() => !document.getElementById('screen').dataset.tapped")


def enter_table(page, real):
    """Answer each question from the real table. Yields after every answer."""
    centre = []
    while asked := page.evaluate(ASKED):
        chosen, suit = asked
        key = true_key(Pile(chosen), real, centre, suit)
        if chosen == "centre" and not key.endswith("done"):
            centre.append(Card.read(key))
        press(page, key)
        yield


def taps_so_far(page):
    return page.evaluate("Number(sessionStorage.taps ?? 0)")
