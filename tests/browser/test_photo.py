"""From the camera to the table screen, over plain HTTP."""

from urllib.parse import parse_qs, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from marquoir.crapette import read_notation
from tests.browser.table_steps import SMALL_PHONE, press
from tests.browser.test_every_screen import SMALL_TARGETS
from tests.photo.samples import bare_cloth, drawn_table, opened, saved

pytestmark = pytest.mark.thorough

READ_WITHIN_MS = 80_000
TABLE = "/en/check/table?p=6D.-.9C.b.8D.JS.7C-KD5S4DJH9SQC.AH"
IN_DOUBT = "/en/check/table?p=6D.-.9C.b.8D.JS.xxKD5S4DJH9SQC.AH&doubtful=row1.row2"
# Notes the size of each photo as the page sends it.
WATCH_UPLOADS = """
const send = XMLHttpRequest.prototype.send;
XMLHttpRequest.prototype.send = function (fields) {
  window.sentSize = createImageBitmap(fields.get("photo")).then(({ width, height }) => [width, height]);
  send.call(this, fields);
};
"""


def shoot(page, data):
    page.set_input_files("input[capture]", {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": data})


def shoot_as(page, address, notice=None):
    """Take a photo, which the server is made to read as this table."""
    answer = {"address": address, "photo": '<figure class="marked-photo">Photo</figure>', "notice": notice}
    page.route("**/check/photo*", lambda route: route.fulfill(json=answer), times=1)
    shoot(page, bare_cloth())


def shown_position(page):
    address = page.get_attribute("#screen", "data-address")
    return read_notation(parse_qs(urlsplit(address).query)["p"][0])[0]


def test_a_large_sideways_photo_is_shrunk_and_fills_the_table(new_phone):
    jpeg, position = drawn_table(1)
    upright = opened(jpeg)
    exif = Image.Exif()
    exif[0x0112] = 6  # "turn me a quarter clockwise"
    large = upright.resize((upright.width * 5 // 4, upright.height * 5 // 4))
    page = new_phone(viewport=SMALL_PHONE, reduced_motion="reduce")
    page.add_init_script(WATCH_UPLOADS)
    page.goto("/en/check/table")
    shoot(page, saved(large.transpose(Image.Transpose.ROTATE_90), exif=exif, quality=92))
    expect(page.locator(".marked-photo")).to_be_visible(timeout=READ_WITHIN_MS)
    expect(page.locator("#photo-progress")).to_be_hidden()
    assert page.evaluate("window.sentSize") == list(upright.size)
    assert shown_position(page).rows == position.rows
    assert shown_position(page).crapette == position.crapette
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate(SMALL_TARGETS) == []
    press(page, "swap")
    assert shown_position(page).crapette == position.opponent_crapette
    expect(page.locator(".marked-photo")).to_be_visible()


def test_a_photo_fills_the_table_without_scripts(new_phone):
    jpeg, position = drawn_table(2, french=False)
    page = new_phone(java_script_enabled=False)
    page.goto("/fr/check/table")
    shoot(page, jpeg)
    page.get_by_role("button", name="Lire la photo").click(timeout=READ_WITHIN_MS)
    expect(page.locator(".marked-photo")).to_be_visible(timeout=READ_WITHIN_MS)
    assert shown_position(page).rows == position.rows


def test_a_photo_on_its_way_shows_progress_and_can_be_sent_again(page):
    page.goto("/en/check/table")
    with page.expect_request("**/check/photo*"):
        held = []
        page.route("**/check/photo*", lambda route: held.append(route), times=1)
        shoot(page, bare_cloth())
    expect(page.locator("#photo-progress")).to_be_visible()
    while not held:
        page.evaluate("0")  # lets Playwright deliver the request to the handler
    held[0].abort()
    expect(page.locator("#photo-notice")).to_contain_text("could not be sent")
    shoot(page, bare_cloth())
    expect(page.locator("#photo-notice")).to_contain_text("No card could be read", timeout=READ_WITHIN_MS)


def test_a_photo_whose_table_does_not_come_is_not_shown_beside_the_earlier_one(page):
    page.goto(TABLE)
    page.route("**/check/table?*", lambda route: route.abort(), times=1)
    shoot_as(page, IN_DOUBT)
    expect(page.locator("#photo-notice")).to_contain_text("could not be sent")
    expect(page.locator(".marked-photo")).to_be_hidden()


def test_going_back_shows_the_photo_only_with_its_own_table(page):
    page.goto(TABLE)
    press(page, "move_to_come", "back")
    shoot_as(page, TABLE.replace("6D", "2C"))
    expect(page.locator(".marked-photo")).to_be_visible()
    press(page, "move_to_come")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Tap a pile to change it")
    expect(page.locator(".marked-photo")).to_be_visible()
    page.go_back()
    expect(page.locator(".marked-photo")).to_be_hidden()


def test_the_advice_makes_room_once_the_players_go_on(new_phone):
    page = new_phone(viewport=SMALL_PHONE)
    page.goto(TABLE)
    shoot_as(page, IN_DOUBT, notice="Step back.")
    expect(page.locator("#photo-notice")).to_be_visible()
    press(page, "empty")
    expect(page.locator("#photo-notice")).to_be_hidden()
