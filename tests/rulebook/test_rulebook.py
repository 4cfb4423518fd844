"""The book's outline and its pages."""

import html
import re

import pytest

from marquoir.common import i18n
from marquoir.crapette import STANDARD, Customs
from marquoir.rulebook.examples import examples
from marquoir.rulebook.prose import Picture, book
from tests.clients import links, words
from tests.rulebook.tables import TABLES

CHAPTERS = "aim equipment setup placing turn priorities ending tips"
MOST_WORDS = 850


def outline(language, table):
    """Each section's pictures and number of headings, list items and table lines, unfolded then folded."""

    def shape(parts):
        prose = "".join(part for part in parts if not isinstance(part, Picture))
        pictures = [part.example for part in parts if isinstance(part, Picture)]
        return pictures, prose.count("<h3"), prose.count("<li"), prose.count("<table")

    sections = book(language, *table).sections
    return {anchor: (shape(section.shown), shape(section.folded)) for anchor, section in sections.items()}


def unfolded(page):
    return re.sub(r"(?s)</summary>.*?</details>", "", page.text)


@pytest.mark.parametrize("translation", i18n.LANGUAGES[1:])
@pytest.mark.parametrize("table", [TABLES[0], TABLES[-1]], ids=["all-off", "all-on"])
def test_a_translation_has_the_outline_of_the_english_book(translation, table):
    assert outline(translation, table) == outline("en", table)


def test_the_book_has_its_chapters_and_uses_every_picture():
    sections = book("en", STANDARD, Customs()).sections
    used = {picture.example for section in sections.values() for picture in section.pictures}
    assert " ".join(sections) == f"summary {CHAPTERS} faq house-rules glossary memo"
    assert used | {"mid-game"} == set(examples(STANDARD, Customs()))


@pytest.mark.slow
@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_the_unfolded_page_is_a_three_minute_read(phone, language):
    """Everything counts, down to the labels and the card corners in the pictures."""
    wordiest = {"own_discard_playable": "on", "must_play_turned": "on", "crapette_to_centre_first": "on"}
    wordiest["must_dig"] = "on"
    phone.post("/en/house-rules", **wordiest, wrong_call="loses_turn", own_rules="rule " * 100)
    shown = unfolded(phone.get(f"/{language}/rules"))
    within_words = r'<span class="unseen">.</span>|</?(?:strong|em|span|u)\b[^>]*>'
    text = re.sub(r"(?s)<head>.*</head>|<[^>]*>", " ", re.sub(within_words, "", shown))
    assert 600 < len(html.unescape(text).split()) <= MOST_WORDS
    assert shown.count('<svg class="table"') == 6


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["standard", "classic", "1101"])
def test_each_picture_opens_in_the_checker_with_its_verdict(phone, rules):
    phone.post("/en/house-rules", preset=rules)
    figures = re.findall(r"(?s)<figure.*?</figure>", phone.get("/en/rules").text)
    badged = [re.search(r'(?s)data-verdict="(\w+)".*?<a [^>]*href="([^"]*)"', figure) for figure in figures]
    claims = [(found[1], html.unescape(found[2])) for found in badged if found]
    assert len(claims) == 18
    for verdict, link in claims:
        assert link.endswith(f"rules={rules}")
        assert re.search(r'class="badge (\w+)', phone.get(link).text)[1] == verdict


def test_the_pages_follow_the_rules_of_the_table(phone):
    assert "Play the turned card if it fits" in words(phone.get("/en/rules/memo"))
    phone.post("/en/house-rules", preset="classic")
    assert "Play the turned card" not in words(phone.get("/en/rules/memo"))
    discarding = re.search(r'(?s)data-example="turned-playable".*?</figure>', phone.get("/en/rules").text)[0]
    assert 'data-verdict="legal"' in discarding


def test_the_rules_of_a_link_reach_the_aide_memoire(phone):
    memo = links(phone.get("/en/rules?rules=classic"))["Aide-mémoire One page to print"]
    assert "Whoever shows the lower crapette card starts" in words(phone.get(memo))
    assert "Whoever shows the higher crapette card starts" in words(phone.get("/en/rules/memo"))


def test_the_rules_of_a_link_reach_the_lesson_the_round_and_the_practice(phone):
    book = phone.get("/en/rules?rules=classic")
    for label in ("Learn by playing", "Play against Marquoir", "Practise"):
        assert phone.tap(book, label).request.args["rules"] == "classic"


def test_the_anchor_of_the_first_turn_is_the_way_to_the_lesson(phone):
    assert re.search(r'<a [^>]*id="first-turn" href="/en/learn"', phone.get("/en/rules").text)


def test_the_set_up_picture_gives_the_counts_and_the_columns(phone):
    page = phone.get("/en/rules?customs=11-higher-stock-free")
    picture = re.search(r'(?s)data-example="table".*?</figure>', page.text)[0]
    assert re.findall(r'class="count">.*?>(\d+)<', picture) == ["11", "37", "37", "11"]
    assert picture.index("their 4 cards") < picture.index("your 4 cards")
