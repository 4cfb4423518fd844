"""Importing into a scorebook that already has some of the file."""

import json

import pytest

from marquoir.scores.models import Scorebook
from tests.clients import DATA, Phone, value_of, words

pytestmark = pytest.mark.databases

SHEET = b"Date,Ana,Bo\n2026-05-01,3,1\n2026-05-08,0,3\n2026-05-08,3,2\n2026-05-15,3,0\n"


def export(phone, kind="json"):
    return phone.get(f"/en/scorebook/export.{kind}").data


def scores(phone):
    matches = json.loads(export(phone))["matches"]
    return [f"{m['played'][8:10]} {m['rounds'].count(0)}-{m['rounds'].count(1)}" for m in matches]


@pytest.mark.parametrize(("typed", "written"), [("léa", "Léa"), ("ilker", "İlker")])
def test_a_match_that_nobody_scored_decides_no_spelling(phone, typed, written):
    unscored = phone.post("/en/", player1=typed, player2="Bo").request.path
    sheet = f"Date,{written},Bo\n2026-05-01,3,1".encode()
    assert f"New players: {written}, Bo" in words(phone.preview(sheet))
    phone.import_(sheet)
    phone.post(unscored, number=1, winner=0)
    assert [match["players"] for match in json.loads(export(phone))["matches"]] == [[written, "Bo"]] * 2


def test_a_file_may_give_a_newcomer_the_id_of_a_name_that_nobody_scored_with(app, phone):
    phone.post("/en/", player1="Ana", player2="Bo")
    with app.app_context():
        players = [{"id": Scorebook.first().players[0].uid, "name": "Anaïs"}]
    phone.import_(
        json.dumps({"format": "marquoir", "version": 1, "players": players, "matches": []}).encode()
    )
    assert [player["name"] for player in json.loads(export(phone))["players"]] == ["Anaïs"]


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
    asked = phone.import_(edited)
    assert ("with another score" in words(asked), " checked" in asked.text) == (True, False)
    assert "0 matches added" in words(phone.import_(edited, edited="keep"))
    assert scores(phone) == before
    assert "1 match updated" in words(phone.import_(edited, edited="update"))
    assert scores(phone) == updated
    assert "with another score" not in words(phone.preview(edited))


def test_a_sheet_that_has_grown_only_adds_and_a_lookalike_can_be_added(phone):
    phone.import_(SHEET)
    assert "1 match added" in words(phone.import_(SHEET + b"2026-05-15,1,3\n"))
    assert "1 match added" in words(phone.import_(b"Date,Ana,Bo\n2026-05-01,2,3\n", edited="add"))
    assert scores(phone) == ["01 3-1", "01 2-3", "08 0-3", "08 3-2", "15 3-0", "15 1-3"]


def test_the_preview_counts_the_unfinished_matches(phone):
    assert "no winner yet" not in words(phone.preview(SHEET))
    assert "1 match has no winner yet" in words(phone.preview(SHEET + b"2026-05-22,2,0\n", lines="finals"))


def test_an_exported_sheet_is_updated_only_on_request(phone):
    phone.start(rounds="01")
    edited = export(phone, "csv").replace(b"Tom,0,1", b"Tom,1,0")
    phone.import_(edited)
    assert scores(phone)[0].endswith("1-1")
    phone.import_(edited, edited="update")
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
    phone.import_(SHEET + b"Opening tally,412,398\n")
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
        play(1, "09", "1+1+1*", "1 + 1"),
        play(1, "10", "", "3*"),
    ]
    games = [{"id": 1, "name": "Crapette"}, {"id": 2, "name": "Go", "bggId": 188}]
    people = [{"id": 1, "name": "Ana"}, {"id": 2, "name": "Bo"}]
    data = json.dumps({"games": games, "players": people, "plays": plays}).encode()
    assert "nobody won" in words(phone.preview(data))
    phone.import_(data)
    phone.import_(data)
    assert scores(phone) == ["01 0-1", "08 3-2", "09 3-2", "10 0-3"]


def test_overlapping_exports_complete_a_match_on_request_and_double_nothing(app, phone):
    phone.start(rounds="000")
    url = phone.start(rounds="01")
    older, server = export(phone), Phone(app)
    server.import_(older)
    for number in (3, 4):
        phone.post(url, number=number, winner=1)
    phone.start("Tom", "Ana", rounds="111")
    assert "1 match of this file is in the scorebook with another" in words(server.preview(export(phone)))
    for data, edited in ((export(phone), "update"), (older, "keep"), (export(phone), "update")):
        server.import_(data, edited=edited)
        assert [score[3:] for score in scores(server)] == ["3-0", "1-3", "0-3"]
    assert "0 matches added" in words(phone.import_(export(server)))


def test_an_older_export_does_not_bring_back_a_round_that_was_undone(phone):
    url = phone.start(rounds="000")
    older = export(phone)
    phone.client.delete(
        f"/api/matches/{url.rpartition('/')[2]}/rounds/3", headers={"X-CSRFToken": phone.csrf}
    )
    assert "with another score" in words(phone.preview(older))
    phone.import_(older)
    assert phone.match(url)["score"] == [2, 0]


def test_an_export_may_hold_a_match_whose_only_round_was_undone_since(phone):
    url = phone.start(rounds="0")
    older = export(phone)
    phone.client.delete(
        f"/api/matches/{url.rpartition('/')[2]}/rounds/1", headers={"X-CSRFToken": phone.csrf}
    )
    assert "0 matches added. 1 match updated" in words(phone.import_(older, edited="update"))
    assert export(phone) == older


def test_a_sheet_follows_a_player_who_was_renamed_since(app, phone):
    phone.import_(SHEET)
    with app.test_request_context():
        Scorebook.first().player_named("Ana").rename("Mum")
    preview = words(phone.preview(SHEET + b"2026-05-22,3,0\n"))
    assert "Mum 4–1 Bo At present: 3–1" in preview
    assert "New players" not in preview


def test_the_preview_says_what_else_a_json_file_would_change(phone):
    data = (DATA / "export-1-tallies.json").read_bytes()
    preview = words(phone.preview(data))
    assert ("name, “Le dimanche”" in preview, "house rules and customs" in preview) == (True, True)
    phone.import_(data)
    preview = words(phone.preview(data.replace(b"412", b"500")))
    assert "The opening tally stays Léa 412–398 Tom. The file has Léa 500–398 Tom." in preview
    assert "takes the file’s" not in preview


def test_a_wrong_choice_can_be_changed_without_sending_the_file_again(app, phone):
    asked = phone.preview(b"Date,Ana,Bo\n" + b"2026-05-01,0,25\n" * 3)
    assert "A round, won by the lower figure Ana 1–0 Bo" in words(asked)
    assert Phone(app).get(asked.request.full_path).status_code == 400  # it is this phone's alone
    wrong = phone.get(f"{asked.request.full_path}&lines=rounds")
    assert "The tally after this import Ana 0–1 Bo At present: 0–0" in words(wrong)
    assert "What is one line?" in words(phone.tap(wrong, "Read the sheet another way"))
    phone.post("/en/scorebook/import", upload=value_of(asked, "upload"), lines="lowest", confirm=1)
    assert scores(phone) == ["01 3-0"]
    assert "What is one line?" in words(phone.get(asked.request.full_path))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_model_sheet_imports(phone, language):
    assert "3 matches added" in words(phone.import_(phone.get(f"/{language}/scorebook/model.csv").data))
