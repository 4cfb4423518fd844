"""Small files that would be costly to read are refused, in a process with little memory and time."""

import io
import subprocess
import sys
import zipfile
from datetime import date

import pytest

from marquoir.transfer import csv_export
from marquoir.transfer.archive import Archive, Entry
from tests.clients import DATA

_CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1000 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from marquoir.common import i18n
from marquoir.common.refusal import Refusal
from marquoir.transfer import files
from marquoir.transfer.workbook import limited_process
with i18n.standalone():
    for path in sys.argv[1:]:
        try:
            print(len(files.read(open(path, "rb").read(), None, limited_process.tabs).matches), "matches")
        except Refusal as refusal:
            print(ascii(refusal.message))
"""
SHEET = "Date,P1,P2,Score\n2026-05-01,{},Bo,3-1\n"
EXPORT = b'{"format": "marquoir", "version": 1, "players": [], "matches": [%s]}'


def workbook(change):
    result = io.BytesIO()
    with (
        zipfile.ZipFile(DATA / "workbooks" / "family.xlsx") as source,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
    ):
        for name in source.namelist():
            part = source.read(name)
            copy.writestr(name, change(part) if name.endswith("sheet3.xml") else part)
    return result.getvalue()


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")
def test_costly_files_are_refused_within_the_caps(tmp_path):
    cases = [
        (SHEET.format("a" + "\u0315\u0300" * 40_000).encode(), "needs an answer"),
        (SHEET.format("\ufdfa" * 5_000_000).encode(), "far too long"),
        (b"\n" * 30_000_000, "too large to be read"),
        (b"," * 30_000_000, "too large to be read"),
        (EXPORT % (b"[[]]," * 5_000_000 + b"[]"), "more than Marquoir accepts"),
        (workbook(lambda xml: xml + b" " * 140_000_000), "too large to be read"),
    ]
    paths = [tmp_path / str(number) for number in range(len(cases))]
    for path, (data, _message) in zip(paths, cases, strict=True):
        path.write_bytes(data)
    done = subprocess.run([sys.executable, "-c", _CAPPED, *paths], capture_output=True, text=True, check=True)
    for answer, (_data, message) in zip(done.stdout.splitlines(), cases, strict=True):
        assert message in answer


def test_an_export_too_heavy_to_import_names_each_match_once(phone, monkeypatch):
    monkeypatch.setattr(csv_export, "FILE_BYTES", 100)
    entry = Entry("mq74oxrti7deck", ("Léa", "Tom"), 2, (0, None, 0), date(2026, 3, 14), stopped=True)
    sheet = csv_export.write(Archive([entry]))
    assert sheet.count(b"Tom") == 1
    phone.import_(sheet)
    [match] = phone.get("/en/scorebook/export.json").json["matches"]
    assert match["rounds"] == [0, None, 0]
    assert match["stopped"]
