"""Lines that add up other lines, with or without a word to say so."""

import re

from marquoir.scores.outcome import TARGETS
from marquoir.transfer.sheet.cells import plain
from marquoir.transfer.sheet.sides import Figures

OPENING = "opening tally"  # the export's word in its status column

_TOTAL = re.compile(
    r"\W*((sous|sub|grand|running|match|evening|day)\W*)?(total[es]{0,2}|totaux|sum|somme|cumul|bilan|overall"
    r"|average|moyenne|final score|final$|score( final)?|result(at)?s?|tally|wins|victoires|σ"
    r"|(matche?s|games|rounds) won|(parties|manches|matchs) gagne+s|a reporter|win ?(%|rate))(?!\w)"
    r"|.*\btotal$"
)
_OPENING = re.compile(rf"{OPENING}|(report|score de depart|(carried|brought) (forward|over))\b")


def is_total_word(cell: str) -> bool:
    return bool(_TOTAL.match(plain(cell)))


def is_opening_word(cell: str) -> bool:
    return bool(_OPENING.match(plain(cell)))


class _Sum:
    def __init__(self) -> None:
        self.lines = 0
        self.figures: Figures = (0, 0)

    def add(self, figures: Figures) -> None:
        self.lines += 1
        self.figures = (self.figures[0] + figures[0], self.figures[1] + figures[1])


class Sums:
    """What the lines so far add up to: all of them, those since the last total, and those of one sitting."""

    def __init__(self) -> None:
        self._all, self._since_total, self._sitting = _Sum(), _Sum(), _Sum()
        self._sitting_name: object = None
        self._previous: Figures = (0, 0)
        self._wins = _Sum()
        self._every_line_is_dated = True

    def add(self, figures: Figures, sitting: object, is_dated: bool) -> None:
        self._wins.add((figures[0] > figures[1], figures[1] > figures[0]))
        self._every_line_is_dated &= is_dated
        if sitting != self._sitting_name:
            self._sitting, self._sitting_name = _Sum(), sitting
        for each in (self._all, self._since_total, self._sitting):
            each.add(figures)
        self._previous = figures

    def is_carried_over(self, figures: Figures) -> bool:
        return self._all.lines > 0 and figures in (self._all.figures, self._wins.figures)

    def is_total(self, figures: Figures) -> bool:
        """For a line that has figures and says nothing else."""
        if max(figures) <= 1:
            return False
        # Under final scores, people count the matches won. The count may look like one more score.
        stands_out = self._every_line_is_dated or max(figures) > max(TARGETS)
        if stands_out and self._wins.lines > 2 and figures == self._wins.figures:
            return True
        sums = (self._all, self._since_total, self._sitting)
        matching = [each for each in sums if each.lines > 1 and each.figures == figures]
        # A running score is sometimes the sum of the two lines before it: 1–0, 1–1, 2–1.
        one_side_moved = figures[0] == self._previous[0] or figures[1] == self._previous[1]
        if not matching or (one_side_moved and sum(self._previous) > 1 and matching[-1].lines == 2):
            return False
        self._since_total = _Sum()
        return True
