import pytest

from tests.clients import links, words

pytestmark = pytest.mark.databases


def page_of(phone, name):
    found = links(phone.get("/en/players"))
    return next(href for label, href in found.items() if label.startswith(name) and "against" not in href)


def test_rivalries_follow_corrections_and_deletions(phone):
    sweep = phone.start(rounds="000")
    phone.start("Tom", "Léa", "00-111")  # a comeback, from the other seat
    phone.start(rounds="1011")
    last = phone.start(rounds="0100")
    phone.start(rounds="1")
    assert "Léa leads 3–1" in words(phone.get(last))
    rivalry = phone.tap(phone.get(last), "Head to head")
    figures = "Matches won 3 1 Rounds won 10 7 Current streak 1 0 Best streak 2 1 Sweeps, such as 3–0 1 0"
    assert f"{figures} Comebacks from two rounds down 1 0" in words(rivalry)
    assert 'points="10.0,110.0 80.0,60.0 150.0,10.0 220.0,60.0 290.0,10.0"' in rivalry.text
    phone.post(f"{sweep}/delete")
    phone.post(f"{last}/rounds/1", winner=1, version=phone.version(last))
    assert "All square at 1–1" in words(phone.get(rivalry.request.path))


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
    assert "Matches won 2" in words(phone.post(f"{page_of(phone, 'Lea')}/merge", into=lea))
    assert "Lea" not in words(phone.get("/en/players"))


def test_only_a_player_without_matches_is_deleted(phone):
    url, tom = phone.start(), page_of(phone, "Tom")
    assert phone.post(f"{tom}/delete").status_code == 400
    phone.post(f"{url}/delete")
    assert "Tom" not in words(phone.post(f"{tom}/delete"))
