"""What the figures of a line stand for: a round, a final score, or a running score."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

from marquoir.common.i18n import N_, _
from marquoir.scores.outcome import TARGETS
from marquoir.transfer.archive import Winner, bad_line
from marquoir.transfer.questions import Question
from marquoir.transfer.sheet.lines import Line
from marquoir.transfer.sheet.sides import WINS, Figures

_WON_OR_BLOCKED = {*WINS.values(), (0, 0)}


class Meaning(StrEnum):
    ROUNDS = "rounds"
    ONGOING = "ongoing"
    BLOCKS = "blocks"
    LOWEST = "lowest"
    RUNNING = "running"
    FINALS = "finals"
    WINS = "wins"


LABELS = {
    Meaning.ROUNDS: N_("A round"),
    Meaning.ONGOING: N_("A round, in matches that go on from day to day"),
    Meaning.BLOCKS: N_("A round, and a blank line or a total ends the match"),
    Meaning.LOWEST: N_("A round, won by the lower figure"),
    Meaning.RUNNING: N_("The running score after a round"),
    Meaning.FINALS: N_("A match, with its final score"),
    Meaning.WINS: N_("A whole match, of which only the win is kept"),
}


def question(lines: list[Line], cause: str) -> Question:
    if says_only_who_won(lines):
        offered = [Meaning.ROUNDS, Meaning.ONGOING, Meaning.BLOCKS, Meaning.WINS]
    else:
        offered = [meaning for meaning in Meaning if meaning is not Meaning.FINALS or may_be_finals(lines)]
    if all(line.block == lines[0].block for line in lines):
        offered.remove(Meaning.BLOCKS)
    asked = Question("lines", _("What is one line?"), cause, {each: _(LABELS[each]) for each in offered})
    asked.examples = [line.row.shown() for line in lines[:5]]
    return asked


def _figures(lines: list[Line]) -> Iterator[Figures]:
    return (line.figures for line in lines if line.figures)


def says_only_who_won(lines: list[Line]) -> bool:
    return all(figures in _WON_OR_BLOCKED for figures in _figures(lines))


def is_final_score(figures: Figures) -> bool:
    return all(figure == int(figure) and 0 <= figure <= max(TARGETS) for figure in figures)


def may_be_finals(lines: list[Line]) -> bool:
    return all(map(is_final_score, _figures(lines)))


def usual_target(lines: list[Line]) -> int | None:
    """The figure at which at least two thirds of the final scores stop."""
    tops = Counter(max(figures) for figures in _figures(lines) if any(figures))
    top, count = tops.most_common(1)[0] if tops else (0, 0)
    return int(top) if top > 1 and 3 * count >= 2 * tops.total() else None


def lines_share_matches(lines: list[Line]) -> bool:
    labelled = [(line.label, line.day) for line in lines if line.label]
    return len({*labelled}) < len(labelled)


def find(lines: list[Line]) -> Meaning:
    """The only meaning that the figures allow. Whether rounds make whole matches is checked later."""
    if says_only_who_won(lines):
        return Meaning.ROUNDS
    are_rounds = lines_share_matches(lines) or any(line.round for line in lines)
    if _counts_rounds_one_by_one(lines):
        return Meaning.RUNNING
    odd = [line for line in lines if line.figures and line.figures not in _WON_OR_BLOCKED]
    if not are_rounds and may_be_finals(lines) and (usual_target(lines) or all(n.target for n in odd)):
        return Meaning.FINALS
    if 2 * len(odd) < sum(1 for _each in _figures(lines)):
        cause = _("A round is 1 for the player who won it and 0 for the other. A blocked round is 0 and 0.")
        raise bad_line(odd[0].number, cause)
    if may_be_finals(lines) and not are_rounds:
        raise question(lines, _("The scores do not all stop at the same figure, as final scores would."))
    if all(line.winner is not None for line in odd):
        return Meaning.ROUNDS
    return _meaning_of_points(lines)


def _meaning_of_points(lines: list[Line]) -> Meaning:
    if any(min(figures) < 0 for figures in _figures(lines)):
        raise question(lines, _("Some scores are below zero."))
    steps = list(_steps(lines))
    carried_on = [gain for _line, gain, restarts in steps if not restarts]
    both_scored = any(min(figures) > 0 for figures in _figures(lines))
    if both_scored and len(carried_on) > 1 and all(min(gain) == 0 for _line, gain, _restarts in steps):
        return Meaning.RUNNING
    disagree = any(_higher(gain) != _higher(line.figures or gain) for line, gain, _restarts in steps)
    if both_scored and disagree and 2 * len(carried_on) >= len(steps):
        raise question(lines, _("The figures keep growing, as running totals would."))
    if may_be_finals(lines) and usual_target(lines):
        raise question(lines, _("The lines are numbered like rounds, but look like final scores."))
    return Meaning.ROUNDS


def _steps(lines: list[Line]) -> Iterator[tuple[Line, Figures, bool]]:
    """Read as running scores: what each line adds, and whether the count starts again there."""
    latest: dict[frozenset[str], dict[str, float]] = {}
    for line in lines:
        if line.figures is None:
            continue
        first, second = (name.casefold() for name in line.players)
        before = latest.get(pair := frozenset((first, second)))
        latest[pair] = {first: line.figures[0], second: line.figures[1]}
        gain = (line.figures[0] - before[first], line.figures[1] - before[second]) if before else None
        if gain is None or min(gain) < 0 or (line.round == 1 and min(line.figures) == 0):
            yield line, line.figures, True
        else:
            yield line, gain, False


def restarts(lines: list[Line]) -> set[int]:
    """The numbers of the lines at which a running score starts again."""
    return {line.number for line, _gain, starts_again in _steps(lines) if starts_again}


def _counts_rounds_one_by_one(lines: list[Line]) -> bool:
    """1–0, 1–1, 2–1, 3–1, then 0–1 again."""
    if not all(gain in _WON_OR_BLOCKED for _line, gain, _restarts in _steps(lines)):
        return False
    # A slip such as 1–1 among ones and noughts can pass for one step, but never counts up to two.
    return any(max(figures) > 1 for figures in _figures(lines))


def _higher(figures: Figures) -> Winner:
    return None if figures[0] == figures[1] else 0 if figures[0] > figures[1] else 1


def disagreement(lines: list[Line]) -> Line | None:
    """A round whose figures go against its winner column, which may well name who won the match."""
    named = [line for line in lines if line.figures and line.winner is not None]
    against = [line for line in named if line.figures and _higher(line.figures) not in (line.winner, None)]
    lowest_wins = len(against) == sum(1 for each in _figures(lines) if each[0] != each[1])
    is_explained = lowest_wins and not says_only_who_won(lines)
    return against[0] if against and not is_explained else None


def winners(lines: list[Line], meaning: Meaning) -> Iterator[tuple[Line, Winner]]:
    """Each line, with the seat that takes it. A line with no figures has none."""
    gains = _steps(lines)
    for line in lines:
        if line.figures is None:
            yield line, None
        elif meaning is Meaning.RUNNING:
            yield line, _higher(next(gains)[1])
        elif line.winner is not None:
            yield line, line.winner
        else:
            yield line, _higher(line.figures[::-1] if meaning is Meaning.LOWEST else line.figures)
