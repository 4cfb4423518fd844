"""The rules, and the aide-mémoire."""

from functools import lru_cache

from flask import render_template, request
from markupsafe import Markup

from marquoir.cards.table import Drawing, draw_move, is_whole
from marquoir.common.i18n import language, localized
from marquoir.crapette import STANDARD, judge, write_notation
from marquoir.house import preference, wording
from marquoir.rulebook.examples import EXAMPLES, Example
from marquoir.rulebook.prose import book
from marquoir.web.security import Who, allow

blueprint = localized("rulebook", __name__, "/rules")

_CONCERNED = {
    "placing": ["own_discard_playable"],
    "turn": ["must_play_turned", "crapette_before_talon"],
    "priorities": list(STANDARD.switches()),
}


def _drawing(example: Example) -> Drawing:
    position, move = example.position, example.move
    owed = judge(position, move, example.rules).required if move else ()
    return draw_move(position, move, owed, is_whole(position))


@lru_cache(maxsize=16)
def _bodies(code: str, _root: str) -> dict[str, Markup]:
    """Each section's prose and pictures, which are the same for every reader of a language."""
    tools = {"examples": EXAMPLES, "drawing": _drawing, "notation": write_notation}
    return {
        anchor: Markup(render_template("rulebook/section.html", anchor=anchor, section=section, **tools))
        for anchor, section in book(code).sections.items()
    }


def _page(name: str) -> str:
    rules = preference.current()
    differences = wording.differences(rules)
    return render_template(
        f"rulebook/{name}.html",
        book=book(language()),
        bodies=_bodies(language(), request.script_root),
        rules=rules,
        switch=wording.switch,
        differences={
            chapter: [differences[key] for key in keys if key in differences]
            for chapter, keys in _CONCERNED.items()
        },
    )


@blueprint.get("")
@allow(Who.ANYONE)
def index() -> str:
    return _page("rules")


@blueprint.get("/memo")
@allow(Who.ANYONE)
def memo() -> str:
    return _page("memo")
