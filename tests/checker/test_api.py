import json

import pytest

from tests.clients import DATA

CASES = [json.loads(line) for line in (DATA / "referee.jsonl").read_text().splitlines()]
TABLE = {"crapette": "2H", "discard": "9C", "opponent_crapette": "8D", "opponent_discard": None}
TABLE |= {"rows": ["7C", None, "KD", "4S", "4D", "JH", "9S", "QC"], "centre": ["AH"]}


@pytest.fixture
def check(app):
    client = app.test_client()
    return lambda position, move, **others: client.post(
        "/api/check", json={"position": position, "move": move, **others}
    )


def test_the_worked_cases(check):
    for case in CASES:
        answers = [check(**case, lang=code).json for code in ("en", "fr")]
        for answer in answers:
            assert answer["verdict"] == case["verdict"], case["name"]
            assert answer["reason"] == case["reason"], case["name"]
            assert answer["certain"]
        assert answers[0]["message"] != answers[1]["message"]


def test_a_target_may_name_its_centre_pile(check):
    table = {**TABLE, "crapette": "2D", "centre": ["AH", "AD"]}
    answers = [check(table, f"crapette>centre{pile}").json for pile in ("", ":AD", ":ah", ":-")]
    assert [answer["reason"] for answer in answers] == [None, None, "centre_mismatch", "centre_mismatch"]
    assert answers[2]["message"] == "2♦ cannot go on A♥: it takes a heart."
    assert check(table, "crapette>centre:1X").json["error"]["code"] == "bad_move"


def test_under_must_dig_a_legal_turn_is_not_certain(check):
    table = {**TABLE, "crapette": "KS", "rows": ["7C", "KH", "KD", "4S", "4D", "JH", "9S", "QC"]}
    answers = [check(table, "turn", rules={"must_dig": digging}).json for digging in (False, True)]
    assert [(answer["verdict"], answer["certain"]) for answer in answers] == [
        ("legal", True),
        ("legal", False),
    ]


def test_a_whole_answer(check):
    assert check(TABLE, "turn").json == {
        "verdict": "fault",
        "reason": "missed_centre",
        "required": ["crapette>centre"],
        "certain": True,
        "message": "2♥ had to go to the centre first, on A♥.",
        "chapter": "priorities",
        "depends_on": [],
    }


@pytest.mark.parametrize(
    ("card", "onto", "english", "french"),
    [
        (
            "6s",
            "7c",
            "6♠ cannot go on 7♣: both are black.",
            "Le 6♠ ne peut pas aller sur le 7♣ : les deux cartes sont noires.",
        ),
        (
            "QH",
            "KD",
            "Q♥ cannot go on K♦: both are red.",
            "La D♥ ne peut pas aller sur le R♦ : les deux cartes sont rouges.",
        ),
        ("AS", "10D", "A♠ cannot go on 10♦: a row", "L’A♠ ne peut pas aller sur le 10♦ : une rangée"),
    ],
)
def test_sentences_name_the_cards_and_the_cause(check, card, onto, english, french):
    for code, expected in (("en", english), ("fr", french)):
        message = check({"crapette": card, "rows": [onto]}, "crapette>row1", lang=code).json["message"]
        assert message.replace("\u00a0", " ").startswith(expected)


def test_missing_piles_make_a_legal_move_uncertain(check):
    answer = check({}, "turn").json
    assert answer["verdict"] == "legal"
    assert answer["certain"] is False


@pytest.mark.parametrize(
    ("position", "move", "others", "named"),
    [
        ({"crapette": "1X"}, "turn", {}, "1X"),
        ({"discard": "down"}, "turn", {}, "down"),
        ({"crapete": "2H"}, "turn", {}, "crapete"),
        ({"talon": 3}, "turn", {}, "talon"),
        ({"crapette": "2H"}, "crapette>row3", {}, "row3"),
        ({"crapette": "2H", "centre": ["?"]}, "crapette>centre", {"lang": "fr"}, "centre"),
        ({"talon": False}, "pass", {}, "discard"),
        ({"rows": [None] * 9}, "turn", {}, "8 rows"),
        ({"crapette": "2H", "centre": ["3H", "4H"]}, "turn", {}, "2H"),
        ({}, "row9>row1", {}, "row9"),
        ({}, "turn", {"rules": {"must_play": True}}, "must_play"),
        ({}, "turn", {"rules": {"must_play_turned": "no"}}, "must_play_turned"),
        ({}, "turn", {"lang": "xx"}, "lang"),
    ],
)
def test_errors_name_the_card_or_the_pile(check, position, move, others, named):
    response = check(position, move, **others)
    assert response.status_code == 400
    assert named in response.json["error"]["message"]


def test_each_kind_of_wrong_value_keeps_its_code(check):
    wrong = {
        "bad_card": [{"crapette": 5}, {"rows": ["7C", 5]}, {"centre": [["AH"]]}, {"turned": "down"}],
        "bad_position": [None, [], {"rows": None}, {"rows": "7C"}, {"talon": 1}, {"centre": {}}, {"": 1}],
    }
    for code, positions in wrong.items():
        for position in positions:
            assert check(position, "turn").json["error"]["code"] == code, position
    for rules in ("1101", 3, [], {"must_play_turned": 1}):
        assert check({}, "turn", rules=rules).json["error"]["code"] == "bad_rules", rules
    assert check({}, None).json["error"]["code"] == "bad_move"
