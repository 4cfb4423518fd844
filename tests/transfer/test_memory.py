"""The memory that a real server takes for the largest imports."""

import json
import re
import sys
from datetime import date, timedelta
from io import BytesIO
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from marquoir.scores import ids
from marquoir.scores.quotas import MAX_ALL_ROUNDS, MAX_MATCHES, MAX_PLAYERS
from marquoir.transfer import csv_export, json_format
from marquoir.transfer.archive import Archive, Entry
from tools.harness import Server

pytestmark = [pytest.mark.thorough, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]


def fullest_scorebook():
    """With names just short enough for the CSV to repeat them on every line, which makes it heaviest."""
    names = [f"Léopold {number:04}" for number in range(MAX_PLAYERS)]
    rounds = (*[None] * (MAX_ALL_ROUNDS // MAX_MATCHES - 5), 0, 1, 0, 1, 0)
    matches = []
    for number in range(MAX_MATCHES):
        pair = names[number % MAX_PLAYERS], names[(number + 1) % MAX_PLAYERS]
        day = date(1996, 1, 1) + timedelta(number // 5)
        origin = ids.id_from(number)
        matches.append(Entry(origin, pair, 3, rounds, day, series=origin))
    return Archive(matches)


def visit(phone, url, **fields):
    boundary, body = encode_multipart(fields)
    form = Request(url, body, {"Content-Type": f"multipart/form-data; boundary={boundary}"})
    with phone.open(form if fields else url) as response:
        return response.read().decode()


def hidden(page, *names):
    return {name: re.search(rf'name="{name}" value="([^"]*)"', page)[1] for name in names}


def peak_bytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])


@pytest.mark.parametrize("writer", [csv_export, json_format], ids=["csv", "json"])
def test_the_fullest_scorebook_is_imported_in_under_1_gb(writer, tmp_path):
    file = FileStorage(BytesIO(writer.write(fullest_scorebook())), "export")
    phone = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with Server(tmp_path) as server:
        url = f"{server.url}/en/scorebook/import"
        preview = visit(phone, url, file=file, **hidden(visit(phone, url), "csrf_token"))
        visit(phone, url, confirm="1", **hidden(preview, "csrf_token", "upload"))
        export = json.loads(visit(phone, f"{server.url}/en/scorebook/export.json"))
        assert len(export["matches"]) == MAX_MATCHES
        assert peak_bytes(server) < 1_000_000_000
