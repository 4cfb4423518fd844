import pytest

from marquoir.common.refusal import Refusal
from marquoir.scores import quotas
from marquoir.storage.database import bytes_used
from tests.clients import Program


def start(api, *players):
    return api.ask("POST", "/api/matches", {"players": players})


@pytest.mark.databases
def test_a_scorebook_stops_growing_at_what_import_takes(app, api, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_MATCHES", 2)
    monkeypatch.setattr(quotas, "MAX_ALL_ROUNDS", 3)
    monkeypatch.setattr(quotas, "MAX_PLAYERS", 3)
    first = api.start([0, 1])
    assert start(api, "Ana", "Bob").json["error"]["code"] == "scorebook_full"
    second = api.start([0], players=("Léa", "Zoé"))
    assert start(api, "Léa", "Tom").json["error"]["code"] == "scorebook_full"
    assert api.put(second, 2, 0).json["error"]["code"] == "scorebook_full"
    assert api.put(second, 1, 0).status_code == 200  # a tap sent again adds nothing
    api.ask("DELETE", f"{first}/rounds/2")
    assert api.put(second, 2, 0).status_code == 201
    neighbour = Program(app)
    assert neighbour.winners(neighbour.start([0])) == [0]


def test_a_full_server_turns_newcomers_away_first_and_still_lets_scores_out(app, api, phone, monkeypatch):
    monkeypatch.setattr(quotas, "_SECONDS_BETWEEN_MEASURES", 0)
    url, _own = api.start(), phone.start()
    monkeypatch.setattr(quotas, "bytes_used", lambda: 950_000_000)
    assert "no room for more scores" in api.ask("POST", "/api/scorebooks").json["error"]["message"]
    assert api.put(url, 1, 0).status_code == 201
    monkeypatch.setattr(quotas, "bytes_used", lambda: 1_000_000_000)
    assert api.put(url, 2, 0).status_code == 503  # so the phone keeps the round
    assert start(api, "Léa", "Tom").status_code == 503
    assert phone.get("/en/scorebook/export.json").status_code == 200
    app.config["MARQUOIR_STORAGE_MB"] = 0
    assert api.put(url, 2, 0).status_code == 201


@pytest.mark.databases
def test_the_storage_measured_grows_with_the_scores(app, api):
    url = api.start()
    with app.app_context():
        before = bytes_used()
    for number in range(1, 31):
        api.put(url, number, None, token=f"{number:0200}")
    with app.app_context():
        assert 0 < bytes_used() - before < 200_000


def test_one_address_can_import_three_of_the_largest_scorebooks_a_day_and_no_more(app):
    largest = quotas.MAX_MATCHES, quotas.MAX_ALL_ROUNDS, quotas.MAX_PLAYERS
    with app.test_request_context():
        quotas.admit_import(*largest)
        quotas.admit_import(*largest)
        quotas.admit_import(*largest)
        with pytest.raises(Refusal, match="Too many requests"):
            quotas.admit_import(*largest)
