import os
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import pytest

from marquoir.storage import daily, upkeep
from marquoir.storage.database import empty_log, sqlite_file
from tests.clients import Program
from tests.storage.files import close, count, spoil_an_index, zero_a_page


def test_the_last_days_are_kept_and_the_owners_files_left_alone(make_app, tmp_path):
    app = make_app(MARQUOIR_DAILY_COPIES=3)
    Program(app).start([0])
    folder = tmp_path / "data" / "backups"
    folder.mkdir()
    for name in ["mine.sqlite", *(f"marquoir-daily-2020-01-0{day}.sqlite" for day in "1234")]:
        (folder / name).touch()
    upkeep.of(app).do_what_is_due()
    *kept, todays, own = sorted(folder.iterdir())
    assert [copy.name[-17:-7] for copy in kept] == ["2020-01-03", "2020-01-04"]
    assert date.fromisoformat(todays.name[-17:-7]).year > 2020
    assert count(todays, "rounds") == 1
    assert todays.stat().st_mode & 0o077 == 0
    assert own.name == "mine.sqlite"


def test_todays_copy_is_renewed_once_it_is_old_enough(app, api, monkeypatch):
    monkeypatch.setattr(daily, "date", SimpleNamespace(today=lambda: date(2026, 3, 14)))  # never midnight
    url = api.start([0])
    upkeep.of(app).do_what_is_due()
    api.put(url, 2, 1)
    database = close(app)
    [copy] = daily.copies(database)
    with app.app_context():
        daily.keep(database, 14, renew_after=3600)
        assert count(copy, "rounds") == 1
        os.utime(copy, (0, time.time() - 3601))
        daily.keep(database, 14, renew_after=3600)
    assert count(copy, "rounds") == 2


@pytest.fixture
def copy_on(app, monkeypatch):
    """Make that day's copy, and return the rounds in each one that is left."""

    def copy(day):
        monkeypatch.setattr(daily, "date", SimpleNamespace(today=lambda: date.fromisoformat(day)))
        database = close(app)
        database.touch()
        with app.app_context():
            daily.keep(database, 2, renew_after=0)
        kept = daily.copies(database)
        return {copy.stem.removeprefix("marquoir-daily-"): count(copy, "rounds") for copy in kept}

    return copy


def test_the_copy_with_the_most_rounds_stays_until_another_has_as_many(app, api, copy_on, empty_database):
    api.start([0, 1])
    assert copy_on("2026-03-01") == {"2026-03-01": 2}
    shutil.copy(empty_database, close(app))
    assert copy_on("2026-03-01") == {"2026-03-01-later": 0, "2026-03-01": 2}
    Program(app).start([0])
    assert copy_on("2026-03-01") == {"2026-03-01-later": 1, "2026-03-01": 2}
    copy_on("2026-03-02")
    copy_on("2026-03-03")
    assert copy_on("2026-03-04") == {"2026-03-04": 1, "2026-03-03": 1, "2026-03-01": 2}
    Program(app).start([0])
    assert copy_on("2026-03-04") == {"2026-03-04": 2, "2026-03-03": 1}


def test_a_damaged_copy_is_not_taken_for_the_fullest(app, api, copy_on, empty_database):
    url = api.start([0])
    copy_on("2026-03-01")
    api.put(url, 2, 0)
    copy_on("2026-03-02")
    spoil_an_index(daily.copies(close(app))[0])
    shutil.copy(empty_database, close(app))
    assert copy_on("2026-03-03")["2026-03-01"] == 1


def test_copies_dated_in_the_future_go_first(api, copy_on):
    api.start([0])
    copy_on("2099-01-01")
    assert list(copy_on("2026-03-01")) == ["2026-03-01", "2099-01-01"]
    assert list(copy_on("2026-03-02")) == ["2026-03-02", "2026-03-01"]


def test_damage_is_never_copied_and_rotates_nothing_out(make_app):
    app = make_app(MARQUOIR_DAILY_COPIES=1)
    Program(app).start([0])
    database = close(app)
    earlier = database.parent / "backups" / "marquoir-daily-2020-01-01.sqlite"
    earlier.parent.mkdir()
    earlier.write_bytes(database.read_bytes())
    zero_a_page(database)
    upkeep.of(app).do_what_is_due()
    assert list(earlier.parent.iterdir()) == [earlier]
    assert app.test_client().post("/api/scorebooks").status_code == 503


def test_copies_can_be_turned_off(make_app):
    app = make_app(MARQUOIR_DAILY_COPIES=0)
    Program(app)
    upkeep.of(app).do_what_is_due()
    assert daily.copies(close(app)) == []


def test_under_another_server_the_copy_follows_a_reply(make_app, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(upkeep, "time", SimpleNamespace(monotonic=lambda: clock.now))
    app = make_app(TESTING=False)
    app.test_client().post("/api/scorebooks").close()
    assert daily.copies(close(app)) == []
    clock.now = 60
    app.test_client().get("/healthz").close()
    assert len(daily.copies(close(app))) == 1


def test_a_copy_of_the_main_file_alone_has_the_scores_while_serving(app, api, tmp_path, monkeypatch):
    monkeypatch.setattr(upkeep, "_SECONDS_BETWEEN_LOOKS", 0.01)
    turns = threading.Semaphore(0)
    with upkeep.of(app).in_background():
        api.start([0, 1])
        upkeep.of(app).every(0, turns.release)
        assert turns.acquire(timeout=60) and turns.acquire(timeout=60)  # a whole turn lies between the two
        copied = shutil.copy(tmp_path / "data" / "marquoir.sqlite", tmp_path / "copied")
    assert count(copied, "rounds") == 2


def test_a_deleted_scorebooks_names_leave_the_database_and_its_log(app, phone):
    phone.start("Secret", "Hidden", "00")
    with app.app_context():
        empty_log()
    phone.start("Concealed", "Hidden", "0")
    phone.post("/en/scorebook/delete", sure=1, once=1)
    with app.app_context():
        empty_log()
        stored = sqlite_file().read_bytes() + sqlite_file().with_suffix(".sqlite-wal").read_bytes()
    assert [name for name in (b"secret", b"hidden", b"concealed") if name in stored.lower()] == []


def test_a_long_reader_only_puts_off_emptying_the_log(app, api, tmp_path):
    url, database = api.start([0]), tmp_path / "data" / "marquoir.sqlite"
    with closing(sqlite3.connect(database)) as reader:
        reader.executescript("BEGIN; SELECT * FROM rounds")
        api.put(url, 2, 1)
        with app.app_context():
            empty_log()
        assert api.put(url, 3, 1).status_code == 201
    with app.app_context():
        empty_log()
    assert count(shutil.copy(database, tmp_path / "copied"), "rounds") == 3
