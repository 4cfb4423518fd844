"""The catalog and the rule book keep to words that people say at a table."""

import re
from functools import cache
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from marquoir.rulebook.prose import TEXTS

CATALOG = Path(__file__).parent.parent / "translations" / "fr" / "LC_MESSAGES" / "messages.po"
MARKUP = re.compile(r"\*|\{[{%].*?\}|%\(\w+\)s")

# What to avoid, as a pattern of whole words: an example of it, and what to write instead.
AVOIDED = {
    "fr": {
        r"enseignes?": ("la même enseigne", "même couleur (♥ sur ♥), or the suit's name"),
        r"cris?": ("le cri", "the verb crier"),
        r"se gagne en": ("se gagne en trois manches", "se joue en trois manches gagnantes"),
        r"charge\w* sa (crapette|défausse)": ("charger sa crapette", "la crapette adverse"),
        r"carte( de crapette)? commence": ("la plus petite carte commence", "vous commencez"),
        r"^plus de crapette": ("Plus de crapette", "vous n’avez plus de crapette"),
        r"convient": ("La carte convient", "elle va là"),
        r"un rang de (moins|plus)": ("un rang de moins", "juste en dessous, juste au-dessus"),
        r"coup( fautif)? est repris": ("Le coup est repris", "annulé"),
        r"rien à dire": ("Rien à dire", "Rien à redire"),
        r"joueurs connus": ("Joueurs connus", "Joueurs habituels"),
        r"excédent": ("excédent de victoires", "plus grande avance"),
        r"^carnet$|page carnet(?! de scores)": ("Carnet", "Carnet de scores"),
        r"celui qui|(le|du|un) (gagnant|perdant)(?! reste)": ("le gagnant", "vous, or the player's name"),
        r"tu|ton|tes": ("ton talon", "vous"),
        r"couleurs?(?!\W+[♠♥♦♣]\W*sur)": ("la même couleur", "add (♥ sur ♥), or say rouge et noir"),
    },
    "en": {
        r"more to lose": ("more to lose", "more to get rid of"),
        r"oblig(ed|es) nobody": ("it obliged nobody", "did not have to be played"),
        r"is deleted": ("The scorebook is deleted", "has been deleted"),
        r"he|she|him|his|her": ("He reaches for the stock", "you, or the player's name"),
        r"center\w*|color\w*|favor\w*|neighbor\w*|behavior\w*|gray": ("color", "British spelling"),
        r"(cancel|label|travel)(ed|ing)": ("canceled", "a double l"),
        r"(?!(?:s|pr|se|res)iz)\w+iz(e[ds]?|ing|ations?)": ("recognized", "-ise"),
        r"(up|down|out|in|to|after)ward": ("upward", "-wards"),
    },
}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@cache
def texts(language):
    with CATALOG.open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    short = [
        form for message in messages for form in forms(message.id if language == "en" else message.string)
    ]
    paragraphs = (TEXTS / f"{language}.md").read_text("utf-8").split("\n\n")
    return [" ".join(MARKUP.sub("", text).split()) for text in (*short, *paragraphs)]


def uses(pattern, text):
    return re.search(rf"(?<!\w)(?:{pattern})(?!\w)", text, re.IGNORECASE)


@pytest.mark.parametrize("language", AVOIDED)
def test_no_text_uses_words_that_players_do_not(language):
    found = [
        f"“{used[0]}” (write: {instead}) in: {text[:200]}"
        for pattern, (_example, instead) in AVOIDED[language].items()
        for text in texts(language)
        if (used := uses(pattern, text))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("language", AVOIDED)
def test_each_pattern_catches_its_example(language):
    missed = [
        example for pattern, (example, _instead) in AVOIDED[language].items() if not uses(pattern, example)
    ]
    assert missed == []


@pytest.mark.parametrize(
    ("language", "word", "in_full"),
    [("en", "row", "row (or house)"), ("fr", "défausse", "défausse (ou pot)")],
)
def test_the_rule_book_gives_the_other_name_at_first_mention(language, word, in_full):
    book = (TEXTS / f"{language}.md").read_text("utf-8")
    assert book[uses(word, book).start() :].startswith(in_full)
