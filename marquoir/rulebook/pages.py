"""The rules and the aide-mémoire, as this table plays them."""

from functools import lru_cache
from typing import NamedTuple

from flask import get_template_attribute, render_template, request, url_for
from markupsafe import Markup

from marquoir.cards.table import Drawing, draw, draw_set_up
from marquoir.common.i18n import language, localized
from marquoir.crapette import Customs, HouseRules, Verdict, judge, write_notation
from marquoir.house import preference, wording
from marquoir.rulebook.examples import Example, examples
from marquoir.rulebook.prose import Book, book
from marquoir.web.security import Who, allow

blueprint = localized("rulebook", __name__, "/rules")


class Figure(NamedTuple):
    drawing: Drawing
    verdict: Verdict | None  # None for a table with no move
    in_checker: str


class Body(NamedTuple):
    """A section's HTML."""

    shown: Markup
    folded: Markup


def _figure(key: str, example: Example, house: HouseRules) -> Figure:
    position, move = example.position, example.move
    ruling = judge(position, move, house) if move else None
    owed = ruling.required if ruling else ()
    endpoint = "checker.verdict" if move else "checker.table"
    if key == "table":
        drawing = draw_set_up(position, example.underneath)
    else:
        drawing = draw(position, move, owed, example.underneath)
    return Figure(
        drawing=drawing,
        verdict=ruling.verdict if ruling else None,
        in_checker=url_for(endpoint, p=write_notation(position, move), rules=house),
    )


@lru_cache(maxsize=32)
def _typeset(
    code: str, house: HouseRules, customs: Customs, _url_root: str
) -> tuple[Book, dict[str, Body], Drawing]:
    """Drawing the pictures is slow, and gives the same result for every table that plays alike."""
    text = book(code, house, customs)
    figures = {key: _figure(key, example, house) for key, example in examples(house, customs).items()}
    html = get_template_attribute("rulebook/section.html", "body")
    bodies = {
        anchor: Body(html(section.shown, figures), html(section.folded, figures))
        for anchor, section in text.sections.items()
    }
    return text, bodies, figures["mid-game"].drawing


def _page(name: str) -> str:
    rules = preference.in_force()
    of_link = rules.query if "rules" in request.args else {}
    text, bodies, cover = _typeset(language(), rules.house, rules.customs, request.script_root)
    return render_template(
        f"rulebook/{name}.html",
        book=text,
        bodies=bodies,
        cover=cover,
        rules=rules,
        of_link=of_link,
        agreed=wording.agreed(rules),
    )


@blueprint.get("")
@allow(Who.ANYONE)
def index() -> str:
    return _page("rules")


@blueprint.get("/memo")
@allow(Who.ANYONE)
def memo() -> str:
    return _page("memo")
