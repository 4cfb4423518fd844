"""Read a language's rule book from its Markdown file, as it is for one table.

docs/architecture.md describes the conventions.
"""

import re
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from marquoir.crapette import Customs, HouseRules

TEXTS = Path(__file__).parent / "text"

_HEADING = re.compile(r"^## (.+) \{#([a-z-]+)\}$", re.MULTILINE)
_FOLD = re.compile(r"^\+\+\+ ?(.*)$", re.MULTILINE)
_PICTURE = re.compile(r"^!\[(.+)\]\(([a-z0-9-]+)\)$", re.MULTILINE)

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
_conditions = Environment(
    loader=FileSystemLoader(TEXTS),
    undefined=StrictUndefined,
    trim_blocks=True,
    comment_start_string="<!--",  # "{#" begins an anchor
    comment_end_string="-->",
)


class Picture(NamedTuple):
    caption: str
    example: str


Part = Markup | Picture


class Section(NamedTuple):
    title: str
    shown: list[Part]  # empty when the whole section is folded under its title
    fold_label: str
    folded: list[Part]

    @property
    def pictures(self) -> list[Picture]:
        return [part for part in (*self.shown, *self.folded) if isinstance(part, Picture)]


class Book(NamedTuple):
    title: str
    lead: str
    facts: Markup
    sections: dict[str, Section]  # by anchor


def markdown_for(language: str, house: HouseRules, customs: Customs) -> str:
    """The text with only the sentences that are true at this table."""
    return _conditions.get_template(f"{language}.md").render(
        own_discards=house.own_discard_playable,
        must_play_turned=house.must_play_turned,
        crapette_first=house.crapette_to_centre_first,
        crapette_anywhere=house.crapette_before_talon == "anywhere",
        must_dig=house.must_dig,
        crapette_size=customs.crapette_size,
        stock_size=customs.stock_size,
        higher_starts=customs.who_starts == "higher",
        turned_discarded=customs.turned_after_call == "discard",
        wrong_call_costs=customs.wrong_call == "loses_turn",
    )


def _parts(text: str) -> list[Part]:
    parts: list[Part] = []
    for block in text.split("\n\n"):
        if picture := _PICTURE.fullmatch(block.strip()):
            parts.append(Picture(caption=picture[1], example=picture[2]))
        elif block.strip():
            parts.append(Markup(_markdown.render(block)))
    return parts


def _section(title: str, text: str) -> Section:
    fold = _FOLD.search(text)
    if fold is None:
        return Section(title, _parts(text), "", [])
    return Section(title, _parts(text[: fold.start()]), fold[1], _parts(text[fold.end() :]))


def book(language: str, house: HouseRules, customs: Customs) -> Book:
    opening, *rest = _HEADING.split(markdown_for(language, house, customs))
    title, lead, facts = opening.split("\n\n", 2)
    titles, anchors, texts = rest[0::3], rest[1::3], rest[2::3]
    return Book(
        title=title.removeprefix("# "),
        lead=lead.replace("\n", " "),
        facts=Markup(_markdown.render(facts)),
        sections=dict(zip(anchors, map(_section, titles, texts), strict=True)),
    )
