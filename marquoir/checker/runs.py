"""“Several cards at once”: can a run move through the empty rows, and how?"""

from string import ascii_uppercase
from typing import NamedTuple

from markupsafe import Markup

from marquoir.cards.names import rank_picture
from marquoir.checker.interview import Interview
from marquoir.checker.quick import Fit, vacancies
from marquoir.common.i18n import _, ngettext
from marquoir.crapette import Card, Place, Step, longest_run, run_steps


class Run(NamedTuple):
    head: Fit
    message: str
    steps: list[tuple[Markup, str]]  # a card, and where it goes; none when the run cannot move


def ask_run(interview: Interview) -> Run:
    hint = _("The one that the others lie on.")
    head = interview.card("card", _("Which is the highest card to move?"), hint)
    counts = {str(n): ngettext("%(num)s card", "%(num)s cards", n) for n in range(1, head.rank + 1)}
    length = int(interview.choose("length", _("How many cards, with that one?"), counts))
    onto = interview.top("onto", _("On which card do they go?"), vacancies(Place.ROW))
    fit = Fit(head, Place.ROW, onto)
    if not fit.fits:
        return Run(fit, fit.message, [])
    to_empty = onto is None
    rows = {
        str(n): ngettext("%(num)s empty row", "%(num)s empty rows", n) for n in range(to_empty, 7 + to_empty)
    }
    hint = _("Count the one that they go to.") if to_empty else ""
    spaces = int(interview.choose("spaces", _("How many rows are empty?"), rows, hint))
    steps = run_steps(length, spaces, onto_empty_row=to_empty)
    if steps is None:
        message = ngettext(
            "Not with the empty rows alone: they let %(num)s card move, and no more.",
            "Not with the empty rows alone: they let %(num)s cards move, and no more.",
            longest_run(spaces, onto_empty_row=to_empty),
        )
        return Run(fit, message, [])
    message = ngettext(
        "One card at a time, in %(num)s move.", "One card at a time, in %(num)s moves.", len(steps)
    )
    return Run(fit, message, [_step(head, step) for step in steps])


def _step(head: Card, step: Step) -> tuple[Markup, str]:
    card = rank_picture(head.rank - step.card, red=head.suit.red == (step.card % 2 == 0))
    if step.target == 1:
        return card, _("to the final row")
    return card, _("to spare row %(letter)s", letter=ascii_uppercase[step.target - 2])
