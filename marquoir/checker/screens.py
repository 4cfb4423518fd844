"""The screen for each question and each verdict, drawn in one way with a network and without."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from flask import get_template_attribute
from markupsafe import Markup, escape

from marquoir.cards.names import card_in_sentence, rank_picture, with_card_pictures
from marquoir.checker import consequences, fits, runs, wording
from marquoir.checker.progress import CARD_TOPICS, CHECK_THE_FIT, Shown
from marquoir.checker.wording import Words
from marquoir.common.i18n import _
from marquoir.crapette import Action, Card, Fit, Place, RunPlan, Verdict
from marquoir.crapette.findings import Finding, Ground
from marquoir.crapette.questions import UNDER, Question
from marquoir.house.table_rules import TableRules

TOPS = UNDER[Place.OPPONENT]  # every answer to "card" and to "onto"

# HTML by its name: a card named so far ("card_name", "onto_face"…), their "fit", or a player ("caller"…).
Slots = Callable[[str], Markup]


def _macro(template: str, name: str, /, *args: object, **values: object) -> Markup:
    return Markup(get_template_attribute(template, name)(*args, **values))


def card_slots(answer: str) -> dict[str, Markup]:
    """How a card given as an answer shows on later screens: alone, in a sentence, and heading a run."""
    top = TOPS[answer]
    slots = {"face": _macro("parts/cards.html", "card", top)}
    if isinstance(top, Card):
        slots["name"] = with_card_pictures(card_in_sentence(top))
        slots |= {f"run{depth}": rank_picture(*card) for depth, card in enumerate(RunPlan.cards(top))}
    return slots


def why_it_fits(fit: Fit, slot: Slots) -> Markup:
    """Or why it does not."""
    marked = escape(_(fits.message(fit), card="{card}", onto="{onto}"))
    return marked.format(card=slot("card_name"), onto=slot("onto_name"))


@dataclass(frozen=True)
class ScreenDrawer:
    rules: TableRules
    link: Callable[[Mapping[str, object]], str]  # the address with these answers added
    restart_url: str
    score_url: str
    slot: Slots
    either: Callable[[str, str], str]  # chooses between a text without the players' names and one with them
    here: str | None = None  # None for a screen kept on the phone, from which no rule can be adopted

    def draw(self, node: Shown) -> Markup:
        if isinstance(node, Question):
            return self._question(node)
        if isinstance(node, Fit):
            return self._render("fit_verdict", verdict=node.verdict)
        if isinstance(node, RunPlan):
            return self._render("run_verdict", plan=node, because=runs.message(node), steps=runs.steps(node))
        return self._call_verdict(node)

    def who_called(self) -> Markup:
        return self._render("who_called")

    def _question(self, question: Question[Any]) -> Markup:
        topic = question.topic
        picks_a_card = topic in CARD_TOPICS
        listed = [answer for answer in question.answers if not (picks_a_card and _is_card(answer))]
        words = self._said(wording.question(question))
        answers = {answer: self._said(wording.answer(topic, answer)) for answer in listed}
        if topic == "why":
            return self._render("accusations", words=words, answers=answers)
        card_url = (lambda card: self.link({topic: card})) if picks_a_card else None
        return self._render("question", topic=topic, words=words, answers=answers, card_url=card_url)

    def _said(self, words: Words) -> Words:
        """With the players' names, where they are known."""
        if not words.with_names:
            return words
        names = {role: Markup("<bdi>{}</bdi>").format(self.slot(role)) for role in ("caller", "mover")}
        return words._replace(label=self.either(words.label, escape(words.with_names).format(**names)))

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
        if finding.ground is Ground.CARDS_NAMED:
            return self.slot("fit")
        rule = wording.ground(finding.ground)
        return Markup("{} {}").format(self.slot("fit"), rule) if finding.fit_checked else rule

    def _render(self, macro: str, **values: object) -> Markup:
        return _macro("checker/screens.html", macro, self, **values)


def _is_card(answer: str) -> bool:
    return isinstance(TOPS[answer], Card)


def _chapter(finding: Finding) -> str:
    if finding.ground is Ground.CARDS_NAMED:
        return "placing"
    if finding.verdict is not Verdict.ILLEGAL:
        return "priorities"
    return "turn" if isinstance(finding.move, Action) else "placing"
