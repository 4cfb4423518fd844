"""The screen for each question and each verdict, drawn in one way with a network and without."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from flask import get_template_attribute
from markupsafe import Markup, escape

from marquoir.cards.names import card_in_sentence, rank_picture, with_card_pictures
from marquoir.checker import consequences, fits, runs, wording
from marquoir.common.i18n import _
from marquoir.crapette import Action, Card, Fit, Place, RunPlan, Verdict
from marquoir.crapette.accusations import UNDER, Question
from marquoir.crapette.findings import Finding
from marquoir.house import wording as house_wording
from marquoir.house.table_rules import TableRules

Step = Question[Any] | Finding | Fit | RunPlan

_MOST_TAPS = 3  # from the accusations to a verdict

_TOPS = UNDER[Place.OPPONENT]  # every answer to "card" and to "onto"


class Players(NamedTuple):
    """The names at the table, by seat, and by role once it is known who called."""

    seats: tuple[str, str]
    caller: str | None = None
    mover: str | None = None


def _macro(template: str, name: str, /, *args: object, **values: object) -> Markup:
    return Markup(get_template_attribute(template, name)(*args, **values))


def asks_who_called(question: Question[Any], taps: int) -> bool:
    """A call's last tap also says who called, so that the names cost no fourth one."""
    return taps == _MOST_TAPS - 1 and question.topic not in ("card", "onto")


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


@dataclass(frozen=True)
class Screens:
    check: str  # "call", "fit" or "run"
    rules: TableRules
    link: Callable[[Mapping[str, object]], str]  # the address with these answers added
    restart_url: str
    slot: Callable[[str], Markup]  # one of `card_slots`, for the cards named so far
    players: Players | None = None

    def draw(self, step: Step, taps: int) -> Markup:
        """`taps` answers have led to `step`."""
        if isinstance(step, Question):
            return self._question(step, taps)
        if isinstance(step, Fit):
            return self._render("fit_verdict", fit=step, because=self._why(step))
        if isinstance(step, RunPlan):
            return self._render("run_verdict", plan=step, because=runs.message(step), steps=runs.steps(step))
        if self.caller_unknown:
            return self._render("who_called")
        return self.call_verdict(step)

    def call_verdict(self, finding: Finding, because: str | None = None) -> Markup:
        aftermath = finding.aftermath(self.rules.customs)
        switches = self.rules.house.switches()
        if because is None:
            ground = finding.ground
            because = self._why(ground) if isinstance(ground, Fit) else wording.ground(ground)
        return self._render(
            "call_verdict",
            finding=finding,
            aftermath=aftermath,
            because=because,
            going_back=consequences.what_goes_back(aftermath),
            elsewhere=[house_wording.switch(key, not switches[key]) for key in finding.depends_on],
            chapter=_chapter(finding),
        )

    @property
    def caller_unknown(self) -> bool:
        return self.players is not None and self.players.caller is None

    def _question(self, question: Question[Any], taps: int) -> Markup:
        topic = question.topic
        picks_a_card = topic in ("card", "onto")
        listed = [answer for answer in question.answers if not (picks_a_card and _is_card(answer))]
        words = wording.question(self.check, topic)
        answers = {answer: wording.answer(topic, answer) for answer in listed}
        if topic == "why":
            return self._render("accusations", words=words, answers=answers)
        return self._render(
            "question",
            topic=topic,
            words=words,
            answers=answers,
            card_url=(lambda card: self.link({topic: card})) if picks_a_card else None,
            per_caller=self.caller_unknown and asks_who_called(question, taps),
        )

    def _why(self, fit: Fit) -> Markup:
        marked = escape(_(fits.message(fit), card="{card}", onto="{onto}"))
        return marked.format(card=self.slot("card"), onto=self.slot("onto"))

    def _render(self, macro: str, **values: object) -> Markup:
        return _macro("checker/screens.html", macro, self, **values)


def _is_card(answer: str) -> bool:
    return isinstance(_TOPS[answer], Card)


def _chapter(finding: Finding) -> str:
    if finding.verdict is not Verdict.ILLEGAL:
        return "priorities"
    return "turn" if isinstance(finding.move, Action) else "placing"
