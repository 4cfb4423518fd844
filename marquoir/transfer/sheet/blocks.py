"""Rounds that a sheet sets apart with blank lines or totals, and does not number: is each block a match?"""

from collections import Counter
from datetime import date
from itertools import pairwise

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.scores.outcome import DEFAULT_TARGET
from marquoir.transfer.questions import Answers, Question
from marquoir.transfer.sheet import grouping, meaning
from marquoir.transfer.sheet.grouping import Game, Grouper
from marquoir.transfer.sheet.lines import Line
from marquoir.transfer.sheet.meaning import Meaning

Orders = list[list[Line]]  # the same lines, in each order in which they may have been played

_LINES_SHOWN = 8


def likeliest_first(orders: Orders, answers: Answers) -> Orders:
    """A day of a newest-first sheet may run either way. Where its matches end tells which."""
    if len(orders) == 1 or not _are_bare_rounds(orders[0]):
        return orders
    target = answers.target
    if answers.lines == Meaning.BLOCKS:
        return sorted(orders, key=lambda lines: _count_unfinished(lines, target))
    return sorted(
        orders,
        key=lambda lines: (not _each_block_is_a_match(lines, target), not _read_on_is_whole(lines, target)),
    )


def require_no_doubt(orders: Orders, games: list[Game], answers: Answers) -> None:
    """Ask, if one of `games` runs across a break and stopping there would give another whole match."""
    cut = next((game for game in games if game.first.block != game.last.block), None)
    if cut is None or answers.lines or not _are_bare_rounds(orders[0]):
        return
    lines = min(orders, key=lambda lines: _count_unfinished(lines, answers.target))
    target = _target(lines, answers.target)
    in_blocks = Counter(
        _result(game) for game in _matches(lines, Meaning.BLOCKS, target) if game.ends_exactly(target)
    )
    if in_blocks - Counter(map(_result, games)):
        raise _question(lines, cut)


def _are_bare_rounds(lines: list[Line]) -> bool:
    """Whether the lines are rounds with no label or number, and some day has several blocks."""
    if not any(one.day == other.day and one.block != other.block for one, other in pairwise(lines)):
        return False
    try:
        return not any(line.label or line.round for line in lines) and meaning.find(lines) is Meaning.ROUNDS
    except Refusal:
        return False


def _matches(lines: list[Line], chosen: Meaning, target: int | None) -> list[Game]:
    """Empty if that reading is refused, as when a long, double-spaced sheet would make too many."""
    try:
        return Grouper().in_sequence(lines, chosen, target)
    except Refusal:
        return []


def _target(lines: list[Line], given: int | None) -> int:
    return given or grouping.evident_target(_matches(lines, Meaning.BLOCKS, None)) or DEFAULT_TARGET


def _count_unfinished(lines: list[Line], given: int | None) -> int:
    target = _target(lines, given)
    return sum(not game.ends_exactly(target) for game in _matches(lines, Meaning.BLOCKS, target))


def _each_block_is_a_match(lines: list[Line], given: int | None) -> bool:
    uncut = _matches(lines, Meaning.BLOCKS, None)
    target = given or grouping.evident_target(uncut) or DEFAULT_TARGET
    return all(game.ends_exactly(target) for game in uncut)


def _read_on_is_whole(lines: list[Line], given: int | None) -> bool:
    """Whether the rounds make whole matches when the breaks are ignored."""
    target = given or DEFAULT_TARGET
    return grouping.are_whole(_matches(lines, Meaning.ROUNDS, target), target)


def _result(game: Game) -> tuple[date, str, int, str, int]:
    """The day and each player's score, without the lines: one of noughts may fall in either of two matches.

    The tuple is flat because the largest sheet has no room for more.
    """
    one, other = sorted((name, game.rounds.count(seat)) for seat, name in enumerate(game.first.players))
    return game.first.day, *one, *other


def _question(lines: list[Line], cut: Game) -> Question:
    top, bottom = sorted((cut.first.number, cut.last.number))
    asked = Question(
        "lines",
        _("Does the match end there?"),
        _("A blank line or a total cuts the match on lines %(top)s to %(bottom)s.", top=top, bottom=bottom),
        {Meaning.BLOCKS: _("Yes, a new match begins"), Meaning.ROUNDS: _("No, the match goes on")},
    )
    shown = sorted((line for line in lines if top <= line.number <= bottom), key=lambda line: line.number)
    asked.examples = [shown[0].row.shown()]
    for above, line in pairwise(shown[:_LINES_SHOWN]):
        if line.block != above.block:
            asked.examples.append("———")
        asked.examples.append(line.row.shown())
    return asked
