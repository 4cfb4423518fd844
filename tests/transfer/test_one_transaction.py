"""An import is stored whole or not at all, whatever happens meanwhile."""

import sqlite3
from contextlib import closing

import pytest

from marquoir.scores.models import Scorebook
from marquoir.storage import database
from marquoir.transfer import files, planning, storing
from tests.clients import DATA

SHEET = ("Date,Léa,Tom\n" + "2026-03-14,3,1\n" * 1200).encode()


def test_a_merge_cannot_come_between_finding_the_players_and_storing_their_matches(app, phone, monkeypatch):
    phone.start()
    find_players = planning.plan

    def plan_then_merge(*arguments):
        plan = find_players(*arguments)
        with closing(sqlite3.connect(database.sqlite_file(), timeout=0)) as other_process:
            other_process.execute("UPDATE players SET name = name")
        return plan

    monkeypatch.setattr(planning, "plan", plan_then_merge)
    with app.test_request_context(), pytest.raises(sqlite3.OperationalError, match="locked"):
        storing.store(Scorebook.first(), files.read(SHEET))


def test_an_import_that_fails_at_its_last_step_leaves_nothing_to_tap_on(app, phone, monkeypatch):
    url = phone.start(rounds="0")
    monkeypatch.setattr(storing, "_add_openings", lambda *_arguments: 1 / 0)
    with app.test_request_context(), pytest.raises(ZeroDivisionError):
        storing.store(Scorebook.first(), files.read(SHEET))
    assert len(phone.get("/en/scorebook/export.json").json["matches"]) == 1
    assert phone.match(url)["score"] == [1, 0]


def test_upgrading_removes_a_half_done_import_but_keeps_the_taps_made_on_it(make_app, tmp_path):
    path = tmp_path / "data" / "marquoir.sqlite"
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((DATA / "schema-0002.sql").read_text("utf-8"))
        # Match 7 has been tapped on, and match 8 has not.
        connection.executescript("""
            INSERT INTO players VALUES (7, 2, 'mqaaaaaaaaaaab', 'Nora', 'nora');
            INSERT INTO import_batches VALUES (1, 2, 'players', 5, 7), (2, 2, 'matches', 7, 8);
        """)
    make_app()
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("SELECT id FROM matches WHERE book_id = 2").fetchall() == [(7,)]
        assert connection.execute("SELECT match_id FROM rounds WHERE match_id >= 7").fetchall() == [(7,)]
        assert connection.execute("SELECT id FROM players WHERE book_id = 2").fetchall() == [(5,), (6,)]
        assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
