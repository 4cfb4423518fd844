"""What the three formats share: numbers, dates, formulas and the limits."""

import re
from datetime import datetime, timedelta

from marquoir.transfer.grid import MAX_COLUMNS, DateCell, FormulaCell, RowMaker, too_vast

NO_VALUE = FormulaCell("=…")

_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}  # built into Excel
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|standard', re.IGNORECASE)
_LAST_DAY = 2_000_000


def row_maker() -> RowMaker:
    return RowMaker(lines=100_000, cells=1_000_000)


def put(cells: list[str], column: int, text: str) -> None:
    if text:
        if column >= MAX_COLUMNS:
            raise too_vast()
        cells.extend([""] * (column + 1 - len(cells)))
        cells[column] = text


def computed(text: str) -> str:
    return text if isinstance(text, DateCell) else FormulaCell(text)


def is_date_format(number: int, custom: dict[int, str]) -> bool:
    if number in custom:
        return bool(re.search("[dmyhs]", _LITERALS.sub("", custom[number][:100]), re.IGNORECASE))
    return number in _DATE_FORMATS


def number_text(value: float, is_date: bool = False, from_1904: bool = False) -> str:
    if not (is_date and 0 <= value < _LAST_DAY):
        return f"{value:.12g}"
    day_zero = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    moment = day_zero + timedelta(seconds=round(value * 86400))
    return f"{moment:%H:%M}" if value < 1 else date_text(moment.isoformat())


def date_text(iso: str) -> str:
    return DateCell(iso[:19].removesuffix("T00:00:00"))
