import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from marquoir.crapette import STANDARD
from marquoir.practice import series


@pytest.mark.parametrize(("language", "result"), [("en", "9 out of 10"), ("fr", "9 sur 10")])
@pytest.mark.thorough
def test_a_practice_series_is_finished_without_javascript(new_phone, language, result):
    page = new_phone(java_script_enabled=False)
    page.goto(f"/{language}/practice?series=7")
    for number, kind in enumerate(series.kinds(7, STANDARD)):
        page.locator(".answers a").nth(int(series.is_fine(kind) == (number == 3))).tap()
        expect(page.locator(".verdict .badge.illegal")).to_have_count(int(number == 3))
        page.locator("[rel=next]").tap()
    expect(page.locator(".result")).to_have_text(result)
    assert page.input_value("input.link").endswith("/practice?series=7&rules=standard")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_table_the_lesson_and_the_aide_memoire_each_show_at_a_glance(new_phone, language):
    page = new_phone(viewport={"width": 360, "height": 640})
    for address, parts in {"rules": (".opening .table", "#first-turn"), "rules/memo": (".memo",)}.items():
        page.goto(f"/{language}/{address}")
        for box in (page.locator(part).bounding_box() for part in parts):
            assert box["y"] + box["height"] <= page.locator(".bar").bounding_box()["y"]


def test_the_language_keeps_the_place(page):
    page.goto("/fr/rules")
    page.locator("#priorities [hreflang]").tap()
    expect(page.get_by_role("heading", name="Priorities")).to_be_in_viewport()


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no-scripts"])
def test_an_anchor_opens_its_fold(new_phone, scripts):
    page = new_phone(java_script_enabled=scripts)
    page.goto("/en/rules#faq")
    expect(page.get_by_role("heading", name="What kind of game is it?")).to_be_in_viewport()
    expect(page.locator("#house-rules")).to_be_hidden()
    page.locator("#faq").get_by_role("link", name="house rules").tap()
    expect(page.get_by_role("heading", name="At your table")).to_be_in_viewport()


def test_the_contents_button_covers_nothing(new_phone):
    page = new_phone(viewport={"width": 375, "height": 667})
    page.goto("/en/rules#faq")
    expect(page.locator("#faq")).to_be_visible()
    covered = page.evaluate("""() => {
      const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      const others = document.querySelectorAll("main :is(h2, p, li, figure, summary, a:not(.to-contents))");
      const found = [];
      for (let y = 0; y < document.body.scrollHeight; y += 200) {
        scrollTo(0, y);
        for (const button of document.querySelectorAll(".to-contents")) {
          const box = button.getBoundingClientRect();
          const under = [...others].filter((other) => meet(box, other.getBoundingClientRect()));
          found.push(...under.filter((other) => other.checkVisibility()).map((other) => other.textContent));
        }
      }
      return found;
    }""")
    assert covered == []
    page.locator("#priorities .to-contents").tap()
    expect(page.locator("#contents")).to_be_in_viewport()


def printed(page, url, paper="A4"):
    page.goto(url)
    sheets = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    return [" ".join(sheet.extract_text().split()) for sheet in sheets]


@pytest.mark.parametrize(
    ("language", "scripts", "folded", "screen_only"),
    [
        ("en", True, ["Never take a card", "Deal again", "the waste"], ["Français", "Keep score"]),
        ("fr", False, ["Ne prenez jamais", "Redistribuez", "On dit aussi"], ["English", "Tenir"]),
    ],
    ids=["en", "fr-without-scripts"],
)
def test_printing_shows_everything_that_is_folded(new_phone, language, scripts, folded, screen_only):
    page = new_phone(java_script_enabled=scripts)
    sheets = printed(page, f"/{language}/rules")
    booklet = " ".join(sheets)
    assert len(sheets) <= 7
    assert [text for text in folded if text not in booklet] == []
    assert [text for text in screen_only if text in booklet] == []
    expect(page.locator("details[open]")).to_have_count(0)


def test_the_longest_aide_memoire_prints_on_one_page(page):
    page.goto("/en/house-rules")
    for fold in page.locator("summary").all():
        fold.tap()
    for switch in STANDARD.switches():
        page.check(f"[name={switch}]")
    page.get_by_label("Your next turn").check()
    page.fill("textarea", "Pas de chanson en jouant\n" * 20)
    page.get_by_role("button", name="Save").tap()
    page.wait_for_url("**/check")
    for paper in ("A4", "Letter"):
        [sheet] = printed(page, "/fr/rules/memo", paper)
        assert "Pas de chanson" in sheet
