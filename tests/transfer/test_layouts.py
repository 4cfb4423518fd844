"""Sheets as people keep them. Each is written with " | " between its lines, and its matches likewise."""

import pytest

from marquoir.common import i18n
from marquoir.common.refusal import Refusal
from marquoir.transfer import files
from marquoir.transfer.questions import Answers, Question
from marquoir.transfer.sheet import grid, reader

A, B, C = "2026-05-01", "2026-05-08", "2026-05-15"
OWN = "match,date,round,player1,player2,score1,score2"


@pytest.fixture(autouse=True, scope="module")
def _language():
    with i18n.standalone():
        yield


def read(sheet, **answers):
    return files.read(sheet.replace(" | ", "\n").encode(), Answers(**answers))


def told(sheet, **answers):
    """The day of the month, the players and the score of each match, in order of play."""
    matches = sorted(read(sheet, **answers).matches, key=lambda match: match.day)
    return " | ".join(
        f"{m.day.day} {m.players[0]} {m.outcome.score[0]}-{m.outcome.score[1]} {m.players[1]}"
        for m in matches
    )


def rounds(label, day, winners, names="Ana,Bo"):
    scores = {"0": "1,0", "1": "0,1", ".": ","}
    return " | ".join(f"{label},{day},{n},{names},{scores[each]}" for n, each in enumerate(winners, 1))


def bare(day, winners):
    """Unnumbered rounds. A dot is a line of noughts, and a space a blank line."""
    lines = {"0": f"{day},1,0", "1": f"{day},0,1", ".": f"{day},0,0", " ": ""}
    return " | ".join(lines[each] for each in winners)


ONE, TWO = "1 Ana 3-1 Bo", "1 Ana 3-1 Bo | 8 Ana 0-3 Bo"
KINDS = {
    "names as headings": (f"Date,Ana,Bo | {A},1,0 | {A},0,1 | {A},1,0 | {A},1,0", ONE),
    "ticks, dates said once": (f"Jour;Ana;Bo | {A};x; | ;;X | ;x; | ;x; | {B};;x | ;;x | ;;x", TWO),
    "dates on lines of their own": (f"Date,Ana,Bo | {A} | ,3,1 | {B} | ,0,3", TWO),
    "names inside headings": (f"Date,Score de Ana,Bo's points,Total Ana,Notes | {A},3,1,3,Total fun", ONE),
    "running totals beside": (f"Date,Ana,Bo,Ana,Bo | {A},3,1,1,0 | {B},0,3,1,1", TWO),
    "a column each": (f"Date,Ana,Bo,Cy | {A},3,1, | {B},,2,3", "1 Ana 3-1 Bo | 8 Bo 2-3 Cy"),
    "no heading for the date": (f",Ana,Bo | {A},3,1 | {B},0,3", TWO),
    "counted lines": (f"N°,Date,Ana,Bo,Durée | 1,{A},3,1,45 | 2,{B},0,3,50", TWO),
    "numbered matches": (f"Partie,Date,Ana,Bo | 1,{A},3,1 | 2,{B},0,3", TWO),
    "the year in the title": ("Crapette 2026 | Date,Ana,Bo | 1 mai,3,1 | 8 mai,0,3", TWO),
    "final scores": (f"Date,Player,Score,Opponent,Score | {A},Ana,3,Bo,1 | {B},Ana,0,Bo,3", TWO),
    "a score in one cell": (f"Date,Joueur A,Joueur B,Résultat | {A},Ana,Bo,3-1 | {B},Ana,Bo,0 – 3", TWO),
    "winner, loser and score": (f"Date,Gagnante,Perdant,Score | {A},Ana,Bo,3-1", ONE),
    "the winner's score first": (f"Date,P1,P2,Winner,Score | {A},Ana,Bo,Ana,3-1 | {B},Ana,Bo,Bo,3-0", TWO),
    "a final score to come": (f"Date,Ana,Bo | {A},3,1 | {B},0,3 | {C},2,1", f"{TWO} | 15 Ana 2-1 Bo"),
    "a winner column": (
        f"Date,Player 1,Player 2,Winner | {A},Ana,Bo,ana | ,,,B | ,,,draw | ,,,1 | ,,,Ana",
        ONE,
    ),
    "winners only": (f"Date,Winner | {A},Ana | {A},Bo | {A},Ana | {A},Ana", ONE),
    "a form's answers": (
        "Timestamp,Who won?,Who lost? | "
        + " | ".join(f"2026/05/01 8:{n}0:00 PM CEST,Ana,Bo" for n in range(3)),
        "1 Ana 3-0 Bo",
    ),
    "two tables at once": (
        "Date,Winner,Loser | " + " | ".join([f"{A},Ana,Bo | {A},Cy,Di"] * 3),
        "1 Ana 3-0 Bo | 1 Cy 3-0 Di",
    ),
    "no header, results": (f"{A},Ana,Bo,1 | {A},Bo,Ana,.5 | {A},Bo,Ana,1 | {A},Bo,Ana,0 | {A},Ana,Bo,1", ONE),
    "no header, final scores": (f"{A};Ana;3;Bo;1 | {B};Ana;0;Bo;3", TWO),
    "points": (f"Date,Manche,Ana,Bo | {A},1,47,0 | {A},2,0,36 | {A},3,52,0 | {A},4,33,0", ONE),
    "running points": (f"Date,Round,Ana,Bo | {A},1,47,0 | {A},2,47,36 | {A},3,99,36 | {A},4,132,36", ONE),
    "a running score": (f"Date,Ana,Bo | {A},1,0 | ,1,1 | ,2,1 | ,3,1 | {B},0,1 | ,0,2 | ,0,3", TWO),
    "totals": (f"Date,Ana,Bo | {A},3,1 | Sous-total,3,1 | {B},0,3 | TOTAL 2026,3,4", TWO),
    "totals with no word": (
        f"Date,Ana,Bo | {A},1,0 | ,0,1 | ,1,0 | ,1,0 | ,3,1 | {B},0,1 | ,0,1 | ,0,1 | ,0,3 | ,3,4",
        TWO,
    ),
    "subtotals": (
        f"{OWN} | {rounds(1, A, '0100')} | 1,{A},Total,Ana,Bo,3,1 | {rounds(2, B, '111')} | ,,,,Total,3,4",
        TWO,
    ),
    "lines not played": (
        f"{OWN} | {rounds(1, A, '0100.')} | {rounds(2, B, '111..')} | {rounds(3, C, '...')}",
        TWO,
    ),
    "evenings not played": (f"Date,Ana,Bo | {A},3,1 | {B},0,3 | {C},- ,- | {C},0,0 | On holiday", TWO),
    "numbers that restart": (f"{OWN} | {rounds(1, A, '0100')} | {rounds(1, B, '111')}", TWO),
    "midnight": (
        f"Date,Ana,Bo | {A} 23:10,1,0 | {A} 23:40,0,1 | 2026-05-02 00:05,1,0 | 2026-05-02 00:30,1,0",
        ONE,
    ),
    "midnight, no clock": (f"{OWN} | {rounds(1, A, '010')} | 1,2026-05-02,4,Ana,Bo,1,0", ONE),
    "newest first, final scores": (
        f"Date,Ana,Bo | {B},0,3 | {B},3,2 | {A},3,1",
        f"{ONE} | 8 Ana 3-2 Bo | 8 Ana 0-3 Bo",
    ),
    "newest first, rounds": (
        f"Date,Ana,Bo | {B},0,1 | {B},0,1 | {B},0,1 | {A},1,0 | {A},1,0 | {A},1,0 | {A},0,1",
        TWO,
    ),
    "newest day first": (
        f"Date,Ana,Bo | {B},0,1 | {B},0,1 | {B},0,1 | {A},0,1 | {A},1,0 | {A},1,0 | {A},1,0",
        TWO,
    ),
    "newest first, by number": (
        f"{OWN} | {rounds(2, A, '111')} | {rounds(1, A, '0100')}",
        f"{ONE} | 1 Ana 0-3 Bo",
    ),
    "newest first, by the clock": (
        f"Date,Heure,Ana,Bo | {A},22h10,0,3 | {A},21h,3,1",
        f"{ONE} | 1 Ana 0-3 Bo",
    ),
    "newest first, numbered rounds": (
        f"Date,Round,Ana,Bo | {B},1,0,1 | {B},2,0,1 | {B},3,0,1 | "
        f"{A},1,1,0 | {A},2,0,1 | {A},3,1,0 | {A},4,1,0",
        TWO,
    ),
    "matches to two": (
        f"Date,Round,Ana,Bo | {A},1,1,0 | {A},2,1,0 | {A},1,0,1 | {A},2,0,1",
        "1 Ana 2-0 Bo | 1 Ana 0-2 Bo",
    ),
    "remarks that sound like totals": (
        f"Date,Ana,Bo,Notes | {A},3,1, | ,0,3,score serré | ,3,2,report de la veille",
        f"{ONE} | 1 Ana 0-3 Bo | 1 Ana 3-2 Bo",
    ),
    "a count of the matches won": (f"Date,Ana,Bo | {A},3,1 | {B},0,3 | Parties gagnées,1,1", TWO),
    "a count of the matches won, with no word": (
        f"Date,Ana,Bo | {A},3,1 | {B},0,3 | {C},3,2 | ,2,1",
        f"{TWO} | 15 Ana 3-2 Bo",
    ),
    "a summary at the side": (f"Date,Ana,Bo,,Ana has,12 | {A},3,1,,Bo has,10 | {B},0,3", TWO),
    "other figures beside the winner": (
        f"Date,Winner,Cards left,Stops | {A},Ana,12,1 | {A},Bo,3,2 | {A},Ana,7,0 | {A},Ana,5,1",
        ONE,
    ),
    "who won, in words": (f"Date,Ana,Bo,Résultat | {A},3,1,Ana gagne | {B},0,3,Bo a gagné", TWO),
    "the winner has fewer points": (
        f"Date,Ana,Bo,Winner | {A},0,12,Ana | {A},7,0,Bo | {A},0,3,Ana | {A},0,19,Ana",
        ONE,
    ),
    "newest first, by the count of lines": (
        f"#,Date,Ana,Bo | 2,{A},0,3 | 1,{A},3,1",
        f"{ONE} | 1 Ana 0-3 Bo",
    ),
    "newest day first, dates said once": (
        f"Date,Ana,Bo | {B},0,3 | ,3,2 | {A},3,1",
        f"{TWO} | 8 Ana 3-2 Bo",
    ),
    "a match ended another day": (
        f"Match,Date,Ana,Bo | 1,{A},1,0 | 1,{A},0,1 | 1,{B},1,0 | 1,{B},1,0",
        ONE,
    ),
    "blank lines between matches": (
        f"Date,Ana,Bo | {A},1,0 | ,0,1 | ,1,0 | ,1,0 |  | ,0,1 | ,0,1 | ,0,1",
        f"{ONE} | 1 Ana 0-3 Bo",
    ),
    "a stray blank line": (f"Date,Ana,Bo | {A},1,0 | ,0,1 |  | ,1,0 | ,1,0", ONE),
    "double spacing": (f"Date,Ana,Bo |  | {A},1,0 |  | ,0,1 |  | ,1,0 |  | ,1,0", ONE),
    "noughts before a blank line": (f"Date,Ana,Bo | {bare(A, '000.. 1101.')}", "1 Ana 3-0 Bo | 1 Ana 1-3 Bo"),
    "newest day first, blank lines between matches": (
        f"Date,Ana,Bo | {bare(B, '1000 0111 ')} | {bare(A, '0010')}",
        f"{ONE} | 8 Ana 3-1 Bo | 8 Ana 1-3 Bo",
    ),
    "a note on two lines": (f'Date,Ana,Bo,Notes | {A},0,1,"close | and long" | {bare(A, "000")}', ONE),
    "another game between two rounds": (
        f"Date,Ana,Bo,Jeu | {A},0,1,Crapette | {A},312,288,Scrabble | {bare(A, '000')}",
        ONE,
    ),
    "a log of several games": (f"Date,Jeu,Ana,Bo | {A},Crapette,3,1 | {B},Scrabble,312,288", ONE),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_sheet_with_one_reading_needs_no_answer(kind):
    sheet, matches = KINDS[kind]
    assert told(sheet) == matches


ASKED = {
    "a win an evening": (
        f"Date,Winner,Loser | {A},Ana,Bo | {B},Bo,Ana",
        {"lines": "wins"},
        "1 Ana 1-0 Bo | 8 Bo 1-0 Ana",
    ),
    "a round an evening": (
        f"Date,Ana,Bo | {A},1,0 | {B},1,0 | {C},1,0",
        {"lines": "ongoing"},
        "1 Ana 3-0 Bo",
    ),
    "a match given up, then a blank line": (
        f"Date,Ana,Bo | {A},1,0 | ,0,1 |  | ,1,0 | ,1,0 | ,1,0",
        {"lines": "blocks"},
        "1 Ana 1-1 Bo | 1 Ana 3-0 Bo",
    ),
    "a blank line before three wins": (
        f"Date,Ana,Bo | {A},0,1 |  | ,1,0 | ,1,0 | ,1,0",
        {"lines": "rounds"},
        ONE,
    ),
    "matches to two, between blank lines": (
        f"Date,Ana,Bo | {A},1,0 | ,1,0 |  | ,0,1 | ,1,0 | ,1,0",
        {"lines": "blocks"},
        "1 Ana 2-0 Bo | 1 Ana 2-1 Bo",
    ),
    "a match given up, then its total": (
        f"Date,Ana,Bo | {bare(A, '01')} | Total,1,1 | {bare(A, '000')}",
        {"lines": "blocks"},
        "1 Ana 1-1 Bo | 1 Ana 3-0 Bo",
    ),
    "newest first, a stray blank line": (
        f"Date,Ana,Bo | {bare(B, '0010 1 ')} | {bare(A, '0010')}",
        {"lines": "rounds"},
        f"{ONE} | 8 Ana 3-2 Bo",
    ),
    "newest day first, a match given up": (
        f"Date,Ana,Bo | {bare(B, '01 1000 ')} | {bare(A, '1000')}",
        {"lines": "blocks"},
        f"{ONE} | 8 Ana 1-1 Bo | 8 Ana 3-1 Bo",
    ),
    "a running score given up": (
        f"Date,Ana,Bo | {A},1,0 | ,1,1 | ,1,0 | ,2,0 | ,3,0",
        {"lines": "running"},
        "1 Ana 1-1 Bo | 1 Ana 3-0 Bo",
    ),
    "uneven scores": (f"Date,Ana,Bo | {A},5,1 | {B},0,2", {"lines": "finals"}, "1 Ana 5-1 Bo | 8 Ana 0-2 Bo"),
    "growing figures": (
        f"Date,Round,Ana,Bo | {A},1,30,5 | {A},2,32,25 | {A},3,60,30 | {A},4,90,31",
        {"lines": "running"},
        ONE,
    ),
    "two bare names": (
        f"{A},Ana,Bo | {A},Ana,Bo | {A},Ana,Bo",
        {"columns": ("date", "winner", "loser")},
        "1 Ana 3-0 Bo",
    ),
    "many figures": (
        f"7,{A},Ana,Bo,3,1",
        {"columns": ("match", "date", "player1", "player2", "score1", "score2")},
        ONE,
    ),
    "the match's winner on every round": (
        f"Date,Ana,Bo,Winner | {A},1,0,Ana | {A},0,1,Ana | {A},1,0,Ana | {A},1,0,Ana",
        {"columns": ("date", "named", "named", "ignore")},
        ONE,
    ),
    "headings in another language": (
        f"Datum,Heim,Gast,Punkte 1,Punkte 2 | {A},Ana,Bo,3,1",
        {"columns": ("date", "player1", "player2", "score1", "score2")},
        ONE,
    ),
    "no names": (f"{A},3,1", {"columns": ("date", "score1", "score2"), "players": ("Ana", "Bo")}, ONE),
}


@pytest.mark.parametrize("kind", ASKED)
def test_a_sheet_with_several_readings_is_asked_about(kind):
    sheet, answers, matches = ASKED[kind]
    with pytest.raises(Question) as asked:
        read(sheet)
    assert asked.value.field in answers
    if asked.value.field == "lines":
        assert answers["lines"] in asked.value.choices
    assert told(sheet, **answers) == matches


def test_a_sheet_with_no_dates_is_asked_for_one():
    with pytest.raises(Question, match="no dates"):
        read("Ana,Bo | 3,1")


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (f"Date,P1,P2,Winner | {A},Ana,Bo,Cy", "Line 2: “Cy” is neither Ana nor Bo"),
        (f"Date,Ana,Bo,Winner | {A},3,1,Bo", "Line 2: The score and the name of who won disagree"),
        (f"Date,Ana,Bo | {A},3,1 | {B},3,3", "Line 3: A match cannot end in a draw"),
        (f"Date,Ana,Bo | {A},3,1 | {B},3,1 | {C},3,one", "Line 4: “one” is not a score"),
        (f"Date,Ana,Bo,Cy | {A},3,1,2", "Line 2: It is not clear which two people played"),
        ("Crapette 2025 | Date,Ana,Bo | 20 déc,3,1 | 3 janv,0,3", "Line 4: “3 janv” has no year"),
        ("Crapette depuis 1994 | Date,Ana,Bo | 20 déc,3,1", "Line 3: “20 déc” has no year"),
        (f"Date,Opponent,Me,Them | {A},Bo,3,1 | {B},Cy,2,3", "which columns hold the names"),
        (f"Date,LÃ©a,Bo | {A},3,1", "was garbled"),
    ],
)
def test_a_slip_is_refused_with_its_line(sheet, message):
    with pytest.raises(Refusal, match=message):
        read(sheet)


@pytest.mark.parametrize("start", [b"\x89PNG\r\n", b"\xff\xd8\xff\xe0", b"\0\0\0\x18ftypheic", b"%PDF-1.4\n"])
def test_a_photo_of_the_notebook_is_refused_as_such(start):
    with pytest.raises(Refusal, match="a picture or a PDF"):
        files.read(start + bytes(range(256)))


def test_a_final_score_claims_no_comeback():
    [match] = read(f"Date,Ana,Bo | {A},2,3").matches
    assert not match.ordered
    assert match.outcome.deficit == 0


def test_a_line_brought_forward_is_an_opening_tally():
    archive = read(f"Date,Ana,Bo | Report,412,398 | {A},3,1")
    assert archive.openings == [(("Ana", "Bo"), (412, 398))]


@pytest.mark.parametrize("rest", [f"Report,415,399 | {B},0,3", "Carried forward,3,1"])
def test_what_one_page_carries_to_the_next_is_no_opening_tally(rest):
    assert read(f"Date,Ana,Bo | {A},3,1 | {rest}").openings == []


def test_only_the_oldest_tab_of_a_pair_gives_its_opening_tally():
    tabs = [
        f"Date,Ana,Bo\nReport,11,8\n{B},0,3",
        f"Date,Ana,Bo\nReport,10,8\n{A},3,1",
        f"Date,Ana,Cy\nReport,4,5\n{C},3,1",
    ]
    archive = reader.read([grid.from_text(tab.encode()) for tab in tabs], Answers())
    assert archive.openings == [(("Ana", "Bo"), (10, 8)), (("Ana", "Cy"), (4, 5))]


def test_the_report_lists_the_skipped_lines():
    report = read(f"Our scores | Date,Ana,Bo | {A},3,1 | {B},, | Total,3,1").report
    assert report.skipped == [
        "Line 1 (a title or a remark) Our scores",
        "Line 5 (a total) Total · 3 · 1",
    ]
