import csv
import io
import json
from datetime import date

import pytest

from marquoir.scores import direct_sql, ids
from marquoir.transfer import csv_export, files
from marquoir.transfer.archive import Archive, Entry, bad_file
from marquoir.transfer.tallies import Tally
from tests.clients import DATA, Phone, value_of, words

pytestmark = pytest.mark.databases

SAMPLE = (DATA / "scores.csv").read_bytes()


def exported(phone, kind="json", language="en"):
    return phone.get(f"/{language}/scorebook/export.{kind}").data


def test_json_gives_the_same_scorebook_and_holds_no_key(app, phone):
    phone.import_(SAMPLE)
    won = phone.start(rounds="01011")
    phone.post(f"{won}/rounds/2", winner=0, version=phone.version(won))
    phone.post(phone.post(f"{won}/rematch").request.path + "/stop")
    phone.post(phone.start("Idle", "Tom") + "/delete")
    phone.post("/en/house-rules", preset="classic")
    copy = Phone(app)
    copy.import_(exported(phone))
    assert exported(copy) == exported(phone)
    for page in ("/en/history", "/en/players"):
        assert words(copy.get(page)) == words(phone.get(page)).replace("Deleted matches ", "")
    for link in (phone.link_on("/en/scorebook"), phone.link_on(f"{won}/share")):
        assert link.partition("=")[2].encode() not in exported(phone)


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("fr", ";")])
def test_names_stay_text_in_a_spreadsheet_and_come_back_unchanged(app, phone, language, separator):
    names = ["=1+1", "@x", "+33", "-Léa", "'=x", "'t Hooft", "007", 'a"b;c,d', "VRAI", "李"]
    for pair in zip(names[::2], names[1::2], strict=True):
        phone.start(*pair, rounds="0-" if pair[0] != "VRAI" else "")
    sheet, copy = exported(phone, "csv", language), Phone(app)
    header, *rows = csv.reader(io.StringIO(sheet.decode()), delimiter=separator)
    assert header == ["\ufeffmatch", "date", "target", "round", "player1", "player2", "score1", "score2"]
    assert not [cell for row in rows for cell in row[4:6] if cell[0] in "=+-@0"]
    copy.import_(sheet)
    assert [name for match in json.loads(exported(copy))["matches"] for name in match["players"]] == names
    assert exported(copy, "csv", language) == sheet


AWKWARD = [
    *(
        "Léa; Tom",
        "x;=1+1;",
        'x;"=1,@2',
        "a;'=b",
        "a;b;c;d;e;f;g;h;i;j;k",
        "a,b,c,d,e,f,g,h,i,j,k",
        "a|b",
        "Total",
        "Report",
    ),
    *(
        "Opening tally",
        "#REF!",
        "-",
        "x",
        "Date",
        "score1",
        "draw",
        "14 mars 2026",
        "LÃ©a",
        "'LÃ©a",
        "'Éa",
        "❤♠☃",
    ),
    *('"', "İlker"),
]


@pytest.mark.parametrize("separator", ",;")
def test_our_own_csv_always_comes_back_and_holds_no_formula_however_it_is_opened(in_english, separator):
    for name, other in zip(AWKWARD, [*AWKWARD[1:], "Bo"], strict=True):
        day, pair = date(2026, 3, 14), (name, other)
        matches = [Entry(ids.id_from(n), pair, 3, (0, None, 1)[:n], day, stopped=n == 2) for n in range(4)]
        data = csv_export.write(Archive(matches, openings=[Tally(pair, (4, 2))]), separator)
        archive = files.read(data)
        assert (archive.matches, archive.openings) == (matches, [(pair, (4, 2))])
        for opened_with in ",;":
            cells = [
                cell for row in csv.reader(io.StringIO(data.decode()), delimiter=opened_with) for cell in row
            ]
            assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_nothing_is_added_twice_but_twin_matches_stay_two(phone):
    twins = SAMPLE + b"4,2026-04-25,3,1,Ana\xc3\xafs,L\xc3\xa9a,1,0\n"
    assert "4 matches added" in words(phone.import_(twins))
    phone.start(rounds="0")
    before = exported(phone)
    for again in (twins, twins.replace(b",", b";"), exported(phone, "csv"), before):
        assert "0 matches added" in words(phone.import_(again))
    assert exported(phone) == before


def test_the_preview_stores_nothing_and_asks_about_dates(phone):
    sheet = b"match,date,target,round,player1,player2,score1,score2\n1,03/04/2026,1,1,A,B,1,0\n1,,,2,,,1,0"
    asked = phone.preview(sheet)
    assert "Which date is “03/04/2026”? April 3, 2026 March 4, 2026" in words(asked)
    form = {"upload": value_of(asked, "upload"), "date_order": "mdy"}
    preview = words(phone.post("/en/scorebook/import", **form))
    assert all(part in preview for part in ("1 match to add", "New players: A, B", "after the deciding one"))
    assert phone.get("/en/history").status_code == 404
    assert "March 4, 2026" in words(phone.post("/en/scorebook/import", **form, confirm=1))


def test_an_import_that_fails_half_way_leaves_nothing(phone, monkeypatch):
    phone.start("Ana", "Bob")
    before, real = exported(phone), direct_sql.run_many

    def failing(statement, rows):
        real(statement, rows)
        if rows and "number" in rows[0]:
            raise bad_file("failed")

    monkeypatch.setattr(direct_sql, "run_many", failing)
    assert (phone.import_(SAMPLE).status_code, exported(phone)) == (400, before)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version": 1', b'"version": 2', "written by a newer Marquoir"),
        (b'"target": 2', b'"target": 0', "Match 2: The number of rounds"),
        (b"[1, null, 1]", b"[1, true]", "Match 2: “rounds” is missing or has a wrong value"),
        (b"[1, null, 1]", b"[1, nul]", "Line 8: this is not valid JSON"),
    ],
)
def test_a_wrong_json_file_is_explained(phone, old, new, message):
    phone.import_(SAMPLE)
    assert message in words(phone.preview(exported(phone).replace(old, new)))


@pytest.mark.thorough
def test_the_export_of_ten_thousand_matches_imports(app, phone):
    lines = (
        f"{n},2026-03-14,3,{r},Léa,P{n % 9},{r % 2},{1 - r % 2}" for n in range(10_000) for r in range(1, 6)
    )
    phone.import_(SAMPLE.splitlines()[0] + b"\n" + "\n".join(lines).encode())
    assert "10000 matches added" in words(Phone(app).import_(exported(phone)))
