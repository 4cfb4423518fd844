import re

import pytest

from marquoir.cards.names import spoken_name, with_card_pictures
from marquoir.common import i18n
from marquoir.crapette import Deal, Pile, judge, write_notation
from marquoir.rulebook.examples import EXAMPLES, FIRST_TURN
from marquoir.rulebook.prose import book
from tests.clients import words

CHAPTERS = "aim equipment setup placing turn priorities ending tips"


def outline(code):
    return [
        (anchor, [part.count("<h3") if isinstance(part, str) else part.example for part in section.parts])
        for anchor, section in book(code).sections.items()
    ]


@pytest.mark.parametrize("code", i18n.LANGUAGES)
def test_the_languages_have_the_same_chapters_and_pictures(code):
    assert " ".join(book(code).sections) == f"summary {CHAPTERS} first-turn faq house-rules glossary memo"
    assert outline(code) == outline("en")
    assert {each.example for section in book(code).sections.values() for each in section.pictures} == {
        *EXAMPLES
    }


@pytest.mark.parametrize("name", [name for name, example in EXAMPLES.items() if example.move])
def test_the_referee_confirms_each_caption(name):
    example = EXAMPLES[name]
    ruling = judge(example.position, example.move, example.rules)
    assert (ruling.verdict, ruling.reason) == (example.verdict, example.reason)


@pytest.mark.parametrize("code", i18n.LANGUAGES)
def test_captions_name_only_cards_in_their_picture(code):
    with i18n.standalone(), i18n.speaking(code):
        for picture in (picture for section in book(code).sections.values() for picture in section.pictures):
            position = EXAMPLES[picture.example].position
            named = re.findall('aria-label="(.*?)"', with_card_pictures(picture.caption))
            assert len(named) == len(re.findall("[♠♥♦♣]", picture.caption))
            shown = (*position.centre, *(position[pile] for pile in Pile))
            assert set(named) <= set(map(spoken_name, shown)), picture.example


def test_the_won_round_leaves_no_card():
    after = EXAMPLES["won"].position.after(EXAMPLES["won"].move)
    assert [after[pile] for pile in (Pile.CRAPETTE, Pile.TALON, Pile.TURNED, Pile.DISCARD)] == [None] * 4


def test_the_first_turn_is_one_whole_turn_of_a_real_deal():
    steps = list(FIRST_TURN.values())
    assert steps[0].position == Deal.shuffled(6292).position
    assert write_notation(steps[-1].position, steps[-1].move).endswith("~turned-discard")


def test_each_example_opens_in_the_checker_with_its_verdict(phone):
    phone.post("/en/house-rules", own_discard_playable="on")
    figures = re.findall(r"(?s)<figure>.*?</figure>", phone.get("/en/rules").text)
    claims = [re.search(r'(?s)class="badge (\w+)".*?href="(/en/check[^"]*)"', figure) for figure in figures]
    assert len(list(filter(None, claims))) >= 12
    for claim in filter(None, claims):
        assert f'<h1><span class="badge {claim[1]}"' in phone.get(claim[2].replace("&amp;", "&")).text


def test_chapters_say_where_the_house_rules_differ(phone):
    def noted():
        sections = phone.get("/en/rules").text.split("<section")[1:]
        return [re.search('id="(.*?)"', text)[1] for text in sections if "house rules differ" in text]

    assert noted() == []
    phone.post("/en/house-rules", preset="classic")
    assert noted() == ["turn", "priorities"]
    assert "may be discarded, unless" in words(phone.get("/en/rules/memo"))
