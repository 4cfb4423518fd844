"""From the bytes of a file to its text, however a spreadsheet saved it."""

import codecs
import re

from marquoir.common.i18n import _
from marquoir.transfer.archive import bad_file, bad_line

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx, .ods and .numbers; .xls
_WIDE = {
    **dict.fromkeys((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    **dict.fromkeys((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
}
# Inside a word these bytes are accents of Mac Roman or MS-DOS, which Windows-1252 would show as symbols.
_OTHER_CODE_PAGE = re.compile(
    rb"[A-Za-z][\x80-\x84\x86-\x90\x93-\x95\x98\x99\x9b\x9f][a-z]|[a-z][\x82\x8a\x8e]|[\x83\x90][a-z]"
)


def _wide_encoding(data: bytes) -> str | None:
    marked = next((name for mark, name in _WIDE.items() if data.startswith(mark)), None)
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if marked or max(even, odd) * 4 <= len(data[:2000]):
        return marked
    return "utf-16-be" if even > odd else "utf-16-le"


def _narrow(line: bytes) -> str:
    """Line by line, as a sheet may have been added to by another program."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return "\ufffd" if _OTHER_CODE_PAGE.search(line) else line.decode("cp1252", "replace")


def decode(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise bad_file(_("This is a workbook, such as .xlsx. Open it, choose “Save as”, then CSV."))
    if encoding := _wide_encoding(data):
        text = data.decode(encoding, "replace")
    else:
        text = "".join(map(_narrow, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))
    if lost := re.search("[\ufffd\0]", text):
        line = len(re.findall(r"\r\n|\r|\n", text[: lost.start()])) + 1
        raise bad_line(line, _("Some characters cannot be read. Save the sheet as “CSV UTF-8”."))
    return text.removeprefix("\ufeff")
