"""The server in a process of its own: stopping it, and running it short of disk."""

import json
import resource
import signal
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from marquoir.storage import daily
from tests.clients import Remote
from tests.storage.files import count
from tools.harness import Server

pytestmark = pytest.mark.slow


def serving_after(code):
    return [sys.executable, "-c", f"{code}; from marquoir.cli import main; main()", "serve"]


def connect(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=60))


def ask(connection, method, url, body=None, **headers):
    connection.request(method, url, body, headers)
    response = connection.getresponse()
    return response.status, response.read()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_every_score_in_the_main_file_and_in_todays_copy(tmp_path, name):
    not_ignored = f"import signal; signal.signal(signal.{name}, signal.SIG_DFL)"  # even under nohup
    with Server(tmp_path, command=serving_after(not_ignored)) as server:
        client = Remote(server)
        client.ask("PUT", f"{client.start()}/rounds/1", {"winner": 0})
        server.process.send_signal(getattr(signal, name))
        assert server.process.wait(timeout=60) == 0
    database = tmp_path / "marquoir.sqlite"
    assert not (tmp_path / "marquoir.sqlite-wal").exists()
    assert count(database, "rounds") == 1
    assert count(daily.copies(database)[0], "rounds") == 1
    assert server.log.read_text() == ""


def test_a_body_too_large_for_its_route_gets_the_applications_own_refusal(server):
    with connect(server) as connection:
        status, reply = ask(connection, "POST", "/api/check", b" " * 3_000_000)
    assert (status, json.loads(reply)["error"]["code"]) == (413, "too_large")


def test_stopping_finishes_the_reply_under_way(tmp_path):
    stopped_by_a_request = (
        "import os, time; from marquoir.web import site; look = site.damage.look_for; "
        "site.damage.look_for = lambda path: (os.kill(os.getpid(), 15), time.sleep(0.3), look(path))"
    )
    with (
        Server(tmp_path, command=serving_after(stopped_by_a_request)) as server,
        connect(server) as connection,
    ):
        assert ask(connection, "GET", "/healthz")[0] == 200
        assert server.process.wait(timeout=60) == 0


@pytest.mark.thorough
def test_on_a_full_disk_an_export_still_comes(server, phone):
    rounds = (f"{match},2026-03-14,1,{'A' * 40},{'B' * 40},1,0" for match in range(12_000))
    phone.import_("\n".join(["match,date,round,player1,player2,score1,score2", *rounds]).encode())
    cookie = f"marquoir_books={phone.client.get_cookie('marquoir_books').value}"
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (200_000, 200_000))
    with connect(server) as connection:
        status, sheet = ask(connection, "GET", "/en/scorebook/export.json", Cookie=cookie)
        assert status == 200
        assert len(sheet) > 2**20
