"""Sheets as people keep them. Each is written with " | " between its lines, and its matches likewise."""

import pytest

from marquoir.common.refusal import Refusal
from tests.transfer.sheets import read, review, told, unread

pytestmark = pytest.mark.usefixtures("in_english")

A, B, C = "2026-05-01", "2026-05-08", "2026-05-15"
OWN = "match,date,round,player1,player2,score1,score2"
ONE, TWO = "1 Ana 3-1 Bo", "1 Ana 3-1 Bo | 8 Ana 0-3 Bo"


def rounds(label, day, winners):
    scores = {"0": "1,0", "1": "0,1", ".": ","}
    return " | ".join(f"{label},{day},{n},Ana,Bo,{scores[each]}" for n, each in enumerate(winners, 1))


def bare(day, winners):
    """Unnumbered rounds. A dot is a line of noughts, and a space a blank line."""
    lines = {"0": f"{day},1,0", "1": f"{day},0,1", ".": f"{day},0,0", " ": ""}
    return " | ".join(lines[each] for each in winners)


EVIDENT = {
    "dates on lines of their own": (f"Date,Ana,Bo | {A} | ,3,1 | {B} | ,0,3", TWO),
    "names inside headings": (f"Date,Score de Ana,Bo's points,Notes | {A},3,1,Total fun", ONE),
    "no heading for the date": (f",Ana,Bo | {A},3,1 | {B},0,3", TWO),
    "counted lines": (f"N°,Date,Ana,Bo | 1,{A},3,1 | 2,{B},0,3", TWO),
    "numbered matches": (f"Partie,Date,Ana,Bo | 1,{A},3,1 | 2,{B},0,3", TWO),
    "the year in the title": ("Crapette 2026 | Date,Ana,Bo | 1 mai,3,1 | 8 mai,0,3", TWO),
    "a heading said twice": (f"Date,Player,Score,Opponent,Score | {A},Ana,3,Bo,1 | {B},Ana,0,Bo,3", TWO),
    "a score in one cell": (f"Date,Joueur A,Joueur B,Résultat | {A},Ana,Bo,3-1 | {B},Ana,Bo,0 – 3", TWO),
    "the winner's score first": (f"Date,P1,P2,Winner,Score | {A},Ana,Bo,Ana,3-1 | {B},Ana,Bo,Bo,3-0", TWO),
    "who won each round": (f"Date,Gagnant de la manche | {A},Ana | {A},Bo | {A},Ana | {A},Ana", ONE),
    "totals": (f"Date,Ana,Bo | {A},3,1 | Sous-total,3,1 | {B},0,3 | Parties gagnées,1,1", TWO),
    "a total on the right": (f"Bo,Ana,Date | 1,3,{A} | 1,3,Total", "1 Bo 1-3 Ana"),
    "subtotals": (
        f"{OWN} | {rounds(1, A, '0100')} | 1,{A},Total,Ana,Bo,3,1 | {rounds(2, B, '111')} | ,,,,Total,3,4",
        TWO,
    ),
    "a match that looks like a total": (
        f"Date,Ana,Bo | {A},3,1 | {A},3,2 | {B},3,0 | {C},0,3 | ,3,1",
        f"{ONE} | 1 Ana 3-2 Bo | 8 Ana 3-0 Bo | 15 Ana 0-3 Bo | 15 Ana 3-1 Bo",
    ),
    "remarks that sound like totals": (
        f"Date,Ana,Bo,Notes | {A},3,1,finale | ,0,3,score serré | ,3,2,report de la veille",
        f"{ONE} | 1 Ana 0-3 Bo | 1 Ana 3-2 Bo",
    ),
    "lines not played": (
        f"{OWN} | {rounds(1, A, '0100.')} | {rounds(2, B, '111')} | {rounds(3, C, '..')}",
        TWO,
    ),
    "evenings not played": (f"Date,Ana,Bo | {A},3,1 | {B},0,3 | {C},- ,- | {C},0,0 | On holiday", TWO),
    "formulas that point at nothing": (f"Date,Ana,Bo | {A},3,1 | 00/01/1900,0,0 | 0,0,0", ONE),
    "a second header": (f"Date,Ana,Bo | {A},3,1 |  | June | Date,Bo,Ana | {B},3,0", f"{ONE} | 8 Bo 3-0 Ana"),
    "a second header, of names": (f"Date,Ana,Bo | {A},3,1 | ,Cy,Ana | {B},3,0", f"{ONE} | 8 Cy 3-0 Ana"),
    "a remark that names a player": (f"Date,Ana,Bo | {A},3,1 | Best player,Ana | {B},0,3", TWO),
    "numbers that restart": (f"{OWN} | {rounds(1, A, '0100')} | {rounds(1, B, '111')}", TWO),
    "rounds numbered through the evening": (
        f"Date,Round,Ana,Bo | {A},1,1,0 | ,2,1,0 | ,3,1,0 | ,4,0,1 | ,5,0,1 | ,6,0,1",
        "1 Ana 3-0 Bo | 1 Ana 0-3 Bo",
    ),
    "midnight": (f"{OWN} | {rounds(1, A, '010')} | 1,2026-05-02,4,Ana,Bo,1,0", ONE),
    "newest first, a match a day": (f"Date,Ana,Bo | {B},0,3 | {A},3,1", TWO),
    "newest first, by number": (
        f"{OWN} | {rounds(2, A, '111')} | {rounds(1, A, '0100')}",
        f"{ONE} | 1 Ana 0-3 Bo",
    ),
    "newest first, by the clock": (
        f"Date,Heure,Ana,Bo | {A},22h10,0,3 | {A},21h,3,1",
        f"{ONE} | 1 Ana 0-3 Bo",
    ),
    "newest first, by the count": (f"#,Date,Ana,Bo | 2,{A},0,3 | 1,{A},3,1", f"{ONE} | 1 Ana 0-3 Bo"),
    "newest day first, dates said once": (f"Date,Ana,Bo | {B},0,3 | ,3,2 | {A},3,1", f"{TWO} | 8 Ana 3-2 Bo"),
    "a note on two lines": (f'Date,Ana,Bo,Notes | {A},3,1,"close | and long"', ONE),
    "a log of several games": (f"Date,Jeu,Ana,Bo | {A},Crapette,3,1 | {B},Scrabble,312,288", ONE),
}


@pytest.mark.parametrize("kind", EVIDENT)
def test_a_sheet_with_an_evident_reading_needs_no_answer(kind):
    sheet, matches = EVIDENT[kind]
    assert told(sheet) == matches


ROUNDS, FINALS, WINS = {"lines": "rounds"}, {"lines": "finals"}, {"lines": "wins"}
NAMED = ("date", "named", "named")
ASKED = {
    "ticks": (f"Jour;Ana;Bo | {A};x; | ;;X | ;x; | ;x; | {B};;x | ;;x | ;;x", ROUNDS, TWO),
    "a winner column": (f"Date,P1,P2,Winner | {A},Ana,Bo,ana | ,,,B | ,,,draw | ,,,1 | ,,,Ana", ROUNDS, ONE),
    "two tables at once": (
        "Date,Winner,Loser | " + " | ".join([f"{A},Ana,Bo | {A},Cy,Di"] * 3),
        ROUNDS,
        "1 Ana 3-0 Bo | 1 Cy 3-0 Di",
    ),
    "three matches won": (
        f"Date,Gagnant,Perdant{f' | {A},Ana,Bo' * 3}",
        WINS,
        " | ".join(["1 Ana 1-0 Bo"] * 3),
    ),
    "no header": (f"{A},Ana,Bo,1 | {A},Bo,Ana,.5 | {A},Bo,Ana,1 | {A},Bo,Ana,0 | {A},Ana,Bo,1", ROUNDS, ONE),
    "points": (f"Date,Manche,Ana,Bo | {A},1,47,0 | {A},2,0,36 | {A},3,52,0 | {A},4,33,0", ROUNDS, ONE),
    "cards left": (f"Date,Ana,Bo | {A},0,25 | {A},12,0 | {A},0,31 | {A},0,18", {"lines": "lowest"}, ONE),
    "places": (f"Date,Ana,Bo | {A},1,2 | {B},2,1", {"lines": "places"}, "1 Ana 1-0 Bo | 8 Ana 0-1 Bo"),
    "running points": (
        f"Date,Ana,Bo | {A},30,5 | {A},32,25 | {A},60,30 | {A},90,31",
        {"lines": "running"},
        ONE,
    ),
    "a running score given up": (
        f"Date,Ana,Bo | {A},1,0 | ,1,1 | ,1,0 | ,2,0 | ,3,0",
        {"lines": "running"},
        "1 Ana 1-1 Bo | 1 Ana 3-0 Bo",
    ),
    "a round an evening": (
        f"Date,Ana,Bo | {A},1,0 | {B},1,0 | {C},1,0",
        {"lines": "ongoing"},
        "1 Ana 3-0 Bo",
    ),
    "a round's winner an evening": (
        f"Date,Round winner | {A},Ana | {A},Bo | {B},Ana | {C},Ana",
        {"lines": "ongoing"},
        ONE,
    ),
    "a column of scores among words": (f"Date,Ana,Bo,Rematch | {A},3,1,Bo 3-2", {"columns": NAMED}, ONE),
    "a match given up, then a blank line": (
        f"Date,Ana,Bo | {bare(A, '01 000')}",
        {"lines": "blocks"},
        "1 Ana 1-1 Bo | 1 Ana 3-0 Bo",
    ),
    "noughts written ahead": (f"Date,Ana,Bo | {bare(A, '0100..')}", ROUNDS, ONE),
    "past midnight": (
        f"Date,Ana,Bo | {A} 23:10,1,0 | {A} 23:40,0,1 | 2026-05-02 00:05,1,0 | 2026-05-02 00:30,1,0",
        ROUNDS,
        ONE,
    ),
    "a final score to come": (f"Date,Ana,Bo | {A},3,1 | {B},0,3 | {C},2,1", FINALS, f"{TWO} | 15 Ana 2-1 Bo"),
    "an empty final score": (f"Date,Ana,Bo | {A},3,1 | {B},,3", FINALS, TWO),
    "a draw": (f"Date,Ana,Bo | {A},3,2 | {A},1,4 | {B},2,2", WINS, "1 Ana 1-0 Bo | 1 Ana 0-1 Bo"),
    "matches to two": (
        f"Date,Round,Ana,Bo | {A},1,1,0 | {A},2,1,0 | {A},1,0,1 | {A},2,0,1",
        {"target": 2},
        "1 Ana 2-0 Bo | 1 Ana 0-2 Bo",
    ),
    "a match to four": (f"{OWN} | {rounds(1, A, '0001111')}", {"target": 4}, "1 Ana 3-4 Bo"),
    "newest first": (
        f"Date,Ana,Bo | {B},3,2 | {B},0,3 | {A},3,1",
        {"line_order": "up"},
        f"{TWO} | 8 Ana 3-2 Bo",
    ),
    "newest first, on one day": (f"Date,Ana,Bo | {bare(A, '0001')}", {**ROUNDS, "line_order": "up"}, ONE),
    "a column of beers": (f"Date,Ana,Bo,Beers | {A},3,1, | {B},0,3,2", {"columns": NAMED}, TWO),
    "a summary at the side": (
        f"Date,Ana,Bo,,Ana has,12 | {A},3,1,,Bo has,10 | {B},0,3",
        {"columns": NAMED},
        TWO,
    ),
    "a column each": (
        f"Date,Ana,Bo,Cy | {A},3,1, | {B},,2,3",
        {"columns": (*NAMED, "named")},
        f"{ONE} | 8 Bo 2-3 Cy",
    ),
    "several matches a line": (
        f",Partie,,Revanche | Date,Ana,Bo,Ana,Bo | {A},3,1,2,3 | {B},0,3,,",
        {"columns": (*NAMED, "named", "named")},
        f"{ONE} | 1 Ana 2-3 Bo | 8 Ana 0-3 Bo",
    ),
    "a number, two names, a compact date": (
        "1,Ana,Bo,260501 | 2,Bo,Ana,260508",
        {**WINS, "columns": ("match", "winner", "loser", "date")},
        "1 Ana 1-0 Bo | 8 Bo 1-0 Ana",
    ),
    "another language": (
        f"Datum,Heim,Gast,Tore H,Tore G | {A},Ana,Bo,3,1",
        {"columns": ("date", "player1", "player2", "score1", "score2")},
        ONE,
    ),
    "no names": (f"Date,Score | {A},3-1", {"players": ("Ana", "Bo")}, ONE),
    "no year": ("Date,Ana,Bo | 1 mai,3,1 | 8 mai,0,3", {"year": 2026}, TWO),
}


@pytest.mark.parametrize("kind", ASKED)
def test_any_other_sheet_is_asked_about_and_offered_its_true_reading(kind):
    sheet, answers, matches = ASKED[kind]
    assert told(sheet, **answers) == matches
    for needed in answers:
        asked = review(sheet, **{name: value for name, value in answers.items() if name != needed})
        assert not asked.is_settled()
        if needed == "lines":
            assert answers["lines"] in [offer.reading for offer in asked.offers()]
        else:
            assert needed in asked.dialogue.open_questions()


def test_only_the_readings_that_fit_are_offered_each_with_its_tally():
    def offered(sheet):
        return {str(offer.reading): str(offer.tallies[0]) for offer in review(sheet).offers()}

    assert offered(f"Date,Ana,Bo | {bare(A, '0100')}") == {"rounds": "Ana 1–0 Bo", "wins": "Ana 3–1 Bo"}
    assert offered(f"Date,Ana,Bo | {A},1,2 | {B},1,2 | {C},2,1") == {
        "finals": "Ana 1–2 Bo",
        "wins": "Ana 1–2 Bo",
        "places": "Ana 2–1 Bo",
    }


def test_dates_with_no_year_run_past_new_year():
    sheet = "Crapette 2025 | Date,Ana,Bo | 20 déc,3,1 | 3 janv,0,3"
    assert "year" in review(sheet).dialogue.open_questions()
    assert [str(match.day) for match in read(sheet, year=2025).matches] == ["2025-12-20", "2026-01-03"]


@pytest.mark.parametrize(
    ("sheet", "answers", "message"),
    [
        (f"Date,P1,P2,Winner | {A},Ana,Bo,Cy", {}, "Line 2: “Cy” is neither Ana nor Bo"),
        (f"Date,Ana,Bo,Winner | {A},3,1,Bo", {}, "Line 2: The score and the name of who won disagree"),
        (f"Date,Ana,Bo,Winner | {A},3,1,Ana | ,,,Bo", {}, "Line 3: A winner is named, but there is no score"),
        (f"Date,Ana,Bo | {A},3,1 | {B},3,3", FINALS, "Line 3: A match cannot end in a draw"),
        (f"Date,Ana,Bo | {A},3,1 | {B},0,3 | ,3,4", FINALS, "Line 4: This may be a total"),
        (f"Date,Ana,Bo | {A},47,0 | ,0,36 | ,47,36 | {B},9,0", ROUNDS, "Line 4: This may be a total"),
        (f"Date,Ana,Bo | {A},1,0 | ,1,0 | ,0,1 | ,4,7 | {B},1,0", WINS, "Line 5: The other lines have 1"),
        (f"Date,Ana,Bo | {A},3,1 | {B},#REF!,3", {}, "Line 3: The spreadsheet shows the error “#REF!”"),
        (f"Date,P1,P2,Score | {A},Ana,Bo,03-janv", {}, "Line 2: The spreadsheet turned a score"),
        (f"Date,Ana,Bo | {A},3,1 | Sunday: Bo won 3-2", {}, "Line 3: This seems to hold a score"),
        (f"Date,Ana,Bo,Notes | {A},3,1 | {B},,,Bo 3-2", {}, "Line 3: This seems to hold a score"),
        (f"Date,Ana,Bo | {A},3,1 | ,Cy,Di | {B},0,3", {}, "Line 3: “Cy” is not a score"),
        (f"{A},3,1 | Date,Ana,Bo | {B},0,3", {}, "Line 1: These figures are above the header"),
        (f"Date,Ana,Bo | {A},3,1 | Report,412,398", {}, "Line 3: This comes after the matches"),
    ],
)
def test_a_slip_is_shown_with_its_line(sheet, answers, message):
    [shown] = unread(sheet, **answers)
    assert shown.startswith(message)


def test_a_line_that_adds_up_the_others_is_for_the_person_to_judge():
    sheet = f"Date,Ana,Bo | {A},47,0 | ,0,36 | ,47,36"
    assert review(sheet, **ROUNDS).doubts_a_total()
    assert told(sheet, **ROUNDS, skip_unread=True) == "1 Ana 1-1 Bo"
    assert told(sheet, **ROUNDS, not_totals=True) == "1 Ana 2-1 Bo"


def test_all_the_unread_lines_are_shown_at_once_and_can_be_left_out():
    sheet = f"Our scores | Date,Ana,Bo | {A},3,1 | soon,3,0 | {B},0,3 | {C},3,one | Total,3,4"
    assert [line[:6] for line in unread(sheet)] == ["Line 4", "Line 6"]
    assert told(sheet, skip_unread=True) == TWO
    assert [str(line) for line in read(sheet, skip_unread=True).left_out][1:] == [
        f"Line 6: “one” is not a score. [{C} · 3 · one]",
        "Line 1: a title or a remark [Our scores]",
        "Line 7: a total [Total · 3 · 4]",
    ]


def test_a_final_score_claims_no_comeback_and_an_empty_one_is_mentioned():
    archive = read(f"Date,Ana,Bo | {A},2,3 | {B},3,", **FINALS)
    assert (archive.matches[0].ordered, archive.matches[0].outcome.deficit) == (False, 0)
    assert "An empty score counts as 0." in archive.notes


def test_only_what_is_brought_forward_before_the_oldest_line_is_an_opening_tally():
    archive = read(f"Date,Ana,Bo | Report,412,398 | {A},3,1 | Report,413,398 | {B},0,3")
    assert archive.openings == [(("Ana", "Bo"), (412, 398))]


@pytest.mark.parametrize("start", [b"\x89PNG\r\n", b"\xff\xd8\xff\xe0", b"\0\0\0\x18ftypheic", b"%PDF-1.4\n"])
def test_a_photo_of_the_notebook_is_refused_as_such(start):
    with pytest.raises(Refusal, match="a picture or a PDF"):
        read(start + bytes(range(256)))
