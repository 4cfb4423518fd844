"""Give every row of a tab its fate: a line of play, an opening tally, labelled as neither, or unread."""

import re
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import NamedTuple

from marquoir.common.i18n import N_, _
from marquoir.common.jsonio import quoted
from marquoir.common.refusal import Refusal
from marquoir.scores import ids
from marquoir.scores.outcome import require_target
from marquoir.transfer.answers import Dialogue
from marquoir.transfer.archive import MAX_OPENING_WINS, LeftOut, Opening, Winner, bad_file
from marquoir.transfer.csv_export import OPENING, STOPPED, UNORDERED
from marquoir.transfer.grid import Row
from marquoir.transfer.sheet import cells, days, headings
from marquoir.transfer.sheet.days import Moment, Written
from marquoir.transfer.sheet.headings import Role
from marquoir.transfer.sheet.sides import Figures, Pair, Sides, require_value
from marquoir.transfer.sheet.tables import Table

TITLE, TOTAL = N_("a title or a remark"), N_("a total")
NOT_PLAYED, _OTHER_GAME = N_("not played"), N_("another game")

_TOTAL_ANYWHERE = re.compile(r"\W*((sous|sub|grand)\W*)?(total[es]{0,2}|totaux)[\W\d]*$")
_TOTAL_IN_THE_MARGIN = re.compile(
    r"\W*((sous|sub|grand|running|match|evening|day)\W*)?(total[es]{0,2}|totaux|sum|somme|cumul|bilan|overall"
    r"|average|moyenne|final score|score( final)?|result(at)?s?|tally|wins|victoires|σ"
    r"|(matche?s|games|rounds) won|(parties|manches|matchs) gagne+s|a reporter|win ?(%|rate))(?!\w)"
    r"|.*\btotal$"
)
_OPENING = re.compile(rf"(?P<outright>{OPENING}|score de depart)|(report|(carried|brought) (forward|over))\b")
_STOPPED = re.compile(f"{STOPPED}|abandon|arret|interrompu")


@dataclass(slots=True)
class Line:
    row: Row
    players: Pair
    figures: Figures | None  # None for a match of an export that has no round yet
    winner: Winner  # the seat that a column names
    has_empty_score: bool
    day: date
    minute: int | None
    is_dated: bool  # by its own cell
    label: str  # of its match; empty if the sheet has none
    round: int | None
    count: int | None  # in a column that numbers the lines
    target: int | None
    status: str
    block: int  # goes up at each blank line or total
    is_bare: bool  # nothing but figures, as a total with no word would be


class SetAside(NamedTuple):
    tab: str
    row: Row
    reason: str

    def described(self) -> LeftOut:
        place = _("Line %(line)s", line=self.row.number)
        text = " · ".join(map(quoted, self.row.filled()[:9]))
        return LeftOut(f"{quoted(self.tab)}, {place}" if self.tab else place, text, self.reason)


class Carried(NamedTuple):
    """A line that brings earlier wins forward."""

    row: Row
    opening: Opening
    is_outright: bool  # called an opening tally, so that its place does not matter


@dataclass
class Page:
    """What one tab holds."""

    tab: str  # empty if it is the only one
    says_rounds: bool = False  # its headings say that a line is a round
    is_like_the_export: bool = False
    lines: list[Line] = field(default_factory=list)
    carried: list[Carried] = field(default_factory=list)
    labelled: list[SetAside] = field(default_factory=list)
    unread: list[SetAside] = field(default_factory=list)


class TableReader:
    """Sorts the rows at once, and reads those of play once the dates of the whole file are known."""

    def __init__(self, page: Page, table: Table, roles: list[Role], dialogue: Dialogue, year: int | None):
        self._page, self._dialogue = page, dialogue
        self._at = {role: roles.index(role) if role in roles else None for role in Role}
        self._margin = [
            n
            for role in (Role.DATE, Role.MATCH, Role.ROUND, Role.NUMBER)
            if (n := self._at[role]) is not None
        ]
        self._margin += [0] if roles[:1] == [Role.IGNORE] else []
        self._plain, self._say = cache(cells.plain), cache(_)
        self._is_total_word = cache(lambda cell: bool(_TOTAL_ANYWHERE.match(cells.plain(cell))))
        self._is_more_than_words = cache(_is_more_than_words)
        self._margin_word, self._facts = cache(_margin_word), cache(_facts)
        self._sides = Sides(table, roles, dialogue.answers.players)
        self._usual_pair = self._sides.usual_pair()
        if self._sides.names_nobody():
            dialogue.ask("players", _("The sheet does not name the two players. Who are they?"))
            self._usual_pair = self._usual_pair or (_("Player 1"), _("Player 2"))
        self.year = year
        self._rows: list[tuple[Row, Written | None, int]] = []  # with its date and its block
        self._sort_titles(table.titles)
        self._sort_rows(table.rows)

    def _cell(self, row: Row, role: Role) -> str:
        return row.cell(self._at[role])

    def _label(self, row: Row, reason: str) -> None:
        self._page.labelled.append(SetAside(self._page.tab, row, self._say(reason)))

    def _leave_unread(self, row: Row, cause: str) -> None:
        self._page.unread.append(SetAside(self._page.tab, row, cause))

    def _take_title(self, row: Row) -> None:
        self.year = days.year_of(" ".join(row.cells)) or self.year
        self._label(row, TITLE)

    def _sort_titles(self, rows: list[Row]) -> None:
        for row in rows:
            if any(self._margin_word(cell) == TOTAL for cell in row.cells):
                self._label(row, TOTAL)
            elif sum(map(cells.is_score, row.cells)) > 1:
                self._leave_unread(row, _("These figures are above the header."))
            else:
                self._take_title(row)

    def _sort_rows(self, rows: list[Row]) -> None:
        block = last = rows[0].number if rows else 0
        for row in rows:
            block, last = row.number if row.number > last + 1 else block, row.number
            word = self._word_for(row)
            try:
                if word == OPENING and self._sides.has_result(row):
                    self._read_opening(row)
                elif word:
                    self._label(row, TOTAL if word == OPENING else word)
                    block = row.number if word == TOTAL else block
                elif self._is_title(row):
                    self._take_title(row)
                else:
                    cell = self._cell(row, Role.DATE)
                    self._rows.append(
                        (row, None if cells.is_blank(cell) else Written(cell, self.year), block)
                    )
            except Refusal as refusal:
                self._leave_unread(row, refusal.message)

    def _word_for(self, row: Row) -> str | None:
        """What the row itself says that it is, if not a line of play."""
        if self._plain(self._cell(row, Role.STATUS)) == OPENING:
            return OPENING
        pair = self._sides.pair_on(row)
        names_both = pair is not None and all(pair)
        margin = self._margin if names_both else [*self._margin, *self._sides.name_columns]
        if word := next(filter(None, (self._margin_word(row.cell(n)) for n in margin)), None):
            return word
        names = (pair or ()) if names_both else ()
        if any(self._is_total_word(cell) for cell in row.cells if cell not in names):
            return TOTAL
        if (game := self._cell(row, Role.GAME)) and not headings.names_our_game(game):
            return _OTHER_GAME
        if days.is_zero(self._cell(row, Role.DATE)) and self._sides.has_only_noughts(row):
            return NOT_PLAYED
        return None

    def _is_title(self, row: Row) -> bool:
        """Words alone, with no pair of names, winner, date or number."""
        if self._cell(row, Role.ROUND).isdigit() or all(self._sides.pair_on(row) or [""]):
            return False
        if self._sides.has_result(row):
            if self._cell(row, Role.WINNER) or self._sides.has_two_scores(row):
                return False
            if any(map(self._is_more_than_words, reversed(row.cells))):
                return False
        elif days.may_be_a_date(self._cell(row, Role.DATE)) or self._cell(row, Role.MATCH).isdigit():
            return False  # it heads the lines below
        _require_no_stray_score(row)
        return True

    def _read_opening(self, row: Row) -> None:
        for players, (first, second), *_rest in self._sides.results(
            row, self._sides.pair_on(row) or self._usual_pair
        ):
            if not all(0 <= wins <= MAX_OPENING_WINS and wins == int(wins) for wins in (first, second)):
                raise bad_file(_("An opening tally needs two names and two whole numbers."))
            words = (_OPENING.match(self._plain(cell)) for cell in row.cells)
            is_outright = any(word and word["outright"] for word in words)
            self._page.carried.append(Carried(row, Opening(players, (int(first), int(second))), is_outright))

    def written_dates(self) -> list[Written]:
        return list(dict.fromkeys(written for _row, written, _block in self._rows if written))

    def read(self, moments: dict[Written, Moment]) -> None:
        """What a line leaves blank (its date, match or players), the line above has said."""
        moment: Moment | None = None
        if self._rows and not self.written_dates():
            self._dialogue.ask("day", _("The sheet has no dates. When were these matches played?"))
        if day := self._dialogue.answers.day or (None if self.written_dates() else date.today()):
            moment = Moment(day, None)
        label, pair = "", self._usual_pair
        for row, written, block in self._rows:
            moment = moments.get(written) if written else moment
            label = cells.label(self._cell(row, Role.MATCH)) or label
            pair = self._sides.pair_on(row) or pair
            try:
                self._read_row(row, written, moment, label, pair, block)
            except Refusal as refusal:
                self._leave_unread(row, refusal.message)

    def _read_row(
        self,
        row: Row,
        written: Written | None,
        moment: Moment | None,
        label: str,
        pair: Pair | None,
        block: int,
    ) -> None:
        is_exported = bool(ids.ID.fullmatch(label))
        own_label, own_round = self._cell(row, Role.MATCH), self._cell(row, Role.ROUND)
        results: list[tuple[Pair, Figures | None, Winner, bool]]
        if self._sides.has_result(row):
            results = list(self._sides.results(row, pair))
        elif self._page.is_like_the_export and own_label and not own_round and self._sides.pair_on(row):
            results = [(self._sides.players(pair), None, None, False)]
        else:
            _require_no_stray_score(row)
            if not written or len(row.filled()) > 1:
                self._label(row, NOT_PLAYED)
            return
        if not is_exported:  # where a name may be anything
            for cell in (*(pair or ()), label):
                require_value(cell)
        if moment is None:
            raise _no_date(written)
        facts = (self._cell(row, role) for role in (Role.TARGET, Role.STATUS, Role.TIME))
        number, target, status, minute = self._facts(own_round, *facts)
        count = cells.numbered(self._cell(row, Role.NUMBER)) if self._at[Role.NUMBER] is not None else None
        is_bare = not (written or own_label or number or count or self._sides.pair_on(row))
        self._page.lines += [
            Line(
                row,
                *result,
                day=moment.day,
                minute=moment.minute if minute is None and written else minute,
                is_dated=written is not None,
                label=label,
                round=number,
                count=count,
                target=target,
                status=status,
                block=block,
                is_bare=is_bare and not self._dialogue.answers.not_totals,
            )
            for result in results
        ]


def _is_more_than_words(cell: str) -> bool:
    return cells.figure(cell) is not None or cells.is_score(cell) or days.may_be_a_date(cell)


def _require_no_stray_score(row: Row) -> None:
    if any(cells.has_score_in_words(cell) and not days.may_be_a_date(cell) for cell in row.cells):
        raise bad_file(_("This seems to hold a score, but not in the columns of the scores."))


def _margin_word(cell: str) -> str | None:
    text = cells.plain(cell)
    return OPENING if _OPENING.match(text) else TOTAL if _TOTAL_IN_THE_MARGIN.match(text) else None


def _no_date(written: Written | None) -> Refusal:
    if written is None:
        return bad_file(_("This line has no date, and none stands above it."))
    require_value(written.cell)
    if days.may_be_a_date(written.cell):
        return bad_file(
            _("“%(text)s” does not have its day and month in the expected order.", text=quoted(written.cell))
        )
    return bad_file(
        _("“%(text)s” is not a date. Write it as 2026-03-14, for example.", text=quoted(written.cell))
    )


def _facts(
    round_: str, target: str, status: str, time: str
) -> tuple[int | None, int | None, str, int | None]:
    require_value(round_)
    require_value(target)
    number = None if cells.is_blank(round_) else cells.numbered(round_)
    if not number and not cells.is_blank(round_):
        raise bad_file(_("“%(text)s” is not the number of a round.", text=quoted(round_)))
    if target:
        require_target(cells.whole_number(target))
    words = [STOPPED] if _STOPPED.search(cells.plain(status)) else []
    words += [UNORDERED] if UNORDERED in cells.plain(status) else []
    return number, cells.whole_number(target), " ".join(words), days.minute_of(time)
