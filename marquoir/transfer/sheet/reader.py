"""Run the steps on each tab of a sheet, and say how it was read."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import cache
from operator import attrgetter, itemgetter

from marquoir.common.i18n import _
from marquoir.common.jsonio import quoted
from marquoir.common.refusal import Refusal
from marquoir.scores import ids, names
from marquoir.scores.outcome import DEFAULT_TARGET
from marquoir.transfer.archive import Archive, Entry, Opening, Report, Winner, at_line, bad_file, bad_line
from marquoir.transfer.questions import Answers, Question
from marquoir.transfer.sheet import blocks, cells, grouping, headings, layout, meaning, order
from marquoir.transfer.sheet.grid import Grid, Row
from marquoir.transfer.sheet.grouping import Game, Grouper
from marquoir.transfer.sheet.headings import Role
from marquoir.transfer.sheet.layout import Layout, UnknownColumns
from marquoir.transfer.sheet.lines import NOT_PLAYED, TITLE, Line, LineReader
from marquoir.transfer.sheet.meaning import Meaning

_TabContents = tuple[date, list[Entry], list[Opening]]  # with its first day


def origin_of(label: str, day: date, keys: tuple[str, ...], target: int, rounds: tuple[Winner, ...]) -> str:
    """Labels such as "1" come back in every sheet, so the rest of a match is part of what it is.

    Scorebooks have stored these ids: the facts and their form must never change.
    """
    return ids.id_from(label, day.isoformat(), keys, target, rounds)


def read(grids: list[Grid], answers: Answers, code_page: str | None = None) -> Archive:
    report = Report(is_of_a_sheet=True)
    if code_page and code_page != "cp1252":
        report.note(_("The file does not say how its accents are written: check the names."))
    chosen = _tabs_to_read(grids, answers)
    if len(grids) > 1:
        report.note(_("Tabs read: %(names)s.", names=_listed(chosen)))
    if left_out := [grid for grid in grids if not any(grid is each for each in chosen)]:
        report.note(_("Tabs left out: %(names)s.", names=_listed(left_out)))
    tabs: list[_TabContents] = []
    sittings: set[tuple[date, frozenset[str]]] = set()
    for grid in chosen:
        tab = _Tab(grid, answers, report, is_one_of_several=len(grids) > 1)
        found = list(_entries(tab.read(), code_page))
        own_sittings = {(entry.day, frozenset(entry.players)) for entry in found}
        if own_sittings & sittings:
            raise _which_tab(grids, _("Several tabs have matches of the same day between the same people."))
        sittings |= own_sittings
        tabs.append((min((entry.day for entry in found), default=date.max), found, tab.openings))
    entries = [entry for _start, found, _openings in tabs for entry in found]
    return Archive(entries, openings=_first_openings(tabs), report=report, is_editable=True)


def _first_openings(tabs: list[_TabContents]) -> list[Opening]:
    """What a later year carries forward is already there, as the pair's matches of the earlier ones."""
    kept: list[Opening] = []
    pair = cache(lambda players: frozenset(map(names.key, players)))
    earlier: set[frozenset[str]] = set()
    for _start, entries, openings in sorted(tabs, key=itemgetter(0)):
        kept += [opening for opening in openings if pair(opening.players) not in earlier]
        earlier.update(pair(entry.players) for entry in entries)
    return kept


def _listed(grids: list[Grid]) -> str:
    return ", ".join(quoted(grid.tab) for grid in grids)


def _which_tab(grids: list[Grid], cause: str) -> Question:
    choices = {str(number): quoted(grid.tab) for number, grid in enumerate(grids, 1)}
    return Question("tab", _("Which tab holds the scores?"), cause, choices)


def _holds_scores(grid: Grid) -> bool:
    found = layout.find(grid, Answers())
    try:
        layout.require_complete(found, Answers())
    except UnknownColumns:
        return False
    return found.has(Role.DATE)


def _tabs_to_read(grids: list[Grid], answers: Answers) -> list[Grid]:
    if not any(grid.rows for grid in grids):
        raise bad_file(_("This file has no scores in it."))
    if len(grids) == 1:
        return grids
    if answers.tab and answers.tab <= len(grids):
        return [grids[answers.tab - 1]]
    with_scores = [grid for grid in grids if _holds_scores(grid)]
    if not with_scores:
        raise _which_tab(grids, _("No tab looks like a score sheet."))
    return [grid for grid in with_scores if headings.names_our_game(grid.tab)] or with_scores


class _Tab:
    def __init__(self, grid: Grid, answers: Answers, report: Report, is_one_of_several: bool) -> None:
        self.grid = grid
        self.answers = answers
        self.report = report
        self.name = quoted(grid.tab) if is_one_of_several else ""
        self.openings: list[Opening] = []
        self.grouper = Grouper()

    def read(self) -> list[Game]:
        try:
            return self._read()
        except Refusal as refusal:
            if self.name:
                refusal.message = _("Tab “%(name)s”. %(cause)s", name=self.name, cause=refusal.message)
                refusal.args = (refusal.message,)
            raise

    def _skip(self, row: Row, reason: str) -> None:
        if len(self.report.skipped) >= Report.SHOWN:
            self.report.skipped_count += 1
            return
        place = _("Line %(line)s", line=row.line)
        self.report.skip(f"{self.name}, {place}" if self.name else place, row.shown(), _(reason))

    def _read(self) -> list[Game]:
        found = layout.find(self.grid, self.answers)
        layout.require_complete(found, self.answers)
        self._require_no_stray_comma(found)
        if not self.answers.columns and not found.is_our_own:
            self.report.note(_columns_note(found))
        for row in found.above:
            self._skip(row, TITLE)
        title = " ".join([self.grid.tab, *(cell[:200] for row in found.above for cell in row.cells)])
        reader = LineReader(found, self.answers, title, self._skip)
        lines, self.openings = reader.read(), reader.openings
        if not lines:
            return []
        if found.has(Role.RESULT) and not found.has(Role.WINNER) and meaning.says_only_who_won(lines):
            self.report.note(_("The result is that of the first name on the line."))
        orders = blocks.likeliest_first(order.possible_orders(lines), self.answers)
        games = self._games(orders, found)
        blocks.require_no_doubt(orders, games, self.answers)
        if is_reversed := order.is_newest_first(lines):
            self.report.note(_("The newest match is at the top."))
        return _in_order_of_play(games, is_reversed)

    def _require_no_stray_comma(self, found: Layout) -> None:
        """A decimal comma in a comma-separated line shifts the cells after it."""
        if self.grid.separator == "," and found.header:
            width = found.header.width
            for row in found.body:
                if len(row.cells) > width and (found.is_our_own or cells.number(row.cells[-1]) is not None):
                    raise bad_line(
                        row.line, _("There are more cells than columns. Is there a comma too many?")
                    )

    def _games(self, orders: blocks.Orders, found: Layout) -> list[Game]:
        """The matches in the first order of the lines that makes sense."""
        *others, last = orders
        for ordered in others:
            try:
                return self._games_in(ordered, found)
            except Refusal:
                continue
        return self._games_in(last, found)

    def _games_in(self, lines: list[Line], found: Layout) -> list[Game]:
        chosen = Meaning(self.answers.lines) if self.answers.lines else meaning.find(lines)
        if chosen is Meaning.FINALS:
            games = self.grouper.finals(lines, self.answers.target or meaning.usual_target(lines))
            self.report.note(
                _("A line is a match, with its final score. The order of its rounds is not known.")
            )
        elif chosen is Meaning.WINS:
            games = self.grouper.one_a_line(meaning.winners(lines, chosen))
            self.report.note(_("A line is a match, kept as 1–0 since its rounds are not known."))
        else:
            games = self._from_rounds(lines, chosen, found)
            self.report.note(_round_note(lines, chosen))
            if chosen is Meaning.BLOCKS:
                self.report.note(_("A blank line or a total ends a match."))
        self._skip_unused(lines, games, chosen)
        return games

    def _from_rounds(self, lines: list[Line], chosen: Meaning, found: Layout) -> list[Game]:
        if chosen is not Meaning.RUNNING and (line := meaning.disagreement(lines)):
            cause = at_line(line.number, _("The score and the name of who won disagree."))
            roles: list[Role] = [Role.IGNORE if role is Role.WINNER else role for role in found.roles]
            raise UnknownColumns(cause, replace(found, roles=roles))
        target = self.answers.target
        is_numbered = any(line.round for line in lines)
        if lines[0].label and (
            is_numbered or meaning.lines_share_matches(lines) or not any(n.figures for n in lines)
        ):
            games = self.grouper.by_label(meaning.winners(lines, chosen), target or DEFAULT_TARGET)
            if not found.is_our_own:
                target = target or grouping.evident_target(games)
        else:
            if lines[0].label and not self.answers.lines:
                raise meaning.question(
                    lines, _("Each line has a match number of its own, but no final score.")
                )
            target = target or grouping.target_without_labels(lines, chosen)
            games = self.grouper.in_sequence(lines, chosen, target or DEFAULT_TARGET)
            is_told = self.answers.lines or is_numbered
            if not (is_told or grouping.are_whole(games, target or DEFAULT_TARGET)):
                raise meaning.question(lines, _("Read as rounds, the lines do not make whole matches."))
        if any(game.target is None for game in games):
            count = target or DEFAULT_TARGET
            self.report.note(_("Rounds needed to win a match: %(count)s.", count=count))
            for game in games:
                game.target = game.target or count
        return games

    def _skip_unused(self, lines: list[Line], games: list[Game], chosen: Meaning) -> None:
        """Report the lines of noughts that made no match."""
        if chosen in (Meaning.FINALS, Meaning.WINS):
            used = {game.first.number for game in games}
            unused = [line for line in lines if line.number not in used and not line.round]
        else:
            unused = self.grouper.unplayed
        for line in unused:
            self._skip(line.row, NOT_PLAYED)


def _columns_note(found: Layout) -> str:
    def described(column: int, role: Role) -> str:
        name = quoted(found.heading(column)) or _("Column %(number)s", number=column + 1)
        label = _(headings.LABELS[role])
        return name if role is Role.NAMED or headings.role_of(name) else f"{name} ({label.lower()})"

    used = [described(column, role) for column, role in enumerate(found.roles) if role is not Role.IGNORE]
    return _("Columns read: %(names)s.", names=", ".join(used))


def _round_note(lines: list[Line], chosen: Meaning) -> str:
    if chosen is Meaning.RUNNING:
        return _("A line is the running score after a round.")
    if meaning.says_only_who_won(lines):
        return _("A line is a round.")
    if any(line.winner is not None for line in lines):
        return _("A line is a round. The points are not kept.")
    if chosen is Meaning.LOWEST:
        return _("A line is a round, won by the lower figure. The points are not kept.")
    return _("A line is a round, won by the higher figure. The points are not kept.")


def _in_order_of_play(games: list[Game], is_reversed: bool) -> list[Game]:
    """Each day's matches in order of play, and the days where the sheet has them, oldest end first.

    A match whose date was edited then keeps its neighbours, by which it is recognised.
    """
    days: dict[date, list[Game]] = {}
    for game in games:
        days.setdefault(game.first.day, []).append(game)
    queues = {day: iter(_by_number(found)) for day, found in days.items()}
    places = sorted(games, key=attrgetter("first.number"), reverse=is_reversed)
    return [next(queues[game.first.day]) for game in places]


def _by_number(games: list[Game]) -> list[Game]:
    numbers = [cells.numbered(game.first.label) for game in games]
    has_clock = all(game.first.minute is not None for game in games)
    if (
        has_clock
        or None in numbers
        or len({*numbers}) < len(numbers)
        or ids.ID.fullmatch(games[0].first.label)
    ):
        return games
    return sorted(games, key=lambda game: cells.numbered(game.first.label) or 0)


def _entries(games: list[Game], code_page: str | None) -> Iterator[Entry]:
    key: Callable[[str], str] = cache(names.stored_key)
    places: Counter[tuple[date, frozenset[str], str]] = Counter()
    for game in games:
        line, rounds, target = game.first, tuple(game.rounds), game.target or DEFAULT_TARGET
        entry = Entry(line.label, line.players, target, rounds, line.day, game.stopped, game.ordered)
        keys = tuple(map(key, line.players))
        # A match with no label, or with the same as another, is told by its place in the pair's day.
        places[place := (line.day, frozenset(keys), line.label)] += 1
        if ids.ID.fullmatch(line.label) and places[place] == 1:
            yield entry
            continue
        label = line.label if line.label and places[place] == 1 else f"{line.label}#{places[place]}"
        entry = entry._replace(origin=origin_of(label, line.day, keys, target, rounds), label=label)
        if code_page:
            misread = tuple(key(_as_western(name, code_page)) for name in line.players)
            entry = entry._replace(former_origin=origin_of(label, line.day, misread, target, rounds))
        yield entry


def _as_western(name: str, code_page: str) -> str:
    return name.encode(code_page, "replace").decode("cp1252", "replace")
