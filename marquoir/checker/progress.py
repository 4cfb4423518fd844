"""How far the answers in an address lead through a check. static/js/check-steps.js does the same offline."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from marquoir.crapette import Card, Fit, RunPlan, Unreadable
from marquoir.crapette.findings import Finding, FitCheck
from marquoir.crapette.questions import Question

Shown = Question[Any] | Finding | Fit | RunPlan  # each has a screen
Node = Shown | FitCheck

CARD_TOPICS = ("card", "onto")
CHECK_THE_FIT = {"check": "fit"}  # the answer with which players doubt that a call's card had a place


class CheckProgress(NamedTuple):
    shown: Shown
    answers: dict[str, str]  # those that led there, in order
    fit: Fit | None = None  # of the cards that the players named


def follow(first: Question[Any], query: Mapping[str, str]) -> CheckProgress:
    node, answers = _walk(first, query)
    if isinstance(node, Finding) and node.rests_on and CHECK_THE_FIT.items() <= dict(query).items():
        node, answers = node.fit_check(), answers | CHECK_THE_FIT
    if not isinstance(node, FitCheck):
        return CheckProgress(node, answers, node if isinstance(node, Fit) else None)
    reached, cards, fit = follow(node.question, query)
    return CheckProgress(node.findings[fit.verdict] if fit else reached, answers | cards, fit)


def _walk(node: Node, query: Mapping[str, str]) -> tuple[Node, dict[str, str]]:
    answers = {}
    while isinstance(node, Question):
        given = query.get(node.topic, "")
        if node.topic in CARD_TOPICS:
            with suppress(Unreadable):
                given = str(Card.read(given))
        if given not in node.answers:
            break
        answers[node.topic] = given
        node = node.answers[given]
    return node, answers
