import re
from collections import Counter

import pytest

from marquoir.crapette import HouseRules, Reason, ends_turn, read_notation, write_notation
from tests.checker.callers import Caller, accusations_that_are_true, moves_of_a_deal, read_screen
from tests.clients import DATA, Phone, links, words

EVERY_RULES = [HouseRules.read(f"{number:04b}") for number in range(16)]


def match_id(phone, *names):
    return phone.start(*names).rpartition("/")[2]


@pytest.mark.slow
def test_a_truthful_caller_ends_on_the_referees_verdict_within_three_taps(make_app):
    phone = Phone(make_app(MARQUOIR_RATE_LIMITS="off"))
    caller, match, met = Caller(phone), match_id(phone), Counter()
    for seed, rules in enumerate(EVERY_RULES):
        start = f"/en/check/call?match={match}&rules={rules}"
        for deal, move in moves_of_a_deal(seed, rules, length=80):
            table = deal.position
            ruling, case = table.judge(move, rules), f"{write_notation(table, move)} under {rules}"
            met[ruling.reason] += 1
            verdicts = set()
            for facts in accusations_that_are_true(table, move):
                if "card" in facts and met.total() % 40:
                    continue  # naming cards leads to pages never met before, which are slow to fetch
                screen, taps = caller.accuse(start, {**facts, "by": "1"})
                assert taps <= 3 or "card" in facts, case
                caller_plays = screen.verdict != "legal" or ends_turn(move)
                assert screen.hedged or ("Tom to play" in screen.headline) == caller_plays, case
                verdicts.add(screen.verdict)
            gravest = next(verdict for verdict in ("illegal", "fault", "legal") if verdict in verdicts)
            assert gravest == ruling.verdict, case
    assert set(met) == {None, *Reason}
    assert met.total() > 4000


@pytest.mark.slow
def test_every_answer_offered_leads_to_a_worded_verdict(phone):
    for rules in ("standard", "1010"):
        waiting, verdicts = [(f"/fr/check/call?rules={rules}", 0)], 0
        while waiting:
            url, taps = waiting.pop()
            screen = read_screen(phone.get(url).text)
            assert taps <= 3
            if screen.verdict:
                verdicts += 1
            else:
                waiting += [(link, taps + 1) for link, _given in screen.links if "=unsure" not in link]
        assert verdicts > 40


@pytest.mark.parametrize(
    ("table", "rules", "verdict"),
    [
        ("7H.5D.4S.b.KD.QS.7S7CKHJC9S3D5CKS.-~turn", "standard", "illegal"),
        ("7H.5D.4S.b.KD.QS.7S7CKHJC9S3D5CKS.-~flip", "standard", "illegal"),
        ("7H.-.4S.b.KD.QS.7S7CKHJC9S3D5CKS.-~crapette-discard", "standard", "illegal"),
        ("7H.-.4S.b.KD.QS.7S7CKHJC9S3D5CKS.2H~centre-row7", "standard", "illegal"),
        ("7H.-.4S.b.KD.QS.7S7CKHJC9S3D5CKS.-~opponent_discard-row3", "standard", "illegal"),
        ("6H.-.4S.b.KD.QS.7S-KHJC9S3D5CKS.-~turn", "classic", "fault"),
        ("6H.-.4S.b.KD.QS.7S7CKHJC9S3D5CKS.-~turn", "classic", "legal"),
        ("7H.-.-.-.KD.QS.7S7CKHJC9S3D5CKS.-~pass", "standard", "legal"),
    ],
)
def test_calls_that_were_once_misjudged_or_could_not_be_described(phone, table, rules, verdict):
    caller, start = Caller(phone), f"/en/check/call?rules={rules}"
    found = {
        caller.accuse(start, facts)[0].verdict for facts in accusations_that_are_true(*read_notation(table))
    }
    assert found | {"legal"} == {verdict, "legal"}


def test_the_headline_names_who_plays_next(phone):
    url = f"/fr/check/call?match={match_id(phone)}&why=face_down"
    assert "Oui, il y a crapette ! À Tom de jouer." in words(phone.get(f"{url}&move=other&caller=1"))
    assert "À Léa de jouer." in words(phone.get(f"{url}&move=other&caller=0"))
    assert "Non, pas pour cette raison. Léa continue." in words(phone.get(f"{url}&move=centre&caller=1"))


def test_a_wrong_call_on_a_discard_hands_over_all_the_same_and_offers_the_other_reasons(phone):
    page = phone.get(f"/en/check/call?match={match_id(phone)}&caller=1&why=crapette&move=discard&centre=no")
    assert "No, not for that reason. Tom to play." in words(page)
    assert "Tom to play" in words(phone.tap(page, "Another reason", "That card could not", "From the centre"))


def test_the_score_is_one_tap_away(phone):
    match = phone.start()
    [call] = [
        address for label, address in links(phone.get("/en/check")).items() if "Someone called" in label
    ]
    page = phone.tap(phone.get(call), "A row card could", "Tom")
    assert "Léa carries on" in words(page)
    assert phone.tap(page, "Back to the score").request.path == match


def test_names_stay_text_and_with_those_who_may_see_the_match(app, phone):
    url = f"/en/check/call?match={match_id(phone, 'Léa', '<i>A♠{mover}')}&caller=1&why=face_down&move=other"
    assert "<bdi>&lt;i&gt;A♠{mover}</bdi> to play." in phone.get(url).text
    assert "match" not in phone.link_on(url)
    assert "The caller plays." in words(Phone(app).get(url))


def test_a_call_states_the_familys_customs_and_own_rules(phone):
    url = f"/en/check/call?match={match_id(phone)}&caller=1&why=crapette"
    assert "The turned card goes back face down" in words(phone.get(f"{url}&move=turn"))
    customs = {"turned_after_call": "discard", "wrong_call": "loses_turn", "own_rules": "No <b>shouting</b>"}
    phone.post("/en/house-rules", must_play_turned="on", crapette_before_talon="on", **customs)
    right, wrong = phone.get(f"{url}&move=turn"), phone.get(f"{url}&move=discard&centre=no")
    assert "The turned card goes on the discard pile." in words(right)
    assert "No &lt;b&gt;shouting" in right.text
    assert "Léa carries on." in words(wrong)
    assert "Tom misses the next one" in words(wrong)


@pytest.mark.slow
def test_links_from_version_0_1_open(phone):
    for line in (DATA / "check-links-0.1.txt").read_text().splitlines():
        verdict, url = line.split()
        page = phone.get(url)
        if "did=" in url:
            assert "A card could go to the centre" in links(page), url
            continue
        if "but an Ace must go to the centre" in words(page):
            verdict = "fault"  # 0.1 said that it fitted, with a warning
        assert re.findall(r'data-verdict="(\w+)"', page.text) == [verdict], url
