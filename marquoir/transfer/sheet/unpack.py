"""A program that prints the cells of the workbook on its standard input. `workbook` runs it.

It imports nothing from Marquoir, so as to start quickly. Each line of its output is JSON: an object for a
new tab, or a list of a row's number and its cells.
"""

import io
import json
import sys
from datetime import date, time

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

UNREADABLE, TOO_LARGE = 3, 4  # exit statuses

_MEMORY_BYTES = 256 * 2**20
_CPU_SECONDS = 20
_LONGEST_CELL = 500


def _limit_this_process() -> None:
    if sys.platform == "linux":  # macOS and Windows have no limit on memory that a process can set
        import resource

        for kind, wanted in ((resource.RLIMIT_AS, _MEMORY_BYTES), (resource.RLIMIT_CPU, _CPU_SECONDS)):
            hard = resource.getrlimit(kind)[1]
            limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(kind, (limit, limit))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, date | time):
        return value.isoformat()
    return str(value)[:_LONGEST_CELL]


def main(max_cells: int, max_columns: int, max_bytes: int) -> int:
    _limit_this_process()
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    for tab in workbook.sheets_metadata:
        if tab.typ != SheetTypeEnum.WorkSheet or tab.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(tab.name)
        if sheet.end is None:
            continue
        height, width = sheet.end[0] + 1, sheet.width
        max_cells -= height * width
        if max_cells < 0 or width > max_columns:
            return TOO_LARGE
        sys.stdout.buffer.write(json.dumps({"tab": tab.name[:_LONGEST_CELL]}).encode() + b"\n")
        for number, row in enumerate(sheet.iter_rows(), 1):
            if any(cells := [_text(value) for value in row]):
                line = json.dumps([number, cells], ensure_ascii=False, separators=(",", ":")).encode()
                max_bytes -= sys.stdout.buffer.write(line + b"\n")
                if max_bytes < 0:
                    return TOO_LARGE
        del sheet
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(*map(int, sys.argv[1:])))
    except CalamineError as error:
        sys.exit(TOO_LARGE if "limit" in str(error) else UNREADABLE)
    except MemoryError:
        sys.exit(TOO_LARGE)
