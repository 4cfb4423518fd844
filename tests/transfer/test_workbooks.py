"""The workbooks in tests/data/workbooks were saved by LibreOffice Calc."""

from datetime import date

import pytest

from marquoir.transfer import workbook
from marquoir.transfer.workbook import limited_process, unpack
from tests.clients import DATA
from tests.transfer.sheets import Formula, as_ods, as_xlsx, ods_of, read, review, told, unread, xlsx_of

pytestmark = pytest.mark.usefixtures("in_english")
each_format = pytest.mark.parametrize("saved", [as_xlsx, as_ods])
each_file = pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])

HEADER, DAY = ["Date", "Ana", "Bo"], date(2026, 5, 1)


def family(kind):
    return (DATA / "workbooks" / f"family.{kind}").read_bytes()


@each_file
def test_the_scores_are_found_on_their_tabs(kind):
    assert review(family(kind)).chosen_tabs == [2, 3]
    archive = read(family(kind), tab=(2, 3), lines="rounds")
    assert [(str(match.day), match.players, match.outcome.score) for match in archive.matches] == [
        ("2025-12-06", ("Léa", "Michał"), (3, 1)),
        ("2025-12-13", ("Léa", "Michał"), (2, 3)),
        ("2026-01-03", ("Léa", "Michał"), (0, 3)),
    ]
    assert "2025, Line 6: a total [Total · 5 · 4]" in map(str, archive.left_out)


def test_the_three_formats_give_the_same_cells():
    xls, xlsx, ods = (workbook.tabs(family(kind), unpack.tabs) for kind in ("xls", "xlsx", "ods"))
    assert xls == xlsx == ods == workbook.tabs(family("ods"), limited_process.tabs)


@each_format
def test_a_visible_tab_of_figures_is_named_before_it_is_left_out(saved):
    rows = [HEADER, [DAY, 3, 1]]
    assert told(saved({"Notes": [["Bring wine"]], "Scores": rows, ".Hidden": rows})) == "1 Ana 3-1 Bo"
    data = saved({"Belote": rows, "2026": rows})
    assert "left out: Belote." in review(data).dialogue.open_questions()["tab"].text
    assert told(data, tab=(2,)) == "1 Ana 3-1 Bo"


@pytest.mark.parametrize(
    ("name", "rows"), [("Crapette (2)", [HEADER, [DAY, 3, 1]]), ("Holidays", [["Ana 3-1 Bo"]])]
)
def test_a_copied_tab_or_one_of_scores_among_words_is_asked_about(name, rows):
    data = as_xlsx({"Crapette": [HEADER, [DAY, 3, 1]], name: rows})
    assert name in review(data).dialogue.open_questions()["tab"].text
    assert told(data, tab=(1,)) == "1 Ana 3-1 Bo"


@each_format
def test_a_winners_formula_with_no_stored_value_hides_no_score(saved):
    assert told(saved({"A": [[*HEADER, "Winner"], [DAY, 3, 1, Formula()]]})) == "1 Ana 3-1 Bo"


@each_format
def test_what_a_spreadsheet_spoilt_is_named_for_what_it_is(saved):
    rows = [HEADER, [DAY, "#REF!", 3], [DAY, Formula(), 1], [DAY, date(2026, 1, 3), ""]]
    error, formula, score = unread(saved({"Scores": rows}))
    assert ("#REF!" in error, "no stored value" in formula, "into the date" in score) == (True, True, True)


@each_format
def test_a_formula_filled_down_invents_no_win(saved):
    played = [[DAY, *each, Formula("Bo" if each != (1, 0) else "Ana")] for each in [(0, 0), *[(1, 0)] * 3]]
    rows = [[*HEADER, "Winner"], *played, *[["", "", "", Formula("Bo")]] * 6]
    assert told(saved({"Scores": rows}), lines="rounds") == "1 Ana 3-0 Bo"


@each_format
def test_dates_that_are_half_text_may_have_been_swapped(saved):
    data = saved({"Scores": [HEADER, [date(2026, 3, 6), 3, 1], ["17/06/2026", 0, 3]]})
    assert "half text" in review(data).dialogue.open_questions()["swapped_dates"].text
    assert [str(read(data, swapped_dates=each).matches[0].day) for each in ("yes", "no")] == [
        "2026-06-03",
        "2026-03-06",
    ]


def test_only_the_oldest_tab_of_a_pair_gives_its_opening_tally():
    tabs = {
        "2026": [HEADER, ["Report", 11, 8], [DAY, 0, 3]],
        "2025": [HEADER, ["Report", 10, 8], [date(2025, 5, 1), 3, 1]],
    }
    assert read(as_xlsx(tabs)).openings == [(("Ana", "Bo"), (10, 8))]


def _repeated(rows, columns):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" office:value="1"/>'
    return ods_of({"A": f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'})


def _corners(last):
    return xlsx_of({"A": f'<row><c r="A1"><v>1</v></c><c r="{last}"><v>1</v></c></row>'})


REFUSED = {
    "far corners": (lambda: _corners("XFD1048576"), "too large to be read"),
    "too many cells": (lambda: _corners("Z250000"), "too large to be read"),
    "too many columns": (lambda: _repeated(1, 300), "too large to be read"),
    "repeated rows": (lambda: _repeated(10**5, 200), "too large to be read"),
    "half an .xls": (lambda: family("xls")[:2000], "cannot be opened"),
    "half an .xlsx": (lambda: family("xlsx")[:2000], "cannot be opened"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_server_refuses_a_vast_or_damaged_workbook_and_goes_on(phone, kind):
    data, message = REFUSED[kind]
    assert message in phone.preview(data()).text


def test_an_error_is_named_when_the_file_stores_an_empty_text_beside_it():
    data = (
        '<table:table-cell table:formula="of:=#REF!" office:value-type="string" office:string-value=""'
        ' calcext:value-type="error"><text:p>#REF!</text:p></table:table-cell>'
    )
    assert unpack.tabs(ods_of({"A": f"<table:table-row>{data}</table:table-row>"})) == [
        ("A", [(1, ["#REF!"])])
    ]
