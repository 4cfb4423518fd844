"""Erase the scorebooks that nobody comes back to, on a host that has asked for it."""

from datetime import timedelta

from flask import Flask, current_app
from sqlalchemy import ColumnElement, exists, false, select

from marquoir.common import dates
from marquoir.scores.models import Match, OpeningTally, Scorebook
from marquoir.storage import upkeep
from marquoir.storage.database import db

_AT_A_TIME = 200  # the next turn takes the rest, so that stopping the server never waits long
_SECONDS_BETWEEN_TURNS = 600
_LONGEST_DAYS = 36_500  # any more means never, and could overflow a date


def _unvisited_for(setting: str) -> ColumnElement[bool]:
    days = current_app.config[setting]
    if not 0 < days <= _LONGEST_DAYS:
        return false()
    # Visits are noted once a day, so the last one may be up to a day later than `used_at`.
    return Scorebook.used_at < dates.now() - timedelta(days=days + 1)


def erase_those_due() -> None:
    has_matches = exists().where(Match.book_id == Scorebook.id)
    has_tallies = exists().where(OpeningTally.book_id == Scorebook.id)
    due = _unvisited_for("MARQUOIR_ERASE_UNUSED_DAYS") | (
        _unvisited_for("MARQUOIR_ERASE_EMPTY_DAYS") & ~has_matches & ~has_tallies
    )
    for _each in range(_AT_A_TIME):
        # One at a time: somebody may come back while the others are being erased.
        book = db.session.scalar(select(Scorebook).where(due).limit(1))
        if book is None:
            return
        book.erase()


def init_app(app: Flask) -> None:
    if app.config["MARQUOIR_ERASE_UNUSED_DAYS"] or app.config["MARQUOIR_ERASE_EMPTY_DAYS"]:
        upkeep.of(app).every(_SECONDS_BETWEEN_TURNS, erase_those_due)
