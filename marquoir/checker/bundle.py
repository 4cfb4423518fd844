"""Every screen of the three checks, worked out by the engine for a phone with no network.

The script is given nodes that lead to one another, and screens with slots for names and cards.
It follows the answers and fills the slots, knowing no rule. static/js/check-steps.js gives the shapes.
"""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from urllib.parse import urlencode

from flask import request, url_for
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from marquoir.checker.progress import Node, Shown
from marquoir.checker.screens import TOPS, ScreenDrawer, card_slots, why_it_fits
from marquoir.common.i18n import language
from marquoir.crapette import Fit
from marquoir.crapette.accusations import accusations
from marquoir.crapette.findings import Finding, FitCheck
from marquoir.crapette.questions import Question, ask_whether_a_run_can_move, ask_whether_it_fits
from marquoir.house.table_rules import TableRules


def bundle(rules: TableRules) -> Markup:
    """As JSON that is safe inside a page."""
    return _cached(rules, language(), request.script_root)


@lru_cache(maxsize=64)
def _cached(rules: TableRules, _language: str, _root: str) -> Markup:
    """The screens depend on these arguments alone."""
    return htmlsafe_json_dumps(_Builder(rules).build(), separators=(",", ":"))


def _slot(name: str) -> Markup:
    return Markup('<span data-slot="{}"></span>').format(name)


def _both(nameless: str, named: str) -> Markup:
    return Markup("<span data-nameless>{}</span><span data-named>{}</span>").format(nameless, named)


def _relative_link(answers: Mapping[str, object]) -> str:
    return "?" + urlencode(answers)


class _Builder:
    """Numbers the nodes, their screens and the screens' lines of HTML, so that each is sent once."""

    def __init__(self, rules: TableRules) -> None:
        self.drawer = ScreenDrawer(rules, _relative_link, "?", url_for("home.resume"), _slot, _both)
        self.nodes: list[dict[str, object]] = []
        self.node_numbers: dict[Node, int] = {}
        self.screens: list[dict[str, object]] = []
        self.screen_numbers: dict[Hashable, int] = {}
        self.line_numbers: dict[str, int] = {}

    def build(self) -> dict[str, object]:
        return {
            "starts": {
                "call": self._node(accusations(self.drawer.rules.house)),
                "fit": self._node(ask_whether_it_fits()),
                "run": self._node(ask_whether_a_run_can_move()),
            },
            "whoCalled": self._lines(self.drawer.who_called()),
            "nodes": self.nodes,
            "screens": self.screens,
            "lines": list(self.line_numbers),
            "cards": {answer: card_slots(answer) for answer in TOPS},
        }

    def _node(self, node: Node) -> int:
        if node not in self.node_numbers:
            self.nodes.append(self._fields(node))
            self.node_numbers[node] = len(self.nodes) - 1
        return self.node_numbers[node]

    def _fields(self, node: Node) -> dict[str, object]:
        if isinstance(node, FitCheck):
            findings = {verdict: self._node(finding) for verdict, finding in node.findings.items()}
            return {"question": self._node(node.question), "findings": findings}
        fields: dict[str, object] = {"screen": self._screen(node)}
        if isinstance(node, Question):
            fields["next"] = [self._node(following) for following in node.answers.values()]
        elif isinstance(node, Fit):
            fields |= {"verdict": node.verdict, "why": why_it_fits(node, _slot)}
        elif isinstance(node, Finding) and node.rests_on:
            fields["fitCheck"] = self._node(node.fit_check())
        return fields

    def _screen(self, node: Shown) -> int:
        look = _look(node)
        if look not in self.screen_numbers:
            asked = {"topic": node.topic, "answers": list(node.answers)} if isinstance(node, Question) else {}
            self.screen_numbers[look] = len(self.screens)
            self.screens.append({"lines": self._lines(self.drawer.draw(node)), **asked})
        return self.screen_numbers[look]

    def _lines(self, html: str) -> list[int]:
        return [self.line_numbers.setdefault(line, len(self.line_numbers)) for line in html.split("\n")]


def _look(node: Shown) -> Hashable:
    """All that a node's screen depends on."""
    if isinstance(node, Question):
        return node.topic, node.about, *node.answers
    return node.verdict if isinstance(node, Fit) else node
