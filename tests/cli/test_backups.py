import os
import sqlite3
from contextlib import closing

import pytest

from tests.clients import DATA, Program, Remote
from tests.storage.files import close, count, zero_a_page


@pytest.mark.parametrize("spoil", [zero_a_page, lambda path: path.write_bytes(b"")], ids=["page", "emptied"])
def test_a_damaged_database_never_replaces_a_good_backup(run, app, api, tmp_path, spoil):
    api.start([0])
    spare = tmp_path / "spare" / "copy"
    spare.parent.mkdir()
    run("backup", spare)
    good = spare.read_bytes()
    spoil(close(app))
    refused = run("backup", spare)
    assert refused.exit_code == 1
    assert refused.stderr.startswith("No backup was written. The database")
    assert spare.read_bytes() == good
    assert list(spare.parent.iterdir()) == [spare]


def test_a_backup_needs_no_secret_key(run, api, tmp_path):
    (tmp_path / "data" / "secret-key").write_text("")
    assert run("backup", tmp_path / "copy").exit_code == 0


@pytest.mark.parametrize("name", ["marquoir.sqlite", "marquoir.sqlite-wal"])
def test_a_backup_never_overwrites_the_database(run, api, tmp_path, name):
    assert "another name" in run("backup", tmp_path / "data" / name).stderr


def test_restoring_is_refused_under_a_server_even_before_its_first_request(run, server, tmp_path):
    run("backup", tmp_path / "copy")
    assert "stop it, then restore again" in run("restore", tmp_path / "copy").stderr


def test_another_server_serves_what_was_restored_before_it_connected_and_then_refuses(
    run, app, api, make_app, tmp_path
):
    url = api.start([0])
    run("backup", tmp_path / "copy")
    api.put(url, 2, 1)
    close(app)
    api = Program(make_app(), api.key)
    assert run("restore", tmp_path / "copy").exit_code == 0
    assert api.put(url, 2, 0).status_code == 201
    assert "stop it, then restore again" in run("restore", tmp_path / "copy").stderr
    assert api.winners(url) == [0, 0]


def test_restoring_is_refused_under_an_earlier_release(run, app, tmp_path):
    run("backup", tmp_path / "copy")
    with closing(sqlite3.connect(close(app))) as earlier:
        earlier.execute("SELECT * FROM rounds").fetchall()
        assert "stop it, then restore again" in run("restore", tmp_path / "copy").stderr


def test_a_backup_is_restored_over_a_damaged_database(run, app, api, tmp_path):
    url = api.start([0])
    run("backup", tmp_path / "copy")
    close(app).write_bytes(b"not a database" * 1000)
    assert run("restore", tmp_path / "copy").exit_code == 0
    assert api.winners(url) == [0]


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="Only root can give a file away")
def test_what_root_restores_stays_the_services_own(run, app, tmp_path):
    run("backup", tmp_path / "copy")
    database = close(app)
    os.chown(database, 10001, 10001)
    assert f"restored to {database}" in run("restore", tmp_path / "copy").stdout
    assert database.stat().st_uid == 10001


@pytest.mark.slow
def test_a_live_backup_is_restored_over_a_crashed_database(run, server, tmp_path):
    client = Remote(server)
    url = client.start()
    client.ask("PUT", f"{url}/rounds/1", {"winner": 0})
    assert run("backup", tmp_path / "copy").exit_code == 0
    assert run("restore", tmp_path / "copy").exit_code == 1
    client.ask("PUT", f"{url}/rounds/2", {"winner": 1})
    server.kill()
    assert run("restore", DATA / "scores.csv").exit_code == 1
    assert run("restore", tmp_path / "copy").exit_code == 0
    server.start()
    assert client.ask("GET", url)[1]["score"] == [1, 0]
    assert count(next(server.data.glob("*.old-*.sqlite")), "rounds") == 2
