import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import update

from marquoir.common import dates
from marquoir.scores.models import Scorebook
from marquoir.storage import upkeep
from marquoir.storage.database import db
from tests.clients import Phone, Program, words

STRICT = {"MARQUOIR_ERASE_EMPTY_DAYS": 30, "MARQUOIR_ERASE_UNUSED_DAYS": 730}


def left(app, days, played=True):
    """The key of a scorebook whose last visit was that long ago."""
    owner = Program(app)
    if played:
        owner.start([0])
    with app.app_context():
        last_visit = dates.now() - timedelta(days=days)
        db.session.execute(update(Scorebook).filter_by(key=owner.key).values(used_at=last_visit))
        db.session.commit()
    return owner.key


def keys_after_upkeep(app):
    upkeep.of(app).do_what_is_due()
    with app.app_context():
        return [book.key for book in Scorebook.every()]


def test_by_default_nothing_is_ever_erased(app, phone):
    kept = [left(app, 20_000), left(app, 20_000, played=False)]
    assert keys_after_upkeep(app) == kept
    assert "is erased" not in words(phone.get("/en/"))


@pytest.mark.databases
def test_only_the_empty_and_the_long_abandoned_are_erased(make_app):
    app = make_app(**STRICT)
    left(app, 32, played=False)
    left(app, 732)
    kept = [left(app, 30, played=False), left(app, 730), left(app, 732)]
    Phone(app).get(f"/b?k={kept[-1]}")  # back just in time
    assert keys_after_upkeep(app) == kept


def test_it_is_announced_to_newcomers_and_to_owners(make_app):
    phone = Phone(make_app(**STRICT))
    assert "erased after 30 days without a visit" in words(phone.get("/en/"))
    phone.start()
    assert "nobody has opened for 730 days is erased" in words(phone.get("/en/scorebook"))


def test_noting_a_visit_never_waits_for_a_locked_database(make_app, tmp_path):
    app = make_app(SQLALCHEMY_ENGINE_OPTIONS={"connect_args": {"timeout": 3600}})
    key = left(app, 2)
    with closing(sqlite3.connect(tmp_path / "data" / "marquoir.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert Phone(app).get(f"/b?k={key}").status_code == 200
