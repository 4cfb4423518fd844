import json
import socket
import subprocess
import sys

import pytest

from marquoir.cli import server
from tests.clients import DATA
from tools.harness import environment


def test_check_answers_line_by_line_and_needs_no_database(run, tmp_path):
    good = json.dumps({"position": {"crapette": "AH"}, "move": "turn", "lang": "fr"})
    result = run("check", input=f"{good}\nnonsense\n\n{good}\n")
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [next(iter(answer)) for answer in answers] == ["verdict", "error", "verdict"]
    assert result.exit_code == 1
    assert run("check", input=good).exit_code == 0
    assert list(tmp_path.iterdir()) == []


@pytest.mark.databases
def test_import_makes_a_scorebook_and_export_gives_the_sheet_back(run):
    assert [run("import", DATA / "scores.csv").stdout[:9] for _twice in range(2)] == [
        "3 matches",
        "0 matches",
    ]
    lines = [run("export", "--format", "csv").stdout, (DATA / "scores.csv").read_text("utf-8")]
    exported, original = ([line.partition(",")[2] for line in text.splitlines()] for text in lines)
    assert exported == original
    assert "Anaïs, Léa, Tom" in run("scorebooks").stdout


def test_several_scorebooks_must_be_told_apart(run, api, phone):
    phone.start()
    assert (run("export").exit_code, run("export", "--scorebook", 3).exit_code) == (1, 1)
    assert len(json.loads(run("export", "--scorebook", 2).stdout)["matches"]) == 1
    link = run("scorebooks", "--url", "http://localhost").stdout.split()[1]
    assert link == f"http://localhost/b?k={api.key}"


def test_ambiguous_dates_need_the_flag(run):
    sheet = "match,date,round,player1,player2,score1,score2\n1,03/04/2026,1,A,B,1,0"
    refused = run("import", "-", input=sheet)
    assert (refused.exit_code, "--date-order" in refused.stderr) == (1, True)
    assert "no scorebook" in run("scorebooks").stdout
    run("import", "-", "--date-order", "dmy", input=sheet)
    assert ",2026-04-03," in run("export", "--format", "csv").stdout


@pytest.mark.slow
def test_what_stops_the_server_takes_one_line(tmp_path):
    def serve(port, **settings):
        command = [sys.executable, "-m", "marquoir", "serve", "--port", str(port)]
        done = subprocess.run(
            command, env=environment(**settings), capture_output=True, text=True, timeout=60
        )
        assert done.returncode == 1
        assert done.stderr.count("\n") == 1
        return done.stderr

    (tmp_path / "file").touch()
    assert "Cannot write to the data folder" in serve(0, MARQUOIR_DATA=tmp_path / "file" / "data")
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "déjà utilisé" in serve(busy.getsockname()[1], MARQUOIR_DATA=tmp_path, LC_ALL="fr_FR.UTF-8")


@pytest.mark.slow
def test_a_name_that_the_terminal_cannot_show_stops_nothing(phone, setup):
    phone.start("李", "Léa")
    command = [sys.executable, "-m", "marquoir", "scorebooks"]
    listed = subprocess.check_output(command, env=environment(**setup, PYTHONIOENCODING="cp1252"), timeout=60)
    assert "Léa, ?" in listed.decode("cp1252")


def test_only_lan_listens_on_every_interface(run, monkeypatch):
    asked = []
    monkeypatch.setattr(server, "serve", lambda _app, *address, **_options: asked.append(address))
    run("serve")
    run("serve", "--lan", "--port", 81)
    assert asked == [("127.0.0.1", 8000), ("0.0.0.0", 81)]
