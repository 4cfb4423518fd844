import re

import pytest

from marquoir.crapette import read_notation
from tests.checker.callers import Caller, accusations_that_are_true, read_screen
from tests.clients import DATA, Phone, links, words
from tests.forms import button


def match_id(phone, *names):
    return phone.start(*names).rpartition("/")[2]


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["standard", "10101"])
def test_every_answer_offered_leads_to_a_verdict_in_the_players_names(phone, rules):
    waiting, verdicts = [f"/fr/check/call?match={match_id(phone)}&caller=1&rules={rules}"], 0
    while waiting:
        page = phone.get(waiting.pop())
        screen = read_screen(page.text)
        if screen.verdict:
            verdicts += 1
            assert re.search("Léa|Tom", screen.headline)
            assert "♥ sur ♥" not in words(page)
            assert 'class="badge legal"' not in page.text
            continue
        assert not re.search("personne|adverse|adversaire|propre", words(page))
        moves = {
            given["move"]
            for _link, given in screen.links
            if "move" not in page.request.args and "move" in given
        }
        assert not moves or "flip" in moves
        waiting += [link for link, _given in screen.links if "=unsure" not in link]
    assert verdicts > 50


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
        ("2D.-.4S.b.KD.QS.7S7CKHJC9S3D5CKS.AHAD~crapette-centre:AH", "standard", "illegal"),
        ("AS.-.4S.b.KD.QS.7S7CKHJC9S3D5CKS.AHAD~crapette-centre:AH", "standard", "illegal"),
        ("2D.-.4S.b.KD.QS.AS7CKHJC9S3D5CKS.AHAD~row1-centre:-", "classic", "fault"),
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


def test_with_two_matches_open_the_way_back_is_to_the_calls_own(phone):
    first = phone.start()
    phone.start("Ana", "Bob")
    for check in ("call?why=optional&caller=0", "fit?card=6H&place=row&onto=7C"):
        ways = links(phone.get(f"/en/check/{check}&match={first.rpartition('/')[2]}"))
        assert ways["Back to the score"] == ways["Score"] == first


def test_who_called_is_asked_once_and_can_be_corrected(phone):
    page = phone.tap(phone.get(f"/en/check/call?match={match_id(phone)}"), "A card could go", "Tom")
    assert {"On top of Léa’s discards", "On Tom’s crapette or discards"} <= links(page).keys()
    page = phone.tap(page, "Back", "Léa", "At the end of a row")
    assert "What was Tom’s last move?" in words(page)
    assert "Léa to play" in words(phone.tap(page, "Any other move"))


@pytest.mark.parametrize(("why", "card"), [("crapette", "crapette card"), ("turned", "turned card")])
def test_the_question_about_the_centre_says_which_card(phone, why, card):
    assert f"Could the {card} go to the centre?" in words(
        phone.get(f"/en/check/call?why={why}&move=elsewhere")
    )


def test_checking_the_fit_settles_the_call_either_way(phone):
    upheld = phone.get(f"/en/check/call?match={match_id(phone)}&caller=1&why=crapette&move=turn")
    assert "holds only if that card really fitted" in words(upheld)
    onto = phone.tap(upheld, "Check that it fitted", "six of spades", "On a row")
    right, wrong = words(phone.tap(onto, "seven of hearts")), words(phone.tap(onto, "seven of clubs"))
    assert "Tom to play. 6♠ goes on 7♥" in right
    assert "really fitted" not in right
    assert "Léa carries on. 6♠ cannot go on 7♣: both are black." in wrong
    assert "Tom to play" in words(phone.tap(upheld, "Check that it fitted", "ace of spades"))


def press(phone, page, label):
    form = button(page, label)
    return phone.client.post(form.url, data=form.filled(), follow_redirects=True)


def test_a_familys_written_rule_comes_first_and_one_tap_adopts_digging(phone):
    match = match_id(phone)
    phone.post("/fr/house-rules", preset="classic", own_rules="On doit dégager")
    before = phone.get("/en/scorebook/export.json").json
    page = phone.get(f"/fr/check/call?match={match}&caller=1&why=centre&where=buried")
    assert "Léa continue. Vos règles à vous passent avant tout : On doit dégager Sauf accord" in words(page)
    adopted = press(phone, page, "Chez nous, c’est une faute")
    after = phone.get("/en/scorebook/export.json").json
    assert (after["house_rules"], after["customs"]) == ("00101", before["customs"])
    assert "À Tom de jouer" in words(phone.tap(adopted, "Oui", "Retourner une carte"))
    assert "Léa continue" in words(press(phone, adopted, "Annuler"))
    assert phone.get("/en/scorebook/export.json").json == before


def test_adopting_judges_again_and_a_second_tap_changes_nothing_more(phone):
    url = "/en/check/call?why=taken&from=discard"
    first, second = phone.get(url), phone.get(url)
    assert read_screen(first.text).verdict == "illegal"
    for page in (first, second):
        assert read_screen(press(phone, page, "At our table, that is allowed").text).verdict == "legal"
    assert phone.get(url).request.args["rules"] == "1101"


def test_neither_a_guest_nor_another_tables_link_offers_to_adopt(app, phone):
    guest, url = Phone(app), "/en/check/call?why=dig"
    guest.get(phone.link_on(f"{phone.start()}/share"))
    for page in (guest.get(f"{url}&caller=0"), phone.get(f"{url}&rules=classic")):
        assert "Other families play this way" in words(page)
        assert "At our table" not in words(page)
    assert guest.post("/en/house-rules/adopt", rule="must_dig", on=1).status_code == 403
    assert phone.post("/en/house-rules/adopt", rule="jokers", on=1).status_code == 400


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
