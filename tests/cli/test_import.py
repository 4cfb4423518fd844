import json

import pytest

from tests.transfer.sheets import as_xlsx

CARDS_LEFT = "Date,Iris,Paul\n" + "2026-03-14,0,25\n" * 3


def test_a_sheet_that_needs_an_answer_stores_nothing_and_prints_each_reading(run):
    refused = run("import", "-", input=CARDS_LEFT)
    assert refused.exit_code == 1
    assert "--lines rounds  A round, won by the higher figure → Iris 0–1 Paul" in refused.stderr
    assert "--lines lowest  A round, won by the lower figure → Iris 1–0 Paul" in refused.stderr
    assert "no scorebook" in run("scorebooks").stdout
    assert run("import", "-", "--lines", "lowest", input=CARDS_LEFT).stdout.startswith(
        "1 match added.\nIris 1–0 Paul\n"
    )


def test_an_import_that_the_server_has_no_room_for_leaves_no_empty_scorebook(run, monkeypatch):
    monkeypatch.setenv("MARQUOIR_STORAGE_MB", "1")
    refused = run("import", "-", input="Date,Iris,Paul\n" + "2026-03-14,3,1\n" * 2000)
    assert (refused.exit_code, "no room" in refused.stderr) == (1, True)
    assert "no scorebook" in run("scorebooks").stdout


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Michał", "windows-1250"),
        ("Иван", "koi8-r"),
        ("花子", "shift_jis"),
        ("Zoé", "utf-16-le"),
        ("Zoé", "latin1"),
    ],
)
def test_any_encoding_can_be_named(run, name, encoding):
    sheet = f"Date,{name},Bo\n2026-05-01,3,1".encode(encoding)
    assert f"{name} 1–0 Bo" in run("import", "-", "--encoding", encoding, input=sheet).stdout


def test_an_unknown_encoding_is_named(run):
    refused = run("import", "-", "--encoding", "klingon", input=CARDS_LEFT)
    assert (refused.exit_code, "unknown encoding: klingon" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    ("sheet", "options", "cause"),
    [
        (CARDS_LEFT, ["--columns", "date,named"], "not clear which columns say who won"),
        ("Date,Iris,Paul\n2026-03-14,0,0\n2026-03-21,0,0", [], "no line gives a match"),
    ],
)
def test_a_refusal_always_gives_its_cause(run, sheet, options, cause):
    refused = run("import", "-", *options, input=sheet)
    assert (refused.exit_code, cause in refused.stderr) == (1, True)


def test_several_tabs_and_a_year(run):
    tabs = {name: [["Date", "Iris", "Paul"], [f"14 {name}", 3, 1]] for name in ("March", "April", "May")}
    refused = run("import", "-", input=as_xlsx(tabs)).stderr
    assert ("left out: April, May" in refused, "--year" in refused) == (True, True)
    run("import", "-", "--tab", 1, "--tab", 3, "--year", 2026, input=as_xlsx(tabs))
    assert [match["played"] for match in json.loads(run("export").stdout)["matches"]] == [
        "2026-03-14",
        "2026-05-14",
    ]


def test_another_match_of_the_same_day_is_never_overwritten_unasked(run):
    run("import", "-", input="Date,Iris,Paul\n2026-03-14,3,1")
    other = "Date,Iris,Paul\n2026-03-14,0,3"
    refused = run("import", "-", input=other)
    assert (refused.exit_code, "keep both (Iris 1–1 Paul)" in refused.stderr) == (1, True)
    assert "Iris 1–1 Paul" in run("import", "-", "--edited", "add", input=other).stdout
