"""Read a language's rule book from its Markdown file. docs/architecture.md describes the conventions."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup

TEXTS = Path(__file__).parent / "text"

_HEADING = re.compile(r"^## (.+) \{#([a-z-]+)\}$", re.MULTILINE)
_PICTURE = re.compile(r"^!\[(.+)\]\(([a-z0-9-]+)\)$", re.MULTILINE)
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


class Picture(NamedTuple):
    caption: str
    example: str


class Section(NamedTuple):
    title: str
    parts: list[Markup | Picture]

    @property
    def pictures(self) -> list[Picture]:
        return [part for part in self.parts if isinstance(part, Picture)]


class Book(NamedTuple):
    title: str
    lead: str
    facts: Markup
    sections: dict[str, Section]  # by anchor


def _parts(text: str) -> list[Markup | Picture]:
    pieces = _PICTURE.split(text)  # prose, caption, example, prose…
    parts: list[Markup | Picture] = []
    for start in range(0, len(pieces), 3):
        prose, *picture = pieces[start : start + 3]
        parts += [Markup(_markdown.render(prose))] if prose.strip() else []
        parts += [Picture(*picture)] if picture else []
    return parts


@cache
def book(language: str) -> Book:
    opening, *rest = _HEADING.split((TEXTS / f"{language}.md").read_text("utf-8"))
    title, lead, facts = opening.split("\n\n", 2)
    sections = {rest[n + 1]: Section(rest[n], _parts(rest[n + 2])) for n in range(0, len(rest), 3)}
    return Book(title.removeprefix("# "), lead.replace("\n", " "), Markup(_markdown.render(facts)), sections)
