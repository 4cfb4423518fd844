"""Tell a table's rows of play from its titles, totals and opening tallies."""

import re
from functools import cache

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.transfer.archive import MAX_OPENING_WINS, bad_file
from marquoir.transfer.csv_export import OPENING
from marquoir.transfer.grid import Row
from marquoir.transfer.sheet import cells, days, headings
from marquoir.transfer.sheet.days import Written
from marquoir.transfer.sheet.headings import Role
from marquoir.transfer.sheet.page import Carried, Label, Page
from marquoir.transfer.sheet.sides import Sides, require_no_stray_score
from marquoir.transfer.sheet.tables import Table
from marquoir.transfer.tallies import Tally

_TOTAL_ANYWHERE = re.compile(r"\W*((sous|sub|grand)\W*)?(total[es]{0,2}|totaux)[\W\d]*$")
_TOTAL_IN_THE_MARGIN = re.compile(
    r"\W*((sous|sub|grand|running|match|evening|day)\W*)?(total[es]{0,2}|totaux|sum|somme|cumul|bilan|overall"
    r"|average|moyenne|final score|score( final)?|result(at)?s?|tally|wins|victoires|σ"
    r"|(matche?s|games|rounds) won|(parties|manches|matchs) gagne+s|a reporter|win ?(%|rate))(?!\w)"
    r"|.*\btotal$"
)
_OPENING = re.compile(rf"(?P<outright>{OPENING}|score de depart)|(report|(carried|brought) (forward|over))\b")


class SortedRows:
    """The rows of play are kept in `played`, and the others go to the page."""

    def __init__(self, page: Page, table: Table, sides: Sides, year: int | None) -> None:
        self.page, self.table, self.sides = page, table, sides
        self.year = year  # that of the last title
        self.played: list[tuple[Row, Written | None, int]] = []  # each with its date and its block
        self._margin = table.columns(Role.DATE, Role.MATCH, Role.ROUND, Role.NUMBER)
        self._margin += [0] if table.roles[:1] == [Role.IGNORE] else []
        # A sheet says the same few things on every line.
        self._plain, self._margin_label = cache(cells.plain), cache(_margin_label)
        self._is_total_word = cache(lambda cell: bool(_TOTAL_ANYWHERE.match(cells.plain(cell))))
        self._is_more_than_words = cache(_is_more_than_words)
        self._sort_titles()
        self._sort_rows()

    def _take_title(self, row: Row) -> None:
        self.year = days.year_of(" ".join(row.cells)) or self.year
        self.page.labelled.append((row, Label.TITLE))

    def _sort_titles(self) -> None:
        for row in self.table.titles:
            if Label.TOTAL in map(self._margin_label, row.cells):
                self.page.labelled.append((row, Label.TOTAL))
            elif sum(map(cells.is_score, row.cells)) > 1:
                self.page.unread.append((row, _("These figures are above the header.")))
            else:
                self._take_title(row)

    def _sort_rows(self) -> None:
        block = last = 0
        for row in self.table.rows:
            label = self._label_of(row)
            if row.number > last + 1 or label is Label.TOTAL:
                block = row.number
            last = row.number
            try:
                if label is Label.OPENING and self.sides.has_result(row):
                    self._read_opening(row)
                elif label:
                    self.page.labelled.append((row, label))
                elif self._is_title(row):
                    require_no_stray_score(row)
                    self._take_title(row)
                else:
                    cell = self.table.cell(row, Role.DATE)
                    written = None if cells.is_blank(cell) else Written(cell, self.year)
                    self.played.append((row, written, block))
            except Refusal as refusal:
                self.page.unread.append((row, refusal.message))

    def _label_of(self, row: Row) -> Label | None:
        """What the row itself says that it is, if not a line of play."""
        if self._plain(self.table.cell(row, Role.STATUS)) == OPENING:
            return Label.OPENING
        pair = self.sides.pair_on(row)
        names = pair if pair and all(pair) else ()
        margin = self._margin if names else [*self._margin, *self.sides.name_columns]
        if label := next(filter(None, (self._margin_label(row.cell(n)) for n in margin)), None):
            return label
        if any(self._is_total_word(cell) for cell in row.cells if cell not in names):
            return Label.TOTAL
        if (game := self.table.cell(row, Role.GAME)) and not headings.names_our_game(game):
            return Label.OTHER_GAME
        if days.is_zero(self.table.cell(row, Role.DATE)) and self.sides.has_only_noughts(row):
            return Label.NOT_PLAYED
        return None

    def _is_title(self, row: Row) -> bool:
        """Words alone, with no pair of names, winner, date or number."""
        cell = self.table.cell
        if cell(row, Role.ROUND).isdigit() or all(self.sides.pair_on(row) or [""]):
            return False
        if not self.sides.has_result(row):  # a date or a match's number alone heads the lines below
            return not (days.may_be_a_date(cell(row, Role.DATE)) or cell(row, Role.MATCH).isdigit())
        if cell(row, Role.WINNER) or self.sides.has_two_scores(row):
            return False
        return not any(map(self._is_more_than_words, reversed(row.cells)))

    def _read_opening(self, row: Row) -> None:
        words = (_OPENING.match(self._plain(cell)) for cell in row.cells)
        is_outright = any(word and word["outright"] for word in words)
        for result in self.sides.results(row, self.sides.pair_on(row) or self.sides.usual_pair):
            if not all(0 <= wins <= MAX_OPENING_WINS and wins == int(wins) for wins in result.figures):
                raise bad_file(_("An opening tally needs two names and two whole numbers."))
            first, second = map(int, result.figures)
            self.page.carried.append(Carried(row, Tally(result.players, (first, second)), is_outright))


def _is_more_than_words(cell: str) -> bool:
    return cells.figure(cell) is not None or cells.is_score(cell) or days.may_be_a_date(cell)


def _margin_label(cell: str) -> Label | None:
    if _OPENING.match(text := cells.plain(cell)):
        return Label.OPENING
    return Label.TOTAL if _TOTAL_IN_THE_MARGIN.match(text) else None
