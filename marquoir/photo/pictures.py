"""Opens an uploaded picture, having first checked what decoding it would cost."""

import base64
import io
import math
import struct
import warnings

from PIL import Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.photo.metadata import START_OF_SCAN, stripped_jpeg, stripped_png, stripped_webp
from marquoir.photo.result import Preview

MOST_PIXELS = 66_000_000
LONGEST_SIDE = 16_000
SHORTEST_SIDE = 32
# With the file itself. The application and the networks take the rest of 400 MB.
MOST_DECODING_BYTES = 215_000_000
# Each scan of a JPEG is a pass over the whole picture. Cameras write one, and editors about ten.
MOST_SCANS = 40
# A larger picture is shrunk as it is decoded: cards need no more.
WORKING_PIXELS = 13_000_000
PREVIEW_SIDE = 1000

_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_EXIF_ORIENTATION = 0x0112
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# Pillow reports a damaged file in all these ways.
_DAMAGED = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)

# Pillow warns of damaged EXIF data by quoting it, and nothing from a photo may reach the log.
warnings.filterwarnings("ignore", module=r"PIL\.")


def open_picture(data: bytes) -> Image.Image:
    """The picture upright and in RGB, or a `Refusal` that says what is wrong with the file."""
    try:
        picture = _opened(data)
        picture.load()
        turn = _turn_to_upright(picture)
        picture = _in_working_size(picture)
    except _DAMAGED:
        message = _("This picture is damaged or incomplete. Take another one.")
        raise Refusal("bad_photo", message) from None
    return picture if turn is None else picture.transpose(turn)


def preview(picture: Image.Image) -> Preview:
    """Pixels only: none of the file's metadata goes with it."""
    scale = PREVIEW_SIDE / max(picture.size)
    width, height = (max(1, round(side * scale)) for side in picture.size)
    small = picture.resize((width, height), Image.Resampling.BILINEAR, reducing_gap=1.5)
    small.info.clear()
    jpeg = io.BytesIO()
    small.save(jpeg, "JPEG", quality=75)
    return Preview(f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}", width, height)


def _opened(data: bytes) -> Image.Image:
    """Checked, and not yet decoded."""
    if data.startswith(b"\xff\xd8\xff"):
        return _opened_jpeg(data)
    if data.startswith(b"\x89PNG"):
        return _opened_png(data)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return _opened_webp(data)
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        message = _("HEIC pictures cannot be read. Take the photo from this page, or save it as a JPEG.")
        raise Refusal("heic_photo", message, 415)
    raise Refusal("not_a_photo", _("This is not a JPEG, PNG or WebP picture."), 415)


def _opened_jpeg(file: bytes) -> Image.Image:
    """A JPEG in one scan is decoded line by line. One in several is first held whole, two bytes a sample."""
    data = stripped_jpeg(file)
    stream = io.BytesIO(data)
    picture = JpegImagePlugin.JpegImageFile(stream)
    _require_sensible_size(picture)
    # Given a block at a time, the decoder would go over a run of fill bytes again for each block.
    picture.decodermaxblock = len(data)
    held = 0
    full_scan_header = 8 + 2 * picture.layers
    has_every_channel = data.startswith(START_OF_SCAN, stream.tell() - full_scan_header)
    if picture.info.get("progressive") or not has_every_channel:
        if data.count(START_OF_SCAN) > MOST_SCANS:
            raise ValueError("too many scans")
        samples = [across * down for _channel, across, down, _table in picture.layer]
        held = 2 * picture.width * picture.height * sum(samples) // max(1, *samples)
    # The decoder itself can give a half or a quarter of the size.
    wanted = WORKING_PIXELS if held < MOST_DECODING_BYTES // 2 else WORKING_PIXELS // 2
    shrink = 2 ** math.ceil(math.log2(_shrink_factor(picture, wanted)))
    picture.draft("RGB", (picture.width // shrink, picture.height // shrink))
    _require_memory(held + 4 * picture.width * picture.height, file)
    return picture


def _opened_png(file: bytes) -> Image.Image:
    picture = PngImagePlugin.PngImageFile(io.BytesIO(stripped_png(file)))
    _require_sensible_size(picture)
    _require_memory(4 * picture.width * picture.height + 4 * WORKING_PIXELS // 2, file)
    return picture


def _opened_webp(file: bytes) -> Image.Image:
    """Merely opening a WebP reserves its whole canvas, so its size is read from the bytes."""
    data = stripped_webp(file)
    kind = data[12:16]
    if kind == b"VP8X":
        width, height = (int.from_bytes(data[at : at + 3], "little") + 1 for at in (24, 27))
    elif kind == b"VP8L":
        bits = int.from_bytes(data[21:25], "little")
        width, height = (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    else:
        width, height = (side & 0x3FFF for side in struct.unpack("<HH", data[26:30]))
    # The decoder keeps two canvases and a copy of the file, and Pillow copies the result twice.
    _require_memory(16 * width * height + len(data), file)
    picture = WebPImagePlugin.WebPImageFile(io.BytesIO(data))
    _require_sensible_size(picture)
    return picture


def _require_sensible_size(picture: Image.Image) -> None:
    if min(picture.size) < SHORTEST_SIDE:
        raise Refusal("small_photo", _("This picture is too small to show any cards."))
    if picture.width * picture.height > MOST_PIXELS or max(picture.size) > LONGEST_SIDE:
        raise _too_many_pixels()


def _require_memory(decoding_bytes: int, file: bytes) -> None:
    """The file counts twice, as it came and without its metadata."""
    if decoding_bytes + 2 * len(file) > MOST_DECODING_BYTES:
        raise _too_many_pixels()


def _too_many_pixels() -> Refusal:
    message = _("This picture has too many pixels. Send a smaller copy, or an ordinary JPEG photo.")
    return Refusal("too_many_pixels", message, 413)


def _turn_to_upright(picture: Image.Image) -> Image.Transpose | None:
    try:
        return _TO_UPRIGHT.get(picture.getexif().get(_EXIF_ORIENTATION, 1))
    except _DAMAGED:
        return None


def _shrink_factor(picture: Image.Image, pixels: int) -> int:
    return math.ceil(math.sqrt(picture.width * picture.height / pixels))


def _in_working_size(picture: Image.Image) -> Image.Image:
    """Converts a strip at a time, because a second whole copy of a large picture would not fit."""
    if picture.width * picture.height > WORKING_PIXELS:
        factor = _shrink_factor(picture, WORKING_PIXELS // 2)
    elif picture.mode == "RGB" and picture.format == "JPEG":
        return picture
    else:
        factor = 1
    result = Image.new("RGB", (picture.width // factor, picture.height // factor))
    strip_height = 64 * factor
    for top in range(0, picture.height, strip_height):
        strip = picture.crop((0, top, picture.width, min(top + strip_height, picture.height)))
        if strip.mode == "I;16":
            strip = strip.point(lambda level: level / 256)
        result.paste(strip.convert("RGB").reduce(factor), (0, top // factor))
    return result
