"""The largest photos that are accepted, each sent to an application in a process of its own."""

import subprocess
import sys

import pytest
from PIL import Image

from marquoir.photo.service import PHOTO_BYTES
from tests.photo.samples import saved
from tools.harness import environment

pytestmark = [pytest.mark.thorough, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]

# A small photo goes first, so that the networks are already in memory.
SCRIPT = """
import re, sys, marquoir
client = marquoir.create_app().test_client()
for name in sys.argv[1:]:
    with open(name, "rb") as file:
        status = client.post("/api/read-photo", input_stream=file).status_code
print(status, re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


@pytest.mark.parametrize(
    ("format", "size", "file_bytes", "options"),
    [
        ("JPEG", (9280, 6944), PHOTO_BYTES, {}),
        ("JPEG", (8192, 6144), 25_000_000, {"progressive": True}),
        ("PNG", (6400, 4700), PHOTO_BYTES, {"compress_level": 1}),
        ("WEBP", (4032, 3024), 0, {"method": 0}),
    ],
)
def test_the_largest_photo_is_read_in_under_400_mb(format, size, file_bytes, options, tmp_path):
    data = saved(Image.new("RGB", size, "green"), format, **options)
    small, large = tmp_path / "small", tmp_path / "large"
    small.write_bytes(saved(Image.new("RGB", (640, 480), "green")))
    # A JPEG is padded before its last marker, since what comes after it is dropped.
    end = data[-2:] if format == "JPEG" else b""
    large.write_bytes(data.removesuffix(end).ljust(file_bytes - len(end), b"\0") + end)
    command = [sys.executable, "-c", SCRIPT, small, large]
    output = subprocess.check_output(command, env=environment(MARQUOIR_DATA=tmp_path))
    status, kibibytes = map(int, output.split())
    assert status == 200
    assert kibibytes * 1024 < 400_000_000
