"""Each thing that a line may be, as a strict function from lines to matches."""

from collections import Counter
from collections.abc import Iterable, Iterator

from marquoir.common.i18n import N_, _, lazy
from marquoir.scores.outcome import DEFAULT_TARGET, TARGETS
from marquoir.transfer.answers import Reading
from marquoir.transfer.archive import Winner, rounds_for
from marquoir.transfer.sheet.gathering import Gathered, Gatherer, Read
from marquoir.transfer.sheet.page import Label, Line, Page
from marquoir.transfer.sheet.sides import WON_BY, Figures

_MARKS = {*WON_BY.values(), (0, 0), None}  # figures that say who won, and no more

# Any line may get one of these, and only those that are shown are translated.
MAY_BE_A_TOTAL = lazy("This may be a total.")
_DISAGREE = lazy("The score and the name of who won disagree.")
_NOT_A_MARK = lazy("The other lines have 1 for the winner and 0 for the loser, or 0 and 0 if nobody won.")
_NOT_A_FINAL = lazy("A final score counts the rounds won, from 0 to the target.")
_DRAWN_MATCH = lazy("A match cannot end in a draw.")
_NOT_ONE_ROUND = lazy("A running score goes up by one round at a time.")


_LABELS = {
    Reading.FINALS: N_("A match and its final score"),
    Reading.ROUNDS: N_("A round, won by the higher figure"),
    Reading.ONGOING: N_("A round, in matches that go on from day to day"),
    Reading.BLOCKS: N_("A round, and a blank line or a total ends the match"),
    Reading.LOWEST: N_("A round, won by the lower figure"),
    Reading.RUNNING: N_("The running score after a round"),
    Reading.WINS: N_("A whole match, won by the higher figure"),
    Reading.PLACES: N_("A whole match, won by the lower figure"),
}
_LABELS_FOR_MARKS = {Reading.ROUNDS: N_("A round"), Reading.WINS: N_("A whole match")}


def label(reads: list[Read]) -> str:
    labels = []
    for each in reads:
        known = _LABELS | _LABELS_FOR_MARKS if are_marks(each.page.lines) else _LABELS
        labels.append(_(known[each.reading]))
    return " / ".join(dict.fromkeys(labels))


def read(reading: Reading, page: Page, target: int | None) -> Read:
    """The page's lines are in order of play."""
    found, lines = Read(reading, page), page.lines
    if reading is Reading.FINALS:
        _finals(found, lines, target)
    elif reading in (Reading.WINS, Reading.PLACES):
        _whole_matches(found, _decided(found, lines, lowest_wins=reading is Reading.PLACES))
    else:
        gatherer = Gatherer(found, target or DEFAULT_TARGET)
        if reading is Reading.RUNNING:
            _running(found, lines, gatherer)
        else:
            for line, winner in _decided(found, lines, reading is Reading.LOWEST):
                gatherer.add(line, winner)
        gatherer.finish()
    return found


def are_marks(lines: list[Line]) -> bool:
    return 2 * sum(line.figures in _MARKS for line in lines) > len(lines)


def is_final_score(line: Line, target: int) -> bool:
    low, high = sorted(line.figures or (0, 0))
    return low in range(int(high)) and high == (line.target or target)


def _higher(figures: Figures) -> Winner:
    return None if figures[0] == figures[1] else 0 if figures[0] > figures[1] else 1


def _finals(found: Read, lines: list[Line], target: int | None) -> None:
    tops = Counter(int(max(line.figures)) for line in lines if line.figures and 1 <= max(line.figures) <= 9)
    usual = target or (DEFAULT_TARGET if DEFAULT_TARGET in tops or not tops else tops.most_common(1)[0][0])
    for line in lines:
        if not line.figures or not any(line.figures):
            found.label(line, Label.NOT_PLAYED)
            continue
        score = int(line.figures[0]), int(line.figures[1])
        # A lower score is an unfinished match, unless its winner is named.
        own_target = line.target or max(*score, 0 if line.winner is not None else usual)
        if score != line.figures or min(score) < 0 or max(score) > (line.target or max(TARGETS)):
            found.refuse(line, _NOT_A_FINAL)
        elif line.winner not in (None, _higher(score)):
            found.refuse(line, _DISAGREE)
        elif line.is_bare and not is_final_score(line, usual):
            found.refuse(line, MAY_BE_A_TOTAL)
        elif score[0] == score[1] == own_target:
            found.refuse(line, _DRAWN_MATCH)
        else:
            found.matches.append(Gathered([line], own_target, list(rounds_for(score)), ordered=False))


def _possible_totals(lines: list[Line]) -> set[int]:
    """The rows that have figures alone, in a sheet whose habit is to date every line."""
    dated = [line.day for line in lines if line.is_dated]
    usual = {line.figures for line in lines if line.is_dated} | _MARKS
    bare = {line.row.number for line in lines if line.is_bare and line.figures not in usual}
    is_only_the_last = len(dated) > 1 and bare == {max(line.row.number for line in lines)}
    return bare if is_only_the_last or len({*dated}) < len(dated) else set()


def _sums(lines: list[Line]) -> set[int]:
    """The rows of figures alone that add up the lines above. That proves nothing, so they are shown."""
    found = set()
    overall = since = (0.0, 0.0)  # the second, since the last date or sum
    count = 0
    for line in lines:
        first, second = line.figures or (0, 0)
        if line.is_dated:
            since, count = (0, 0), 0
        is_sum = (count > 1 and line.figures == since) or (overall != since and line.figures == overall)
        is_sum = is_sum and (count > 2 or min(first, second) > 0)  # 6 and 17, then 23, is common
        if line.is_bare and is_sum and max(first, second) > 1:
            found.add(line.row.number)
            since, count = (0, 0), 0
        else:
            overall, since = (overall[0] + first, overall[1] + second), (since[0] + first, since[1] + second)
            count += 1
    return found


def _decided(found: Read, lines: list[Line], lowest_wins: bool) -> Iterator[tuple[Line, Winner]]:
    """Each line with the seat that takes it."""
    must_be_marks = not lowest_wins and are_marks(lines)
    possible_totals = _possible_totals(lines) | _sums(lines)
    for line in lines:
        figures = line.figures or (0, 0)
        winner = _higher((figures[1], figures[0]) if lowest_wins else figures)
        if line.row.number in possible_totals:
            found.refuse(line, MAY_BE_A_TOTAL)
        elif must_be_marks and line.figures not in _MARKS:
            found.refuse(line, _NOT_A_MARK)
        elif line.winner not in (None, winner):
            found.refuse(line, _DISAGREE)
        else:
            yield line, winner


def _whole_matches(found: Read, decided: Iterable[tuple[Line, Winner]]) -> None:
    """Only the winner is known, so each is kept as 1–0, to one round."""
    for line, winner in decided:
        if winner is None:
            found.label(line, Label.DRAW if any(line.figures or ()) else Label.NOT_PLAYED)
        else:
            found.matches.append(Gathered([line], 1, [winner], ordered=False))


def _running(found: Read, lines: list[Line], gatherer: Gatherer) -> None:
    """A round goes to whoever gained more. The count starts again where it falls."""
    counts_rounds = all(max(line.figures or (0,)) <= max(TARGETS) for line in lines)
    possible_totals = _possible_totals(lines)
    latest: dict[frozenset[str], Line] = {}
    for line in lines:
        gain = figures = line.figures or (0, 0)
        above = latest.get(pair := gatherer.pair(line.players))
        latest[pair] = line
        restarts = True
        if above and above.figures:
            before = above.figures[::-1] if gatherer.is_swapped(line, above) else above.figures
            since = figures[0] - before[0], figures[1] - before[1]
            is_first = line.round == 1 or (line.day, line.label) != (above.day, above.label)
            restarts = min(since) < 0 or (is_first and figures in _MARKS)
            gain = figures if restarts else since
        if line.row.number in possible_totals:
            found.refuse(line, MAY_BE_A_TOTAL)
        elif counts_rounds and gain not in _MARKS:
            found.refuse(line, _NOT_ONE_ROUND)
        else:
            gatherer.add(line, _higher(gain), restarts)
