"""How a run of several cards moves through the empty rows, put into words."""

from string import ascii_uppercase

from marquoir.common.i18n import _, ngettext
from marquoir.crapette import RunPlan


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
