import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing

import pytest
from limits import parse_many
from sqlalchemy import event
from sqlalchemy.pool import Pool

from marquoir.storage import database
from marquoir.storage.database import db
from marquoir.web import limits
from marquoir.web.limits import Rate, takes_long
from marquoir.web.security import Who, allow
from tests.clients import Program, words

FRENCH = {"Accept-Language": "fr"}


@pytest.fixture
def allow_only(monkeypatch):
    """Shrink a rate, and make its window too long to end during a test."""
    shrunk, usual = {}, limits._windows
    monkeypatch.setattr(limits, "_windows", lambda rate: shrunk.get(rate) or usual(rate))
    return lambda rate, count: shrunk.update({rate: parse_many(f"1000/hour; {count}/day")})


def test_requests_are_bounded(phone, api):
    headers = {"Authorization": f"Bearer {api.key}", **FRENCH}
    big = phone.client.post("/api/matches", data=" " * 70_000, headers=headers)
    assert big.status_code == 413
    assert "Rien n’a été enregistré" in big.json["error"]["message"]
    assert phone.post("/en/", player1="x" * 70_000).status_code == 413
    for depth in (17, 20_000):
        deep = phone.client.post("/api/check", data='{"a":' + "[" * depth + "]" * depth + "}")
        assert deep.json["error"]["code"] == "too_deep"


def test_new_scorebooks_are_rated_by_address(app, allow_only):
    allow_only(Rate.SCOREBOOKS, 3)
    client = app.test_client()
    assert {client.post("/api/scorebooks").status_code for _ in range(3)} == {201}
    refused = client.post("/api/scorebooks", headers={"X-Forwarded-For": "192.0.2.9", **FRENCH})
    assert refused.status_code == 429
    assert "Trop de demandes" in refused.json["error"]["message"]
    assert client.post("/api/scorebooks", environ_base={"REMOTE_ADDR": "192.0.2.1"}).status_code == 201


def test_one_subscribers_ipv6_addresses_count_as_one(app, allow_only):
    def create(address):
        return app.test_client().post("/api/scorebooks", environ_base={"REMOTE_ADDR": address}).status_code

    allow_only(Rate.SCOREBOOKS, 1)
    assert create("2001:db8:0:1::1") == 201
    assert create("2001:db8:0:1::2") == 429
    assert create("2001:db8:0:2::1") == 201
    assert create("::ffff:192.0.2.1") == 201
    assert create("::ffff:192.0.2.2") == 201


def test_wrong_keys_are_rated_without_stopping_the_right_ones(app, api, allow_only):
    allow_only(Rate.WRONG_KEYS, 3)
    url, guesser = api.start(), Program(app, "a" * 26)
    assert [guesser.ask("GET", url).status_code for _ in range(4)] == [401, 401, 401, 429]
    assert api.put(url, 1, 0).status_code == 201


@pytest.mark.parametrize(("setting", "last"), [("on", 429), ("off", 400)])
def test_writes_are_rated_unless_limits_are_off(make_app, allow_only, setting, last):
    allow_only(Rate.WRITES, 3)
    api = Program(make_app(MARQUOIR_RATE_LIMITS=setting))  # its scorebook is the first write
    assert [api.ask("POST", "/api/matches").status_code for _ in range(3)] == [400, 400, last]


@pytest.mark.parametrize(("wait", "statuses"), [(60, [503, 503, 200, 200]), (0, [503, 503, 503, 200])])
def test_slow_views_hold_few_threads_and_wait_a_short_while(app, monkeypatch, wait, statuses):
    monkeypatch.setattr(limits, "SECONDS_FOR_A_TURN", wait)
    gate = threading.Event()
    app.add_url_rule("/api/slow", "slow", takes_long(allow(Who.ANYONE)(lambda: {"done": gate.wait(60)})))
    limits.queue_slow_views(app, threads=2)
    with ThreadPoolExecutor(4) as threads:
        asked = [threads.submit(app.test_client().get, "/api/slow") for _each in statuses]
        replies = (each.result().status_code for each in as_completed(asked))
        refused = [next(replies) for _each in range(statuses.count(503))]
        assert Program(app).start([0])
        gate.set()
        assert [*refused, *replies] == statuses
    assert app.test_client().get("/api/slow").status_code == 200


def test_a_write_to_a_locked_database_is_refused_and_pages_still_come(make_app, monkeypatch, tmp_path):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0)
    api = Program(make_app())
    url = api.start()
    with closing(sqlite3.connect(tmp_path / "data" / "marquoir.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert api.put(url, 1, 0).status_code == 503
        assert api.ask("GET", url).status_code == 200
    assert api.put(url, 1, 0).status_code == 201


def test_a_full_disk_never_reports_a_round_as_saved(app, api):
    url, saved = api.start(), 0

    def fill(connection, _record, _proxy):
        connection.execute("PRAGMA max_page_count=1")

    event.listen(Pool, "checkout", fill)
    try:
        while (response := api.put(url, saved + 1, None, token=f"{saved:0200}")).status_code == 201:
            saved += 1
    finally:
        event.remove(Pool, "checkout", fill)
    assert response.status_code == 503
    assert response.json["error"]["code"] == "storage_unavailable"
    assert len(api.winners(url)) == saved


@pytest.mark.databases
def test_an_unreachable_database_gives_a_clear_error_then_recovers(app, api, phone):
    url, page = api.start(), phone.start()
    with app.app_context():
        engine = db.engine

    def refuse(dialect, *_others):
        raise dialect.loaded_dbapi.OperationalError("connection refused")

    engine.dispose()
    event.listen(engine, "do_connect", refuse)
    assert api.put(url, 1, 0).status_code == 503
    assert phone.get("/healthz").status_code == 503
    assert "the database is down" in words(phone.get(page))
    event.remove(engine, "do_connect", refuse)
    assert api.put(url, 1, 0).status_code == 201
    assert phone.get("/healthz").status_code == 200
