"""Importing into a scorebook that already has some of the file."""

import json

import pytest

from tests.clients import DATA, Phone, value_of, words

pytestmark = pytest.mark.databases

SHEET = b"Date,Ana,Bo\n2026-05-01,3,1\n2026-05-08,0,3\n2026-05-08,3,2\n2026-05-15,3,0\n"


def export(phone, kind="json"):
    return phone.get(f"/en/scorebook/export.{kind}").data


def scores(phone):
    matches = json.loads(export(phone))["matches"]
    return [f"{m['played'][8:10]} {m['rounds'].count(0)}-{m['rounds'].count(1)}" for m in matches]


def confirm(phone, sheet, **answers):
    return phone.post(
        "/en/scorebook/import", packed=value_of(phone.preview(sheet), "packed"), confirm=1, **answers
    )


@pytest.mark.parametrize(
    ("old", "new", "updated"),
    [
        (b"08,3,2", b"08,2,3", ["01 3-1", "08 0-3", "08 2-3", "15 3-0"]),
        (b"05-01", b"05-02", ["02 3-1", "08 0-3", "08 3-2", "15 3-0"]),
    ],
)
def test_an_edited_sheet_offers_to_update(phone, old, new, updated):
    phone.import_(SHEET)
    before, edited = scores(phone), SHEET.replace(old, new)
    assert "Was the sheet edited?" in words(confirm(phone, edited))
    assert "0 matches added" in words(confirm(phone, edited, edited="keep"))
    assert scores(phone) == before
    assert "1 match updated" in words(confirm(phone, edited, edited="update"))
    assert scores(phone) == updated
    assert "Was the sheet edited?" not in words(phone.preview(edited))


def test_a_sheet_that_has_grown_only_adds_and_a_lookalike_can_be_added(phone):
    phone.import_(SHEET)
    assert "1 match added" in words(phone.import_(SHEET + b"2026-05-15,1,3\n"))
    assert "1 match added" in words(confirm(phone, b"Date,Ana,Bo\n2026-05-01,2,3\n", edited="add"))
    assert scores(phone) == ["01 3-1", "01 2-3", "08 0-3", "08 3-2", "15 3-0", "15 1-3"]


def test_the_preview_counts_the_unfinished_matches(phone):
    assert "no winner yet" not in words(phone.preview(SHEET))
    assert "1 match has no winner yet" in words(phone.preview(SHEET + b"2026-05-22,2,0\n"))


def test_an_exported_sheet_is_updated_only_on_request(phone):
    phone.start(rounds="01")
    edited = export(phone, "csv").replace(b"Tom,0,1", b"Tom,1,0")
    phone.import_(edited)
    assert scores(phone)[0].endswith("1-1")
    confirm(phone, edited, edited="update")
    assert scores(phone)[0].endswith("2-0")


def test_an_older_export_brings_a_deleted_match_back_with_its_later_rounds(phone):
    url = phone.start(rounds="0")
    older = export(phone)
    phone.post(url, number=2, winner=1)
    phone.post(f"{url}/delete")
    assert "1 match restored" in words(phone.import_(older))
    assert phone.match(url)["score"] == [1, 1]


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_stopped_matches_final_scores_and_tallies_survive_an_export(app, phone, kind):
    phone.import_(SHEET + b"Report,412,398\n")
    phone.post(phone.start("Ana", "Bo", rounds="0") + "/stop")
    copy = Phone(app)
    copy.import_(export(phone, kind))
    again = json.loads(export(copy))
    assert [match["stopped"] for match in again["matches"]].count(True) == 1
    assert [match["ordered"] for match in again["matches"]].count(False) == 4
    assert again["opening_tallies"] == [{"players": ["Ana", "Bo"], "wins": [412, 398]}]


def test_the_name_and_the_customs_survive_an_export(phone):
    phone.import_((DATA / "export-1-tallies.json").read_bytes())
    again = json.loads(export(phone))
    assert again["name"] == "Le dimanche"
    assert again["customs"]["crapette_size"] == 11
    assert again["opening_tallies"] == [{"players": ["Léa", "Tom"], "wins": [412, 398]}]


def test_what_the_first_release_imported_is_not_doubled(phone):
    """Its export has İlker and ilker as two players, and Michał garbled."""
    phone.import_((DATA / "release-sheets" / "export.json").read_bytes())
    before = export(phone)
    assert {"İlker", "ilker", "Micha³"} <= {player["name"] for player in json.loads(before)["players"]}
    for sheet in (DATA / "release-sheets").glob("*.csv"):
        assert "0 matches added" in words(phone.import_(sheet.read_bytes())), sheet.name
    assert export(phone) == before


def test_spellings_of_one_name_are_one_player(phone):
    phone.import_("Date,P1,P2,Score\n2026-05-01,İlker,Bo❤,3-1\n2026-05-02,ilker,Bo❤\ufe0f,3-1".encode())
    phone.start("ILKER", "bo❤\ufe0f")
    assert sorted(player["name"] for player in json.loads(export(phone))["players"]) == ["Bo❤", "İlker"]


def test_an_export_garbled_by_powershell_is_refused(phone):
    phone.start()
    for kind in ("json", "csv"):
        garbled = export(phone, kind).removeprefix(b"\xef\xbb\xbf").decode("cp850").encode("utf-16")
        assert "marquoir export --output" in words(phone.preview(garbled))


def test_a_bg_stats_export_gives_its_plays_of_our_game(phone):
    def play(game, day, *scores):
        sides = [
            {"playerRefId": n, "score": s.strip("*"), "winner": "*" in s} for n, s in enumerate(scores, 1)
        ]
        return {"gameRefId": game, "playDate": f"2026-05-{day} 20:00:00", "playerScores": sides}

    plays = [
        play(1, "08", "3*", "2"),
        play(1, "01", "", "47*"),
        play(2, "02", "1*", "0"),
        play(1, "03", "", ""),
    ]
    games = [{"id": 1, "name": "Crapette"}, {"id": 2, "name": "Go", "bggId": 188}]
    people = [{"id": 1, "name": "Ana"}, {"id": 2, "name": "Bo"}]
    data = json.dumps({"games": games, "players": people, "plays": plays}).encode()
    assert "nobody won" in words(phone.preview(data))
    phone.import_(data)
    phone.import_(data)
    assert scores(phone) == ["01 0-1", "08 3-2"]


def test_every_page_after_the_upload_is_a_get_for_that_phone_only(app, phone):
    asked = phone.preview(b"2026-05-01,3,1")
    assert asked.request.method == "GET"
    assert "What is in each column?" in words(asked)
    assert Phone(app).get(asked.request.full_path).status_code == 400
    answers = {"columns": ["date", "score1", "score2"], "players": ["Ana", "Bo"]}
    preview = phone.post("/en/scorebook/import", packed=value_of(asked, "packed"), **answers)
    assert preview.request.method == "GET"
    assert "1 match to add" in words(preview)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_model_sheet_imports(phone, language):
    assert "3 matches added" in words(phone.import_(phone.get(f"/{language}/scorebook/model.csv").data))
