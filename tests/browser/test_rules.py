import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from marquoir.crapette import STANDARD
from marquoir.practice import series


@pytest.mark.parametrize(("language", "result"), [("en", "9 out of 10"), ("fr", "9 sur 10")])
def test_a_practice_series_is_finished_without_javascript(new_phone, language, result):
    page = new_phone(java_script_enabled=False)
    page.goto(f"/{language}/practice?series=7")
    for number, kind in enumerate(series.kinds(7, STANDARD)):
        page.locator(".answers a").nth(int(series.is_fine(kind) == (number == 3))).tap()
        expect(page.locator(".verdict .badge.illegal")).to_have_count(int(number == 3))
        page.locator("[rel=next]").tap()
    expect(page.locator(".result")).to_have_text(result)
    assert page.input_value("input.link").endswith("/practice?series=7&rules=standard")


def test_the_first_turn_steps_forth_and_back_and_the_language_keeps_the_place(page):
    page.goto("/en/rules")
    page.get_by_role("link", name="Your first turn").tap()
    for label in ("Next", "Next", "Previous"):
        page.locator(".walk").get_by_role("link", name=label).tap()
    expect(page.locator(".walk figure:visible")).to_contain_text("2 of 9")
    page.locator("[data-language]").tap()
    expect(page.locator(".walk figure:visible")).to_contain_text("2 sur 9")
    page.locator("#priorities [hreflang]").tap()
    expect(page.get_by_role("heading", name="Priorities")).to_be_in_viewport()


@pytest.mark.parametrize("language", ["en", "fr"])
def test_printing(page, language):
    def printed(url, paper):
        page.goto(f"/{language}/{url}")
        return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]

    booklet = printed("rules", "A4")
    assert 3 <= len(booklet) <= 7
    assert not any(
        word in "".join(booklet) for word in ("Français", "English", "Keep score", "Tenir le score")
    )
    page.goto(f"/{language}/house-rules")
    page.click("[value=classic]")
    page.wait_for_url("**/check")
    assert [len(printed("rules/memo", paper)) for paper in ("A4", "Letter")] == [1, 1]
