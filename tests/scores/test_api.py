import pytest
from sqlalchemy import event

from marquoir.storage.database import db

pytestmark = pytest.mark.databases


def code(response):
    return response.status_code, response.json["error"]["code"]


def test_a_match_is_declared_at_the_third_round_won(api):
    url = api.start([0, 1, None, 0, 1])
    assert api.ask("GET", url).json["winner"] is None
    won = api.put(url, 6, 1)
    assert won.status_code == 201
    assert won.json == {
        "id": url.rpartition("/")[2],
        "players": ["Léa", "Tom"],
        "target": 3,
        "rounds": [{"number": n, "winner": w} for n, w in enumerate([0, 1, None, 0, 1, 1], 1)],
        "score": [2, 3],
        "winner": 1,
    }
    assert code(api.put(url, 7, 0)) == (409, "finished")
    assert api.put(url, 6, 1).status_code == 200


def test_conflicts_carry_the_match_and_change_nothing(api):
    url = api.start([0])
    for number, winner, expected in [(1, 1, "disagreement"), (1, None, "disagreement"), (3, 0, "gap")]:
        response = api.put(url, number, winner)
        assert (code(response), response.json["match"]["score"]) == ((409, expected), [1, 0])
    assert api.winners(url) == [0]


def test_a_token_cannot_bring_back_an_undone_round(api):
    url = api.start()
    assert [api.put(url, 1, 0, token=token).status_code for token in "ab"] == [201, 200]
    api.ask("DELETE", f"{url}/rounds/1")
    assert [api.put(url, 1, 0, token=token).status_code for token in "ab"] == [200, 200]
    assert api.winners(url) == []


def test_a_refused_token_is_not_remembered(api):
    url = api.start()
    assert [api.put(url, number, 0, token="t").status_code for number in (2, 1)] == [409, 201]


def test_a_withdrawn_tap_is_gone_whether_or_not_it_had_arrived(api):
    url = api.start([1])
    api.put(url, 2, 0, token="arrived")
    for token in ("arrived", "late", "arrived"):
        assert api.ask("DELETE", f"{url}/taps/{token}").status_code == 200
    api.put(url, 2, 0, token="late")
    assert api.winners(url) == [1]


def test_rounds_after_an_earlier_deciding_round_stay_uncounted(api):
    url = api.start([0, 1, 0, 1, 1])
    match = api.ask("PATCH", f"{url}/rounds/2", {"winner": 0}).json
    assert (match["score"], match["winner"]) == ([3, 0], 0)
    assert [each.get("counted", True) for each in match["rounds"]] == [True, True, True, False, False]
    assert api.ask("PATCH", f"{url}/rounds/2", {"winner": 1}).json["score"] == [2, 3]


def test_only_the_last_round_is_undone(api):
    url = api.start([0, 0, 0])
    assert [api.ask("DELETE", f"{url}/rounds/{n}").status_code for n in (2, 4, 3, 3)] == [409, 409, 200, 409]
    assert api.ask("GET", url).json["winner"] is None


@pytest.mark.parametrize("method", ["PATCH", "DELETE"])
def test_a_stale_screen_changes_nothing(api, method):
    url = api.start([0])
    seen = api.ask("GET", url).headers["ETag"]
    assert api.ask("GET", url, If_None_Match=seen).status_code == 304
    api.ask("DELETE", f"{url}/rounds/1")
    api.put(url, 1, 0)  # it looks the same, but it is another round
    stale = api.ask(method, f"{url}/rounds/1", {"winner": 1}, If_Match=seen)
    assert (code(stale), stale.json["match"]["score"]) == ((412, "stale"), [1, 0])
    assert (
        api.ask(method, f"{url}/rounds/1", {"winner": 1}, If_Match=stale.headers["ETag"]).status_code == 200
    )


def test_bad_values_are_refused(api):
    url = api.start()
    for body in [
        {},
        [],
        {"winner": 2},
        {"winner": True},
        {"winner": "0"},
        {"winner": 1.0},
        {"winner": 0, "token": 5},
    ]:
        assert api.ask("PUT", f"{url}/rounds/1", body).status_code == 400, body
    assert [api.put(url, number, 0).status_code for number in (0, -1, "x")] == [400] * 3
    for players in [["Léa"], ["Léa", " LÉA"], ["", "Tom"], ["x" * 41, "Tom"], [1, 2], "ab", ["a\0", "b"]]:
        assert api.ask("POST", "/api/matches", {"players": players}).status_code == 400, players
    for unseen in ("\u3164", "\u0301", "\u2800 \u200d"):
        assert api.ask("POST", "/api/matches", {"players": [unseen, "Tom"]}).status_code == 400, unseen
    for target in (0, 10, "3", True, 2.5):
        assert api.ask("POST", "/api/matches", {"players": ["a", "b"], "target": target}).status_code == 400
    assert api.winners(url) == []


def test_spellings_of_a_name_are_one_player(api):
    spellings = ["Léa", "LÉA", " léa\u00a0", "Le\u0301a"]
    assert {api.ask("GET", api.start(players=[name, "李"])).json["players"][0] for name in spellings} == {
        "Léa"
    }


def test_a_match_has_200_rounds_at_most(api):
    assert code(api.put(api.start([None] * 200), 201, 0)) == (409, "too_many_rounds")


def test_the_poll_and_the_tap_stay_at_a_few_statements(app, api):
    url, statements = api.start([0]), []
    with app.app_context():
        event.listen(db.engine, "before_cursor_execute", lambda *details: statements.append(details[2]))
    version = api.put(url, 2, 1, token="tap").headers["ETag"]
    assert len(statements) <= 8  # seven, and now and then a measure of the storage used
    statements.clear()
    assert api.ask("GET", url, If_None_Match=version).status_code == 304
    assert len(statements) == 1
