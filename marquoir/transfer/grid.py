"""The cells of a sheet as text, whatever file they came from, and the reading of text files."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.transfer.archive import bad_file

MAX_COLUMNS = 250

_MAX_LINES, _MAX_CELLS, _MAX_VALUES = 650_000, 6_000_000, 250_000  # enough for the fullest scorebook's export
_LONGEST_CELL, _LONGEST_LINE = 500, 100_000
_SEPARATORS = ",;\t|"
_SAMPLED_LINES = 100
_EXPORT_HEADINGS = {"player1", "player2", "score1", "score2"}


class DateCell(str):
    """What a workbook holds as a date rather than as text, in ISO form."""


class FormulaCell(str):
    """A text that a formula gives, in an .xlsx or .ods file."""


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]  # without the empty ones at the end

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Tab(NamedTuple):
    name: str
    rows: list[Row]  # those that are not empty


def too_vast() -> Refusal:
    message = _(
        "This sheet is too large to be read. Copy the scores alone into a new sheet, or into several."
    )
    return Refusal("too_large", message, 413)


class RowMaker:
    """Makes the rows of one file, over all its tabs, within its limits."""

    def __init__(self) -> None:
        self._lines = 0
        self._values: dict[tuple[type, str], str] = {}  # one that comes back on every line is kept once

    def rows(self, numbered: Iterable[tuple[int, list[str]]]) -> list[Row]:
        found = []
        for number, cells in numbered:
            while cells and not cells[-1]:
                cells.pop()
            self._lines += 1
            if self._lines > _MAX_LINES or len(cells) > MAX_COLUMNS or len(self._values) > _MAX_VALUES:
                raise too_vast()
            if cells:
                kept = tuple(self._values.setdefault((type(cell), cell), cell) for cell in cells)
                found.append(Row(number, kept))
        return found


def from_text(text: str) -> Tab:
    return Tab("", RowMaker().rows(_records(text, _separator(text))))


def _separator(text: str) -> str:
    """That of the export's header, or else the one that cuts out the most cells with no other left inside."""
    start = text[:_LONGEST_LINE].splitlines()
    sample = list(islice(filter(str.strip, start), _SAMPLED_LINES))

    def merit(separator: str) -> tuple[bool, int]:
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in sample]
        clean = sum(not {*cell} & {*";\t|"} for row in rows if len(row) > 1 for cell in row)
        return any({*row} >= _EXPORT_HEADINGS for row in rows), clean

    return max(_SEPARATORS, key=merit)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number, width = 0, 0
    if text.count(separator) > _MAX_CELLS:
        raise too_vast()
    try:
        lines = io.StringIO(text, newline=None)
        for record in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            if len(record) > _LONGEST_LINE:
                raise too_vast()
            # A note may run over several lines, but only a stray quotation mark takes in whole rows.
            taken_in = (line for cell in record if "\n" in cell for line in cell.split("\n")[1:])
            if any(line.count(separator) >= max(2, width - 2) for line in taken_in):
                raise csv.Error
            number, width = number + 1, max(width, len(record))
            yield number, [cell.strip()[:_LONGEST_CELL] for cell in record]
    except csv.Error:
        cause = _("A quotation mark is not closed, or a cell is far too long.")
        raise bad_file(_("Line %(line)s: %(cause)s", line=number + 1, cause=cause)) from None
