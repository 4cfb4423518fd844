"""The tally that a pair carries over, Home for regulars, standings, and "winner stays on"."""

import re
from datetime import datetime, timedelta

import pytest

from marquoir.common import dates
from tests.clients import Phone, links, words
from tests.forms import button


def press(phone, page, label, **typed):
    pressed = button(page, label)
    return phone.client.post(pressed.url, data=pressed.filled(**typed), follow_redirects=True)


def carry_over(phone, first="Monique", second="Jean-Pierre", wins=("412", "398")):
    page = phone.get("/en/players/opening-tally")
    return press(phone, page, "Save", player1=first, player2=second, wins1=wins[0], wins2=wins[1])


def win(phone, page, seats):
    for number, seat in enumerate(seats, 1):
        phone.post(page.request.path, number=number, winner=seat)


def rename(phone, old, new):
    phone.post(player_page(phone, old), name=new)


def standings(page):
    listed = re.search(r'(?s)standings">(.*?)</div>', page.text)[1]
    return re.findall(r"<bdi>(.*?)</bdi> <b>(.*?)</b>", listed)


def player_page(phone, name):
    players = phone.get("/en/scorebook/export.json").json["players"]
    return next(f"/en/players/{each['id']}" for each in players if each["name"] == name)


@pytest.mark.databases
def test_a_couple_carries_over_their_tally_and_plays_on(phone):
    home = carry_over(phone)
    assert "Monique 412–398 Jean-Pierre" in words(home)
    win(phone, press(phone, home, "Play again"), "000")
    home = phone.get("/en/")
    assert "Monique 413–398 Jean-Pierre" in words(home)

    rivalry = phone.tap(home, "Monique 413")
    assert "Rounds won 3 0 Current streak 1 0 Best streak 1 0" in words(rivalry)
    assert "Best lead for Monique +15" in words(rivalry)

    changed = press(phone, phone.tap(rivalry, "Carry over a tally"), "Save", wins1="1 400")
    assert "Tally carried over: 1400–398. Undo Monique 1401–398 Jean-Pierre" in words(changed)
    assert "Monique 413–398 Jean-Pierre" in words(press(phone, changed, "Undo"))


@pytest.mark.databases
def test_a_tally_is_replaced_only_after_a_question_and_can_be_put_back(phone):
    carry_over(phone)
    asked = carry_over(phone, "jean-pierre", "Monique", ("5", "3"))
    assert "Jean-Pierre 398–412 Monique Keep 398–412" in words(asked)
    assert "Monique 412–398 Jean-Pierre" in words(phone.get("/en/"))
    replaced = press(phone, asked, "Replace it with 5–3")
    assert "Monique 3–5 Jean-Pierre" in words(phone.get("/en/"))
    back = phone.client.get(asked.request.url, follow_redirects=True)
    assert "Jean-Pierre 5–3 Monique" in words(back)
    assert "Replace it" not in words(back)
    press(phone, replaced, "Undo")
    assert "Monique 412–398 Jean-Pierre" in words(phone.get("/en/"))
    assert "Tally carried over" not in words(phone.get(replaced.request.url))


def test_a_form_left_open_asks_before_replacing_a_newer_tally(phone):
    carry_over(phone)
    left_open, other = (phone.tap(phone.get("/en/players"), "Carry over a tally") for _tab in range(2))
    press(phone, other, "Save", wins1="420")
    assert "Keep 420–398" in words(press(phone, left_open, "Save", wins2="399"))
    assert "Monique 420–398 Jean-Pierre" in words(phone.get("/en/"))


@pytest.mark.parametrize("wins", ["-1", "4.5", "many", "9" * 5000, "²"])
def test_a_wrong_tally_is_refused_and_the_rest_stays_typed(phone, wins):
    page = carry_over(phone, wins=(wins, "398"))
    assert page.status_code == 400
    assert "Enter a whole number of matches" in words(page)
    assert 'value="398"' in page.text


@pytest.mark.databases
def test_a_tally_survives_renaming_and_merging(phone):
    carry_over(phone)
    carry_over(phone, "Jean-Pierre", "Momo", ("2", "8"))
    phone.post(player_page(phone, "Jean-Pierre"), name="JP")
    phone.post(f"{player_page(phone, 'Momo')}/merge", into=player_page(phone, "Monique").rpartition("/")[2])
    assert "Monique 420–400 JP" in words(phone.get("/en/players"))


def test_back_to_the_tally_of_a_player_merged_since_leads_to_players(phone):
    carry_over(phone)
    editing = phone.tap(carry_over(phone, "Jean-Pierre", "Momo", ("2", "8")), "Carry over a tally")
    phone.post(f"{player_page(phone, 'Momo')}/merge", into=player_page(phone, "Monique").rpartition("/")[2])
    assert phone.client.get(editing.request.url).location == "/en/players"


def test_play_again_keeps_the_last_target(phone):
    phone.start(rounds="11", target=2)
    again = press(phone, phone.get("/en/"), "Play again")
    assert phone.match(again.request.path)["target"] == 2
    phone.post(again.request.path, number=1, winner=0)
    assert "Play again" not in words(phone.get("/en/"))


def test_home_shows_every_match_in_progress(phone):
    started = [phone.start("Léa", f"Guest {number}") for number in range(6)]
    assert set(started) <= set(links(phone.get("/en/")).values())


def test_a_guest_finds_the_way_back_to_a_finished_match(app, phone):
    url, guest = phone.start(rounds="000"), Phone(app)
    guest.get(phone.link_on(f"{url}/share"))
    assert url in links(guest.get("/en/")).values()


@pytest.mark.databases
def test_standings_for_the_evening_run_past_midnight(phone, monkeypatch):
    phone.client.set_cookie("marquoir_zone", "Europe/Paris")
    phone.start("Léa", "Tom", "000")
    phone.start("Ana", "Léa", "000")
    phone.start("Tom", "Ana", "111")
    phone.start("Zoé", "Tom", "0")
    page = phone.get("/en/players")
    assert standings(page) == [("Ana", "2–0"), ("Léa", "1–1"), ("Tom", "0–2")]
    assert "against" not in page.text
    assert "Ana 1–0 Léa" in words(phone.tap(page, "Pairs"))

    two_days_on = dates.now() + timedelta(days=2)
    monkeypatch.setattr(dates, "now", lambda: two_days_on)
    assert standings(phone.get("/en/players")) == [
        ("Ana", "2–0"),
        ("Léa", "1–1"),
        ("Zoé", "0–0"),
        ("Tom", "0–2"),
    ]
    assert "No match has been finished this evening" in words(phone.get("/en/players?period=evening"))


@pytest.mark.parametrize(
    ("now", "day"), [("2026-03-14T22:00", 14), ("2026-03-15T04:59", 14), ("2026-03-15T05:00", 15)]
)
def test_an_evening_ends_at_six_in_the_readers_morning(app, monkeypatch, now, day):
    monkeypatch.setattr(dates, "now", lambda: datetime.fromisoformat(now))
    with app.test_request_context(headers={"Cookie": "marquoir_zone=Europe/Paris"}):
        assert dates.last_morning().instant == datetime(2026, 3, day, 5)


@pytest.mark.parametrize(
    ("losers", "offered"),
    [
        ("Zoé Ana Tom", "Max Zoé Ana"),
        ("Zoé Zoé Ana", "Max Zoé"),  # a rematch is the same turn
        ("Zoé Ana Max Tom", "Zoé Ana Max"),
        ("Zoé Ana Tom Zoé", "Ana Tom Max"),  # Max was passed over
    ],
)
def test_whoever_has_waited_longest_this_evening_is_offered_first(phone, losers, offered):
    phone.post(f"{phone.start('Léa', 'Max', '000')}/options", day="2020-01-05")
    for loser in losers.split():
        last = phone.start("Léa", loser, "000")
    assert f"Who plays Léa next? {offered} Someone else" in words(phone.get(f"{last}/next"))


def test_the_winner_stays_on_with_one_name(phone):
    phone.start("Ana", "Tom")
    page = phone.get(phone.start("Léa", "Tom", "11", target=2) + "/next")
    assert "Who plays Tom next?" in words(page)
    assert phone.match(press(phone, page, "Ana").request.path)["players"] == ["Tom", "Ana"]
    newcomer = phone.match(press(phone, page, "Start", player2="Zoé").request.path)
    assert newcomer["players"] == ["Tom", "Zoé"]
    assert newcomer["target"] == 2
    assert press(phone, page, "Start", player2="tom").status_code == 400


@pytest.mark.parametrize(
    ("address", "label", "typed", "players"),
    [
        ("/en/", "Play again", {}, ["Léa", "Thomas"]),
        ("/en/", "Start the match", {"player1": "tom ", "player2": "Zoé"}, ["Thomas", "Zoé"]),
        ("{match}/next", "Ana", {}, ["Thomas", "Ana"]),
    ],
)
def test_a_page_left_open_follows_a_player_renamed_since(phone, address, label, typed, players):
    phone.start("Ana", "Tom", "000")
    match = phone.start("Léa", "Tom", "111")
    left_open = phone.get(address.format(match=match))
    rename(phone, "Tom", "Thomas")
    assert phone.match(press(phone, left_open, label, **typed).request.path)["players"] == players


def test_a_chip_without_javascript_follows_a_player_renamed_since(phone):
    phone.start("Ana", "Tom", "000")
    left_open = phone.get("/en/")
    rename(phone, "Tom", "Thomas")
    picked = press(phone, press(phone, left_open, "Tom"), "Ana")
    assert phone.match(press(phone, picked, "Start the match").request.path)["players"] == ["Thomas", "Ana"]


def test_play_again_on_two_pages_leads_to_one_match(phone):
    first_home, second_home, third_home = carry_over(phone), phone.get("/en/"), phone.get("/en/")
    match = press(phone, first_home, "Play again")
    assert press(phone, second_home, "Play again").request.path == match.request.path
    win(phone, match, "000")
    assert press(phone, third_home, "Play again").request.path != match.request.path
