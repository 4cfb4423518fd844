"""Each way in which the data folder can go wrong gets one sentence, and the way out."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from types import SimpleNamespace

import pytest

from marquoir.config import StartError
from marquoir.storage import daily, damage, upkeep
from tests.clients import Program, words
from tests.storage.files import close, count, spoil_an_index, zero_a_page

SPOILERS = {
    "zeroed page": zero_a_page,
    "index": spoil_an_index,
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:10_000]),
    "overwritten": lambda path: path.write_bytes(b"not a database" * 1000),
}


@pytest.fixture
def database(app, api):
    """A stopped installation with one round, and today's copy."""
    api.start([0])
    upkeep.of(app).do_what_is_due()
    return close(app)


@pytest.mark.parametrize("how", SPOILERS)
def test_a_damaged_database_stops_the_start_and_names_the_newest_good_copy(database, make_app, how):
    [newest] = daily.copies(database)
    good = newest.with_name("marquoir-daily-2020-01-01.sqlite")
    good.write_bytes(newest.read_bytes())
    zero_a_page(newest)
    SPOILERS[how](database)
    damaged = database.read_bytes()
    with pytest.raises(StartError, match="is damaged") as refused:
        make_app()
    assert str(refused.value).endswith(f'marquoir restore "{good}"')
    assert database.read_bytes() == damaged


def test_the_good_copies_are_listed_and_one_from_the_future_is_not_the_newest(database, make_app):
    [todays] = daily.copies(database)
    future = shutil.copy(todays, todays.with_name("marquoir-daily-2999-01-01.sqlite"))
    with closing(sqlite3.connect(future)) as connection:
        connection.executescript("INSERT INTO rounds (match_id, number) VALUES (1, 2)")
    zero_a_page(database)
    with pytest.raises(StartError) as refused:
        make_app()
    _problem, *listed, command = str(refused.value).splitlines()
    assert listed == [
        f"  {todays.name} (scorebooks: 1, matches: 1, rounds: 1)",
        f"  {future.name} (scorebooks: 1, matches: 1, rounds: 2)",
    ]
    assert command.endswith(f'restore "{todays}"')


@pytest.mark.slow
def test_the_way_out_can_be_pasted_in_a_terminal_that_knows_nothing_of_marquoir(
    database, make_app, monkeypatch, tmp_path
):
    monkeypatch.setenv("MARQUOIR_DATA", str(database.parent))
    database.write_bytes(b"")
    with pytest.raises(StartError) as refused:
        make_app()
    command = str(refused.value).partition("such as: ")[2]
    terminal = {"PATH": os.defpath, "PYTHONPATH": os.environ.get("PYTHONPATH", "")}
    subprocess.run(["sh", "-c", command], env=terminal, cwd=tmp_path, check=True)
    assert count(database, "rounds") == 1


def test_on_windows_the_way_out_names_the_data_folder_too(database, app, monkeypatch):
    monkeypatch.setenv("MARQUOIR_DATA", str(database.parent))
    monkeypatch.setattr(damage, "sys", SimpleNamespace(platform="win32", executable="python.exe"))
    with app.app_context():
        told = damage.restore_instructions(database)
    assert f'$env:MARQUOIR_DATA="{database.parent}"; & "python.exe" -m marquoir restore' in told


@pytest.mark.parametrize("replaced", [False, True], ids=["deleted", "replaced"])
def test_no_score_is_taken_once_the_file_has_gone_from_under_the_server(database, api, replaced):
    url = api.start([0])
    database.unlink()
    if replaced:
        shutil.copy(daily.copies(database)[0], database)
    assert api.ask("PUT", f"{url}/rounds/2", {"winner": 0}).status_code == 503


def test_with_no_copy_there_is_still_a_way_out(app, make_app):
    database = close(app)
    database.write_bytes(b"")
    with pytest.raises(StartError, match="move the file away"):
        make_app()
    database.unlink()
    assert make_app().test_client().get("/healthz").status_code == 200


def test_the_health_check_finds_damage_that_nobody_has_met_yet(database, api, phone, caplog):
    zero_a_page(database)
    assert phone.get("/healthz").status_code == 503
    assert str(daily.copies(database)[0]) in caplog.text
    assert api.ask("POST", "/api/scorebooks").status_code == 503
    assert phone.get("/en/rules").status_code == 200


def test_a_visitor_who_meets_damage_is_told_without_a_path_or_a_traceback(app, phone, caplog):
    url = phone.start(rounds="0")
    database = close(app)
    zero_a_page(database)
    page = phone.get(url)
    assert page.status_code == 503
    assert "The file that holds the scores is damaged" in words(page)
    assert str(database.parent) not in page.text
    assert "is damaged" in caplog.text
    assert "Traceback" not in caplog.text


def test_the_copies_of_a_new_database_do_not_replace_the_last_one_of_a_lost_one(database, make_app, caplog):
    database.unlink()
    app = make_app()
    with upkeep.of(app).in_background():
        Program(app)
    [rescued] = database.parent.glob("marquoir.old-*.sqlite")
    assert f'marquoir restore "{rescued}"' in caplog.text
    assert count(rescued, "rounds") == 1


@pytest.mark.parametrize("content", [b"", b" \n", b"\0" * 64, b"\xff\xfe", None])
def test_a_useless_secret_key_says_what_to_do(make_app, tmp_path, content):
    key = tmp_path / "data" / "secret-key"
    key.parent.mkdir()
    if content is None:
        key.mkdir()  # unreadable even for root
    else:
        key.write_bytes(content)
    with pytest.raises(StartError, match="secret-key is empty or cannot be read: delete it"):
        make_app()
