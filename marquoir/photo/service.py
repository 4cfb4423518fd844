"""The one way in for the page, the API and the command: checks, then reads one photo at a time."""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from importlib.util import find_spec

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.photo.result import PhotoReading

PHOTO_BYTES = 32 * 1024 * 1024
# One photo is read while the others wait. Any more are refused at once.
MOST_AT_ONCE = 3

_admitted = threading.BoundedSemaphore(MOST_AT_ONCE)
_reading = threading.Lock()


@cache
def is_installed() -> bool:
    return all(find_spec(package) for package in ("onnxruntime", "numpy", "PIL"))


def read_photo(data: bytes, *, with_preview: bool = False) -> PhotoReading:
    """Raises a `Refusal` if the file cannot be read."""
    if not is_installed():
        raise _not_installed()
    if len(data) > PHOTO_BYTES:
        message = _("This photo is over %(size)d MB. Send a smaller copy.", size=PHOTO_BYTES // 1024**2)
        raise Refusal("too_large", message, 413)
    with _one_at_a_time():
        try:
            from marquoir.photo.pictures import open_picture, preview
            from marquoir.photo.reading import read_picture
        except ImportError:
            raise _not_installed() from None
        picture = open_picture(data)
        return replace(read_picture(picture), preview=preview(picture) if with_preview else None)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if not _admitted.acquire(blocking=False):
        raise Refusal("busy", _("Other photos are being read. Try again in a moment."), 503)
    try:
        with _reading:
            yield
    finally:
        _give_memory_back()
        _admitted.release()


def _give_memory_back() -> None:
    """The GNU C library keeps what a photo has freed, and the next photo's memory would come on top."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _not_installed() -> Refusal:
    message = _(
        "Reading photos needs the “photo” extra: in the uvx or pip command that installs Marquoir, "
        "write %(extra)s in place of the dot.",
        extra='".[photo]"',
    )
    return Refusal("photo_not_installed", message, 501)
