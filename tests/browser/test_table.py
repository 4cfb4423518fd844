import pytest
from playwright.sync_api import expect

from marquoir.crapette import read_notation
from tests.browser.table_steps import COUNT_TAPS, IN_REACH, SMALL_PHONE, enter_table, press, taps_so_far

NOTATION = "6D.-.x.x.8C.JS.7C-KD5S4DJH9SQC.3SASAH"
REAL, _move = read_notation(NOTATION)
CARDS_ON_IT = 13
ANSWERS_IN_WORDS = 3  # no turned card, the centre done, an empty row


@pytest.fixture
def small_phone(new_phone):
    return lambda **options: new_phone(viewport=SMALL_PHONE, **options)


def test_a_table_is_entered_on_one_screen_with_no_page_load(small_phone):
    page, loads = small_phone(), []
    page.add_init_script(COUNT_TAPS)
    page.goto("/fr/check/table")  # French has the longer words
    page.on("load", loads.append)
    keypad_tops = set()
    for _answer in enter_table(page, REAL):
        for selector in (
            "[value=opponent_crapette]",
            "[value=crapette]",
            "[data-status]",
            "[value=move_made]",
        ):
            assert page.evaluate(IN_REACH, selector), selector
        keypad_tops.add(page.evaluate("document.querySelector('.keypad')?.getBoundingClientRect().top"))
    assert NOTATION in page.url
    assert loads == []
    assert len(keypad_tops - {None}) == 1
    assert CARDS_ON_IT < taps_so_far(page) <= 2 * CARDS_ON_IT + ANSWERS_IN_WORDS
    expect(page.locator(".pile.owed")).to_have_attribute("value", "crapette")


def test_without_javascript(small_phone):
    page = small_phone(java_script_enabled=False)
    page.goto("/en/check/table")
    page.tap("label[for=pad-H]")
    for name in ("two of hearts", "None", "spades done", "ace of hearts"):
        page.get_by_role("button", name=name, exact=True).tap()
    expect(page.locator("[data-status=owed]")).to_contain_text("(crapette) must go to the centre")
    for name in ("Try a move first", "Turn a card", "It has cards"):
        page.get_by_role("button", name=name).tap()
    expect(page.locator("[data-verdict=fault]")).to_be_visible()


def test_a_verdict_then_back_then_the_score_and_the_table_again(small_phone):
    page = small_phone()
    page.goto(f"/en/check/table?p={NOTATION}&rules=standard")
    press(page, "move_made", "row5", "row3", "5S")
    expect(page.locator("[data-verdict=legal]")).to_be_visible()
    expect(page.locator("a[data-language]")).to_have_attribute(
        "href", page.url.replace("/en/", "/fr/")[page.url.index("/en/") :]
    )
    page.go_back()
    expect(page.locator("h1")).to_contain_text("What lies just under")
    for name, address in [
        ("Score", "**/en/"),
        ("Check", "**/en/check"),
        ("The whole table", "**/check/table*"),
    ]:
        page.get_by_role("link", name=name).last.tap()
        page.wait_for_url(address)
    expect(page.get_by_role("button", name="Row 5: four of diamonds")).to_be_visible()


def test_taps_faster_than_the_network_all_count_in_order(small_phone):
    page, held = small_phone(), []
    page.goto("/en/check/table")
    page.route("**/check/table?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/check/table?*"):
        page.tap("[value='9S']")
    page.tap("[value=empty]")
    page.tap("[value=AS]")
    held[0].continue_()
    expect(page.get_by_role("button", name="Centre: ace of spades")).to_be_visible()
    assert "p=9S.-.x.x.x.x.x.ASx" in page.url


@pytest.mark.parametrize(
    ("address", "key", "after"),
    [
        ("p=x.x.x.x.x.x.x.x", "9S", "p=9S.x.x.x.x.x.x.x&"),
        (f"p={NOTATION}", "move_made", f"/move?p={NOTATION}&"),
        (f"p={NOTATION}", "move_to_come", f"/move?p={NOTATION}&"),
    ],
)
def test_a_double_tap_counts_once_before_the_reply_and_after_it(small_phone, address, key, after):
    page, asked = small_phone(), []
    page.add_init_script("performance.now = () => 1000")  # so that no machine is too slow for a double tap
    page.goto(f"/en/check/table?{address}&rules=standard")
    page.route("**/check/*key=*", lambda route: asked.append(route))
    point = page.evaluate(IN_REACH, f"[value='{key}']")
    with page.expect_request("**/check/*key=*"):
        page.touchscreen.tap(*point)
    page.touchscreen.tap(*point)
    asked[0].continue_()
    page.wait_for_url(lambda url: after in url)
    page.touchscreen.tap(*point)
    assert page.get_attribute("#screen", "aria-busy") is None
    assert len(asked) == 1


def test_a_move_is_played_in_one_tap_and_going_back_undoes_it(small_phone):
    page = small_phone()
    page.goto(f"/fr/check/table?p={NOTATION}&rules=standard")
    press(page, "move_to_come", "crapette", "row1", "play", "9H")
    assert "p=9H.-.x.x.8C.JS.6D-KD" in page.url
    expect(page.locator(".keypad")).to_have_count(0)
    page.go_back()
    expect(page.locator("[data-verdict=legal]")).to_be_visible()
    assert f"p={NOTATION}~" in page.url


def test_a_tap_with_no_connection_says_so_and_keeps_the_table(small_phone):
    page = small_phone()
    page.goto("/en/check/table")
    press(page, "9S")
    page.context.set_offline(True)
    page.tap("[value=empty]")
    expect(page.locator("#unreachable")).to_be_visible()
    page.context.set_offline(False)
    press(page, "empty")
    expect(page.locator("#unreachable")).to_be_hidden()
    assert "p=9S.-." in page.url
