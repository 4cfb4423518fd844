import json
import re
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from sqlalchemy import event

from marquoir.common import dates
from marquoir.storage.database import db
from tests.clients import Phone, links, value_of, words

pytestmark = pytest.mark.databases


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (("1", "1"), "write a single 1"),
        (("2", ""), "A round is worth 1"),
        (("", "-1"), "A round is worth 1"),
        (("one", "0"), "A round is worth 1"),
        (("", ""), "Write 1 under the winner"),
        (("0", "0"), "Write 1 under the winner"),
    ],
)
def test_a_wrong_line_is_explained_and_stores_nothing(phone, line, message):
    url = phone.start()
    page = phone.post(url, number=1, score0=line[0], score1=line[1])
    assert (page.status_code, value_of(page, "score0"), phone.match(url)["rounds"]) == (400, line[0], [])
    assert message in words(page)


def test_a_form_sent_twice_acts_once(phone):
    start = {"player1": "Léa", "player2": "Tom", "target": 1, "once": value_of(phone.get("/en/"), "once")}
    start["csrf_token"] = phone.csrf
    [url] = {phone.post("/en/", **start).request.path for _twice in range(2)}
    for _twice in range(2):
        assert "Tom wins the match!" in words(phone.post(url, number=1, score1=" 1", token="t"))
    assert len({phone.post(f"{url}/rematch").request.path for _twice in range(2)} - {url}) == 1
    undo = {"number": 1, "version": phone.version(url)}
    phone.post(f"{url}/undo", **undo)
    phone.post(url, number=1, winner=0)
    assert "nothing was done" in words(phone.post(f"{url}/undo", **undo))
    assert phone.match(url)["score"] == [1, 0]


def test_a_wrong_start_keeps_what_was_typed_and_makes_no_scorebook(phone):
    page = phone.post("/en/", player1="Léa", player2="LÉA", target=3)
    assert (page.status_code, value_of(page, "player2")) == (400, "LÉA")
    assert "two different names" in words(page)
    assert phone.get("/en/history").status_code == 404


def test_known_players_come_most_recent_first_and_fill_the_form(phone):
    phone.start("Ana", "Bob")
    phone.start("Zoé", "Bob")
    page = phone.post("/en/", pick="Ana", player1="Zoé")
    assert re.findall(r'name="pick" value="(\w+)"', page.text) == ["Bob", "Zoé", "Ana"]
    assert value_of(page, "player2") == "Ana"


def test_a_correction_keeps_later_rounds_in_sight(phone):
    url = phone.start(rounds="01011")
    page = words(phone.post(f"{url}/rounds/2", winner=0, version=phone.version(url)))
    assert ("Léa wins the match!" in page, page.count("not counted")) == (True, 2)


def test_the_target_changes_and_a_match_stops_and_carries_on(phone):
    url = phone.start(rounds="00")
    assert "Léa wins" in words(phone.post(f"{url}/options", target=2, day="2026-03-01"))
    assert "in progress" not in words(phone.get("/en/"))
    assert phone.post(f"{url}/options", target=10, day="2026-02-30").text.count('class="error"') == 2
    phone.post(f"{url}/options", target=4, day="2026-03-01")
    assert "Match stopped" in words(phone.post(f"{url}/stop"))
    assert "was not recorded" in words(phone.post(url, number=3, winner=0))
    assert "Who won round 3?" in words(phone.post(f"{url}/continue"))
    assert "1er mars 2026" in words(phone.get("/fr/history"))


def test_without_javascript_the_second_phone_is_asked(app, phone, monkeypatch):
    url, other = phone.start(rounds="0"), Phone(app)
    other.get(phone.link_on(f"{url}/share"))
    assert "Round 1 was just recorded on the other phone" in words(other.post(url, number=2, winner=0))
    for number in (1, 2):  # at the same time, and just after
        disagreement = other.post(url, number=number, winner=1)
        assert "Other phone: Léa won This phone: Tom won" in words(disagreement)
        assert f'action="{url}/rounds/1"' in disagreement.text
    assert phone.match(url)["score"] == [1, 0]
    other.post(url, number=2, winner=1, sure=1)
    later = dates.now() + timedelta(minutes=1)
    monkeypatch.setattr(dates, "now", lambda: later)
    phone.post(url, number=3, winner=1)
    assert phone.match(url)["score"] == [1, 2]


def test_history_pages_stay_in_order_while_matches_are_added(phone):
    for number in range(23):
        phone.post(f"{phone.start(f'P{number}')}/options", target=3, day="2026-03-14")
    first = phone.get("/en/history")
    phone.start("Late")
    both = words(first) + words(phone.tap(first, "Older"))
    assert re.findall(r"P(\d+)", both) == [str(number) for number in reversed(range(23))]


def test_dates_are_in_the_readers_time_zone(phone, monkeypatch):
    monkeypatch.setattr(dates, "now", lambda: dates.noon(dates.date(2026, 3, 14)) + timedelta(hours=11.5))
    phone.start()
    for zone, day in [("Europe/Paris", "March 15"), ("America/Toronto", "March 14")]:
        phone.client.set_cookie("marquoir_zone", zone)
        assert day in words(phone.get("/en/history"))


def test_a_deleted_match_comes_back_whole(phone):
    url = phone.start(rounds="0-1")
    before, page = phone.match(url), phone.post(f"{url}/delete")
    assert phone.get(url).request.path == "/en/"
    assert "Match deleted." in words(page)
    phone.post(re.search(r'action="([^"]*restore[^"]*)"', page.text)[1])
    assert phone.match(url) == before


def test_the_way_to_the_rematch_follows_its_fate(phone):
    url = phone.start(target=1, rounds="0")
    rematch = phone.post(f"{url}/rematch").request.path
    versions = [phone.version(url)]
    page = phone.post(f"{rematch}/delete")
    versions.append(phone.version(url))
    assert "Join the rematch" not in words(phone.get(url))
    phone.post(re.search(r'action="([^"]*restore[^"]*)"', page.text)[1])
    assert len({*versions, phone.version(url)}) == 3
    assert "Join the rematch" in words(phone.get(url))
    phone.post(rematch, number=1, winner=1)
    assert "See the rematch" in words(phone.get(url))


def test_names_stay_text(phone):
    url = phone.start("<b>'x'</b>", '"><i>&amp;', "0")
    for page in (phone.get(each) for each in (url, "/en/", "/en/history", "/en/players", "/en/scorebook")):
        assert ("<b>'" in page.text, "<b>&#39;" in page.text, '"><i>&' in page.text) == (False,) * 3
        assert "<b>'x'</b>" in words(page)


def test_the_link_to_bg_stats(phone):
    def play(url):
        address = urlsplit(links(phone.get(f"{url}/options"))["Send to BG Stats"])
        assert address._replace(query="").geturl() == "https://app.bgstatsapp.com/createPlay.html"
        return json.loads(parse_qs(address.query)["data"][0])

    first, second = play(phone.start("L&a", rounds="0100")), play(phone.start("Tom", "L&a", "111"))
    players = [
        (each["name"], each["score"], each["winner"], each["startPlayer"]) for each in first["players"]
    ]
    assert (players, first["game"]["bggId"]) == ([("L&a", 3, True, False), ("Tom", 1, False, False)], 32784)
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", first["playDate"])
    assert first["players"][0]["sourcePlayerId"] == second["players"][1]["sourcePlayerId"]


def test_a_page_makes_the_same_number_of_queries_whatever_the_scorebook_holds(app, phone):
    def counts():
        found = []
        for page in pages:
            statements.clear()
            assert phone.get(page).status_code == 200
            found.append(len(statements))
        return found

    phone.start("Ana", "Tom", "000")  # with a third player, Players shows standings
    url, statements = phone.start(rounds="000"), []
    rivalry = phone.tap(phone.get(url), "Head to head").request.path
    pages = ["/en/", url, "/en/history", "/en/players", rivalry, rivalry.partition("/against")[0]]
    with app.app_context():
        event.listen(db.engine, "before_cursor_execute", lambda *details: statements.append(details[2]))
    few = counts()
    for number in range(12):
        phone.start("Léa", f"P{number}", "01")
    assert counts() == few
    assert max(few) <= 15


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
