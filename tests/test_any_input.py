"""Sound input is accepted. Any other is accepted too, or refused with a reason and with nothing changed.

Each test starts from a request that must succeed, so none passes by refusing everything. In tests, an
unexpected error is raised rather than answered with a 500.
"""

import json
import re
from itertools import cycle
from random import Random
from urllib.parse import quote

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from marquoir.crapette import Action, Pile
from tests.clients import DATA, Phone, links, words

pytestmark = pytest.mark.slow

ODD_NUMBERS = ["0", "1", "-1", "9" * 30, "9" * 5000, "²", "٣", "1e999", "nan", "0000-01-01"]
ODD_TEXTS = ["", " ", "\0", "\n", "%s", "{}"]
texts = st.sampled_from(ODD_NUMBERS + ODD_TEXTS) | st.text(max_size=12)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=4,
)
cards = st.sampled_from(["AH", "2H", "3H", "AS", "KD", "7C", "6D", "8D"])
moves = st.sampled_from([*Action, *(f"{source}>{target}" for source in Pile for target in Pile)])
tops = cards | st.sampled_from("-x")
downs = tops | st.just("b")
tables = st.builds(
    "{}.{}.{}.{}.{}.{}.{}.{}~{}".format,
    *(downs, tops, tops, st.sampled_from("-xb"), downs, tops),
    *(st.lists(tops, min_size=1, max_size=9).map("".join),) * 2,
    moves.map(lambda move: move.replace(">", "-")),
)


def some_of(**fields):
    return st.fixed_dictionaries({}, optional=fields)


def scores(phone):
    return phone.get("/en/scorebook/export.json").json


def assert_page_gives_a_reason(page, statuses=(400,)):
    assert page.status_code in statuses
    assert re.search(r'role="alert"[^>]*>\s*\S', page.text)


def assert_answer_gives_a_reason(answer, statuses=(400,)):
    assert answer.status_code in statuses
    assert answer.json["error"]["code"]
    assert answer.json["error"]["message"]


def player(phone, name):
    return next(f"/en/players/{each['id']}" for each in scores(phone)["players"] if each["name"] == name)


PAIR = {"player1": "Ana", "player2": "Bob"}
# Each form's address and sound fields, given a phone and its match, in which Léa has won a round against Tom.
FORMS = {
    "start": lambda phone, match: ("/en/", {**PAIR, "target": 3}),
    "round": lambda phone, match: (match, {"number": 2, "winner": 0, "token": "tap"}),
    "typed round": lambda phone, match: (match, {"number": 2, "score0": "", "score1": 1}),
    "undo": lambda phone, match: (f"{match}/undo", {"number": 1, "version": phone.version(match)}),
    "correct": lambda phone, match: (f"{match}/rounds/1", {"winner": 1, "version": phone.version(match)}),
    "options": lambda phone, match: (f"{match}/options", {**PAIR, "target": 5, "day": "2026-03-14"}),
    "rename": lambda phone, match: (player(phone, "Léa"), {"name": "Zoé"}),
    "opening tally": lambda phone, match: ("/en/players/opening-tally", {**PAIR, "wins1": 4, "wins2": 1}),
    "adopting": lambda phone, match: ("/en/house-rules/adopt", {"rule": "must_dig", "on": "1"}),
    "house rules": lambda phone, match: ("/en/house-rules", {"preset": "standard"}),
}


@pytest.mark.databases
@pytest.mark.thorough
def test_a_form_with_one_odd_field(app):
    odd = cycle(ODD_NUMBERS + ODD_TEXTS)

    def send(form, **changes):
        phone = Phone(app)
        address, sound = FORMS[form](phone, phone.start(rounds="0"))
        before = scores(phone)
        page = phone.post(address, **{**sound, **changes})
        if form == "start" and page.status_code == 200:  # a match is listed from its first round
            phone.post(page.request.path, number=1, winner=0)
        return page, scores(phone) != before, list(sound)

    for form in FORMS:
        page, changed, fields = send(form)
        assert page.status_code == 200, form
        assert changed, form
        for field in fields * 2:
            page, changed, _fields = send(form, **{field: next(odd)})
            if page.status_code != 200:
                assert_page_gives_a_reason(page, (400, 404, 409))
                assert not changed, (form, field)


@pytest.mark.databases
@pytest.mark.thorough
def test_odd_parameters_leave_a_page_as_it_is(phone):
    match = phone.start(rounds="0")
    pages = ["/en/", match, "/en/history", "/en/players", player(phone, "Léa")]
    names = st.sampled_from(["face", "next", "match", "before", "deleted", "period"])

    @settings(max_examples=80)
    @given(st.sampled_from(pages), names, texts)
    def check(address, name, text):
        page = phone.get(address, query_string={name: text})
        assert page.status_code == 200
        assert name == "before" or "Léa" in words(page)  # no history comes before a match that is not there

    check()


@pytest.mark.databases
def test_forms_that_name_something_that_is_not_there(phone):
    phone.start(rounds="0")
    before = scores(phone)
    forms = {f"{player(phone, 'Léa')}/merge": "into", "/en/scorebook/switch": "book", "/en/link": "link"}

    @settings(max_examples=40)
    @given(st.sampled_from(sorted(forms)), texts.filter(lambda text: text not in ("", "1")))
    def check(address, text):
        assert_page_gives_a_reason(phone.post(address, **{forms[address]: text}), (400, 404))

    check()
    assert scores(phone) == before


@pytest.mark.databases
def test_the_scores_api_takes_a_round_exactly_when_its_winner_is_a_seat_or_null(api):
    @settings(max_examples=80)
    @given(st.sampled_from(["PUT", "PATCH"]), st.sampled_from([0, 1]) | values)
    @example("PUT", 1)
    @example("PATCH", None)
    @example("PUT", True)
    def check(method, winner):
        url = api.start([0])
        number, kept = (2, [0]) if method == "PUT" else (1, [])
        answer = api.ask(method, f"{url}/rounds/{number}", {"winner": winner})
        if winner is None or (type(winner) is int and winner in (0, 1)):
            assert answer.status_code == (201 if method == "PUT" else 200)
            assert api.winners(url) == [*kept, winner]
        else:
            assert_answer_gives_a_reason(answer)
            assert api.winners(url) == [0]

    check()


@pytest.mark.databases
def test_the_rest_of_the_scores_api(api):
    url, accepted = api.start([0], target=9), set()
    bodies = values | some_of(
        winner=st.just(0), token=values, target=values, players=st.tuples(values, texts)
    )
    routes = [
        ("POST", "/api/matches"),
        ("GET", "/api/matches/{}"),
        *((method, f"{url}/rounds/{{}}") for method in ("PUT", "PATCH", "DELETE")),
        ("DELETE", f"{url}/taps/{{}}"),
    ]

    def ask(route, part, body):
        method, path = route
        before = api.winners(url)
        answer = api.ask(method, path.format(quote(part)), body)
        if answer.status_code in (200, 201):
            accepted.add(route)
        else:
            assert_answer_gives_a_reason(answer, (400, 404, 405, 409))
            assert api.winners(url) == before

    for route in routes:
        part = url.rpartition("/")[2] if route[0] == "GET" else "2"
        ask(route, part, {"winner": 0, "players": ["Ana", "Bob"]})
    assert accepted == set(routes)
    parts = st.sampled_from("12") | texts.filter(lambda text: "/" not in text)  # slashes are redirected
    settings(max_examples=150)(given(st.sampled_from(routes), parts, bodies)(ask))()


def test_a_link_opens_with_its_key_and_with_no_other(app, api):
    assert Phone(app).get(f"/b?k={api.key}").status_code == 200

    @settings(max_examples=30)
    @given(st.sampled_from(["/b", "/m"]), texts)
    def check(path, key):
        assert_page_gives_a_reason(Phone(app).get(path, query_string={"k": key}), (404,))

    check()


def test_the_check_api(phone):
    top = cards | st.sampled_from([None, "?", "down"]) | values
    piles = ["crapette", "turned", "discard", "talon", "opponent_crapette", "opponent_discard"]
    positions = some_of(
        **dict.fromkeys(piles, top), rows=st.lists(top) | values, centre=st.lists(top) | values
    )
    rules = values | some_of(must_play_turned=values, crapette_before_talon=values)
    sound = {"position": {"crapette": "AH"}, "move": "turn"}
    assert phone.client.post("/api/check", json=sound).json["verdict"] == "fault"

    @settings(max_examples=300)
    @given(some_of(position=positions | values, move=moves | values, rules=rules, lang=values))
    def check(changes):
        answer = phone.client.post("/api/check", json={**sound, **changes})
        if answer.status_code == 200:
            assert answer.json["verdict"] in ("legal", "fault", "illegal")
        else:
            assert_answer_gives_a_reason(answer, (400, 422))

    check()


def test_the_notation_in_links(phone):
    sound = "6D.-.9C.b.8D.JS.7C-KD5S4DJH9SQC.AH3SAS~crapette-row1"
    assert "data-verdict" in phone.get("/fr/check/verdict", query_string={"p": sound}).text
    piles = st.sampled_from(Pile) | texts
    others = some_of(pile=piles, card=cards | texts, key=cards | texts, suit=texts, made=texts, rules=texts)
    pages = st.sampled_from(["table", "move", "verdict", "verdict"])

    @settings(max_examples=200)
    @given(pages, st.just(sound) | tables | texts, others)
    def check(name, table, others):
        page = phone.get(f"/fr/check/{name}", query_string={"p": table, **others})
        if page.status_code != 200:
            assert_page_gives_a_reason(page, (400, 422))

    check()


@pytest.mark.thorough
def test_any_walk_through_the_checker(phone):
    verdicts = []

    @settings(max_examples=30)
    @given(st.sampled_from(["fit", "call", "call", "run"]), st.integers(0, 1000).map(Random))
    def check(way, random):
        page = phone.get(f"/en/check/{way}")
        for _tap in range(12):
            ahead = [name for name, href in links(page).items() if re.match(r"\?|/en/check/", href)]
            # Of the cards, only a few: otherwise a walk would hardly ever take anything else.
            rare = r"\w+ of (clubs|diamonds)|(?!ace|two)\w+ of \w+|Back"
            page = phone.tap(
                page, random.choice([name for name in ahead if not re.fullmatch(rare, name)] or ahead)
            )
            if page.status_code != 200:
                assert_page_gives_a_reason(page)
            verdicts.extend(re.findall(r'data-verdict="(\w+)"', page.text))

    check()
    assert verdicts


@pytest.mark.databases
def test_the_importers(app, phone):
    sheet = (DATA / "scores.csv").read_bytes()
    phone.import_(sheet)
    export = phone.get("/en/scorebook/export.json").data

    @st.composite
    def spliced(draw):
        data = draw(st.sampled_from([sheet, export]))
        start = draw(st.integers(0, len(data)))
        end = start + draw(st.integers(0, 6))
        return data[:start] + draw(st.binary(max_size=4) | texts.map(str.encode)) + data[end:]

    @st.composite
    def retyped(draw):
        data = json.loads(export)
        holder = draw(st.sampled_from([data, data["matches"][0], data["players"][0]]))
        holder[draw(st.sampled_from(sorted(holder)))] = draw(values)
        return json.dumps(data).encode()

    @settings(max_examples=100)
    @given(spliced() | retyped() | st.binary())
    @example(sheet)
    @example(export)
    def check(data):
        newcomer = Phone(app)
        page = newcomer.preview(data, confirm=1)
        if data in (sheet, export):
            assert len(scores(newcomer)["matches"]) == 3
        elif page.status_code != 200:
            assert_page_gives_a_reason(page, (400, 413))
            assert newcomer.get("/en/history").status_code == 404  # not even a scorebook was made

    check()
