"""The cells of a sheet as text, whatever file they came from."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from marquoir.common.i18n import _
from marquoir.common.jsonio import quoted
from marquoir.common.refusal import Refusal
from marquoir.transfer.archive import bad_line

# Enough for the largest export, and little enough to bound the memory and the time of an import.
MAX_LINES = 650_000
MAX_CELLS = 6_000_000
MAX_COLUMNS = 250
_MAX_DIFFERENT_CELLS = 250_000
_MAX_LINE_LENGTH = 100_000

_SEPARATORS = ",;\t|"
_SAMPLED_LINES = 150


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]  # without the empty ones at the end
    width: int  # with them

    @property
    def filled(self) -> int:
        """How many cells are not empty."""
        return len(self.cells) - self.cells.count("")

    def shown(self) -> str:
        return quoted(" · ".join(filter(None, self.cells)))

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass
class Grid:
    rows: list[Row] = field(default_factory=list)  # those that are not empty
    tab: str = ""
    separator: str = ""


def too_vast() -> Refusal:
    message = _(
        "This sheet is too large to be read. Copy the scores alone into a new sheet, or into several."
    )
    return Refusal("too_large", message, 413)


class Allowance:
    """Builds the rows of one file, over all its tabs, and refuses it as soon as it is too large."""

    def __init__(self) -> None:
        self._lines = 0
        self._cells = 0
        self._texts: dict[str, str] = {}  # a text that comes back on every line is kept once

    def rows(self, records: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
        for line, record in records:
            self._lines += 1
            self._cells += len(record)
            if self._lines > MAX_LINES or self._cells > MAX_CELLS or len(self._texts) > _MAX_DIFFERENT_CELLS:
                raise too_vast()
            if not any(record):
                continue
            cells = [self._texts.setdefault(text, text) for text in map(str.strip, record)]
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) > MAX_COLUMNS:
                raise too_vast()
            if cells:
                yield Row(line, tuple(cells), len(record))


def require_few_lines(data: bytes) -> None:
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise too_vast()


def from_text(utf8: bytes) -> Grid:
    separator = _separator(utf8)
    if utf8.count(separator.encode()) > MAX_CELLS:
        raise too_vast()
    return Grid(list(Allowance().rows(_records(utf8, separator))), separator=separator)


def _lines(utf8: bytes) -> Iterator[str]:
    text = io.TextIOWrapper(io.BytesIO(utf8), "utf-8", newline=None)
    return iter(lambda: text.readline(_MAX_LINE_LENGTH + 1), "")


def _separator(utf8: bytes) -> str:
    """The one that cuts the most lines into the same number of cells, and into the most cells."""
    sample = [line[:10_000] for line in islice(filter(str.strip, _lines(utf8)), _SAMPLED_LINES)]

    def merit(separator: str) -> tuple[int, int]:
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in sample]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        # "1,0;0,0" has a comma on every line too, but cutting there leaves the true separator in the cells.
        leftovers = sum(any(other in "".join(row) for other in ";\t" if other != separator) for row in rows)
        return 2 * widths.total() - leftovers, max(widths, key=widths.__getitem__, default=0)

    return max(_SEPARATORS, key=merit)


def _records(utf8: bytes, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each record with the line on which it starts. A quoted note may run over several."""
    start, length = 1, 0

    def bounded_lines() -> Iterator[str]:
        nonlocal length
        for line in _lines(utf8):
            length += len(line)
            if length > _MAX_LINE_LENGTH:
                raise csv.Error
            yield line

    reader = csv.reader(bounded_lines(), delimiter=separator, skipinitialspace=True)
    width = 0
    try:
        for record in reader:
            if reader.line_num > start and any(_swallows_lines(cell, separator, width) for cell in record):
                raise csv.Error
            yield start, record
            start, length, width = reader.line_num + 1, 0, max(width, len(record))
    except csv.Error:
        raise bad_line(start, _("A quotation mark is not closed, or a cell is far too long.")) from None


def _swallows_lines(cell: str, separator: str, width: int) -> bool:
    """A stray quotation mark takes in whole lines of the sheet."""
    return any(line.count(separator) >= max(2, width - 2) for line in cell.split("\n")[1:])
