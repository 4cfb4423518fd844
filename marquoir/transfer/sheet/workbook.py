"""The tabs of an .xlsx, .xls or .ods file, as grids.

calamine lays a tab out as a full rectangle, and ends the process when it cannot: two cells in opposite
corners are enough. So it runs in a process of its own, with limits, and the server survives any file.
"""

import io
import json
import subprocess
import sys
import zipfile

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.transfer.archive import FILE_BYTES, bad_file
from marquoir.transfer.sheet import unpack
from marquoir.transfer.sheet.grid import MAX_CELLS, MAX_COLUMNS, Allowance, Grid, too_vast

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNPACKED_BYTES = 4 * FILE_BYTES  # a workbook's XML is far wordier than the same cells in CSV
_MAX_PARTS = 2000
_MAX_TABS = 200
_SECONDS = 60


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def grids(data: bytes) -> list[Grid]:
    if data.startswith(_ZIP):
        _require_small_once_unpacked(data)
    found: list[Grid] = []
    allowance = Allowance()
    for line in io.BytesIO(_unpacked(data)):
        match json.loads(line):
            case {"tab": name}:
                found.append(Grid(tab=name))
            case [number, cells]:
                found[-1].rows.extend(allowance.rows([(number, cells)]))
        if len(found) > _MAX_TABS:
            raise too_vast()
    return found


def _unreadable() -> Refusal:
    return bad_file(
        _(
            "This workbook cannot be opened: it may be damaged, or have a password. "
            "Save it again as .xlsx, .ods or CSV."
        )
    )


def _require_small_once_unpacked(data: bytes) -> None:
    if data.count(b"PK\x01\x02") > _MAX_PARTS:  # the mark of each entry in the archive's directory
        raise too_vast()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise _unreadable() from None
    if size > _UNPACKED_BYTES:
        raise too_vast()


def _unpacked(data: bytes) -> bytes:
    limits = map(str, (MAX_CELLS, MAX_COLUMNS, FILE_BYTES))
    command = [sys.executable, "-P", unpack.__file__, *limits]
    try:
        done = subprocess.run(
            command, input=data, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, timeout=_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise too_vast() from None
    if done.returncode == 0:
        return done.stdout
    was_stopped_by_a_limit = done.returncode < 0
    raise too_vast() if was_stopped_by_a_limit or done.returncode == unpack.TOO_LARGE else _unreadable()
