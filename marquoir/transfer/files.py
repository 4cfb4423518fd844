"""Export and import, as the pages and the command line both call them."""

import math
import re
from contextlib import suppress

from marquoir.common import jsonio
from marquoir.common.i18n import _
from marquoir.scores.models import Scorebook
from marquoir.transfer import bgstats_export, book_contents, csv_export, grid, json_format, workbook
from marquoir.transfer.answers import Answers
from marquoir.transfer.archive import FILE_BYTES, Archive, bad_file, too_heavy
from marquoir.transfer.sheet.review import Review
from marquoir.transfer.workbook import Unpacker, unpack

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{"])')
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|%PDF-|RIFF....WEBP|\0...ftyp", re.DOTALL)


def export(book: Scorebook, kind: str, separator: str = ",") -> bytes:
    archive = book_contents.archive(book)
    return csv_export.write(archive, separator) if kind == "csv" else json_format.write(archive)


def read(data: bytes, answers: Answers | None = None, unpacker: Unpacker = unpack.tabs) -> Archive:
    """What a file holds. A sheet that leaves something open is refused as `Unsettled`."""
    return settled(examine(data, answers or Answers(), unpacker))


def settled(found: Archive | Review) -> Archive:
    archive = found.settled_archive() if isinstance(found, Review) else found
    archive.require_within_limits()
    return archive


def examine(data: bytes, answers: Answers, unpacker: Unpacker = unpack.tabs) -> Archive | Review:
    """The format is told from the content, never from the name."""
    if len(data) > FILE_BYTES:
        raise too_heavy()
    if workbook.is_workbook(data):
        return Review(workbook.tabs(data, unpacker), answers)
    if _PICTURE.match(data):
        raise bad_file(_("This is a picture or a PDF. Choose a spreadsheet, or fill in the model sheet."))
    text, encoding = _decoded(data, answers.encoding)
    if _JSON.match(text):
        return _read_json(text)
    return Review([grid.from_text(text)], answers, is_unicode=encoding.startswith("utf"))


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    tried = [*_ENCODINGS[:2], encoding] if encoding else _ENCODINGS
    fitting = from_bytes(data, cp_isolation=tried, threshold=math.inf, preemptive_behaviour=False)
    for match in sorted(fitting, key=lambda each: not each.encoding.startswith("utf")):
        with suppress(UnicodeError):  # of a large file, only parts have been tried
            if "\0" not in (text := str(match)):
                return text, match.encoding
    raise bad_file(
        _("This file is not text in a known encoding. Save it again as .xlsx, or as CSV in UTF-8.")
    )


def _read_json(text: str) -> Archive:
    value = jsonio.parse(text)
    if isinstance(value, dict) and value.get("format") == "marquoir":
        return json_format.read(value)
    if isinstance(value, dict) and "plays" in value:
        return bgstats_export.read(value)
    raise bad_file(_("This JSON file is an export of neither Marquoir nor BG Stats."))
