"""A workbook's cells as text, read by calamine.

This is also the program that `limited_process` runs. It imports nothing from Marquoir, to start quickly.
"""

import io
import json
import re
import sys
import zipfile
from collections.abc import Sequence
from datetime import date, time

Unpacked = list[tuple[str, list[tuple[int, list[str]]]]]  # each tab's name, and its numbered rows

DATE, FORMULA = "\ue000", "\ue001"  # the first character of a date, and of a text that a formula gives
DAMAGED, TOO_LARGE = 4, 5  # exit statuses

_MAX_PARTS, _MAX_TABS, _MAX_CELLS, _LONGEST_CELL = 2000, 200, 6_000_000, 500
_MAX_XML_BYTES, _MAX_TEXT = 128 * 2**20, 32 * 2**20
_MEMORY_BYTES, _CPU_SECONDS = 512 * 2**20, 20

# calamine does not tell which cells are formulas, so the XML is marked before it reads it.
_XLSX_FORMULA = r"\s*<(?:\w+:)?f\b[^<>]*(?:/>|>[^<]*</(?:\w+:)?f>)\s*"
_XLSX_NO_VALUE = r"(?:<(?:\w+:)?v ?(?:/>|></(?:\w+:)?v>)\s*)?</(?:\w+:)?c>"
_ODS_FORMULA = r"<table:table-cell (?=[^<>]*table:formula=)"
_MARKINGS = {
    # With no stored value, a formula becomes the text “=…”.
    rf'<(?:\w+:)?c\b( r="\w+")?+(?![^<>]*t="str")[^<>]*>{_XLSX_FORMULA}{_XLSX_NO_VALUE}': (
        rf'<c\1 t="str"><v>{FORMULA}=…</v></c>'
    ),
    rf"{_ODS_FORMULA}(?![^<>]*value-type=)(?=[^<>]*/>)": (
        r'\g<0>office:value-type="string" office:string-value="=…" '
    ),
    rf't="str"[^<>]{{0,99}}>{_XLSX_FORMULA}<(?:\w+:)?v\b[^<>/]*>(?!<)': rf"\g<0>{FORMULA}",
    rf'{_ODS_FORMULA}[^<>]*office:string-value="(?!")': rf"\g<0>{FORMULA}",
}


def tabs(data: bytes) -> Unpacked:
    """Raises MemoryError for a workbook past the limits, and ValueError for a damaged one."""
    try:
        return _read(_with_formulas_marked(data) if data.startswith(b"PK") else data)
    except (MemoryError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic of calamine's is not an Exception
        raise (MemoryError if "limit exceeded" in str(error) else ValueError) from error


def _with_formulas_marked(data: bytes) -> bytes:
    if data.count(b"PK\x01\x02") > _MAX_PARTS:  # the start of each entry in the zip's directory
        raise MemoryError
    marked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(marked, "w") as copy:
        if sum(entry.file_size for entry in source.infolist()) > _MAX_XML_BYTES:
            raise MemoryError
        for name in set(source.namelist()):
            part = source.read(name)
            if name.endswith(".xml") and any(sign in part for sign in (b"<f", b":f ", b":f>", b":formula")):
                for pattern, replacement in _MARKINGS.items():
                    part = re.sub(pattern.encode(), replacement.encode(), part)
            copy.writestr(name, part)
    return marked.getvalue()


def _read(data: bytes) -> Unpacked:
    from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    found: Unpacked = []
    cells, characters = 0, 0
    for tab in workbook.sheets_metadata:
        if (tab.typ, tab.visible) != (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            continue
        sheet = workbook.get_sheet_by_name(tab.name, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        if cells > _MAX_CELLS or len(found) == _MAX_TABS:
            raise MemoryError
        rows = []
        values: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for number, row in enumerate(values, 1):
            texts = [_text(each.value if isinstance(each, CellError) else each) for each in row]
            if (characters := characters + sum(map(len, texts))) > _MAX_TEXT:
                raise MemoryError
            if any(texts):
                rows.append((number, texts))
        found.append((tab.name[:_LONGEST_CELL], rows))
    return found


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, date):
        return DATE + value.isoformat()[:19].removesuffix("T00:00:00")
    if isinstance(value, time):
        return f"{value:%H:%M}"
    return str(value)[:_LONGEST_CELL].strip()


def _limit_this_process() -> None:
    if sys.platform == "linux":  # macOS and Windows have no limit on memory that a process can set
        import resource

        limits = {
            resource.RLIMIT_AS: _MEMORY_BYTES,
            resource.RLIMIT_CPU: _CPU_SECONDS,
            resource.RLIMIT_CORE: 0,
        }
        for kind, wanted in limits.items():
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard),) * 2)


if __name__ == "__main__":
    _limit_this_process()
    try:
        sys.stdout.buffer.write(json.dumps(tabs(sys.stdin.buffer.read()), ensure_ascii=False).encode())
    except MemoryError:
        sys.exit(TOO_LARGE)
    except ValueError:
        sys.exit(DAMAGED)
