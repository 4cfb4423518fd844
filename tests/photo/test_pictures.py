import struct
import zlib
from random import Random

import pytest
from PIL import Image

from marquoir.common import i18n
from marquoir.common.refusal import Refusal
from marquoir.photo import pictures
from marquoir.photo.pictures import open_picture, preview
from tests.photo.samples import saved

ORIENTATION = 0x0112


@pytest.fixture(autouse=True)
def _words():
    with i18n.standalone():
        yield


def flag():
    """Red at the top left, and white elsewhere."""
    picture = Image.new("RGB", (96, 64), "white")
    picture.paste("red", (0, 0, 32, 32))
    return picture


def refusal_of(data):
    with pytest.raises(Refusal) as caught:
        open_picture(data)
    return caught.value


def jpeg_claiming(width, height, **options):
    data = saved(flag(), **options)
    return data.replace(struct.pack(">BHH", 8, 64, 96), struct.pack(">BHH", 8, height, width), 1)


def png_claiming(width, height):
    data = saved(flag(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def webp_claiming(width, height):
    data = saved(flag(), "WEBP")
    return data[:26] + struct.pack("<HH", width, height) + data[30:]


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_taken_sideways_is_turned_upright(format):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    picture = open_picture(saved(flag().transpose(Image.Transpose.ROTATE_90), format, exif=exif))
    assert picture.size == (96, 64)
    assert picture.getpixel((10, 10)) == pytest.approx((255, 0, 0), abs=10)


@pytest.mark.parametrize(("format", "mode"), [("JPEG", "L"), ("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "RGBA")])
def test_every_kind_of_colour_becomes_rgb(format, mode):
    picture = open_picture(saved(flag().convert(mode), format))
    assert picture.getpixel((80, 50)) == pytest.approx((255, 255, 255), abs=5)


def test_sixteen_bit_grey_keeps_its_shade():
    picture = open_picture(saved(Image.new("I;16", (64, 64), 0x8000), "PNG"))
    assert picture.getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.parametrize("format", ["JPEG", "PNG"])
def test_a_large_photo_is_shrunk(format, monkeypatch):
    monkeypatch.setattr(pictures, "WORKING_PIXELS", 3500)
    picture = open_picture(saved(flag(), format))
    assert picture.size == (48, 32)
    assert picture.getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=10)


def test_heic_is_refused_by_name():
    assert "HEIC" in refusal_of(b"\0\0\0\x18ftypheic" + bytes(40)).message


@pytest.mark.parametrize("data", [b"", b"hello", saved(flag(), "GIF"), saved(flag(), "TIFF")], ids=range(4))
def test_other_files_are_refused(data):
    assert refusal_of(data).code == "not_a_photo"


@pytest.mark.parametrize(
    "data",
    [
        jpeg_claiming(9000, 9000),
        jpeg_claiming(60_000, 40),
        jpeg_claiming(8000, 6000, progressive=True, subsampling=0),
        png_claiming(8000, 8000),
        webp_claiming(16_000, 16_000),
    ],
    ids=["jpeg", "ribbon", "progressive", "png", "webp"],
)
def test_too_many_pixels_are_refused_from_the_header_alone(data):
    assert refusal_of(data).code == "too_many_pixels"


def test_a_jpeg_of_endless_scans_is_refused():
    data = saved(flag(), progressive=True)
    last_scan = data[data.rindex(b"\xff\xda") : -2]
    assert refusal_of(data[:-2] + last_scan * 100 + data[-2:]).code == "bad_photo"


def jpeg_with(marker, content, times):
    data = saved(flag())
    return data[:2] + (struct.pack(">BBH", 0xFF, marker, len(content) + 2) + content) * times + data[2:]


def png_with(kind, content, times, at=33):
    data, chunk = saved(flag(), "PNG"), kind + content
    chunk = struct.pack(">I", len(content)) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return data[:at] + chunk * times + data[at:]


def webp_with(kind, content, times):
    data = saved(flag(), "WEBP", xmp=b"..")[8:] + (kind + struct.pack("<I", len(content)) + content) * times
    return b"RIFF" + struct.pack("<I", len(data)) + data


PROFILE = b"name\0\0" + zlib.compress(bytes(1_000_000))
PADDED = {
    "empty segments": (jpeg_with, 0xE5, b"", 30_000),
    "endless EXIF": (jpeg_with, 0xE1, b"Exif\0\0" + bytes(60_000), 10),
    "endless tables": (jpeg_with, 0xDB, bytes(65_000), 10),
    "empty chunks": (png_with, b"prIv", b"", 30_000),
    "empty chunks of pixels": (png_with, b"IDAT", b"", 30_000),
    "empty chunks at the end": (png_with, b"prIv", b"", 30_000, -12),
    "empty WebP chunks": (webp_with, b"JUNK", b"", 30_000),
    "empty chunks in a frame": (webp_with, b"ANMF", bytes(16) + b"JUNK\0\0\0\0" * 30_000, 1),
    "endless WebP EXIF": (webp_with, b"EXIF", bytes(600_000), 1),
}
WITH_METADATA = {
    "a depth map": (jpeg_with, 0xE1, b"http://ns.adobe.com/xap/1.0/\0" + bytes(60_000), 100),
    "profiles": (png_with, b"iCCP", PROFILE, 3000),
    "profiles at the end": (png_with, b"iCCP", PROFILE, 3000, -12),
    "texts": (png_with, b"zTXt", PROFILE, 3000),
    "WebP notes": (webp_with, b"XMP ", bytes(1000), 3000),
}


@pytest.mark.parametrize("kind", PADDED)
def test_a_padded_file_is_refused(kind):
    build, *padding = PADDED[kind]
    assert refusal_of(build(*padding)).code == "bad_photo"


@pytest.mark.parametrize("kind", WITH_METADATA)
def test_metadata_never_reaches_the_decoder(kind):
    build, *metadata = WITH_METADATA[kind]
    data = build(*metadata)
    picture = pictures._opened(data)
    picture.load()
    assert not {"xmp", "icc_profile", "name"} & set(picture.info)
    assert open_picture(data).getpixel((10, 10)) == pytest.approx((255, 0, 0), abs=10)


def in_small_chunks(png):
    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    return png[:33] + b"".join(chunk(b"IDAT" + bytes([byte])) for byte in png[41:-16]) + png[-12:]


FILM = b"\0\0\0\x18ftypmp42" + Random(1).randbytes(4_000_000)
AS_PHONES_WRITE = {
    "a large colour profile": saved(flag(), icc_profile=bytes(1_000_000)),
    "restart markers": saved(flag(), restart_marker_blocks=1),
    "several pictures": saved(flag(), "MPO", save_all=True, append_images=[flag().rotate(180)]),
    "several progressive pictures": saved(flag(), progressive=True) * 5,
    "a film": saved(flag()) + FILM,
    "progressive with a film": saved(flag(), progressive=True) + FILM,
    "small chunks": in_small_chunks(saved(flag(), "PNG")),
}


@pytest.mark.parametrize("kind", AS_PHONES_WRITE)
def test_a_file_as_phones_write_it_gives_its_picture(kind):
    picture = open_picture(AS_PHONES_WRITE[kind])
    assert picture.getpixel((10, 10)) == pytest.approx((255, 0, 0), abs=10)
    assert picture.getpixel((80, 50)) == pytest.approx((255, 255, 255), abs=10)


def test_metadata_counts_in_the_memory_that_a_picture_takes(monkeypatch):
    monkeypatch.setattr(pictures, "MOST_DECODING_BYTES", 100_000)
    assert open_picture(saved(flag())).size == (96, 64)
    assert refusal_of(saved(flag(), icc_profile=bytes(100_000))).code == "too_many_pixels"


@pytest.mark.parametrize("format", ["PNG", "WEBP"])
def test_an_animation_gives_its_first_picture(format):
    data = saved(flag(), format, save_all=True, append_images=[flag().rotate(180)])
    assert open_picture(data).getpixel((10, 10)) == pytest.approx((255, 0, 0), abs=10)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_file_cut_short_is_refused(format):
    data = saved(Image.effect_mandelbrot((96, 64), (-2, -1, 1, 1), 50), format)
    assert refusal_of(data[: len(data) * 2 // 3]).code == "bad_photo"


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_scrambled_file_opens_or_is_refused(format):
    chance, whole = Random(1), saved(flag(), format)
    outcomes = set()
    for _ in range(60):
        data = bytearray(whole)
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        try:
            outcomes.add(open_picture(bytes(data)).mode)
        except Refusal:
            outcomes.add("refused")
    assert outcomes <= {"RGB", "refused"}


def test_the_preview_carries_no_metadata():
    small = preview(open_picture(saved(flag(), comment=b"12 rue des Lilas")))
    assert small.address == preview(open_picture(saved(flag()))).address
