"""Long names on small screens, and a confirmation that must be seen."""

from playwright.sync_api import expect

from tests.browser.steps import play, start
from tests.browser.test_every_screen import BROKEN_WORDS

LONG_NAMES = ("Marie-Christine de La Rochefoucauld", "Jean-Baptiste Emmanuel")

TEXT_BOX = """node => {
  const range = new Range();
  range.selectNodeContents(node);
  return range.getBoundingClientRect().toJSON();
}"""


def test_long_names_stay_on_their_cards_face_to_face(page):
    page.goto(f"{start(page, names=LONG_NAMES)}?face=0")
    for width, height in ((720, 360), (568, 320)):
        page.set_viewport_size({"width": width, "height": height})
        for seat in ("#seat0", "#seat1"):
            card, name = page.locator(seat).bounding_box(), page.locator(f"{seat} .name").evaluate(TEXT_BOX)
            assert card["x"] <= name["left"] < name["right"] <= card["x"] + card["width"]
            assert card["y"] <= name["top"] < name["bottom"] <= card["y"] + card["height"]


def test_a_name_on_two_lines_leaves_the_pips_on_the_card(new_phone):
    page = new_phone(viewport={"width": 320, "height": 568})
    page.goto(f"{start(page, names=LONG_NAMES)}?face=0")
    card, pips = (page.locator(part).bounding_box() for part in ("#seat0", "#seat0 .pips"))
    assert pips["y"] + pips["height"] <= card["y"] + card["height"]


def test_each_score_is_on_its_players_line(new_phone):
    page = new_phone(viewport={"width": 320, "height": 568})
    match = start(page, names=("Jean-Baptiste", "Maximilienne"))
    play(page, "001")
    for address in ("/en/history", f"{match}/again", "/en/evening"):
        page.goto(address)
        tally = page.locator(".tally")
        for name, rounds in (("Jean-Baptiste", "2"), ("Maximilienne", "1")):
            line = tally.get_by_text(name).bounding_box()
            number = tally.locator("b", has_text=rounds).bounding_box()
            assert line["y"] < number["y"] + number["height"] / 2 < line["y"] + line["height"]


def test_a_groups_victory_shows_its_three_buttons_on_a_small_screen(page):
    start(page, "fr")
    play(page, "0")
    match = start(page, "fr", ("Maximilienne", "Léa"))
    play(page, "000")
    for address in (match, f"{match}?face=0"):
        page.goto(address)
        for width, height in ((320, 568), (720, 360), (568, 320)):
            page.set_viewport_size({"width": width, "height": height})
            foot = page.locator(".bar").bounding_box()["y"] if height > width else height
            boxes = [page.locator(button).bounding_box() for button in ("#undo", "#rematch", "#stays")]
            assert max(box["y"] + box["height"] for box in boxes) <= foot, (address, width)
            assert page.evaluate(BROKEN_WORDS) == []


def test_a_changed_tally_is_confirmed_on_the_screen(new_phone):
    page = new_phone(viewport={"width": 320, "height": 568})
    start(page)
    play(page, "000")
    page.goto("/en/players")
    page.get_by_role("link", name="Carry over a tally").click()
    page.fill("#wins1", "412")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Tally carried over: 412–0.")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("h1")).to_contain_text("Léa 1–0 Tom")
