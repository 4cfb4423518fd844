from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from marquoir.crapette import Action
from marquoir.learn import link
from tests.learn.rounds import coached

OVERFLOW = """() => {
  const page = document.documentElement;
  const outside = [...document.querySelectorAll(".pile > *, #sentence, .actions > *")].filter((node) => {
    const box = node.getBoundingClientRect();
    return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
  });
  return [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight, outside.length];
}"""
COUNT_GLIDES = """
const animate = Element.prototype.animate;
window.glides = 0;
Element.prototype.animate = function (...given) { window.glides++; return animate.apply(this, given); };
"""


def address(game, language="en", **others):
    return f"/{language}/learn/play?{urlencode({**link.write(game), **others})}"


def pile(page, key):
    return page.locator(f'.pile[value="{key}"]').first


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_the_whole_table_fits_with_nothing_to_scroll(new_phone, width, height):
    page = new_phone(viewport={"width": width, "height": height})
    longest_row = max(coached(3), key=lambda game: max(map(len, game.deal.rows)))
    at_fault = next(game for game in coached(3) if game.phone_is_at_fault)
    lesson = ["step=0&rules=11011", "step=2", "step=13&held=turned&key=row1", "step=20"]
    rounds = [address(longest_row, "fr"), address(at_fault, "fr", key="call")]
    for url in [*(f"/fr/learn?{query}" for query in lesson), *rounds]:
        page.goto(url)
        assert page.evaluate(OVERFLOW) == [0, 0, 0], url


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", 1), ("reduce", 0)])
def test_a_card_glides_and_the_move_survives_a_reload_and_back(new_phone, motion, glides):
    page = new_phone(reduced_motion=motion)
    page.add_init_script(COUNT_GLIDES)
    page.goto("/en/learn?step=3")
    pile(page, "row6").tap()
    expect(pile(page, "row6")).to_have_attribute("aria-current", "true")
    pile(page, "centre:-").tap()
    expect(page.locator("#announcement")).to_contain_text("the empty row")
    assert page.evaluate("glides") == glides
    page.reload()
    expect(pile(page, "centre:AH")).to_be_visible()
    page.go_back()
    expect(pile(page, "row6")).to_have_attribute("aria-label", "Row 6: ace of hearts")


def test_a_double_tap_on_the_stock_turns_one_card(page):
    page.goto("/en/learn?step=8")
    page.clock.install(time=0)
    page.clock.pause_at(10_000)
    box = pile(page, "talon").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*middle)
    page.touchscreen.tap(*middle)
    expect(page.locator("#sentence")).to_contain_text("No place for")
    page.touchscreen.tap(*middle)
    pile(page, "turned").tap()
    expect(pile(page, "turned")).to_have_attribute("aria-current", "true")
    assert page.evaluate("history.length") == 4  # the blank page, the lesson, and two taps


def test_the_keyboard_plays_and_keeps_its_place(page):
    page.goto("/en/learn?step=5")
    pile(page, "crapette").focus()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Crapette: six of hearts")).to_be_focused()


def test_the_phone_plays_by_itself_until_paused_and_its_fault_is_called(page):
    games = list(coached(3))
    index = next(
        index
        for index, game in enumerate(games)
        if game.phone_is_at_fault and game.open_to_call is Action.TURN
    )
    page.clock.install(time=0)
    page.clock.pause_at(10_000)
    page.goto(address(games[index - 1], key="row1"))
    page.get_by_role("button", name="Pause").tap()
    page.clock.run_for(10_000)
    page.get_by_role("button", name="Pause").tap()
    page.clock.run_for(1500)
    expect(page.locator("[name=last]")).not_to_have_value("turn")
    page.clock.run_for(1000)
    expect(page.locator("#announcement")).to_have_text("Marquoir turns a card.")
    page.get_by_role("button", name="Crapette!").tap()
    expect(page.locator("#sentence")).to_contain_text("Well spotted!")
    expect(page.get_by_role("heading", name="Your turn")).to_be_visible()


def test_a_lost_reply_leaves_the_table_and_the_last_move_opens_the_result(page):
    *_earlier, last = coached(3)
    page.goto(address(last))
    page.context.set_offline(True)
    page.get_by_role("link", name="Play for me").tap()
    expect(page.locator("#unreachable")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("link", name="Play for me").tap()
    expect(page.locator("[data-over]")).to_be_visible()


@pytest.mark.thorough
def test_other_browsers_lay_the_board_out_and_play_on_it(tab):
    tab.go("/en/learn?step=3")
    tab.tap('[value="row6"]')
    tab.counts(".pile[aria-current]", 1)
    tab.tap('[value="centre:-"]')
    tab.counts('.landed[value="centre:AH"]', 1)
    assert tab.run(f"return ({OVERFLOW})()") == [0, 0, 0]
    assert tab.run("return document.querySelector('.top-of-pile').getBoundingClientRect().height") > 44
