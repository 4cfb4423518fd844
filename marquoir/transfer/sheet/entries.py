"""From what a sheet gave to what a scorebook stores: matches with ids, and opening tallies."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache
from itertools import groupby

from marquoir.common.i18n import _
from marquoir.scores import ids, names
from marquoir.scores.quotas import MAX_MATCHES
from marquoir.transfer.archive import Entry, too_many
from marquoir.transfer.sheet import cells
from marquoir.transfer.sheet.gathering import Gathered
from marquoir.transfer.sheet.page import Label, Page
from marquoir.transfer.tallies import Pair, Tally


def of_matches(matches: list[Gathered]) -> list[Entry]:
    if len(matches) > MAX_MATCHES:
        raise too_many()
    key: Callable[[str], str] = cache(names.stored_key)
    places: Counter[tuple[date, frozenset[str], str]] = Counter()
    taken: set[str] = set()
    found = []
    for match in _in_order_of_play(matches):
        line, rounds = match.lines[0], tuple(match.rounds)
        entry = Entry(line.label, line.players, match.target, rounds, line.day, match.stopped, match.ordered)
        keys = tuple(map(key, line.players))
        places[place := (line.day, frozenset(keys), line.label)] += 1
        if line.label in taken or not line.is_exported:
            # A match with no label, or with the same as another, is told by its place in the pair's day.
            label = line.label if line.label and places[place] == 1 else f"{line.label}#{places[place]}"
            # Scorebooks have stored these ids: the facts and their form must never change.
            origin = ids.id_from(label, line.day.isoformat(), keys, match.target, rounds)
            entry = entry._replace(origin=origin, label=label)
        taken.add(entry.origin)
        found.append(entry)
    return found


def _in_order_of_play(matches: list[Gathered]) -> Iterator[Gathered]:
    """By day, and within a day by number, where each match has its own and no hour."""
    if matches and matches[0].lines[0].is_exported:
        yield from matches
        return
    for _day, grouped in groupby(sorted(matches, key=_day_of), _day_of):
        of_day = list(grouped)
        numbers = {cells.numbered(match.lines[0].label) for match in of_day} - {None}
        if len(numbers) == len(of_day) and any(match.lines[0].minute is None for match in of_day):
            of_day.sort(key=lambda match: cells.numbered(match.lines[0].label) or 0)
        yield from of_day


def _day_of(match: Gathered) -> date:
    return match.lines[0].day


def openings(pages: list[Page]) -> list[Tally]:
    """What is brought forward opens a tally only before the pair's oldest line. Later on, it is a total."""
    if not any(page.carried for page in pages):
        return []
    pair: Callable[[Pair], frozenset[str]] = cache(lambda players: frozenset(map(names.key, players)))
    oldest: dict[frozenset[str], date] = {}
    for line in (line for page in pages for line in page.lines):
        oldest[pair(line.players)] = min(line.day, oldest.get(pair(line.players), date.max))
    found = []
    for page in pages:
        tops = {pair(line.players): line for line in reversed(page.lines)}
        bottoms = {pair(line.players): line for line in page.lines}
        for row, opening, is_outright in page.carried:
            top, bottom = tops.get(key := pair(opening.players)), bottoms.get(key)
            if is_outright or key not in oldest:
                found.append(opening)
            elif not (top and bottom) or top.row.number < row.number < bottom.row.number:
                page.labelled.append((row, Label.TOTAL))
            elif (row.number < top.row.number) != (top.day <= bottom.day):
                cause = _("This comes after the matches. If it counts earlier ones, call it “Opening tally”.")
                page.unread.append((row, cause))
            elif min(top.day, bottom.day) <= oldest[key]:
                found.append(opening)
            else:
                page.labelled.append((row, Label.TOTAL))
    return found
