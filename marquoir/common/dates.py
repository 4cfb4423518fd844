"""Instants are stored in UTC, without a zone, and shown in the reader's."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import format_date
from flask import has_request_context, request

from marquoir.common.i18n import language

EARLIEST, LATEST = date(1900, 1, 1), date(2199, 12, 31)

_zones = cache(available_timezones)


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def noon(day: date) -> datetime:
    """The instant that stands for a day whose hour is not known."""
    return datetime.combine(day, time(12))


def _reader_zone() -> tzinfo | None:
    """The zone that the page's script reported. None is the server's own, which is right at home."""
    name = request.cookies.get("marquoir_zone") if has_request_context() else None
    return ZoneInfo(name) if name and name in _zones() else None


def local_day(instant: datetime) -> date:
    return instant.replace(tzinfo=UTC).astimezone(_reader_zone()).date()


class Morning(NamedTuple):
    day: date
    instant: datetime


def last_morning() -> Morning:
    """When it was last six in the morning for the reader. An evening of play lasts until then."""
    zone = _reader_zone()
    day = (now().replace(tzinfo=UTC).astimezone(zone) - timedelta(hours=6)).date()
    return Morning(day, datetime.combine(day, time(6), zone).astimezone(UTC).replace(tzinfo=None))


def written(day: date) -> str:
    text = format_date(day, "long", locale=language())
    return text.replace("1", "1er", 1) if day.day == 1 and language() == "fr" else text
