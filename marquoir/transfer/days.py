"""Dates as French and English spreadsheets write them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from functools import cache

from babel.dates import get_day_names, get_month_names

from marquoir.common import dates
from marquoir.common.i18n import LANGUAGES, _
from marquoir.common.jsonio import quoted
from marquoir.common.refusal import Refusal
from marquoir.transfer.archive import bad_line
from marquoir.transfer.cells import plain

ORDERS = ("dmy", "mdy")

_TIME = re.compile(
    r"(t|,? (at |a )?)\d\d?(:\d\d(:\d\d([.,]\d+)?)?| ?h( ?\d\d)?|(?= ?[ap]\.?m))"
    r" ?([ap]\.?m\.?|z|utc|[+-]\d\d:?\d\d)?$"
)
_FIGURES = re.compile(r"(\d\d?)([-/. ])(\d\d?)\2(\d\d|\d{4})")
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)|(\d{4})(\d\d)(\d\d)")
_FILLERS = ("le", "the", "of", "er", "st", "nd", "rd", "th")


class Ambiguous(Refusal):
    """Nothing in the file tells days from months. `readings` gives `cell` in each order."""

    def __init__(self, line: int, cell: str, readings: dict[str, date]) -> None:
        first, second = map(dates.written, readings.values())
        cause = _(
            "“%(text)s” could be %(first)s or %(second)s.", text=quoted(cell), first=first, second=second
        )
        super().__init__("ambiguous_dates", bad_line(line, cause).message)
        self.readings = readings


@cache
def _names() -> tuple[list[tuple[str, int]], list[str]]:
    months = [(plain(name), n) for code in LANGUAGES for n, name in get_month_names(locale=code).items()]
    return months, [plain(name) for code in LANGUAGES for name in get_day_names(locale=code).values()]


def _date(year: str, month: int | str, day: str) -> date | None:
    century = 0 if len(year) != 2 else 2000 if int(year) < 69 else 1900
    with suppress(ValueError, OverflowError):
        if dates.EARLIEST <= (found := date(century + int(year), int(month), int(day))) <= dates.LATEST:
            return found
    return None


def _in_words(text: str) -> date | None:
    months = _names()[0]
    words = [word for word in re.findall(r"[a-z]+", text) if word not in _FILLERS]
    numbers = re.findall(r"[0-9]+", text)
    if len(words) == 2 and _is_weekday(words[0]):
        del words[0]
    if len(words) != 1 or len(words[0]) < 3 or len(numbers) != 2:
        return None
    month = {number for name, number in months if name.startswith(words[0])}
    day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
    return _date(year, month.pop(), day) if len(month) == 1 else None


def _readings(cell: str) -> dict[str, date]:
    """The date in each order of day and month that gives one."""
    text = _TIME.sub("", " ".join(plain(cell[:80]).split()))
    bare = re.sub(r"^([a-z]+)\.?,? ", lambda found: "" if _is_weekday(found[1]) else found[0], text)
    if found := _FIGURES.fullmatch(bare):
        first, _separator, second, year = found.groups()
        both = _date(year, second, first), _date(year, first, second)
    elif found := _YEAR_FIRST.fullmatch(bare):
        both = (day := _date(*filter(None, found.groups()))), day
    else:
        both = (day := _in_words(text)), day
    return {order: day for order, day in zip(ORDERS, both, strict=True) if day}


def _is_weekday(word: str) -> bool:
    return len(word) > 2 and any(name.startswith(word) for name in _names()[1])


def read_all(first_lines: Mapping[str, int], order: str | None) -> dict[str, date]:
    """Read every date of a file in one order: `order`, or the only one that suits them all."""
    readings = {cell: _readings(cell) for cell in first_lines}
    possible = [order] if order else list(ORDERS)
    for cell, found in readings.items():
        if not found:
            cause = _("“%(text)s” is not a date. Write it as 2026-03-14, for example.", text=quoted(cell))
            raise bad_line(first_lines[cell], cause)
        if not (possible := [each for each in possible if each in found]):
            cause = _("“%(text)s” does not have its day and month in the expected order.", text=quoted(cell))
            raise bad_line(first_lines[cell], cause)
    for cell, found in readings.items():
        if len({found[each] for each in possible}) > 1:
            raise Ambiguous(first_lines[cell], cell, found)
    return {cell: found[possible[0]] for cell, found in readings.items()}
