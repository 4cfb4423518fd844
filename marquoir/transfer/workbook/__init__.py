"""The visible tabs of an .xlsx, .ods or .xls file.

Each format is read in one pass, cell by cell, against an allowance, so no file can cost more than that.
The usual libraries lay a whole tab out in memory, follow a damaged file round in circles, or give an error
cell as an empty one, and so would need a process of their own.
"""

import struct
import zlib
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from marquoir.common.i18n import _
from marquoir.transfer.archive import bad_file
from marquoir.transfer.grid import Tab, too_vast
from marquoir.transfer.workbook import ods, xls, xlsx
from marquoir.transfer.workbook.zipped_xml import ZippedXml

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MAX_TABS = 200
_DAMAGED_CONTAINER = (BadZipFile, zlib.error, EOFError, RuntimeError, ExpatError, struct.error)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def tabs(data: bytes) -> list[Tab]:
    try:
        if data.startswith(_XLS):
            found = xls.tabs(data)
        else:
            parts = ZippedXml(data)
            found = ods.tabs(parts) if parts.has("content.xml") else xlsx.tabs(parts)
    except (*_DAMAGED_CONTAINER, ValueError, LookupError, OverflowError):
        message = _(
            "This workbook cannot be opened: it may be damaged, or have a password. "
            "Save it again as .xlsx, .ods or CSV."
        )
        raise bad_file(message) from None
    if len(found) > _MAX_TABS:
        raise too_vast()
    return found
