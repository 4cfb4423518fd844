"""One game counts once, by whichever button it was begun, and is dated by its play."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest

from marquoir.common import dates
from tests.clients import Phone, Program, value_of, words
from tests.forms import button


def ago(**duration):
    return (datetime.now(UTC) - timedelta(**duration)).isoformat()


def send(phone, path, body=None, method="POST", **headers):
    return phone.client.open(path, method=method, json=body, headers={"X-CSRFToken": phone.csrf, **headers})


def begin(phone, token="t", **changes):
    return send(phone, "/api/phone/matches", {"players": ["Léa", "Tom"], "token": token, **changes})


def put(phone, uid, number, winner, **others):
    return send(phone, f"/api/matches/{uid}/rounds/{number}", {"winner": winner, **others}, "PUT")


def waiting(winners, **duration):
    """Rounds scored ten minutes apart, the first that long ago."""
    first = datetime.now(UTC) - timedelta(**duration)
    return [
        {"winner": winner, "played_at": (first + timedelta(minutes=10 * index)).isoformat()}
        for index, winner in enumerate(winners)
    ]


def arrive(phone, token, rounds, **changes):
    uid = begin(phone, token, rounds=rounds, **changes).json["id"]
    for number, played in enumerate(rounds, 1):
        put(phone, uid, number, **played)
    return uid


def api_path(url):
    return url.replace("/en/", "/api/")


def press(phone, page, label, **typed):
    pressed = button(page, label)
    return phone.client.post(pressed.url, data=pressed.filled(**typed), follow_redirects=True)


def export(phone):
    return phone.get("/en/scorebook/export.json").json


def sheets(phone):
    return [(match["players"], match["rounds"]) for match in export(phone)["matches"]]


def player_page(phone, name):
    return f"/en/players/{next(each['id'] for each in export(phone)['players'] if each['name'] == name)}"


def test_play_again_on_one_phone_and_rematch_on_a_guests_are_one_match(app, phone):
    first, guest = phone.start(target=1, rounds="0"), Phone(app)
    victory = guest.get(phone.link_on(f"{first}/share"))
    again = press(phone, phone.get("/en/"), "Play again").request.path
    assert press(guest, victory, "Rematch").request.path == again
    phone.post(f"{again}/share")
    assert press(guest, victory, "Rematch").status_code == 404, "renewing shuts the earlier match too"


def test_a_new_match_beside_an_unfinished_one_is_asked_about(phone):
    stale = phone.get("/en/")
    unfinished = phone.start(rounds="01")
    assert press(phone, stale, "Start", player1="Tom", player2="Léa").request.path == unfinished
    asked = press(phone, phone.get("/en/"), "Start", player1="Tom", player2="Léa", target="5")
    assert "Léa and Tom have not finished this match. Léa 1–1 Tom" in words(asked)
    assert phone.tap(asked, "Carry on").request.path == unfinished
    another = phone.match(press(phone, asked, "Start another").request.path)
    assert (another["players"], another["target"], another["rounds"]) == (["Tom", "Léa"], 5, [])


def test_a_match_that_nobody_scored_leaves_no_trace(phone):
    first = phone.start(target=1, rounds="0")
    pages = ("/en/", "/en/history", "/en/players", "/en/scorebook", "/en/scorebook/export.json")
    before = [words(phone.get(page)) for page in pages]
    wrong = press(phone, phone.get(f"{first}/next"), "Start", player2="anna").request.path
    assert [words(phone.get(page)) for page in pages] == before
    phone.post(wrong, number=1, winner=0)
    phone.post(f"{wrong}/undo", number=1, version=phone.version(wrong))
    assert [words(phone.get(page)) for page in pages] == before
    assert phone.match(phone.start("Léa", "Anna", "0"))["players"] == ["Léa", "Anna"]


def test_a_mistyped_name_does_not_stand_in_the_way_of_a_renaming(phone):
    url = phone.start(rounds="0")
    begin(phone, players=["Léa", "Thomas"])
    phone.post(player_page(phone, "Tom"), name="Thomas")
    assert phone.match(url)["players"] == ["Léa", "Thomas"]


def test_a_page_left_open_follows_a_player_who_was_merged(phone):
    phone.start("Léa", "Thomas", "0", target=1)
    phone.start("Léa", "Tom", "0", target=1)
    home = phone.get("/en/")
    phone.post(f"{player_page(phone, 'Tom')}/merge", into=player_page(phone, "Thomas").rpartition("/")[2])
    assert phone.match(press(phone, home, "Play again").request.path)["players"] == ["Léa", "Thomas"]


def test_a_program_always_makes_a_new_match_and_has_one_rematch(api):
    first, second = api.start([0], target=1), api.start(target=1)
    assert first != second != api.start(target=1)
    assert api.ask("POST", f"{second}/rematch", {}).json["error"]["code"] == "in_progress"
    rematch = api.ask("POST", f"{first}/rematch", {}).json["id"]
    assert rematch not in second
    assert api.ask("POST", f"{first}/rematch", {}).json["id"] == rematch


def test_a_replayed_rematch_is_the_same_match_even_once_it_is_over(phone):
    path = f"{api_path(phone.start(target=1, rounds='0'))}/rematch"
    body = {"token": "r", "played_at": ago(hours=-1)}
    rematch = send(phone, path, body).json["id"]
    put(phone, rematch, 1, 1)
    assert send(phone, path, body).json["id"] == rematch


@pytest.mark.databases
def test_a_first_start_sent_three_times_at_once_is_one_match(app, phone):
    token, together = value_of(phone.get("/en/"), "csrf_token"), threading.Barrier(3)

    def once(_attempt):
        twin = Phone(app)
        twin.client.set_cookie("marquoir_session", phone.client.get_cookie("marquoir_session").value)
        together.wait()
        body = {"players": ["Léa", "Tom"], "token": "t"}
        return twin.client.post("/api/phone/matches", json=body, headers={"X-CSRFToken": token}).json["id"]

    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(once, range(3)))) == 1


def test_a_blank_sheet_keeps_the_target_that_was_chosen_last_in_whatever_order_they_arrive(app):
    minutes_since_choosing = {3: 3 * 24 * 60, 2: 10, 5: 1}
    for targets in permutations(minutes_since_choosing):
        phone = Phone(app)
        sheets = [
            begin(
                phone, f"to {target}", target=target, played_at=ago(minutes=minutes_since_choosing[target])
            ).json
            for target in targets
        ]
        assert (len({sheet["id"] for sheet in sheets}), sheets[-1]["target"]) == (1, 5), targets


def test_games_of_two_sittings_are_never_merged(phone):
    thursday = phone.start(rounds="0").rpartition("/")[2]
    monday = waiting([0, 0, 0], days=3)
    assert put(phone, thursday, 1, **monday[0], blank_target=3).json["error"]["code"] == "other_game"
    arrive(phone, "monday", monday)
    assert [rounds for _players, rounds in sheets(phone)] == [[0, 0, 0], [0]]


@pytest.mark.databases
def test_two_sheets_of_one_sitting_are_one_match_or_a_question(phone):
    first = arrive(phone, "a", waiting([0, 1, 0, 0], hours=2))
    beside = begin(phone, "b", players=["Tom", "Léa"], rounds=waiting([1, 0], hours=2)).json
    assert (beside["id"], beside["swapped"]) == (first, True)
    later = waiting([0, 1, 0, 0], hours=1)
    asked = begin(phone, "c", rounds=later).json
    assert (asked["error"]["code"], [match["id"] for match in asked["matches"]]) == ("same_game", [first])
    assert begin(phone, "c", rounds=later, same_as=first).json["id"] == first
    assert begin(phone, "d", rounds=later, apart_from=[first]).json["rounds"] == []


def test_a_clock_that_is_off_does_not_misorder_matches(phone):
    phone.start("First", "Tom", "0")
    slow = datetime.now(UTC) - timedelta(hours=5)
    uid = begin(phone, players=["Second", "Tom"]).json["id"]
    body = {"winner": 0, "played_at": slow.isoformat()}
    send(phone, f"/api/matches/{uid}/rounds/1", body, "PUT", **{"X-Clock": str(slow.timestamp())})
    arrive(phone, "old", waiting([0], hours=1), players=["Earlier", "Tom"])
    assert [players[0] for players, _rounds in sheets(phone)] == ["Earlier", "First", "Second"]


def test_a_match_is_dated_by_its_last_round_and_mending_that_does_not_move_it(phone):
    resumed, mended = (arrive(phone, name, waiting([0, 0], days=7), players=[name, "Tom"]) for name in "AB")
    send(phone, f"/api/matches/{mended}/rounds/2", method="DELETE")
    put(phone, mended, 2, 1)
    put(phone, resumed, 3, 0)
    assert [players[0] for players, _rounds in sheets(phone)] == ["B", "A"]
    assert words(phone.get("/en/history")).count(f"{dates.local_day(dates.now()):%B %-d, %Y}") == 1


def test_a_date_put_back_after_midnight_keeps_the_match_in_its_evening(phone, monkeypatch):
    phone.client.set_cookie("marquoir_zone", "UTC")
    monkeypatch.setattr(dates, "now", lambda: datetime(2026, 3, 15, 1))
    phone.start("Ana", "Bob", "0", target=1)
    url = phone.start(target=1, rounds="0")
    before = words(phone.get("/en/players"))
    for day in ("2026-03-10", "2026-03-15"):
        phone.post(f"{url}/options", day=day)
        assert (words(phone.get("/en/players")) == before) is (day == "2026-03-15")


def test_a_start_that_cannot_be_saved_says_why(phone):
    assert begin(phone, players=["Léa", "LÉA"]).json["error"]["code"] == "same_player"
    assert begin(phone, played_at="last night").json["error"]["code"] == "bad_date"
    assert begin(phone, scorebook="7").status_code == 404
    assert phone.client.post("/api/phone/matches", json={}).json["error"]["code"] == "csrf"
    assert phone.get("/api/phone/matches").json["scorebook"] is None


def test_an_undo_sent_again_spares_the_round_recorded_since(phone):
    url = phone.start(rounds="0")
    send(phone, f"{api_path(url)}/rounds/1?token=u", method="DELETE")
    phone.post(url, number=1, winner=1)
    assert send(phone, f"{api_path(url)}/rounds/1?token=u", method="DELETE").json["score"] == [0, 1]


def test_a_phone_is_told_only_of_the_matches_that_it_may_open(app, phone):
    kept, deleted, foreign = phone.start(), phone.start(), Phone(app).start("Ana", "Bob")
    phone.post(f"{deleted}/delete")
    uids = [url.rpartition("/")[2] for url in (kept, deleted, foreign)]
    told = phone.get(f"/api/phone/matches?ids={','.join(uids)}").json
    assert [match["id"] for match in told["matches"]] == uids[:1]


def test_a_programs_dated_rematch_sent_again_is_the_same_match(api):
    first = api.start(target=1)
    api.put(first, 1, 0, played_at=ago(days=3))
    body = {"played_at": ago(days=2)}
    rematch = api.ask("POST", f"{first}/rematch", body).json["id"]
    api.put(f"/api/matches/{rematch}", 1, 1)
    assert api.ask("POST", f"{first}/rematch", body).json["id"] == rematch
    assert api.ask("POST", f"{first}/rematch", {}).json["id"] != rematch, "it is over, so another follows"


def test_a_guests_rematch_is_never_one_of_the_pairs_earlier_matches(app, phone):
    earlier = arrive(phone, "earlier", waiting([1, 1, 1], days=9))
    shared, guest = phone.start(target=1, rounds="0"), Phone(app)
    guest.get(phone.link_on(f"{shared}/share"))
    for answer in ({}, {"same_as": earlier}):
        body = {"token": "r", "rounds": waiting([1], days=9), **answer}
        assert earlier not in send(guest, f"{api_path(shared)}/rematch", body).text
    assert guest.get(f"/api/matches/{earlier}").status_code == 404


def test_a_first_start_replayed_after_a_renewal_opens_a_scorebook_of_its_own(app, phone):
    phone.get("/api/phone/matches")
    renewed = begin(phone).json["id"]
    old_key, owner = phone.client.get_cookie("marquoir_books").value, Phone(app)
    phone.client.delete_cookie("marquoir_books")
    owner.get(f"/b?k={old_key}")
    owner.post("/en/scorebook/renew")
    arrive(phone, "t", waiting([0], hours=1))
    assert phone.get(f"/api/matches/{renewed}").status_code == 404
    assert Program(app, old_key).ask("POST", "/api/matches", {"players": ["A", "B"]}).status_code == 401
    assert sheets(phone) == [(["Léa", "Tom"], [0])]


def test_a_clock_reset_while_rounds_wait_leaves_them_in_their_sitting(phone):
    thursday = phone.start(rounds="0").rpartition("/")[2]
    body = {"players": ["Léa", "Tom"], "token": "t", "rounds": waiting([0], days=3)}
    assert send(phone, "/api/phone/matches", body, **{"X-Clock": "60"}).json["id"] != thursday


def test_a_program_may_use_one_token_for_the_rematches_of_two_matches(api):
    matches = [api.start([0], players=(name, "Tom"), target=1) for name in ("Léa", "Ana")]
    rematches = [api.ask("POST", f"{url}/rematch", {"token": "1"}).json for url in matches * 2]
    assert [rematch["players"][0] for rematch in rematches[:2]] == ["Léa", "Ana"]
    assert rematches[2:] == rematches[:2]
