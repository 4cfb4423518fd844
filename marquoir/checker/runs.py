"""“Several cards at once”: can a run move through the empty rows, and how?"""

from functools import cache
from string import ascii_uppercase

from marquoir.common.i18n import _, ngettext
from marquoir.crapette import Card, Fit, Place, RunPlan, Verdict
from marquoir.crapette.questions import Question, ask_card, ask_onto

RunQuestion = Question[Fit | RunPlan]


@cache
def questions() -> RunQuestion:
    def ask_where(highest: Card) -> RunQuestion:
        def go_on(fit: Fit) -> RunQuestion | Fit:
            if fit.verdict is not Verdict.LEGAL:
                return fit
            return _ask_length(highest.rank, onto_empty_row=fit.onto_suit is None)

        return ask_onto(highest, Place.ROW, go_on)

    return ask_card(ask_where)


@cache
def _ask_length(highest_rank: int, *, onto_empty_row: bool) -> RunQuestion:
    def ask_spaces(length: int) -> RunQuestion:
        plans = RunPlan.for_each_room(highest_rank, length, onto_empty_row=onto_empty_row)
        return Question("spaces", {str(spaces): plan for spaces, plan in plans.items()})

    return Question("length", {str(length): ask_spaces(length) for length in range(1, highest_rank + 1)})


def message(plan: RunPlan) -> str:
    if plan.steps is None:
        return ngettext(
            "Not with the empty rows alone: they let %(num)s card move, and no more.",
            "Not with the empty rows alone: they let %(num)s cards move, and no more.",
            plan.longest,
        )
    return ngettext(
        "One card at a time, in %(num)s move.", "One card at a time, in %(num)s moves.", len(steps(plan))
    )


def steps(plan: RunPlan) -> list[tuple[int, str]]:
    """Each card to move, counted from the highest, and where it goes."""
    found = [] if plan.ace is None else [(plan.ace, _("to the centre"))]
    for step in plan.steps or ():
        if step.target == 1:
            found.append((step.card, _("to the final row")))
        else:
            found.append((step.card, _("to spare row %(letter)s", letter=ascii_uppercase[step.target - 2])))
    return found
