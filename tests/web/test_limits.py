import pytest
from limits import parse_many
from sqlalchemy import event
from sqlalchemy.pool import Pool

from marquoir.storage.database import db
from marquoir.web import limits
from marquoir.web.limits import Rate
from tests.clients import Program, words

FRENCH = {"Accept-Language": "fr"}


@pytest.fixture
def allow_only(monkeypatch):
    """Shrink a rate, and make its window too long to end during a test."""
    return lambda rate, count: monkeypatch.setitem(limits._ITEMS, rate, parse_many(f"{count}/day"))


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
def test_writes_are_rated_unless_limits_are_off(make_app, monkeypatch, setting, last):
    monkeypatch.setitem(limits._ITEMS, Rate.WRITES, parse_many("100/hour; 3/day"))
    api = Program(make_app(MARQUOIR_RATE_LIMITS=setting))  # its scorebook is the first write
    assert [api.ask("POST", "/api/matches").status_code for _ in range(3)] == [400, 400, last]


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
