import pytest
from sqlalchemy import event
from sqlalchemy.pool import Pool

from marquoir.storage.database import db
from marquoir.web.limits import FILE_BYTES
from tests.clients import Program, words

FRENCH = {"Accept-Language": "fr"}


def test_requests_are_bounded(phone, api):
    big = phone.client.post(
        "/api/matches", data=" " * 70_000, headers={"Authorization": f"Bearer {api.key}", **FRENCH}
    )
    assert (big.status_code, "Rien n’a été enregistré" in big.json["error"]["message"]) == (413, True)
    assert phone.post("/en/", player1="x" * 70_000).status_code == 413
    for depth in (17, 20_000):
        deep = phone.client.post("/api/check", data='{"a":' + "[" * depth + "]" * depth + "}")
        assert deep.json["error"]["code"] == "too_deep"


def test_uploads_are_bounded(phone):
    page = phone.preview(b" " * (FILE_BYTES + 1))
    assert (page.status_code, "16 MB at most" in words(page)) == (413, True)


def test_new_scorebooks_are_rated_by_address(app):
    client = app.test_client()
    assert {client.post("/api/scorebooks").status_code for _ in range(500)} == {201}
    refused = client.post("/api/scorebooks", headers={"X-Forwarded-For": "192.0.2.9", **FRENCH})
    assert (refused.status_code, "Trop de demandes" in refused.json["error"]["message"]) == (429, True)
    assert client.post("/api/scorebooks", environ_base={"REMOTE_ADDR": "192.0.2.1"}).status_code == 201


def test_wrong_keys_are_rated_without_stopping_the_right_ones(app, api):
    url, guesser = api.start(), Program(app, "a" * 26)
    assert [guesser.ask("GET", url).status_code for _ in range(601)] == [401] * 600 + [429]
    assert api.put(url, 1, 0).status_code == 201


@pytest.mark.parametrize(("setting", "last"), [("on", 429), ("off", 400)])
def test_writes_are_rated_unless_limits_are_off(make_app, setting, last):
    api = Program(make_app(MARQUOIR_RATE_LIMITS=setting))  # its scorebook is the first write
    assert [api.ask("POST", "/api/matches").status_code for _ in range(3000)] == [400] * 2999 + [last]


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
    assert (response.status_code, response.json["error"]["code"]) == (503, "storage_unavailable")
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
    assert (api.put(url, 1, 0).status_code, phone.get("/healthz").status_code) == (503, 503)
    assert "the database is down" in words(phone.get(page))
    event.remove(engine, "do_connect", refuse)
    assert (api.put(url, 1, 0).status_code, phone.get("/healthz").status_code) == (201, 200)
