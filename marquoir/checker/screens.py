"""The screen for each question and each verdict, drawn in one way with a network and without."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from flask import get_template_attribute
from markupsafe import Markup, escape

from marquoir.cards.names import card_in_sentence, rank_picture, with_card_pictures
from marquoir.checker import consequences, fits, runs, wording
from marquoir.checker.progress import CHECK_THE_FIT, Node
from marquoir.checker.wording import Words
from marquoir.common.i18n import _
from marquoir.crapette import Action, Card, Fit, Place, RunPlan, Verdict
from marquoir.crapette.findings import Finding, Ground
from marquoir.crapette.questions import UNDER, Question
from marquoir.house.table_rules import TableRules

_TOPS = UNDER[Place.OPPONENT]  # every answer to "card" and to "onto"

Slots = Callable[[str], Markup]  # what stands, by its name, for a card named so far or for its fit


class Roles(NamedTuple):
    """The players' names, once it is known who called."""

    caller: str
    mover: str


def _macro(template: str, name: str, /, *args: object, **values: object) -> Markup:
    return Markup(get_template_attribute(template, name)(*args, **values))


def card_slots(topic: str, answer: str) -> dict[str, Markup]:
    """How a card given as an answer shows on later screens: in a sentence, alone, and heading a run."""
    if topic not in ("card", "onto"):
        return {}
    top = _TOPS[answer]
    slots = {f"{topic}_face": _macro("parts/cards.html", "card", top)}
    if isinstance(top, Card):
        slots[topic] = with_card_pictures(card_in_sentence(top))
    if isinstance(top, Card) and topic == "card":
        slots |= {f"run{depth}": rank_picture(*card) for depth, card in enumerate(RunPlan.cards(top))}
    return slots


def why_it_fits(fit: Fit, slot: Slots) -> Markup:
    """Or why it does not."""
    marked = escape(_(fits.message(fit), card="{card}", onto="{onto}"))
    return marked.format(card=slot("card"), onto=slot("onto"))


@dataclass(frozen=True)
class Screens:
    check: str  # "call", "fit" or "run"
    rules: TableRules
    link: Callable[[Mapping[str, object]], str]  # the address with these answers added
    restart_url: str
    score_url: str
    slot: Slots
    roles: Roles | None = None
    here: str | None = None  # None for a screen kept on the phone, from which no rule can be adopted

    def draw(self, node: Node) -> Markup:
        if isinstance(node, Question):
            return self._question(node)
        if isinstance(node, Fit):
            return self._render("fit_verdict", fit=node, because=why_it_fits(node, self.slot))
        if isinstance(node, RunPlan):
            return self._render("run_verdict", plan=node, because=runs.message(node), steps=runs.steps(node))
        return self._call_verdict(node)

    def who_called(self, names: tuple[str, str]) -> Markup:
        return self._render("who_called", names=names)

    def _question(self, question: Question[Any]) -> Markup:
        topic = question.topic
        picks_a_card = topic in ("card", "onto")
        listed = [answer for answer in question.answers if not (picks_a_card and _is_card(answer))]
        words = self._said(wording.question(self.check, question))
        answers = {answer: self._said(wording.answer(topic, answer)) for answer in listed}
        if topic == "why":
            return self._render("accusations", words=words, answers=answers)
        card_url = (lambda card: self.link({topic: card})) if picks_a_card else None
        return self._render("question", topic=topic, words=words, answers=answers, card_url=card_url)

    def _said(self, words: Words) -> Words:
        """With the players' names, where they are known."""
        if not (self.roles and words.with_names):
            return words
        names = {role: Markup("<bdi>{}</bdi>").format(name) for role, name in self.roles._asdict().items()}
        return words._replace(label=escape(words.with_names).format(**names))

    def _call_verdict(self, finding: Finding) -> Markup:
        aftermath = finding.aftermath(self.rules.customs)
        return self._render(
            "call_verdict",
            finding=finding,
            aftermath=aftermath,
            because=self._because(finding),
            going_back=consequences.what_goes_back(aftermath),
            chapter=_chapter(finding),
            check_url=self.link(CHECK_THE_FIT) if finding.rests_on else None,
        )

    def _because(self, finding: Finding) -> str:
        if isinstance(finding.ground, Fit):
            return why_it_fits(finding.ground, self.slot)
        if finding.ground is Ground.HAD_NO_PLACE:
            return self.slot("fit")
        rule = wording.ground(finding.ground)
        return Markup("{} {}").format(self.slot("fit"), rule) if finding.fit_checked else rule

    def _render(self, macro: str, **values: object) -> Markup:
        return _macro("checker/screens.html", macro, self, **values)


def _is_card(answer: str) -> bool:
    return isinstance(_TOPS[answer], Card)


def _chapter(finding: Finding) -> str:
    if finding.ground is Ground.HAD_NO_PLACE:
        return "placing"
    if finding.verdict is not Verdict.ILLEGAL:
        return "priorities"
    return "turn" if isinstance(finding.move, Action) else "placing"
