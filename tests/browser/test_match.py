import pytest
from playwright.sync_api import expect

from tests.browser.steps import all_sent, play, settled, shows, start, stored

ENDINGS = {
    "en": ("Match point", "Léa wins the match!", "Rematch"),
    "fr": ("Balle de match", "Léa gagne la partie", "Revanche"),
}


@pytest.mark.parametrize(
    ("language", "javascript"),
    [
        ("fr", True),
        ("en", False),
        pytest.param("en", True, marks=pytest.mark.thorough),
        pytest.param("fr", False, marks=pytest.mark.thorough),
    ],
)
def test_a_match_is_played_to_its_victory(new_phone, server, language, javascript):
    page, (point, victory, rematch) = new_phone(java_script_enabled=javascript), ENDINGS[language]

    def press(selector):
        if not javascript:
            page.wait_for_timeout(1400)  # with no script, Playwright cannot wait out the guard
        page.click(selector)

    url = start(page, language)
    for number, seat in enumerate("010", 1):
        press(f"#seat{seat}")
        settled(page, number)
    expect(page.get_by_text(point).locator("visible=true")).to_have_count(1)
    press("#score1")
    page.fill("#score1", "1")
    press("#write")
    settled(page, 4)
    server.kill()
    server.start()
    page.reload()
    shows(page, 2, 2)
    press("#seat0")
    expect(page.locator("h1")).to_contain_text(victory)
    expect(page.locator(".final")).to_have_text("3–2")
    press(f"button:text-is('{rematch}')")
    shows(page, 0, 0)
    assert page.url != url
    assert stored(page, url) == [0, 1, 0, 1, 0]


@pytest.mark.parametrize("javascript", [True, False])
def test_a_double_tap_a_reload_and_back_record_nothing_twice(new_phone, javascript):
    page = new_phone(java_script_enabled=javascript)
    url = start(page)
    box = page.locator("#seat1").bounding_box()
    for number in (1, 2, 3):
        page.wait_for_timeout(900)
        page.mouse.dblclick(box["x"] + 50, box["y"] + box["height"] - 10)
        settled(page, number)
    page.reload()
    page.go_back()
    page.goto(url)
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    assert stored(page) == [1, 1, 1]


def test_a_returning_pair_starts_in_three_taps(page):
    first = start(page)
    play(page, "0")
    page.goto(f"{first}/options")
    page.click("#end summary")
    page.get_by_role("button", name="Stop the match").click()
    expect(page.locator("h1")).to_have_text("Match stopped")
    page.goto("/en/")
    for name in ("Tom", "Léa", "Start the match"):
        page.get_by_role("button", name=name).tap()
    expect(page.locator(".seat .name")).to_have_text(["Tom", "Léa"])
    assert page.url != first


def test_undo_correction_and_a_wrong_line(page):
    start(page)
    play(page, "0-00")
    page.click("#undo")
    shows(page, 2, 0)
    all_sent(page)
    page.click("#correct2")
    page.get_by_role("button", name="Tom won").click()
    shows(page, 2, 1)
    page.fill("#score0", "2")
    page.click("#write")
    expect(page.locator("#line-error")).to_contain_text("A round is worth 1")
    assert stored(page) == [0, 1, 0]


def test_face_to_face_credits_the_right_player(page):
    url = start(page)
    page.get_by_role("link", name="Face to face").click()
    page.wait_for_url("**face=0")
    for far, rounds in (("#seat1", (0, 1)), ("#seat0", (1, 1))):
        expect(page.locator(far)).to_have_css("rotate", "180deg")
        page.locator(far).click(trial=True)
        page.touchscreen.tap(195, 150)
        shows(page, *rounds)
        settled(page, sum(rounds))
        page.get_by_role("link", name="Swap sides").click()
    assert stored(page, url) == [1, 0]


def test_the_checker_is_one_tap_from_a_match_and_one_tap_back(page):
    url = start(page)
    page.get_by_role("link", name="Check").tap()
    page.get_by_role("link", name="Score", exact=True).tap()
    expect(page).to_have_url(url)


def test_a_round_is_recorded_with_the_keyboard_alone(page):
    start(page)
    expect(page.locator("#seat0")).to_have_attribute("aria-disabled", "false")
    page.focus("#seat0")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    settled(page, 1)
    expect(page.locator("#seat1")).to_be_focused()
    expect(page.locator("#spoken")).to_have_text("Léa 0, Tom 1")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 664), (844, 340)])
def test_a_short_screen_holds_the_cards_and_the_rematch(new_phone, width, height):
    page = new_phone(viewport={"width": width, "height": height})
    url = start(page, "fr")
    page.goto(f"{url}?face=0")
    card, pips = (page.locator(each).bounding_box() for each in ("#seat0", "#seat0 .pips"))
    assert page.locator("#seat0").evaluate("seat => seat.scrollHeight - seat.clientHeight") == 0
    assert pips["y"] + pips["height"] < card["y"] + card["height"] <= height
    page.goto(url)
    play(page, "000")
    page.evaluate("scrollTo(0, 0)")
    expect(page.get_by_role("button", name="Revanche")).to_be_in_viewport(ratio=1)


def test_a_quick_tap_is_recorded_or_refused_in_words(page):
    start(page)
    # Each click says when it came, so that a busy machine changes nothing.
    page.evaluate("""() => {
      const first = performance.now();
      const taps = [["seat0", 0], ["seat1", 100], ["seat0", 200], ["seat1", 300], ["seat1", 800]];
      for (const [id, delay] of taps) {
        const click = new MouseEvent("click", { bubbles: true, cancelable: true });
        Object.defineProperty(click, "timeStamp", { value: first + delay });
        document.getElementById(id).dispatchEvent(click);
      }
      window.said = document.getElementById("notice").textContent;
    }""")
    assert page.evaluate("window.said").startswith("Too quick")
    settled(page, 4)
    assert stored(page) == [0, 1, 0, 1]


BROKEN_NAMES = """() => [...document.querySelectorAll("#match bdi")].filter((name) => {
  const card = name.closest(".seat");
  const [box, point] = [name, card?.querySelector(".point")].map((each) => each?.getBoundingClientRect());
  const touches = point?.height && point.bottom >= box.top && point.top <= box.bottom;
  return name.getClientRects().length > 1 || touches;
}).map((name) => name.textContent)"""


def test_names_stay_whole_and_clear_of_match_point(page):
    url = start(page, "fr", ("Christophe", "Marguerite"))
    play(page, "0101")
    expect(page.locator(".sheet [data-seat]").first).to_have_css("writing-mode", "horizontal-tb")
    for view in ("", "?face=0"):
        page.goto(url + view)
        for width, height, text in [(320, 568, "100%"), (320, 568, "200%"), (195, 422, "100%")]:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("size => { document.documentElement.style.fontSize = size; }", text)
            assert page.evaluate(BROKEN_NAMES) == [], (view, width, text)


def test_each_half_has_its_own_way_to_call_crapette(page):
    url = start(page)
    page.click("#face")
    page.click("#call1")
    expect(page).to_have_url(f"/en/check/call?match={url.rpartition('/')[2]}&caller=1")
