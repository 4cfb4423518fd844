"""Find the header of a score sheet, and cut its lines into named cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from marquoir.common.i18n import _, language
from marquoir.transfer.archive import bad_file, bad_line
from marquoir.transfer.cells import plain

COLUMNS = ("match", "date", "target", "round", "player1", "player2", "score1", "score2")
FRENCH = ("partie", "date", "objectif", "manche", "joueur1", "joueur2", "score1", "score2")

_KNOWN = {**dict(zip(FRENCH, COLUMNS, strict=True)), **{name: name for name in COLUMNS}}
_HEADER_WITHIN = 100  # lines


def _columns(cells: list[str]) -> list[str | None]:
    return [_KNOWN.get(re.sub(r"[\W_]", "", plain(cell))) for cell in cells]


def _header(lines: list[str]) -> tuple[int, str, list[str | None]]:
    """The line, the separator and the columns of the first line that names the most columns."""
    candidates = []
    for number, line in enumerate(lines, 1):
        for separator in ",;\t":
            with suppress(csv.Error):
                cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
                candidates.append((number, separator, _columns(cells)))
    found = max(candidates, key=lambda each: len({*each[2]} - {None}), default=(0, "", []))
    number, _separator, columns = found
    if len({*columns} - {None}) < 3:
        names = ", ".join(FRENCH if language() == "fr" else COLUMNS)
        raise bad_file(
            _("No header line was found. A score sheet has these columns: %(names)s.", names=names)
        )
    for name, french in zip(COLUMNS, FRENCH, strict=True):
        shown = name if name == french else f"{name} / {french}"
        if columns.count(name) > 1:
            raise bad_line(number, _("The column “%(name)s” appears twice.", name=shown))
        if name not in columns and name != "target":
            raise bad_line(number, _("The column “%(name)s” is missing.", name=shown))
    return found


def named_lines(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each line under the header that says anything, with its number."""
    header_line, separator, columns = _header(list(islice(io.StringIO(text, newline=None), _HEADER_WITHIN)))
    body = islice(io.StringIO(text, newline=None), header_line, None)
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True)
    line = header_line + 1
    try:
        for cells in reader:
            named = {name: cell.strip() for name, cell in zip(columns, cells, strict=False) if name}
            if separator == "," and any(cell.strip() for cell in cells[len(columns) :]):
                raise bad_line(line, _("There are more cells than columns. Is there a comma too many?"))
            if any(_swallows_lines(cell, separator) for cell in cells):
                raise csv.Error
            if any(named.values()) and not _is_header(cells, columns):
                yield line, {name: named.get(name, "") for name in COLUMNS}
            line = header_line + reader.line_num + 1
    except csv.Error:
        raise bad_line(line, _("A quotation mark is not closed, or a cell is far too long.")) from None


def _swallows_lines(cell: str, separator: str) -> bool:
    """A note may run over several lines; a stray quotation mark takes in whole rounds."""
    return "\n" in cell and any(line.count(separator) >= len(COLUMNS) - 2 for line in cell.split("\n")[1:])


def _is_header(cells: list[str], columns: list[str | None]) -> bool:
    """Sheets pasted one under another repeat it."""
    index = columns.index("score1")
    return len(cells) > index and len(cells[index]) > 4 and _columns(cells) == columns
