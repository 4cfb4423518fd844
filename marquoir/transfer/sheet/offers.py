"""Which readings of a sheet go without saying, which fit it, and what each would give."""

from collections import Counter
from typing import NamedTuple

from marquoir.common.i18n import _, ngettext
from marquoir.scores.outcome import DEFAULT_TARGET, TARGETS
from marquoir.transfer.answers import Reading
from marquoir.transfer.sheet import readings
from marquoir.transfer.sheet.gathering import Read, share_labels
from marquoir.transfer.sheet.page import Page
from marquoir.transfer.tallies import Tally, add_up


class Offer(NamedTuple):
    reading: Reading
    label: str
    tallies: list[Tally]
    details: str
    digest: int  # equal for readings that give the same matches


def offer(reading: Reading, reads: list[Read], openings: list[Tally]) -> Offer:
    matches = [match for read in reads for match in read.matches]
    details = [ngettext("%(num)s match", "%(num)s matches", len(matches))]
    if len(matches) == 1:
        details.append(f"{matches[0].rounds.count(0)}–{matches[0].rounds.count(1)}")
    targets = {match.target for match in matches}
    if len(targets) == 1 and (target := targets.pop()) not in (1, DEFAULT_TARGET):
        details.append(_("first to %(count)s", count=target))
    if count := sum(read.count_unfinished() for read in reads):
        details.append(ngettext("%(num)s unfinished", "%(num)s unfinished", count))
    if count := sum(len(read.unread) for read in reads):
        details.append(ngettext("%(num)s line cannot be read", "%(num)s lines cannot be read", count))
    digest = hash(tuple((match.lines[0].players, match.target, *match.rounds) for match in matches))
    tallies = add_up([*openings, *(match.tally for match in matches)])
    return Offer(reading, readings.label(reads), tallies, ", ".join(details), digest)


def evident_reading(page: Page, target: int | None) -> Reading | None:
    """Rounds if the headings say so, final scores if every line is one. Anything else is asked."""
    if not page.lines:
        return Reading.ROUNDS
    if page.says_rounds:
        if not readings.are_marks(page.lines):
            return None
        if any(line.round for line in page.lines):
            return Reading.ROUNDS
        # With no numbers, only the person knows whether a match left unfinished went on another day.
        daily, ongoing = (readings.read(each, page, target) for each in (Reading.ROUNDS, Reading.ONGOING))
        return Reading.ROUNDS if len(daily.matches) == len(ongoing.matches) else None
    played = [line for line in page.lines if any(line.figures or ())]
    are_finals = all(
        readings.is_final_score(line, target or DEFAULT_TARGET) and not line.has_empty_score
        for line in played
    )
    return Reading.FINALS if played and are_finals and not share_labels(played) else None


def fits(reading: Reading, reads: list[Read]) -> bool:
    lines = [line for read in reads for line in read.page.lines]
    matches = [match for read in reads for match in read.matches]
    if not matches or 3 * sum(len(read.unread) for read in reads) > max(3, len(lines)):
        return False
    are_marks = readings.are_marks(lines)
    if are_marks and reading in (Reading.FINALS, Reading.LOWEST, Reading.PLACES):
        return False
    if any(match.is_won for match in matches):
        return True
    # No match is won. That fits a match in progress, or rounds that are played to another target.
    if reading is Reading.RUNNING:
        return len(matches) == 1 and matches[0].top_score > 1
    if reading in (Reading.ROUNDS, Reading.LOWEST):
        return len(matches) == 1 or any(len(match.rounds) > 1 for match in matches)
    return reading is Reading.FINALS or (are_marks and (len(matches) == 1 or reading is Reading.BLOCKS))


def other_target(read: Read) -> int | None:
    """The score at which the sheet's own numbers end its matches, if they do not end well at three."""
    page = read.page
    if any(line.target for line in page.lines) or not any(line.round or line.label for line in page.lines):
        return None
    ends_well = all(
        m.top_score == m.target and m.rounds.count(m.rounds[-1]) == m.target for m in read.matches[:-1]
    )
    if ends_well and all(match.top_score <= match.target for match in read.matches):
        return None
    whole = readings.read(read.reading, page, max(TARGETS)).matches
    for top, count in Counter(match.top_score for match in whole).most_common(1):
        if top in TARGETS and (
            top > DEFAULT_TARGET or (top == 2 and count > 1 and not page.is_like_the_export)
        ):
            return top
    return None
