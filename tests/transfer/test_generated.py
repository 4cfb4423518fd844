"""Write a known history in each layout and meaning, with the slips that people make, and read it back.

With no answer, the result is right or a question. With the true answers, it is right.
"""

from datetime import date, timedelta
from itertools import product
from random import Random
from typing import NamedTuple

import pytest

from tests.transfer.sheets import Formula, as_csv, as_ods, as_xlsx, read, review

pytestmark = pytest.mark.usefixtures("in_english")

MEANINGS = ("finals", "rounds", "points", "lowest", "running", "wins", "places")
READING = {"points": "rounds"}
PLAYERS = ("Léa", "Jean-Noël")
LAYOUTS = {  # the headings and roles after the date, and the cells for two figures
    "named": (PLAYERS, ("named", "named"), lambda a, b: [a, b]),
    "seats": (
        ("Player 1", "Player 2", "Score 1", "Score 2"),
        ("player1", "player2", "score1", "score2"),
        lambda a, b: [*PLAYERS, a, b],
    ),
    "one cell": (
        ("Joueur 1", "Joueur 2", "Score"),
        ("player1", "player2", "result"),
        lambda a, b: [*PLAYERS, f"{a}-{b}"],
    ),
}
SLIPS = (
    *("title", "empty rows", "total", "capitals", "dates said once", "newest first", "second header"),
    *("extra column", "other game", "filled down", "round numbers", "no year", "error", "bare total"),
)
SPELLINGS = ("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d %B %Y")


class Played(NamedTuple):
    day: date
    rounds: list[int]


def history(random):
    day, played = date(2026, 1, 1), []
    for _evening in range(random.randint(2, 5)):
        day += timedelta(random.randint(2, 30))
        for _match in range(random.randint(1, 3)):
            rounds = []
            while max(rounds.count(0), rounds.count(1)) < 3:
                rounds.append(random.randrange(2))
            played.append(Played(day, rounds))
    return played


def figures(meaning, rounds, random):
    def to(seat, won, lost):
        return (won, lost) if seat == 0 else (lost, won)

    match meaning:
        case "finals":
            return [(rounds.count(0), rounds.count(1))]
        case "wins" | "places":
            return [to(rounds[-1], 1, 0 if meaning == "wins" else 2)]
        case "running":
            return [(rounds[:n].count(0), rounds[:n].count(1)) for n in range(1, len(rounds) + 1)]
        case "rounds":
            return [to(seat, 1, 0) for seat in rounds]
    points = (random.randint(2, 60) for _seat in rounds)
    return [
        to(seat if meaning == "points" else 1 - seat, n, 0) for seat, n in zip(rounds, points, strict=True)
    ]


def expected(meaning, played):
    if meaning in ("wins", "places"):
        return [(day, PLAYERS, (rounds[-1],)) for day, rounds in played]
    return [
        (day, PLAYERS, tuple(sorted(rounds) if meaning == "finals" else rounds)) for day, rounds in played
    ]


def found(archive):
    return [(m.day, m.players, m.rounds if m.ordered else tuple(sorted(m.rounds))) for m in archive.matches]


def written(random, played, meaning, layout, slips):
    """The file, and the true answers."""
    headings, roles, cells = LAYOUTS[layout]
    header, roles = ["Date", *headings], ["date", *roles]
    answers = {"lines": READING.get(meaning, meaning), "line_order": "down", "tab": (1,)}
    lines = [(m.day, n, each) for m in played for n, each in enumerate(figures(meaning, m.rounds, random), 1)]
    if "newest first" in slips:
        lines.reverse()
        answers["line_order"] = "up"
    is_workbook = random.random() < 0.4 or bool({"other game", "filled down"} & slips)
    spelling = "%d/%m" if "no year" in slips else None if is_workbook else random.choice(SPELLINGS)
    answers |= {"date_order": "mdy" if spelling == "%m/%d/%y" else "dmy", "year": 2026}
    rows = [[day.strftime(spelling) if spelling else day, *cells(*each)] for day, _number, each in lines]
    if "dates said once" in slips and "newest first" not in slips:
        for row, above in zip(rows[:0:-1], rows[-2::-1], strict=True):
            row[0] = "" if row[0] == above[0] else row[0]

    def add_column(heading, role, values):
        header.append(heading)
        roles.append(role)
        for row, value in zip(rows, values, strict=True):
            row.append(value)

    if "round numbers" in slips and len(lines) > len(played):
        add_column("Manche", "round", [number for _day, number, _each in lines])
    if "extra column" in slips:
        add_column("Bières", "ignore", [random.choice(["", 1, 2, 3]) for _row in rows])
    if "filled down" in slips and layout == "named":
        add_column("Winner", "winner", [Formula(PLAYERS[each[0] <= each[1]]) for *_rest, each in lines])
        rows += [[*[""] * (len(header) - 1), Formula(PLAYERS[1])]] * 4
    sums = cells(*(sum(each[seat] for *_rest, each in lines) for seat in (0, 1)))
    if "bare total" in slips and layout == "named" and meaning in ("finals", "points", "lowest"):
        rows.append(["", *sums])
        answers["skip_unread"] = True
    elif "total" in slips:
        rows.append(["Total", *sums])
    if "error" in slips:
        rows.insert(0, [rows[0][0], *cells("#REF!", 3)])
        answers["skip_unread"] = True
    if "second header" in slips and (dated := [n for n, row in enumerate(rows) if n and row[0]]):
        rows.insert(random.choice(dated), header)
    rows.insert(
        0, [each if each in PLAYERS else each.upper() for each in header] if "capitals" in slips else header
    )
    for _blank in range(3 if "empty rows" in slips else 0):
        rows.insert(random.randrange(len(rows)), [])
    rows[:0] = [["Our crapette, since 1994"], []] if "title" in slips else []
    answers["columns"] = tuple(roles)
    if not is_workbook:
        return as_csv(rows, random.choice(",;\t"), random.choice(["utf-8", "utf-16", "cp1252"])), answers
    other = {"Scrabble": [["Date", *PLAYERS], [date(2026, 1, 1), 3, 1]]} if "other game" in slips else {}
    return random.choice([as_xlsx, as_ods])({"Scores": rows, **other}), answers


def check(seed, meaning, layout):
    random = Random(f"{seed} {meaning} {layout}")
    played, slips = history(random), {*random.sample(SLIPS, random.randint(0, 4))}
    data, answers = written(random, played, meaning, layout, slips)
    truth, case = expected(meaning, played), (seed, slips)
    unaided = review(data)
    if unaided.is_settled():
        assert found(unaided.settled_archive()) == truth, case
    elif meaning == "finals" and slips <= {"title", "empty rows", "total", "capitals", "second header"}:
        assert list(unaided.dialogue.open_questions()) == ["date_order"], case
    assert found(read(data, **answers)) == truth, case
    offers = review(data, **{**answers, "lines": None}).offers()
    assert answers["lines"] in [offer.reading for offer in offers], case


@pytest.mark.parametrize(("meaning", "layout"), list(product(MEANINGS, LAYOUTS)))
def test_a_history_comes_back_right_or_is_asked_about(meaning, layout):
    for seed in range(15):
        check(seed, meaning, layout)


@pytest.mark.thorough
@pytest.mark.parametrize("meaning", MEANINGS)
def test_many_more_histories(meaning):
    for seed, layout in product(range(15, 100), LAYOUTS):
        check(seed, meaning, layout)
