"""Links that each release's pages wrote, and links that no page would write."""

import json
from random import Random
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

from marquoir.checker.table.keys import Command
from marquoir.crapette import Action, Pile, read_notation
from tests.checker.table.player import Screen
from tests.clients import DATA, words

RELEASED = [
    json.loads(line) for file in DATA.glob("table-links-*.jsonl") for line in file.read_text().splitlines()
]


def test_released_links_open_on_the_same_table_with_the_same_verdict(app):
    client = app.test_client()
    for released in RELEASED:
        link = released["link"]
        query = {name: values[0] for name, values in parse_qs(urlsplit(link).query).items()}
        screen = Screen(client, link)
        assert screen.status == 200, link
        assert screen.verdict == released["verdict"], link
        if not screen.verdict:
            assert screen.position == read_notation(query["p"])[0], link
            assert screen.fields["rules"] == query["rules"], link


def test_a_sent_verdict_with_no_place_in_the_centre_stays_illegal(app):
    link = "/en/check/verdict?p=5H.-.x.b.x.x.9S.x~crapette-centre&rules=standard&no_place=1"
    verdict = Screen(app.test_client(), link)
    assert verdict.because == "5♥ cannot go to the centre: no pile there ends with 4♥."
    assert not verdict.follow("Back to the table").position.centre_complete


@pytest.mark.slow
@pytest.mark.thorough
def test_any_key_in_any_state_gives_a_screen_or_says_what_is_wrong(app):
    client, random = app.test_client(use_cookies=False), Random(5)
    piles, cards = list(Pile), ["AH", "2H", "7C", "KS"]
    tables = ["x.x.x.x.x.x.x.x", "2H.7C.-.-.b.AH.KS-x6H.AHAH", "b.-.2H.b.-.x.7C7C7C.2HKSx", "-.-.-.-.-.-.-.-"]
    keys = [*Command, *Action, *piles, *cards, "centre-AH"]
    for _attempt in range(250):
        move = random.choice(
            [
                "",
                f"~{random.choice(list(Action))}",
                "~{}-{}".format(*random.choices(piles, k=2)),
                f"~{random.choice(piles)}-centre:{random.choice(['-', *cards])}",
            ]
        )
        extras = {
            "pile": piles,
            "card": cards,
            "made": "1",
            "doubtful": piles,
            "entered": tables,
            "no_place": "1",
            "dig": "1",
            "follows": "1",
            "mover": "012",
        }
        query = {name: random.choice(values) for name, values in extras.items() if random.random() < 0.4}
        query |= {"p": random.choice(tables) + move, "rules": "11111", "key": random.choice(keys)}
        url = f"/en/check/{random.choice(['table', 'move', 'verdict'])}?{urlencode(query)}"
        screen = Screen(client, url)
        assert screen.status == (400 if "three times" in screen.html else 200), url
        assert screen.keys or screen.link("Back to the table"), url


def test_a_sent_verdict_opens_in_the_language_of_the_phone_that_gets_it(app):
    sent = Screen(app.test_client(), "/fr/check/verdict?p=2H.-.x.b.x.x.x.AH~turn&rules=standard").link_to_send
    received = app.test_client().get(sent, headers={"Accept-Language": "en"}, follow_redirects=True)
    assert "2♥ had to go to the centre first" in words(received)
