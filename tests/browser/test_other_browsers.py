"""The main paths in WebKit and Firefox. Starting one is slow, so each plays them in one go."""

import pytest

from tests.browser.other_browsers import until


def score(tab, seat, *expected):
    tab.tap(f"#seat{seat}")
    tab.shows(".seat .score", *map(str, expected))


def score_a_match_through_a_lost_network(tab, server):
    score(tab, 0, 1, 0)
    tab.counts(".waiting", 0)
    server.kill()
    score(tab, 1, 1, 1)
    score(tab, 0, 2, 1)
    until(lambda: len(tab.texts(".waiting")) > 0)
    server.start()
    tab.counts(".waiting", 0)
    tab.go(tab.path)
    tab.shows(".seat .score", "2", "1")
    tab.tap("#seat0")
    tab.shows(".final", "3–1")


def play_a_rematch_with_no_server(tab, server):
    server.kill()
    tab.tap("#undo")
    tab.shows(".seat .score", "2", "1")
    tab.tap("#seat0")
    tab.tap("#rematch")
    tab.shows(".seat .score", "0", "0")
    score(tab, 1, 0, 1)
    server.start()
    until(lambda: "/matches/" in tab.path)
    tab.counts(".waiting", 0)
    tab.go("/en/")
    tab.shows(".resume .tally b", "0", "1")


def read_the_rules(tab):
    tab.tap(".bar a", "Rules")
    tab.find("h1", "Russian Bank")


def settle_a_call(tab):
    tab.tap(".bar a", "Check")
    tab.tap(".choice", "Someone called")
    tab.tap(".accusations a", "left face down")
    tab.tap(".choice", "Any other move")
    tab.find("[data-verdict=fault]", "The caller plays")


def enter_a_table(tab):
    tab.go("/en/check/table")
    tab.tap("label[for=pad-H]")
    tab.tap("button[value=AH]")
    tab.find("[data-status=owed]", "must go to the centre")


def test_the_main_paths(tab, server):
    tab.go("/en/")
    tab.start_match()
    score_a_match_through_a_lost_network(tab, server)
    read_the_rules(tab)
    tab.back()
    tab.shows(".final", "3–1")
    settle_a_call(tab)
    enter_a_table(tab)


@pytest.mark.parametrize("tab", ["webkit"], indirect=True)
def test_the_evening_goes_on_in_webkit(tab, server):
    tab.go("/en/")
    tab.start_match()
    for rounds in [(1, 0), (2, 0)]:
        score(tab, 0, *rounds)
    score(tab, 1, 2, 1)
    tab.tap("#seat0")
    tab.shows(".final", "3–1")
    tab.counts(".waiting", 0)
    play_a_rematch_with_no_server(tab, server)
