"""Every screen of the three checks, worked out by the engine for a phone with no network.

The script is given steps that lead to one another, and screens with slots for names and cards.
It follows the answers and fills the slots, knowing no rule.
"""

import zlib
from collections.abc import Hashable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode

from flask import request
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from marquoir.checker import fits, runs
from marquoir.checker.screens import Players, Screens, Step, asks_who_called, card_slots
from marquoir.common.i18n import language
from marquoir.crapette import Card, HouseRules, Place
from marquoir.crapette.accusations import UNDER, Question, accusations
from marquoir.crapette.findings import Finding
from marquoir.house.table_rules import TableRules

Item = TypeVar("Item", bound=Hashable)


class _Node(NamedTuple):
    screen: int  # among `_Outline.screens`
    topic: str | None = None
    answers: int | None = None  # among `_Outline.answer_lists`
    next: tuple[int, ...] = ()  # a node for each answer


class _Outline:
    """The checks as numbered nodes, where those that are alike are one."""

    def __init__(self, rules: HouseRules) -> None:
        self.nodes: dict[_Node, int] = {}
        self.answer_lists: dict[tuple[str, ...], int] = {}
        self.screens: list[tuple[str, Step, int]] = []  # the check, its step, and the taps that lead there
        self._screen_numbers: dict[Hashable, int] = {}
        self._seen: dict[Hashable, int] = {}
        checks: dict[str, Step] = {
            "call": accusations(rules),
            "fit": fits.questions(),
            "run": runs.questions(),
        }
        self.starts = {check: self._add(check, first, 0) for check, first in checks.items()}

    def _add(self, check: str, step: Step, taps: int) -> int:
        # A finding is slow to hash, and those that are alike are already one object.
        key = check, id(step) if check == "call" else step, taps
        if key not in self._seen:
            self._seen[key] = _number(self.nodes, self._node(check, step, taps))
        return self._seen[key]

    def _node(self, check: str, step: Step, taps: int) -> _Node:
        if not isinstance(step, Question):
            return _Node(self._screen((check, step), check, step, taps))
        answers = _number(self.answer_lists, tuple(step.answers))
        leads_to = tuple(self._add(check, following, taps + 1) for following in step.answers.values())
        screen = self._screen((check, step.topic, answers, taps), check, step, taps)
        return _Node(screen, step.topic, answers, leads_to)

    def _screen(self, look: Hashable, check: str, step: Step, taps: int) -> int:
        if look not in self._screen_numbers:
            self._screen_numbers[look] = len(self.screens)
            self.screens.append((check, step, taps))
        return self._screen_numbers[look]


def _number(numbered: dict[Item, int], item: Item) -> int:
    return numbered.setdefault(item, len(numbered))


def _slot(name: str) -> Markup:
    return Markup('<span data-slot="{}"></span>').format(name)


def _relative_link(answers: Mapping[str, object]) -> str:
    return "?" + urlencode(answers)


@cache
def _outline(rules: HouseRules) -> _Outline:
    return _Outline(rules)


def bundle(table_rules: TableRules) -> Markup:
    """What static/js/check-steps.js calls a `Bundle`, as JSON that is safe inside a page."""
    return Markup(zlib.decompress(_packed_bundle(table_rules, language(), request.script_root)).decode())


@lru_cache(maxsize=128)
def _packed_bundle(table_rules: TableRules, _language: str, _root: str) -> bytes:
    """Drawing some 400 screens is slow, and they depend on these arguments alone. They pack 25 to 1."""
    rules = table_rules.house
    outline = _outline(rules)
    pages: dict[str, int] = {}

    def drawn(check: str, step: Step, taps: int) -> dict[str, int]:
        versions = {}
        for cast, players in _casts(check, step, taps).items():
            html = Screens(check, table_rules, _relative_link, "?", _slot, players).draw(step, taps)
            versions[cast] = _number(pages, str(html))
        return versions

    screens = [drawn(*screen) for screen in outline.screens]
    whole = {
        "starts": outline.starts,
        "nodes": [node._asdict() for node in outline.nodes],
        "answerLists": list(outline.answer_lists),
        "screens": screens,
        "pages": list(pages),
        "slots": {
            "card": {str(card): card_slots("card", str(card)) for card in Card.deck()},
            "onto": {answer: card_slots("onto", answer) for answer in UNDER[Place.OPPONENT]},
        },
    }
    return zlib.compress(htmlsafe_json_dumps(whole, separators=(",", ":")).encode())


def _casts(check: str, step: Step, taps: int) -> dict[str, Players | None]:
    """The versions of a screen: outside a match, in one, and in one where it is known who called."""
    seats = _slot("first"), _slot("second")
    casts: dict[str, Players | None] = {"nameless": None}
    if check == "call" and (not isinstance(step, Question) or asks_who_called(step, taps)):
        casts["seated"] = Players(seats)
    if isinstance(step, Finding):
        casts["named"] = Players(seats, _slot("caller"), _slot("mover"))
    return casts
