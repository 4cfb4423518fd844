"""No input gives a 500. In tests, an unexpected error is raised rather than answered."""

import json
import re
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from marquoir.crapette import Action, Pile
from tests.clients import DATA, Phone, links

ODD = [
    "",
    " ",
    "0",
    "1",
    "-1",
    "9" * 30,
    "9" * 5000,
    "²",
    "٣",
    "1e999",
    "nan",
    "\0",
    "\n",
    "%s",
    "{}",
    "0000-01-01",
]
texts = st.sampled_from(ODD) | st.text(max_size=12)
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


@pytest.mark.databases
def test_the_forms(phone):
    url, _other = phone.start(rounds="0", target=9), phone.start("Ana", "Bob")
    player = re.search(r"/en/players/\w+", phone.get("/en/players").text)[0]
    pages = [url, f"{url}/undo", f"{url}/rounds/1", f"{url}/options", player, f"{player}/merge", "/en/"]
    pages += ["/en/house-rules", "/en/scorebook/switch", "/en/scorebook/import", "/en/scorebook/open"]
    sound = {
        "number": 2,
        "winner": 0,
        "target": 9,
        "day": "2026-03-14",
        "player1": "a",
        "player2": "b",
        "name": "c",
    }
    names = [
        *sound,
        "token",
        "version",
        "score0",
        "score1",
        "into",
        "pick",
        "preset",
        "book",
        "packed",
        "order",
    ]

    @settings(max_examples=250)
    @given(st.sampled_from(pages), st.dictionaries(st.sampled_from(names), texts, max_size=6), texts)
    def check(page, fields, query):
        address = f"{page}?" + "&".join(f"{name}={quote(query)}" for name in ("face", "next", "match"))
        assert phone.post(address, **{**sound, **fields}).status_code < 500

    check()


@pytest.mark.databases
def test_the_scores_api(api):
    url = api.start([0], target=9)
    bodies = values | some_of(
        winner=st.just(0) | values, token=values, target=values, players=st.tuples(values, texts)
    )

    @settings(max_examples=250)
    @given(st.sampled_from(["PUT", "PATCH", "DELETE", "POST", "GET"]), st.sampled_from("12") | texts, bodies)
    def check(method, part, body):
        part = quote(part)
        paths = {"POST": ["/api/matches"], "GET": [f"/api/matches/{part}", f"/m?k={part}", f"/b?k={part}"]}
        for path in paths.get(method, [f"{url}/rounds/{part}", f"{url}/taps/{part}"]):
            assert api.ask(method, path, body).status_code < 500

    check()


def test_the_check_api(phone):
    top = cards | st.sampled_from([None, "?", "down"]) | values
    piles = dict.fromkeys(
        ["crapette", "turned", "discard", "talon", "opponent_crapette", "opponent_discard"], top
    )
    position = some_of(**piles, rows=st.lists(top) | values, centre=st.lists(top) | values) | values
    rules = values | some_of(must_play_turned=values, crapette_before_talon=values)

    @settings(max_examples=300)
    @given(position, moves | values, some_of(rules=rules, lang=values))
    def check(position, move, others):
        assert (
            phone.client.post("/api/check", json={"position": position, "move": move, **others}).status_code
            < 500
        )

    check()


def test_the_notation_in_links(phone):
    piles = st.sampled_from(Pile) | texts
    others = some_of(pile=piles, card=cards | texts, old=cards | texts, suit=texts, made=texts, rules=texts)

    @settings(max_examples=300)
    @given(st.sampled_from(["table", "pile", "move", "moves", "verdict", "verdict"]), tables | texts, others)
    def check(page, table, others):
        assert phone.get(f"/fr/check/{page}", query_string={"p": table, **others}).status_code < 500

    check()


def test_any_walk_through_the_checker(phone):
    @settings(max_examples=60)
    @given(st.sampled_from(["fit", "call", "call", "run"]), st.randoms(use_true_random=True))
    def check(way, random):
        page = phone.get(f"/en/check/{way}")
        for _tap in range(12):
            ahead = [name for name, href in links(page).items() if re.match(r"\?|/en/check/", href)]
            few = [
                name
                for name in ahead
                if not re.fullmatch(r"\w+ of (clubs|diamonds)|(?!ace|two)\w+ of \w+|Back", name)
            ]
            page = phone.tap(page, random.choice(few or ahead))
            assert page.status_code in (200, 400)

    check()


@pytest.mark.databases
def test_the_importers(app, phone):
    sheet = (DATA / "scores.csv").read_bytes()
    phone.import_(sheet)
    export = phone.get("/en/scorebook/export.json").data

    @st.composite
    def spliced(draw):
        data = draw(st.sampled_from([sheet, export]))
        start = draw(st.integers(0, len(data)))
        return (
            data[:start]
            + draw(st.binary(max_size=4) | texts.map(str.encode))
            + data[start + draw(st.integers(0, 6)) :]
        )

    @st.composite
    def retyped(draw):
        data = json.loads(export)
        holder = draw(st.sampled_from([data, data["matches"][0], data["players"][0]]))
        holder[draw(st.sampled_from(sorted(holder)))] = draw(values)
        return json.dumps(data).encode()

    @settings(max_examples=200)
    @given(spliced() | retyped() | st.binary())
    def check(data):
        assert Phone(app).preview(data, confirm=1).status_code < 500

    check()
