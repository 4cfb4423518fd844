from datetime import date, datetime

from marquoir.common import dates
from marquoir.scores.order_of_play import Placed, when_added

DAY = date(2026, 3, 14)
MORNING, NOON, EVENING = (datetime(2026, 3, 14, hour) for hour in (8, 12, 21))


def test_an_imported_day_follows_that_days_matches():
    assert when_added([DAY], [Placed(1, DAY, MORNING), Placed(2, DAY, EVENING)]) == [EVENING]


def test_a_day_stays_between_its_neighbours_in_the_file():
    played = [DAY, DAY, MORNING, DAY, EVENING, DAY, DAY]
    assert when_added(played, []) == [MORNING, MORNING, MORNING, NOON, EVENING, EVENING, EVENING]


def test_days_out_of_order_go_by_date():
    next_day = date(2026, 3, 15)
    assert when_added([next_day, DAY], []) == [dates.noon(next_day), NOON]


def test_today_imported_in_the_morning_comes_before_the_next_match(monkeypatch):
    monkeypatch.setattr(dates, "now", lambda: MORNING)
    today = dates.local_day(MORNING)
    assert when_added([today], []) == [min(MORNING, dates.noon(today))]
