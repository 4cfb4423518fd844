from datetime import date

import pytest

from marquoir.common.refusal import Refusal
from tests.clients import DATA
from tests.transfer import sheets
from tests.transfer.sheets import review, unread

pytestmark = pytest.mark.usefixtures("in_english")

CLEAN = (DATA / "scores.csv").read_text("utf-8")
HEADER, *LINES = CLEAN.splitlines()


def read(sheet, order=None, **answers):
    return sheets.read(sheet, date_order=order, **answers).matches


def each_line(change, header=HEADER):
    return "\n".join([header, *(",".join(change(line.split(","))) for line in LINES)])


def dated(*cells):
    return "\n".join([HEADER, *(f'{n},"{cell}",3,1,A,B,1,0' for n, cell in enumerate(cells))])


def test_the_clean_sheet():
    assert [(m.players, m.target, m.rounds, str(m.day)) for m in read(CLEAN)] == [
        (("Léa", "Tom"), 3, (0, 1, 0, 0), "2026-03-14"),
        (("Tom", "Anaïs"), 2, (1, None, 1), "2026-04-02"),
        (("Anaïs", "Léa"), 3, (0,), "2026-04-25"),
    ]


SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "quotes": each_line(lambda cells: (f'"{cell}"' for cell in cells)),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "French": each_line(list, "Partie, DATE ,Objectif,manche,Joueur 1,joueur_2,Score 1,SCORE2"),
    "other order": each_line(reversed, ",".join(reversed(HEADER.split(",")))),
    "extra columns": each_line(lambda cells: ["home", *cells, '"a, long\nnote"'], f"place,{HEADER},notes"),
    "a title": f'sep=,\nOur "crapette; 2026,,,\n\n{CLEAN}',
    "empty rows": CLEAN.replace("\n", "\n,,,,,,,\n\n"),
    "decimal points": each_line(lambda cells: (f"{cell}.0" if cell.isdigit() else cell for cell in cells)),
    "decimal commas": each_line(lambda cells: (f'"{cell},00"' if cell.isdigit() else cell for cell in cells)),
    "no zeros": CLEAN.replace(",1,0\n", ",1,\n").replace(",0,1\n", ",,1\n"),
    "merged cells": each_line(lambda c: c if c[3] == "1" else ["", "", "", c[3], "", "", *c[6:]]),
    "swapped players": each_line(lambda c: c if c[3] == "1" else [*c[:4], c[5].upper(), c[4], c[7], c[6]]),
    "unsorted rounds": "\n".join([HEADER, LINES[3], LINES[4], *LINES[:3], *LINES[5:]]),
    "pasted together": "\n".join([HEADER, *LINES[:4], HEADER, *LINES[4:]]),
    "day first": each_line(lambda c: [c[0], "/".join(reversed(c[1].split("-"))), *c[2:]]),
    "month first": each_line(lambda c: [c[0], f"{c[1][6]}/{c[1][8:]}/26", *c[2:]]),
}


@pytest.mark.parametrize("name", SAVED)
def test_sheets_as_people_save_them_read_like_the_clean_one(name):
    assert read(SAVED[name]) == read(CLEAN)


def test_the_target_is_3_unless_given():
    assert read("match,date,round,player1,player2,score1,score2\nx,2026-03-14,1,A,B,1,0")[0].target == 3


@pytest.mark.parametrize(
    "cell",
    [
        *("2026/3/17", "20260317", "17.03.2026", "17-3-26", "3/17/2026 8:05 PM", "17/03/2026 20h30"),
        *("2026-03-17T23:59:00Z", "17 mars 2026", "mar. 17 mars 2026", "le mardi 17 Mars 2026", "17-Mar-26"),
        *("March 17th, 2026", "Tuesday, March 17, 2026", "17th of March 2026", "Mar 17 2026"),
        *("mar. 17/03/2026", "17/03/2026 20 h 30", "17 mars 2026 à 20 h", "March 17, 2026 8 PM"),
        *("March 17, 2026 at 8:05 p.m.", "46098", "46098.85", "2026/03/17 8:05:12 PM GMT+1"),
        *("2026/03/17 11:05:12 PM EST", "Tue Mar 17 2026 20:05:00 GMT+0100 (Central European Time)"),
        *("Tue, 17 Mar 2026 20:05:00 +0100", "2026-03-17 20:05:00 UTC", "2026-03-17T00:05:00.000+01:00"),
    ],
)
def test_date_spellings(cell):
    assert read(dated(cell))[0].day == date(2026, 3, 17)


def test_french_months():
    found = read(dated("1er août 2026", "2 févr. 2026", "3-juil-26", "4 juin 2026", "5 Sept 2026"))
    assert [match.day.month for match in found] == [2, 6, 7, 8, 9]


def test_the_order_of_day_and_month_comes_from_the_whole_file_or_is_asked():
    def month(sheet, order=None):
        return read(sheet, order)[0].day.month

    assert [month(dated("03/04/2026", other)) for other in ("13/04/2026", "04/13/2026")] == [4, 3]
    assert [month(dated("03/04/2026"), order) for order in ("dmy", "mdy")] == [4, 3]
    assert month(dated("05/05/2026")) == 5
    asked = review(dated("03/04/2026", "2026-04-13")).dialogue.open_questions()["date_order"]
    assert asked.choices == {"dmy": "April 3, 2026", "mdy": "March 4, 2026"}
    assert "date_order" in review(dated("140326")).dialogue.open_questions()


@pytest.mark.parametrize(
    ("name", "encoding"), [("Michał", "cp1250"), ("Иван", "cp1251"), ("Zoé", "mac-roman")]
)
def test_another_code_page_is_read_when_it_is_named(name, encoding):
    data = f"Date,{name},Bo\n2026-05-01,3,1".encode(encoding)
    assert read(data, encoding=encoding)[0].players == (name, "Bo")
    assert "check the accents" in review(data).dialogue.notes[0]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (CLEAN.replace("3,2,Léa,Tom,0,1", "3,2,Léa,Tom,1,1"), "Line 3: The other lines have 1"),
        (CLEAN.replace("3,2,Léa,Tom,0,1", "3,2,Léa,Tom,0,"), "Line 3: One of the two scores is missing"),
        (CLEAN.replace("3,2,Léa,Tom,0,1", "3,2,Léa,Tom,0,1.5"), "Line 3: The other lines have 1"),
        (CLEAN.replace("3,2,Léa,Tom", "3,2,Léa,Zoé"), "Line 4: Round 2 of this match is missing"),
        (CLEAN.replace("3,1,Léa,Tom", "3,1,Léa,Tom."), "Line 3: Round 1 of this match is missing"),
        (CLEAN.replace("14,3,2", "14,4,2"), "Line 3: This match has another target"),
        (CLEAN.replace("14,3,2", "14,3,1"), "Line 3: Round 1 of this match comes twice"),
        (CLEAN.replace("14,3,1", "14,12,1"), "Line 2: The number of rounds to win"),
        (CLEAN.replace("Anaïs,Léa", "léa,Léa"), "Line 9: It takes two"),
        (dated("2026-02-30"), "Line 2: “2026-02-30” is not a date"),
        (dated("3 jui 2026"), "is not a date"),
        (dated("13/04/2026", "04/13/2026"), "Line 3: “04/13/2026” does not have its day and month"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_errors_name_the_line_and_the_cause(sheet, message):
    assert message in " ".join(unread(sheet))


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (CLEAN.replace("3,2,Léa", '3,2,"Léa'), "Line 3: A quotation mark is not closed"),
        (b"PK\x03\x04\x14\0", "This workbook cannot be opened"),
        (bytes(range(256)), "not text in a known encoding"),
        (b" , \n", "no scores in it"),
    ],
    ids=["quote", "workbook", "binary", "empty"],
)
def test_a_file_that_has_no_cells_is_refused(sheet, message):
    with pytest.raises(Refusal, match=message):
        read(sheet)
