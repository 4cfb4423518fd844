"""Takes the metadata out of a picture's file, because a decoder spends time and memory on every piece.

Each function keeps the pixels, what is needed to decode them, and the EXIF data that says which way is up.
It raises `ValueError` for a file that no camera or editor would write.
"""

import re
import struct
from collections.abc import Iterator
from enum import Enum, auto

# A PNG may have a chunk for each line of pixels.
MOST_PARTS = 20_000
MOST_HEADER_BYTES = 500_000

START_OF_SCAN, END_OF_IMAGE = b"\xff\xda", b"\xff\xd9"
_JPEG_MARKER = re.compile(rb"\xff[\xc0-\xcf\xda-\xfe]")
# Frames and tables, then the segments that name the colour space, and EXIF.
_JPEG_HEADER = re.compile(rb"\xff([\xc0-\xc7\xc9-\xcf\xdb\xdd]|\xe0..JFIF|\xee..Adobe|\xe1..Exif)", re.DOTALL)


class _Use(Enum):
    PIXELS = auto()
    HEADER = auto()
    NONE = auto()


# What each part of a file is for, where it starts and where it ends.
_Parts = Iterator[tuple[_Use, int, int]]
_PNG_CHUNKS = {b"IDAT": _Use.PIXELS} | dict.fromkeys([b"IHDR", b"PLTE", b"eXIf", b"IEND"], _Use.HEADER)
_WEBP_CHUNKS = dict.fromkeys([b"VP8 ", b"VP8L", b"ALPH"], _Use.PIXELS)
_WEBP_CHUNKS |= dict.fromkeys([b"VP8X", b"ANIM", b"ANMF", b"EXIF"], _Use.HEADER)


def stripped_jpeg(data: bytes) -> bytes:
    return b"".join([data[:2], *_needed(data, _jpeg_parts(data))])


def stripped_png(data: bytes) -> bytes:
    return b"".join([data[:8], *_needed(data, _png_parts(data))])


def stripped_webp(data: bytes) -> bytes:
    chunks = _needed(data, _webp_parts(data))
    return b"".join([b"RIFF", struct.pack("<I", 4 + sum(map(len, chunks))), b"WEBP", *chunks])


def _needed(data: bytes, parts: _Parts) -> list[memoryview]:
    needed, header_bytes = [], 0
    for number, (use, start, end) in enumerate(parts):
        if use is _Use.HEADER:
            header_bytes += end - start
        if number >= MOST_PARTS or header_bytes > MOST_HEADER_BYTES:
            raise ValueError("padded file")
        if use is not _Use.NONE:
            needed.append(memoryview(data)[start:end])
    return needed


def _jpeg_parts(data: bytes) -> _Parts:
    end = 2
    while marker := _JPEG_MARKER.search(data, end):
        start = marker.start()
        if marker[0] == START_OF_SCAN:
            # Phones put other pictures, or a film, after the end of the first.
            last = data.find(END_OF_IMAGE, start)
            yield _Use.PIXELS, start, len(data) if last < 0 else last + len(END_OF_IMAGE)
            return
        end = marker.end() + max(2, int.from_bytes(data[start + 2 : start + 4]))
        yield _Use.HEADER if _JPEG_HEADER.match(data, start, end) else _Use.NONE, start, end


def _png_parts(data: bytes) -> _Parts:
    end, kind = 8, b""
    while kind != b"IEND" and end + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, end)
        start, end = end, end + 12 + length
        yield _PNG_CHUNKS.get(kind, _Use.NONE), start, end


def _webp_parts(data: bytes) -> _Parts:
    end, end_of_file = 12, 8 + int.from_bytes(data[4:8], "little")
    while end < end_of_file:
        kind, length = struct.unpack_from("<4sI", data, end)
        # A frame of an animation is 16 bytes, then chunks of its own.
        start, end = end, end + 8 + (16 if kind == b"ANMF" else length + length % 2)
        yield _WEBP_CHUNKS.get(kind, _Use.NONE), start, end
