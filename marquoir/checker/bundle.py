"""Every screen of the three checks, worked out by the engine for a phone with no network.

The script is given nodes that lead to one another, and pages with slots for names and cards.
It follows the answers and fills the slots, knowing no rule. static/js/check-steps.js gives the shapes.
"""

import zlib
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Any, TypeVar
from urllib.parse import urlencode

from flask import request, url_for
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from marquoir.checker import runs
from marquoir.checker.progress import Node
from marquoir.checker.screens import Roles, Screens, card_slots, why_it_fits
from marquoir.common.i18n import language
from marquoir.crapette import Card, Fit, Place
from marquoir.crapette.accusations import accusations
from marquoir.crapette.findings import Finding
from marquoir.crapette.questions import UNDER, Question, ask_whether_it_fits, ask_whether_it_had_a_place
from marquoir.house.table_rules import TableRules

Item = TypeVar("Item", bound=Hashable)


def bundle(rules: TableRules) -> Markup:
    """As JSON that is safe inside a page."""
    return Markup(zlib.decompress(_packed(rules, language(), request.script_root)).decode())


@lru_cache(maxsize=128)
def _packed(rules: TableRules, _language: str, _root: str) -> bytes:
    """Drawing some 400 screens is slow, and they depend on these arguments alone. They pack 25 to 1."""
    return zlib.compress(htmlsafe_json_dumps(_Builder(rules).build(), separators=(",", ":")).encode())


def _number(numbered: dict[Item, int], item: Item) -> int:
    return numbered.setdefault(item, len(numbered))


def _slot(name: str) -> Markup:
    return Markup('<span data-slot="{}"></span>').format(name)


def _relative_link(answers: Mapping[str, object]) -> str:
    return "?" + urlencode(answers)


class _Builder:
    """Numbers the nodes, the lists of answers and the pages, so that those that are alike are sent once."""

    def __init__(self, rules: TableRules) -> None:
        self.rules = rules
        self.nodes: dict[tuple[tuple[str, Hashable], ...], int] = {}
        self.answer_lists: dict[tuple[str, ...], int] = {}
        self.pages: dict[str, int] = {}
        self.added: dict[Hashable, int] = {}
        self.drawn: dict[Hashable, tuple[int, int]] = {}

    def build(self) -> dict[str, object]:
        checks: dict[str, Question[Any]] = {
            "call": accusations(self.rules.house),
            "fit": ask_whether_it_fits(),
            "run": runs.questions(),
        }
        starts = {check: self._add(check, first) for check, first in checks.items()}
        who_called = self._screens("call").who_called((_slot("first"), _slot("second")))
        return {
            "starts": starts,
            "nodes": [dict(node) for node in self.nodes],
            "answerLists": list(self.answer_lists),
            "pages": list(self.pages),
            "whoCalled": who_called,
            "slots": {
                "card": {str(card): card_slots("card", str(card)) for card in Card.deck()},
                "onto": {answer: card_slots("onto", answer) for answer in UNDER[Place.OPPONENT]},
            },
        }

    def _add(self, check: str, node: Node) -> int:
        # A finding is slow to hash, and those that are alike are already one object.
        key = check, id(node) if isinstance(node, Finding) else node
        if key not in self.added:
            self.added[key] = _number(self.nodes, tuple(self._fields(check, node).items()))
        return self.added[key]

    def _fields(self, check: str, node: Node) -> dict[str, Hashable]:
        if isinstance(node, Fit) and check == "call":
            return {"fitted": node.cause is None, "why": why_it_fits(node, _slot)}
        fields: dict[str, Hashable] = {"pages": self._pages(check, node)}
        if isinstance(node, Question):
            fields["topic"] = node.topic
            fields["answers"] = _number(self.answer_lists, tuple(node.answers))
            fields["next"] = tuple(self._add(check, following) for following in node.answers.values())
        elif isinstance(node, Finding) and node.rests_on:
            fields["fitCheck"] = self._add(check, ask_whether_it_had_a_place(node.rests_on))
            fields["ifFitted"] = self._pages(check, node.once_checked(fitted=True))
            fields["ifNot"] = self._pages(check, node.once_checked(fitted=False))
        return fields

    def _pages(self, check: str, node: Node) -> tuple[int, int]:
        """A node's screen without the players' names, and with them."""
        look = check, (node.topic, node.about, *node.answers) if isinstance(node, Question) else node
        if look not in self.drawn:
            nameless = named = self._screens(check).draw(node)
            if check == "call":
                named = self._screens(check, Roles(_slot("caller"), _slot("mover"))).draw(node)
            self.drawn[look] = _number(self.pages, str(nameless)), _number(self.pages, str(named))
        return self.drawn[look]

    def _screens(self, check: str, roles: Roles | None = None) -> Screens:
        return Screens(check, self.rules, _relative_link, "?", url_for("home.resume"), _slot, roles)
