import pytest

from tests.clients import words

pytestmark = pytest.mark.databases


def page_of(phone, name):
    players = phone.get("/en/scorebook/export.json").json["players"]
    return next(f"/en/players/{each['id']}" for each in players if each["name"] == name)


def test_rivalries_follow_corrections_and_deletions(phone):
    sweep = phone.start(rounds="000")
    phone.start("Tom", "Léa", "00-111")  # a comeback, from the other seat
    phone.start(rounds="1011")
    last = phone.start(rounds="0100")
    phone.start(rounds="1")
    assert "Léa leads 3–1" in words(phone.get(last))
    rivalry = phone.tap(phone.get(last), "Head to head")
    figures = "Rounds won 10 7 Current streak 1 0 Best streak 2 1 Sweeps, such as 3–0 1 0"
    assert f"{figures} Comebacks from two rounds down 1 0" in words(rivalry)
    assert 'points="10.0,110.0 80.0,60.0 150.0,10.0 220.0,60.0 290.0,10.0"' in rivalry.text
    phone.post(f"{sweep}/delete")
    phone.post(f"{last}/rounds/1", winner=1, version=phone.version(last))
    assert "Léa 1–1 Tom" in words(phone.get(rivalry.request.path))


def test_a_rename_reaches_the_open_match_and_its_other_phone(phone):
    url = phone.start()
    before, lea = phone.version(url), page_of(phone, "Léa")
    assert "merge them" in words(phone.post(lea, name="TOM"))
    phone.post(lea, name="LÉA")
    assert (phone.match(url)["players"], phone.version(url) != before) == (["LÉA", "Tom"], True)


def test_merging_gathers_matches_but_nobody_plays_themselves(phone):
    phone.start("Léa", "Tom", "000")
    phone.start("Tom", "Lea", "111")
    lea, tom = (page_of(phone, name).rpartition("/")[2] for name in ("Léa", "Tom"))
    assert phone.post(f"{page_of(phone, 'Lea')}/merge", into=tom).status_code == 400
    merged = page_of(phone, "Lea")
    phone.post(f"{merged}/merge", into=lea)
    after_back = words(phone.get(merged))
    assert "Tom 0–2 Léa" in after_back
    assert "Lea" not in after_back


def test_only_a_player_without_matches_is_deleted(phone):
    url, tom = phone.start(rounds="0"), page_of(phone, "Tom")
    assert phone.post(f"{tom}/delete").status_code == 400
    assert "Tom has 1 match in History, and so cannot be deleted" in words(phone.get(tom))
    assert "Tom cannot be merged with an opponent" in words(phone.get(tom))
    phone.post(f"{url}/delete")
    assert "Tom" not in words(phone.post(f"{tom}/delete"))


def test_a_couple_has_one_page_with_their_tally_once(phone):
    for rounds in ("000", "111", "0111", "1000"):
        last = phone.start(rounds=rounds)
    page = phone.get("/en/players")
    assert words(page).count("2–2") == 1
    assert page.text.count("<figure") == 1
    assert f'href="{last}"' in page.text
    assert "<figure" not in phone.tap(page, "Rename Tom").text


def test_a_player_who_trails_is_behind_by_a_negative_number(phone):
    phone.start("Léa", "Tom", "000")
    phone.start("Ana", "Tom", "000")
    assert "Furthest behind −2" in words(phone.get(page_of(phone, "Tom")))
