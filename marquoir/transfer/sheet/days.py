"""Dates as French and English spreadsheets and forms write them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from marquoir.common import dates
from marquoir.common.i18n import LANGUAGES, _
from marquoir.common.jsonio import quoted
from marquoir.common.refusal import Refusal
from marquoir.transfer.archive import at_line, bad_line
from marquoir.transfer.questions import DATE_ORDERS, Question
from marquoir.transfer.sheet.cells import plain

_CLOCK = (
    r"(?P<hour>\d\d?)(:(?P<minute>\d\d)(:\d\d([.,]\d+)?)?| ?h( ?(?P<french_minute>\d\d))?|(?= ?[ap]\.?m))"
    r" ?((?P<half>[ap])\.?m\.?)?"
)
_ZONE = r" ?(z|utc|gmt|[a-z]{1,4}t|msk)? ?([+-]\d\d?(:?\d\d)?)?( \(.*)?"
_TIME = re.compile(rf"(^|t|,? (at |a |- )?){_CLOCK}{_ZONE}$")
_FIGURES = re.compile(r"(\d\d?)([-/. ])(\d\d?)\2(\d\d|\d{4})")
_WITHOUT_YEAR = re.compile(r"(\d\d?)/(\d\d?)")
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)|(\d{4})(\d\d)(\d\d)")
_DAY_NUMBER = re.compile(r"([1-7][0-9]{4})(?:[.,]([0-9]{1,15}))?")  # 1927 to 2119
_DAY_ZERO = date(1899, 12, 30)
_FILLERS = ("le", "the", "of", "er", "st", "nd", "rd", "th")
_LONGEST_STEP, _LONGEST_STEP_BACK = 270, 60  # days, between two neighbouring dates with no year

MINUTES_A_DAY = 24 * 60


class Moment(NamedTuple):
    day: date
    minute: int | None  # of the day, as the sheet's clock showed it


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


def _is_weekday(word: str) -> bool:
    return len(word) > 2 and any(name.startswith(word) for name in _names()[1])


def _in_words(text: str, usual_year: str | None) -> date | None:
    words = [word for word in re.findall(r"[a-z]+", text) if word not in _FILLERS]
    numbers = re.findall(r"[0-9]+", text)
    if len(numbers) == 1 and usual_year:
        numbers.append(usual_year)
    if len(words) == 2 and _is_weekday(words[0]):
        del words[0]
    if len(words) != 1 or len(words[0]) < 3 or len(numbers) != 2:
        return None
    month = {number for name, number in _names()[0] if name.startswith(words[0])}
    day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
    return _date(year, month.pop(), day) if len(month) == 1 else None


def _split(cell: str) -> tuple[str, int | None]:
    """The part of a cell that gives the day, and the minute if it gives one."""
    text = " ".join(plain(cell).split())
    if found := _DAY_NUMBER.fullmatch(text):
        return found[1], int(float(f"0.{found[2]}") * MINUTES_A_DAY) if found[2] else None
    if not (found := _TIME.search(text)):
        return text, None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    return text[: found.start()], hour * 60 + int(found["minute"] or found["french_minute"] or 0)


def minute_of(cell: str) -> int | None:
    return _split(cell)[1]


def _readings(text: str, usual_year: str | None) -> tuple[date | None, date | None]:
    """The date if the day comes first, and if the month does."""
    bare = re.sub(r"^([a-z]+)\.?,? ", lambda found: "" if _is_weekday(found[1]) else found[0], text)
    if found := _FIGURES.fullmatch(bare):
        first, _separator, second, year = found.groups()
        return _date(year, second, first), _date(year, first, second)
    if usual_year and (found := _WITHOUT_YEAR.fullmatch(bare)):
        return _date(usual_year, found[2], found[1]), _date(usual_year, found[1], found[2])
    if found := _YEAR_FIRST.fullmatch(bare):
        day = _date(*filter(None, found.groups()))
    elif found := _DAY_NUMBER.fullmatch(bare):
        day = _DAY_ZERO + timedelta(int(found[1]))
    else:
        day = _in_words(text, usual_year)
    return day, day


def is_date(cell: str) -> bool:
    return len(cell) > 4 and any(_readings(_split(cell)[0], None))


def year_of(title: str) -> str | None:
    """The year that a title gives to the whole sheet. “Since 1994” gives none."""
    found = {*re.findall(r"\b(since |depuis |from )?((?:19|20)\d\d)\b", title.lower())}
    return next((year for since, year in found if not since), None) if len(found) == 1 else None


def _no_year(line: int, cell: str) -> Refusal:
    return bad_line(
        line, _("“%(text)s” has no year. Write it as 2026-03-14, for example.", text=quoted(cell))
    )


def _require_one_year(first_lines: Mapping[str, int], moments: dict[str, Moment]) -> None:
    """Dates that take the title's year must not run past New Year."""
    steps = {cell: (moments[cell].day - moments[above].day).days for above, cell in pairwise(moments)}
    usual = 1 if sum(step > 0 for step in steps.values()) >= sum(step < 0 for step in steps.values()) else -1
    for cell, step in steps.items():
        if (step * usual < -_LONGEST_STEP_BACK or abs(step) > _LONGEST_STEP) and not is_date(cell):
            raise _no_year(first_lines[cell], cell)


def read_all(first_lines: Mapping[str, int], order: str | None, usual_year: str | None) -> dict[str, Moment]:
    """Read every date of a sheet in one order: `order`, or the only one that suits them all.

    `usual_year`, from the sheet's title, completes the dates that have none.
    """
    possible = [DATE_ORDERS.index(order)] if order else [0, 1]
    readings: dict[str, tuple[date | None, date | None]] = {}
    parts = []
    for cell, line in first_lines.items():
        text, minute = _split(cell)
        if text not in readings:
            readings[text] = _readings(text, usual_year)
        if not any(found := readings[text]):
            if any(_readings(text, "2000")):
                raise _no_year(line, cell)
            cause = _("“%(text)s” is not a date. Write it as 2026-03-14, for example.", text=quoted(cell))
            raise bad_line(line, cause)
        if not (possible := [each for each in possible if found[each]]):
            cause = _("“%(text)s” does not have its day and month in the expected order.", text=quoted(cell))
            raise bad_line(line, cause)
        parts.append((found, minute))
    moments = {}
    for (cell, line), (found, minute) in zip(first_lines.items(), parts, strict=True):
        day, *others = (day for each in possible if (day := found[each]))
        if others not in ([], [day]):
            raise _which_order(line, cell, day, others[0])
        moments[cell] = Moment(day, minute)
    if usual_year:
        _require_one_year(first_lines, moments)
    return moments


def _which_order(line: int, cell: str, day_first: date, month_first: date) -> Question:
    first, second = dates.written(day_first), dates.written(month_first)
    cause = _("“%(text)s” could be %(first)s or %(second)s.", text=quoted(cell), first=first, second=second)
    title = _("Day first, or month first?")
    return Question("order", title, at_line(line, cause), {"dmy": first, "mdy": second})
