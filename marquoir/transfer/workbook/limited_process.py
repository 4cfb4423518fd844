"""Unpack a workbook in a process of its own, so that a server survives any file.

calamine lays a tab out as a full rectangle, and ends the process when it cannot: two cells in opposite
corners are enough.
"""

import json
import subprocess
import sys

from marquoir.transfer.workbook import unpack

_SECONDS = 60


def tabs(data: bytes) -> unpack.Unpacked:
    """As `unpack.tabs`."""
    command = [sys.executable, "-P", unpack.__file__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise MemoryError from None
    if done.returncode == unpack.DAMAGED:
        raise ValueError
    if done.returncode == 1:  # Python's own failure, which is no fault of the file's
        raise RuntimeError(done.stderr.decode(errors="replace"))
    if done.returncode:
        raise MemoryError
    found: unpack.Unpacked = json.loads(done.stdout)
    return found
