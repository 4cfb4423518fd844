"""What a phone sends after an evening offline, and the questions asked without JavaScript."""

from datetime import UTC, datetime, timedelta

from tests.clients import Phone, words


def ago(**duration):
    return (datetime.now(UTC) - timedelta(**duration)).isoformat()


def send(phone, path, body=None, method="POST", **headers):
    return phone.client.open(path, method=method, json=body, headers={"X-CSRFToken": phone.csrf, **headers})


def start(phone, token="t", **changes):
    body = {"players": ["Léa", "Tom"], "token": token, "played_at": ago(hours=1), **changes}
    return send(phone, "/api/phone/matches", body)


def api(url):
    return url.replace("/en/", "/api/")


def first_players(phone):
    return [match["players"][0] for match in phone.get("/en/scorebook/export.json").json["matches"]]


def test_a_first_start_whose_reply_was_lost_finds_the_same_match(phone):
    first = start(phone).json["id"]
    phone.client.delete_cookie("marquoir_books")
    assert start(phone).json["id"] == first
    assert first_players(phone) == ["Léa"]


def test_a_match_begun_offline_takes_its_place_in_the_order_of_play(phone):
    phone.start("Now", "Tom")
    start(phone, "a", players=["Earlier", "Tom"])
    start(phone, "b", players=["Wrong clock", "Tom"], played_at="2001-01-01T00:00:00Z")
    assert first_players(phone) == ["Earlier", "Now", "Wrong clock"]


def test_a_start_that_cannot_be_saved_says_why(phone):
    assert start(phone, players=["Léa", "LÉA"]).json["error"]["code"] == "same_player"
    assert start(phone, played_at="last night").json["error"]["code"] == "bad_date"
    assert start(phone, scorebook="7").status_code == 404
    assert phone.client.post("/api/phone/matches", json={}).json["error"]["code"] == "csrf"
    assert phone.get("/api/phone").json["scorebook"] is None


def test_there_is_one_rematch_and_an_early_one_must_be_meant(phone):
    path = f"{api(phone.start())}/rematch"
    assert send(phone, path, {}).json["error"]["code"] == "in_progress"
    rematch = send(phone, path, {"anyway": True}).json["id"]
    assert send(phone, path, {}).json["id"] == rematch


def test_a_rematch_follows_those_of_another_evening(phone):
    first = start(phone, target=1, played_at=ago(days=8)).json["id"]
    send(phone, f"/api/matches/{first}/rounds/1", {"winner": 0}, "PUT")
    last_week = send(phone, f"/api/matches/{first}/rematch", {"played_at": ago(days=7)}).json["id"]
    send(phone, f"/api/matches/{last_week}/rounds/1", {"winner": 0}, "PUT")
    assert send(phone, f"/api/matches/{first}/rematch", {"played_at": ago(hours=1)}).json["rounds"] == []


def test_an_undo_sent_again_spares_the_round_recorded_since(phone):
    url = phone.start(rounds="0")
    send(phone, f"{api(url)}/rounds/1?token=u", method="DELETE")
    phone.post(url, number=1, winner=1)
    assert send(phone, f"{api(url)}/rounds/1?token=u", method="DELETE").json["score"] == [0, 1]


def test_a_phone_is_told_only_of_the_matches_that_it_may_open(app, phone):
    kept, deleted, foreign = phone.start(), phone.start(), Phone(app).start("Ana", "Bob")
    phone.post(f"{deleted}/delete")
    uids = [url.rpartition("/")[2] for url in (kept, deleted, foreign)]
    told = phone.get(f"/api/phone?matches={','.join(uids)}").json
    assert [match["id"] for match in told["matches"]] == uids[:1]


def test_both_tap_undo_without_javascript(app, phone):
    url, guest = phone.start(rounds="01"), Phone(app)
    guest.get(phone.link_on(f"{url}/share"))
    before = phone.version(url)
    phone.post(f"{url}/undo", number=2, version=before)
    said = "Round 2 was just undone on the other phone (Tom won)."
    assert said in words(guest.post(f"{url}/undo", number=2, version=before))
    second = {"number": 1, "version": guest.version(url)}
    assert f"{said} That is the one I meant" in words(guest.post(f"{url}/undo", **second))
    assert phone.match(url)["score"] == [1, 0]
    guest.post(f"{url}/undo", sure=1, **second)
    assert phone.match(url)["score"] == [0, 0]


def test_the_screen_that_phones_keep_names_no_scorebook(phone):
    url = phone.start()
    phone.post("/en/scorebook", name="Kitchen table")
    assert "Kitchen table" in words(phone.get(url))
    assert "Kitchen table" not in phone.get("/en/evening").text


def test_a_rematch_begun_offline_is_not_mixed_with_one_that_had_just_ended(phone):
    first = start(phone, target=1).json["id"]
    send(phone, f"/api/matches/{first}/rounds/1", {"winner": 0}, "PUT")
    path = f"/api/matches/{first}/rematch"
    second = send(phone, path, {"played_at": ago(minutes=30)}).json["id"]
    send(phone, f"/api/matches/{second}/rounds/1", {"winner": 0}, "PUT")
    assert send(phone, path, {"played_at": ago(minutes=29)}).json["id"] == second
    assert send(phone, path, {"played_at": ago(seconds=0)}).json["rounds"] == []
