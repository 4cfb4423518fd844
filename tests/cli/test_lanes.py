"""The server in this process, with views that wait until the test lets them go."""

import socket
import sqlite3
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from marquoir.cli import connections
from marquoir.cli.server import Server
from marquoir.storage import database
from marquoir.web.limits import accepts_up_to, takes_long
from marquoir.web.security import Who, allow
from tests.clients import Program

pytestmark = pytest.mark.slow


@pytest.fixture
def gate():
    return threading.Event()


@pytest.fixture
def send(app, gate):
    """Start a request, and return its connection without waiting for the reply."""

    def waiting():
        def view():
            gate.wait()
            return "done"

        return allow(Who.ANYONE)(view)

    app.add_url_rule("/api/slow", "slow", accepts_up_to(2**20)(waiting()), methods=["POST"])
    app.add_url_rule("/api/stuck", "stuck", waiting(), methods=["POST"])
    app.add_url_rule("/api/large", "large", takes_long(allow(Who.ANYONE)(lambda: b"x" * 50_000_000)))
    server = Server(app, "127.0.0.1", 0)
    thread = threading.Thread(target=server.run)
    thread.start()
    with ExitStack() as stack:

        def start(method, url, body=None, **headers):
            connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=60)))
            connection.request(method, url, body, headers)
            return connection

        start.stop = server.stop
        yield start
        gate.set()
    server.stop()
    thread.join()


def status(connection):
    with connection.getresponse() as response:
        response.read()
        return response.status


def test_slow_views_delay_no_tap_and_their_queue_is_short(send, gate):
    slow = [send("POST", "/api/slow") for _each in range(12)]
    assert status(send("POST", "/api/scorebooks")) == 201
    assert status(send("POST", "/api/slow")) == 503
    gate.set()
    assert {status(each) for each in slow} == {200, 503}


def test_writes_that_wait_hold_no_page(send):
    for _each in range(12):
        send("POST", "/api/stuck")
    assert status(send("GET", "/en/rules")) == 200


def test_stopping_finishes_the_reply_under_way(send, gate):
    waiting = send("POST", "/api/stuck")
    for _turn in range(3):  # by their end, the server has read the first request
        status(send("GET", "/healthz"))
    send.stop()
    gate.set()
    assert status(waiting) == 200


def test_a_body_too_large_for_its_route_gets_the_applications_own_refusal(send):
    with send("POST", "/api/check", b" " * 3_000_000).getresponse() as response:
        assert response.status == 413
        assert b"too_large" in response.read()


def test_replies_that_nobody_reads_are_dropped(send, monkeypatch):
    dropped, close = threading.Event(), connections.Connection.handle_close
    monkeypatch.setattr(connections, "REPLIES_BYTES", 1_000_000)
    monkeypatch.setattr(connections.Connection, "handle_close", lambda self: (close(self), dropped.set()))
    send("GET", "/api/large")
    assert dropped.wait(60)


def test_uploads_left_unfinished_give_their_room_back(send, monkeypatch):
    dropped, give_up = threading.Event(), connections._Body.give_up
    monkeypatch.setattr(connections, "UPLOADS_BYTES", 1000)
    monkeypatch.setattr(connections._Body, "give_up", lambda self: (give_up(self), dropped.set()))
    upload = send("POST", "/api/slow", b"x" * 5000, **{"Content-Length": "5001"})
    assert dropped.wait(60)
    upload.send(b"x")
    assert status(upload) == 503


def test_a_write_to_a_locked_database_is_refused_and_pages_still_come(make_app, monkeypatch, tmp_path):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0)
    api = Program(make_app())
    url = api.start()
    with closing(sqlite3.connect(tmp_path / "data" / "marquoir.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert api.put(url, 1, 0).status_code == 503
        assert api.ask("GET", url).status_code == 200
    assert api.put(url, 1, 0).status_code == 201


def test_windows_is_asked_to_keep_the_port_to_itself(monkeypatch):
    asked = []
    listener = connections.Listener.__new__(connections.Listener)
    listener.socket = type("Socket", (), {"setsockopt": lambda _self, *option: asked.append(option)})()
    with monkeypatch.context() as windows:
        windows.setattr(connections.sys, "platform", "win32")
        windows.setattr(socket, "SO_EXCLUSIVEADDRUSE", -5, raising=False)
        listener.set_reuse_addr()
    assert asked == [(socket.SOL_SOCKET, -5, 1)]
