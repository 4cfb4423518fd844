import json
import subprocess
import sys
import threading

import pytest
from click.testing import CliRunner

from marquoir.cli import main
from marquoir.photo import service
from marquoir.web import limits
from tests.photo.samples import bare_cloth
from tools.harness import environment


@pytest.fixture
def send(app):
    return lambda data: app.test_client().post("/api/read-photo", data=data, content_type="image/jpeg")


def test_a_photo_of_nothing_gets_advice_and_no_position(send):
    answer = send(bare_cloth()).json
    assert answer["cards"] == []
    assert answer["position"] is None
    assert answer["advice"]["code"] == "no_cards"


def test_a_photo_sent_with_the_type_of_a_form_is_still_read(app):
    form = "application/x-www-form-urlencoded"  # what curl sends unless it is told otherwise
    assert app.test_client().post("/api/read-photo", data=bare_cloth(), content_type=form).status_code == 200


def test_the_command_prints_what_the_api_answers_and_needs_no_database(tmp_path, monkeypatch):
    monkeypatch.setenv("MARQUOIR_DATA", str(tmp_path))
    result = CliRunner().invoke(main, ["read-photo", "-"], input=bare_cloth())
    assert result.exit_code == 0
    assert json.loads(result.stdout)["position"] is None
    assert list(tmp_path.iterdir()) == []


def test_without_the_extra_the_command_says_what_to_install(monkeypatch):
    monkeypatch.setattr(service, "is_installed", lambda: False)
    result = CliRunner().invoke(main, ["read-photo", "-"], input=bare_cloth())
    assert result.exit_code == 1
    assert "[photo]" in result.stderr


def test_a_file_over_the_limit_is_refused(send, monkeypatch):
    monkeypatch.setattr(service, "PHOTO_BYTES", 100)
    assert send(bare_cloth()).status_code == 413


def test_photos_are_rate_limited(app, send):
    with app.test_request_context(environ_base={"REMOTE_ADDR": "127.0.0.1"}):
        limits.Rate.PHOTOS.spend(600)
    assert send(bare_cloth()).json["error"]["code"] == "rate_limited"


def test_a_photo_is_refused_at_once_when_too_many_wait(send, monkeypatch):
    monkeypatch.setattr(service, "_admitted", threading.BoundedSemaphore(0))
    assert send(bare_cloth()).json["error"]["code"] == "busy"


def test_a_refused_photo_gives_up_its_turn(send):
    statuses = {send(b"not a photo").status_code for _ in range(service.MOST_AT_ONCE + 1)}
    assert statuses == {415}


@pytest.mark.slow
def test_nothing_heavy_is_imported_before_the_first_photo(tmp_path):
    script = (
        "import sys, marquoir, marquoir.cli;"
        "marquoir.create_app().test_client().get('/en/check/table');"
        "print(*{'numpy', 'onnxruntime', 'PIL'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], env=environment(MARQUOIR_DATA=tmp_path))
    assert output.strip() == b""


@pytest.mark.slow
def test_reading_a_photo_leaves_nothing_in_the_home_folder(tmp_path):
    # Not this process's environment, where the telemetry is already off.
    command = [sys.executable, "-m", "marquoir", "read-photo", "-"]
    output = subprocess.check_output(command, input=bare_cloth(), env={"HOME": str(tmp_path)})
    assert json.loads(output)["cards"] == []
    assert list(tmp_path.iterdir()) == []
