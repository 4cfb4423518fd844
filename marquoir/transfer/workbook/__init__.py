"""The visible tabs of an .xlsx, .xlsb, .xls or .ods file."""

from collections.abc import Callable

from marquoir.common.i18n import _
from marquoir.transfer.archive import bad_file
from marquoir.transfer.grid import DateCell, FormulaCell, RowMaker, Tab, too_vast
from marquoir.transfer.workbook.unpack import DATE, FORMULA, Unpacked

Unpacker = Callable[[bytes], Unpacked]  # `unpack.tabs`, or `limited_process.tabs`

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_KINDS = {DATE: DateCell, FORMULA: FormulaCell}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def tabs(data: bytes, unpacker: Unpacker) -> list[Tab]:
    try:
        unpacked = unpacker(data)
    except MemoryError:
        raise too_vast() from None
    except ValueError:
        message = _(
            "This workbook cannot be opened: it may be damaged, or have a password. "
            "Save it again as .xlsx, .ods or CSV."
        )
        raise bad_file(message) from None
    maker = RowMaker()
    return [
        Tab(name, maker.rows((number, [*map(_cell, cells)]) for number, cells in rows))
        for name, rows in unpacked
    ]


def _cell(text: str) -> str:
    kind = _KINDS.get(text[:1])
    return kind(text[1:].strip()) if kind else text
