"""The adapter on this machine's Python. tests/browser/pocket runs it in browsers."""

import json
import re
import time
import tomllib
from io import BytesIO
from urllib.parse import urlencode, urljoin

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from marquoir.pocket.adapter import Pocket
from tests.clients import DATA
from tools.pocket import parts

SCOPE = "https://pages.example/jeux%20de%20cartes/"
HOUR = 3600


class Worker:
    """Does as worker/python.js does, with a dict for the browser's storage."""

    def __init__(self, folder, templates):
        self.folder, self.templates, self.stored, self.has_room = folder, templates, {}, True
        self.restart()

    def restart(self):
        self.pocket = Pocket(SCOPE, self.stored, self.folder, self.templates)

    def ask(self, address, method="GET", body=b"", kind="application/x-www-form-urlencoded"):
        url, headers = urljoin(SCOPE, address), {"Content-Type": kind}
        request = {"method": method, "url": url, "headers": headers, "body": body, "zone": "Europe/Paris"}
        reply = self.pocket.answer(request)
        if self.has_room:
            for name, content in self.pocket.unstored().items():
                self.stored[name] = {"content": content, "writtenAt": time.time() * 1000}
            self.stored = {name: file for name, file in self.stored.items() if file["content"] is not None}
            self.pocket.mark_stored()
        elif method != "GET":
            reply = self.pocket.take_back(request)
        self.status, self.headers = reply["status"], dict(reply["headers"])
        return self.ask(self.headers["Location"]) if "Location" in self.headers else reply["body"].decode()

    def field(self, name, page):
        return re.search(rf'name="{name}"[^>]*? value="([^"]*)"', page)[1]

    def post(self, address, **fields):
        fields["csrf_token"] = self.field("csrf_token", self.ask("en/"))
        return self.ask(address, "POST", urlencode(fields).encode())

    def import_(self, data):
        token = self.field("csrf_token", self.ask("en/"))
        boundary, body = encode_multipart({"csrf_token": token, "file": FileStorage(BytesIO(data), "scores")})
        preview = self.ask("en/scorebook/import", "POST", body, f'multipart/form-data; boundary="{boundary}"')
        self.post("en/scorebook/import", upload=self.field("upload", preview), confirm=1)

    def export(self):
        return self.ask("en/scorebook/export.json")


@pytest.fixture
def worker(tmp_path, compiled_templates):
    worker = Worker(tmp_path / "pocket", compiled_templates.directory)
    yield worker
    worker.pocket.close_database()


@pytest.fixture
def sheet():
    return b"Date,Ana,Bob\n2026-03-14,3,1\n2026-03-15,2,3\n"


def test_a_write_that_cannot_be_stored_leaves_nothing(worker, sheet):
    worker.import_(sheet)
    before = json.loads(worker.export())
    worker.has_room = False
    page = worker.post("en/players/opening-tally", player1="Ana", player2="Zoé", wins1=7, wins2=1)
    assert (worker.status, "storage may be full" in page) == (503, True)
    worker.has_room = True
    assert json.loads(worker.export())["players"] == before["players"]


def test_scores_outlast_years_and_an_imported_file_does_not(worker, sheet, monkeypatch):
    worker.import_(sheet)
    worker.restart()
    assert len(list(worker.folder.glob("uploads/*"))) == 1
    later = time.time() + 5 * 365 * 24 * HOUR
    monkeypatch.setattr(time, "time", lambda: later)
    worker.restart()
    assert len(json.loads(worker.export())["matches"]) == 2
    assert [name for name in worker.stored if name.startswith("uploads/")] == []


def test_home_asks_for_a_copy_until_one_has_left(worker, sheet):
    worker.import_(sheet)
    worker.export()
    confirmation = f"api/copies/{worker.headers['X-Copy']}"
    assert "2 finished matches are only on this phone" in worker.ask("en/")
    assert (worker.ask(confirmation, "POST"), worker.status) == ("", 204)
    assert "only on this phone" not in worker.ask("en/")


def test_a_copy_goes_to_a_server_and_back_and_doubles_nothing(worker, phone):
    worker.import_((DATA / "export-1.json").read_bytes())
    assert "only on this phone" not in worker.ask("en/")
    matches = json.loads(worker.export())["matches"]
    phone.import_(worker.export().encode())
    phone.start("Ana", "Bob", rounds="000")
    for _again in range(2):
        worker.import_(phone.get("/en/scorebook/export.json").data)
        assert len(json.loads(worker.export())["matches"]) == len(matches) + 1


def test_the_rehearsal_gives_the_score_screen_and_its_files_and_no_ones_names(worker, sheet):
    worker.import_(sheet)
    kept = {path.rpartition("/")[2]: reply["body"] for path, reply in worker.pocket.rehearse().items()}
    assert {"evening", "match.js", "pocket.js", "base.css"} <= kept.keys()
    assert b"Ana" not in kept["evening"]


def test_every_dependency_is_bundled_or_serves_only_a_host():
    only_for_a_host = "Flask-Compress Flask-Migrate ifaddr limits platformdirs rcssmin rjsmin segno waitress"
    wanted = tomllib.loads((parts.PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]
    pinned = re.findall(r"(?m)^([\w-]+)==", (parts.HERE / "requirements.txt").read_text())
    assert {re.match(r"[\w-]+", each)[0] for each in wanted} <= {*pinned, *only_for_a_host.split()}
