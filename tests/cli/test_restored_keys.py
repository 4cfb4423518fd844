"""Restoring an earlier backup keeps the links as they are today."""

import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from marquoir.scores.models import Match, Scorebook
from marquoir.storage import upkeep
from marquoir.storage.database import db
from tests.clients import DATA, Phone, Program, words
from tests.storage.files import close


def keys(app):
    by_age = db.select(Match.key).order_by(Match.id)
    with app.app_context():
        return SimpleNamespace(book=Scorebook.first().key, matches=db.session.scalars(by_age).all())


def renew(app):
    with app.app_context():
        Scorebook.first().renew_key("the owner's phone")
    return keys(app)


def opens(app, link):
    return Phone(app).get(link).status_code == 200


@pytest.fixture
def restore(app, api, run, tmp_path):
    """A backup is made with one match. This puts it, or another, back."""
    api.start([0])
    run("backup", tmp_path / "earlier")

    def put_back(name="earlier"):
        close(app)
        restored = run("restore", tmp_path / name)
        assert restored.exit_code == 0
        return restored.stdout

    return put_back


@pytest.mark.parametrize("lost", [False, True], ids=["from the database", "from a daily copy"])
def test_the_phone_that_was_shut_out_stays_out_and_the_owner_stays_in(app, restore, lost):
    old, shut_out = keys(app), Phone(app)
    shut_out.get(f"/b?k={old.book}")
    renew(app)
    todays = renew(app)
    if lost:
        upkeep.of(app).do_what_is_due()
        close(app).write_bytes(b"not a database" * 1000)
    assert ("renew it again" in restore()) == lost
    assert keys(app) == todays
    assert opens(app, f"/b?k={todays.book}")
    assert not opens(app, f"/m?k={old.matches[0]}")
    assert "its link was renewed" in words(shut_out.get("/en/history"))


def test_a_match_erased_since_does_not_get_its_old_link_back(app, restore):
    old = keys(app)
    renew(app)
    with closing(sqlite3.connect(close(app))) as connection:
        connection.executescript("PRAGMA foreign_keys=ON; DELETE FROM matches")
    restore()
    assert keys(app).matches not in ([], old.matches)


@pytest.mark.parametrize("renewed", [False, True])
def test_a_deleted_scorebook_comes_back_with_its_link_unless_that_was_renewed(app, restore, renewed):
    old = keys(app)
    if renewed:
        renew(app)
    with app.app_context():
        Scorebook.first().erase()
    restore()
    assert [opens(app, f"/b?k={old.book}"), opens(app, f"/m?k={old.matches[0]}")] == [not renewed] * 2
    phone = Phone(app)
    phone.get(f"/b?k={keys(app).book}")
    assert "Léa" in words(phone.get("/en/history"))


def test_a_later_backup_keeps_its_own_keys(app, restore, run, tmp_path):
    later = renew(app)
    run("backup", tmp_path / "later")
    close(app).write_bytes((tmp_path / "earlier").read_bytes())
    restore("later")
    assert keys(app) == later


def test_a_strangers_scorebook_of_the_same_number_gives_no_key(app, restore, empty_database):
    old = keys(app)
    close(app).write_bytes(empty_database.read_bytes())
    Program(app).start([0])
    restore()
    assert keys(app) == old


def test_a_backup_of_the_first_schema_gets_todays_keys(make_app, run, tmp_path):
    with closing(sqlite3.connect(tmp_path / "first")) as connection:
        connection.executescript((DATA / "schema-0001.sql").read_text("utf-8"))
    run("restore", tmp_path / "first")
    app = make_app()
    todays = renew(app)
    close(app)
    assert run("restore", tmp_path / "first").exit_code == 0
    assert keys(app) == todays
