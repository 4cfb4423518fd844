import os
import time
from datetime import date
from types import SimpleNamespace

from marquoir.storage import daily, upkeep
from tests.clients import Program
from tests.storage.files import close, count, zero_a_page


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
        daily.keep(database, 14, patience=3600)
        assert count(copy, "rounds") == 1
        os.utime(copy, (0, time.time() - 3601))
        daily.keep(database, 14, patience=3600)
    assert count(copy, "rounds") == 2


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
