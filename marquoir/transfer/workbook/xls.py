"""The .xls of Excel 97 to 2003: a stream of records (BIFF8) inside a compound file."""

import io
from collections.abc import Iterator
from struct import iter_unpack, pack, unpack_from

from marquoir.transfer.grid import LONGEST_CELL, Allowance, Row, Tab
from marquoir.transfer.workbook import values

_BOF, _EOF, _CONTINUE, _PASSWORD, _DATE_MODE, _SHEET = 0x809, 0x0A, 0x3C, 0x2F, 0x22, 0x85
_STRINGS, _FORMAT, _STYLE = 0xFC, 0x41E, 0xE0
_SHARED_TEXT, _TEXT, _NUMBER, _SHORT_NUMBER, _SHORT_NUMBERS = 0xFD, 0x204, 0x203, 0x27E, 0xBD
_TRUTH_OR_ERROR, _FORMULA, _FORMULA_TEXT = 0x205, 0x06, 0x207
_BIFF8 = b"\x00\x06"
_ERRORS = {0x00: "#NULL!", 0x07: "#DIV/0!", 0x0F: "#VALUE!", 0x17: "#REF!", 0x1D: "#NAME?", 0x24: "#NUM!"}
_SMALL_STREAM = 4096
_MAX_ITEMS = 1_000_000  # records, strings and cells


def tabs(data: bytes) -> list[Tab]:
    return _Workbook(_workbook_stream(data)).tabs()


def _numbers(data: bytes) -> list[int]:
    return [number for (number,) in iter_unpack("<i", data)]


def _chain(data: bytes, size: int, following: list[int], sector: int) -> bytes:
    """Join the sectors that follow one another from this one."""
    pieces: dict[int, bytes] = {}
    while sector >= 0:
        if sector in pieces or sector * size >= len(data):
            raise ValueError("a chain of sectors loops, or leaves the file")
        pieces[sector] = data[sector * size : (sector + 1) * size]
        sector = following[sector]
    return b"".join(pieces.values())


def _workbook_stream(data: bytes) -> bytes:
    size = {9: 512, 12: 4096}[data[30]]
    directory_start, small_table_start, more = unpack_from("<i8xi4xi", data, 48)
    body = data[size:]
    table_sectors = _numbers(data[76:512])
    while more > 0 and len(table_sectors) * size < len(body):
        *listed, more = _numbers(body[more * size : (more + 1) * size])
        table_sectors += listed
    needed = table_sectors[: len(body) * 4 // size**2 + 1]
    table = _numbers(b"".join(body[sector * size : (sector + 1) * size] for sector in needed if sector >= 0))
    directory = _chain(body, size, table, directory_start)
    start, length = unpack_from("<iI", directory, directory.index("Workbook\0".encode("utf-16-le")) + 116)
    if length >= _SMALL_STREAM:
        return _chain(body, size, table, start)[:length]
    small_streams = _chain(body, size, table, unpack_from("<i", directory, 116)[0])
    small_table = _numbers(_chain(body, size, table, small_table_start))
    return _chain(small_streams, 64, small_table, start)[:length]


class _Record:
    """A record's bytes, with those of the records that continue it."""

    def __init__(self, pieces: list[bytes]) -> None:
        self._rest = iter(pieces[1:])
        self._piece = io.BytesIO(pieces[0])
        self.start = pieces[0]

    def _next_piece(self) -> None:
        if (piece := next(self._rest, None)) is None:
            raise EOFError
        self._piece = io.BytesIO(piece)

    def integer(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def take(self, size: int) -> bytes:
        taken = bytearray(self._piece.read(size))
        while len(taken) < size:
            self._next_piece()
            taken += self._piece.read(size - len(taken))
        return bytes(taken)

    def text(self, length_bytes: int = 2) -> str:
        length, flags = self.integer(length_bytes), self.integer(1)
        formatting = (4 * self.integer(2) if flags & 8 else 0) + (self.integer(4) if flags & 4 else 0)
        wide = bytearray()
        while True:
            missing = length - len(wide) // 2
            if flags & 1:
                wide += self._piece.read(2 * missing)
            else:
                wide += self._piece.read(missing).decode("latin-1").encode("utf-16-le")
            if len(wide) >= 2 * length:
                break
            self._next_piece()
            flags = self.integer(1)  # each piece says again how wide its letters are
        self.take(formatting)
        return wide.decode("utf-16-le", "replace").strip()[:LONGEST_CELL]


class _Workbook:
    def __init__(self, stream: bytes) -> None:
        self._stream = stream
        self._items = Allowance(_MAX_ITEMS)
        self._maker = values.row_maker()
        self._strings: list[str] = []
        self._is_date_style: list[bool] = []
        self._from_1904 = False

    def _records(self, position: int) -> Iterator[tuple[int, _Record]]:
        """Those of the workbook or tab that starts there, without the charts inside it."""
        depth, kind = 0, _BOF
        pieces: list[bytes] = []
        while True:
            self._items.spend(1)
            next_kind, size = unpack_from("<HH", self._stream, position)
            if next_kind != _CONTINUE:
                if depth == 1:
                    yield kind, _Record(pieces)
                depth += (next_kind == _BOF) - (next_kind == _EOF)
                if depth <= 0:
                    return
                kind, pieces = next_kind, []
            self._items.spend(size // 64)  # tabs may all point at the same large records
            pieces.append(self._stream[position + 4 : position + 4 + size])
            position += 4 + size

    def tabs(self) -> list[Tab]:
        visible = []
        formats: dict[int, str] = {}
        for kind, record in self._records(0):
            if kind == _PASSWORD or (kind == _BOF and record.take(2) != _BIFF8):
                raise ValueError("encrypted, or older than Excel 97")
            if kind == _DATE_MODE:
                self._from_1904 = bool(record.integer(2))
            elif kind == _FORMAT:
                number = record.integer(2)
                formats[number] = record.text()
            elif kind == _STYLE:
                self._is_date_style.append(values.is_date_format(record.integer(4) >> 16, formats))
            elif kind == _STRINGS:
                self._items.spend(count := record.integer(8) >> 32)
                self._strings = [record.text() for _each in range(count)]
            elif kind == _SHEET:
                position, is_hidden, is_chart = record.integer(4), record.integer(1) & 3, record.integer(1)
                if not (is_hidden or is_chart):
                    visible.append((record.text(1), position))
        return [Tab(name, self._rows(position)) for name, position in visible]

    def _rows(self, position: int) -> list[Row]:
        lines: dict[int, list[str]] = {}
        for line, column, text in self._cells(position):
            self._items.spend(1 + column // 16)
            values.put(lines.setdefault(line, []), column, text)
        rows: list[Row] = []
        for line in sorted(lines):
            self._maker.add(rows, line + 1, lines[line])
        return rows

    def _cells(self, position: int) -> Iterator[tuple[int, int, str]]:
        line = column = 0
        for kind, record in self._records(position):
            if kind == _FORMULA_TEXT:  # follows its formula
                yield line, column, values.computed(record.text())
            elif kind in (_SHORT_NUMBER, _SHORT_NUMBERS):
                line, first = unpack_from("<HH", record.start)
                numbers = record.start[4:] if kind == _SHORT_NUMBER else record.start[4:-2]
                for column, (style, packed) in enumerate(iter_unpack("<Hi", numbers), first):
                    yield line, column, self._number(_short_number(packed), style)
            elif kind in (_SHARED_TEXT, _TEXT, _NUMBER, _TRUTH_OR_ERROR, _FORMULA):
                line, column, style = record.integer(2), record.integer(2), record.integer(2)
                yield line, column, self._cell(kind, record, style)

    def _cell(self, kind: int, record: _Record, style: int) -> str:
        if kind == _SHARED_TEXT:
            return self._strings[record.integer(4)]
        if kind == _TEXT:
            return record.text()
        if kind == _TRUTH_OR_ERROR:
            return _truth_or_error(record.integer(1), is_error=bool(record.integer(1)))
        value = record.take(8)
        if kind == _FORMULA and value.endswith(b"\xff\xff"):  # not a number
            return values.computed(_truth_or_error(value[2], value[0] == 2)) if value[0] in (1, 2) else ""
        text = self._number(unpack_from("<d", value)[0], style)
        return values.computed(text) if kind == _FORMULA else text

    def _number(self, value: float, style: int) -> str:
        return values.number_text(value, self._is_date_style[style], self._from_1904)


def _short_number(packed: int) -> float:
    """Bit 1 tells an integer from the top half of a float, and bit 0 that it is in hundredths."""
    value = packed >> 2 if packed & 2 else unpack_from("<d", pack("<ii", 0, packed & ~3))[0]
    return float(value / 100 if packed & 1 else value)


def _truth_or_error(code: int, is_error: bool) -> str:
    return _ERRORS.get(code, "#N/A") if is_error else "TRUE" if code else "FALSE"
