"""How far the answers in an address lead through a check. static/js/check-steps.js does the same offline."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from marquoir.crapette import Card, Fit, RunPlan, Unreadable
from marquoir.crapette.findings import Finding
from marquoir.crapette.questions import Question, ask_whether_it_had_a_place

Node = Question[Any] | Finding | Fit | RunPlan

CHECK_THE_FIT = {"check": "fit"}  # the answer with which players doubt that a call's card had a place


class CheckProgress(NamedTuple):
    node: Node
    answers: dict[str, str]  # those that led there, in order
    checked_fit: Fit | None = None  # of the cards that the players named, to settle that doubt


def follow(first: Question[Any], query: Mapping[str, str]) -> CheckProgress:
    node, answers = _walk(first, query)
    if not (isinstance(node, Finding) and node.rests_on and CHECK_THE_FIT.items() <= dict(query).items()):
        return CheckProgress(node, answers)
    fit, cards = _walk(ask_whether_it_had_a_place(node.rests_on), query)
    answers |= CHECK_THE_FIT | cards
    if isinstance(fit, Fit):
        return CheckProgress(node.once_checked(fitted=fit.cause is None), answers, fit)
    return CheckProgress(fit, answers)


def _walk(node: Node, query: Mapping[str, str]) -> tuple[Node, dict[str, str]]:
    answers = {}
    while isinstance(node, Question):
        given = query.get(node.topic, "")
        if node.topic in ("card", "onto"):
            with suppress(Unreadable):
                given = str(Card.read(given))
        if given not in node.answers:
            break
        answers[node.topic] = given
        node = node.answers[given]
    return node, answers
