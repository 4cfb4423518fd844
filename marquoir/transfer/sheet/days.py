"""Dates as French and English spreadsheets and forms write them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from marquoir.common import dates
from marquoir.common.i18n import LANGUAGES, _
from marquoir.common.jsonio import quoted
from marquoir.transfer.answers import DATE_ORDERS, Dialogue
from marquoir.transfer.grid import DateCell
from marquoir.transfer.sheet.cells import plain

_CLOCK = (
    r"(?P<hour>\d\d?)(:(?P<minute>\d\d)(:\d\d([.,]\d+)?)?| ?h( ?(?P<french_minute>\d\d))?|(?= ?[ap]\.?m))"
    r" ?((?P<half>[ap])\.?m\.?)?"
)
_ZONE = r" ?(z|utc|gmt|[a-z]{1,4}t|msk)? ?([+-]\d\d?(:?\d\d)?)?( \(.*)?"
_TIME = re.compile(rf"(^|t|,? (at |a |- )?){_CLOCK}{_ZONE}$")
_FIGURES = re.compile(r"(\d\d?)([-/. ])(\d\d?)\2(\d\d|\d{4})")
_WITHOUT_YEAR = re.compile(r"(\d\d?)[-/.](\d\d?)\.?")
_SIX_FIGURES = re.compile(r"(\d\d)(\d\d)(\d\d)")
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)|(\d{4})(\d\d)(\d\d)")
_DAY_NUMBER = re.compile(r"([1-7][0-9]{4})(?:[.,]([0-9]{1,15}))?")  # 1927 to 2119
_DAY_ZERO = date(1899, 12, 30)
_FILLERS = ("le", "the", "of", "er", "st", "nd", "rd", "th")
# What a formula that points at an empty cell shows in a column of dates.
_ZERO = re.compile(r"0|0?0:00(:00)?|00?/0?1/(19)?00|0?1/00?/(19)?00|1899-12-3[01]|(30/12|12/30)/(1899|99)")
_LEAP_YEAR = "2000"  # stands in for a missing year
_MOST_DAYS_APART, _MOST_DAYS_BACK = 270, 90  # for neighbours in one year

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


def _readings(text: str, year: str | None) -> dict[str, date | None]:
    """The date in each of the `DATE_ORDERS`. `year` completes one that has none."""
    bare = re.sub(r"^([a-z]+)\.?,? ", lambda found: "" if _is_weekday(found[1]) else found[0], text)
    if found := _SIX_FIGURES.fullmatch(bare):
        one, two, three = found.groups()
        return {"dmy": _date(three, two, one), "mdy": _date(three, one, two), "ymd": _date(one, two, three)}
    if found := _FIGURES.fullmatch(bare):
        one, _separator, two, three = found.groups()
        year_first = _date(one, two, three) if len(three) == 2 else None
        return {"dmy": _date(three, two, one), "mdy": _date(three, one, two), "ymd": year_first}
    if year and (found := _WITHOUT_YEAR.fullmatch(bare)):
        return {"dmy": _date(year, found[2], found[1]), "mdy": _date(year, found[1], found[2]), "ymd": None}
    if found := _YEAR_FIRST.fullmatch(bare):
        day = _date(*filter(None, found.groups()))
    elif found := _DAY_NUMBER.fullmatch(bare):
        day = _DAY_ZERO + timedelta(int(found[1]))
    else:
        day = _in_words(text, year)
    return dict.fromkeys(DATE_ORDERS, day)


def is_date(cell: str, year: str | None = None) -> bool:
    return any(_readings(_split(cell)[0], year).values())


def may_be_a_date(cell: str) -> bool:
    """With its year or without."""
    return is_date(cell, _LEAP_YEAR)


def is_written_date(cell: str) -> bool:
    """A date that could be neither a number nor a score."""
    return not re.fullmatch(r"[\d.,]{1,7}|\d[-/.]\d", cell) and may_be_a_date(cell)


def is_zero(cell: str) -> bool:
    return bool(_ZERO.fullmatch(cell))


def year_of(title: str) -> int | None:
    """The year that a title gives to the lines under it. “Since 1994” gives none."""
    found = {*re.findall(r"\b(since |depuis |from )?((?:19|20)\d\d)\b", title.lower())}
    return next((int(year) for since, year in found if not since), None) if len(found) == 1 else None


class Written(NamedTuple):
    """A cell of a date column, and the year of the title above it."""

    cell: str
    year: int | None


def read_all(written: Sequence[Written], dialogue: Dialogue) -> dict[Written, Moment]:
    """Read all the dates of a file in one order. Those that are no date are left out."""
    parts = {each: _split(each.cell) for each in written}
    readings = {
        text: _readings(text, _LEAP_YEAR) for text in dict.fromkeys(t for t, _minute in parts.values())
    }
    order = _order(readings, dialogue)
    found = {each: day for each, (text, _minute) in parts.items() if (day := readings[text][order])}
    typed = {each: day for each, day in found.items() if isinstance(each.cell, DateCell)}
    if typed and (texts := [each.cell for each in found if len({*readings[parts[each][0]].values()}) > 1]):
        found |= _swapped_back(typed, texts[0], dialogue)
    without_year = {text for text in readings if not any(_readings(text, None).values())}
    undated = {each: found.pop(each) for each in list(found) if parts[each][0] in without_year}
    found |= _with_years(undated, dialogue) if undated else {}
    return {each: Moment(day, parts[each][1]) for each, day in found.items()}


def _order(readings: dict[str, dict[str, date | None]], dialogue: Dialogue) -> str:
    """The only order that reads every date, or else the one that the person chooses."""
    known = {text: days for text, days in readings.items() if any(days.values())}
    is_compact = any(map(_SIX_FIGURES.fullmatch, known))
    usual = DATE_ORDERS if is_compact else DATE_ORDERS[:2]
    fitting = [order for order in usual if all(days[order] for days in known.values())]
    if is_compact and "ymd" in fitting:  # in any other order, 260314 and 260321 are years apart
        years = {order: len({str(days[order])[:4] for days in known.values()}) for order in fitting}
        fitting = [order for order in fitting if order == "ymd" or years[order] <= years["ymd"]]
    possible = fitting or usual
    doubtful = {text: days for text, days in known.items() if len({days[order] for order in possible}) > 1}
    if doubtful:
        text, days = max(doubtful.items(), key=lambda item: all(item[1][order] for order in possible))
        names = {"dmy": _("Day first"), "mdy": _("Month first"), "ymd": _("Year first")}
        choices = {order: _spelt(days[order], is_date(text)) or names[order] for order in possible}
        dialogue.ask("date_order", _("Which date is “%(text)s”?", text=quoted(text)), choices)
    return dialogue.answers.date_order or possible[0]


def _spelt(day: date | None, with_year: bool) -> str:
    text = dates.written(day) if day else ""
    return text if with_year else text.removesuffix(_LEAP_YEAR).rstrip(", ")


def _swapped_back(typed: dict[Written, date], text: str, dialogue: Dialogue) -> dict[Written, date]:
    """A spreadsheet that expects the other order turns 03/06 round, and leaves 17/06 as text."""
    cause = _("The date column is half dates and half text, such as “%(text)s”.", text=quoted(text))
    example = next((day for day in typed.values() if day.day != day.month), None)
    if example is None or any(day.day > 12 for day in typed.values()):
        dialogue.note(cause)
        return {}
    question = _(
        "%(cause)s The spreadsheet may have swapped day and month where it could. Which date was meant?",
        cause=cause,
    )
    choices = {"yes": dates.written(_swapped(example)), "no": dates.written(example)}
    dialogue.ask("swapped_dates", question, choices)
    is_swapped = dialogue.answers.swapped_dates != "no"
    return {each: _swapped(day) for each, day in typed.items()} if is_swapped else {}


def _swapped(day: date) -> date:
    return day.replace(month=day.day, day=day.month)


def _with_years(undated: dict[Written, date], dialogue: Dialogue) -> dict[Written, date]:
    """Each takes its title's year. Without one, or past New Year, the oldest date's year is asked."""
    steps = [(day - above).days for above, day in pairwise(undated.values())]
    forwards = sum((step > 0) != (abs(step) > _MOST_DAYS_APART) for step in steps if step)
    direction = 1 if 2 * forwards >= len(steps) - steps.count(0) else -1
    new_years = [0]  # passed since the first line
    for step in steps:
        new_years.append(new_years[-1] + (direction if step * direction < -_MOST_DAYS_BACK else 0))
    under_titles = {(each.year, passed) for each, passed in zip(undated, new_years, strict=True)}
    titles = {year for year, _passed in under_titles}
    if None in titles or len(under_titles) > len(titles) or dialogue.answers.year:
        text = quoted(next(iter(undated)).cell)
        dialogue.ask("year", _("“%(text)s” has no year. In which year was the oldest match?", text=text))
        first = (dialogue.answers.year or int(_LEAP_YEAR)) - min(new_years)
        years = [first + passed for passed in new_years]
    else:
        years = [each.year or 0 for each in undated]
    completed = (
        _date(str(year), day.month, str(day.day)) for year, day in zip(years, undated.values(), strict=True)
    )
    return {each: day for each, day in zip(undated, completed, strict=True) if day}
