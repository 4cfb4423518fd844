"""Excel's .xlsx."""

import posixpath

from marquoir.transfer.grid import LONGEST_CELL, Row, Tab
from marquoir.transfer.workbook import values
from marquoir.transfer.workbook.zipped_xml import Element, ZippedXml


def tabs(parts: ZippedXml) -> list[Tab]:
    return _Workbook(parts).tabs()


def _is_text(element: Element) -> bool:
    return element.name == "t" and element.parent != "rPh"  # which is a guide to pronunciation


def _column(reference: str) -> int:
    """0 for “A7”, 26 for “AA7”."""
    letters = reference[:4].rstrip("0123456789")
    return sum((int(letter, 36) - 9) * 26**place for place, letter in enumerate(reversed(letters))) - 1


class _Workbook:
    def __init__(self, parts: ZippedXml) -> None:
        self._parts = parts
        self._maker = values.row_maker()
        self._strings: list[str] = []
        self._date_styles: set[int] = set()
        self._from_1904 = False

    def tabs(self) -> list[Tab]:
        worksheets = {}
        for link in self._parts.elements("xl/_rels/workbook.xml.rels"):
            path = posixpath.join("/xl", link.attributes.get("Target", "")).lstrip("/")
            match link.attributes.get("Type", "").rpartition("/")[2]:
                case "worksheet":
                    worksheets[link.attributes["Id"]] = path
                case "sharedStrings":
                    self._read_strings(path)
                case "styles":
                    self._read_styles(path)
        found = []
        for name, _parent, attributes, _text in self._parts.elements("xl/workbook.xml"):
            if name == "workbookPr":
                self._from_1904 = attributes.get("date1904") in ("1", "true")
            is_visible = name == "sheet" and attributes.get("state", "visible") == "visible"
            if is_visible and attributes["id"] in worksheets:
                found.append(Tab(attributes["name"][:LONGEST_CELL], self._rows(worksheets[attributes["id"]])))
        return found

    def _read_strings(self, path: str) -> None:
        text = ""
        for element in self._parts.elements(path):
            if _is_text(element):
                text = (text + element.text)[:LONGEST_CELL]
            elif element.name == "si":
                self._strings.append(text.strip())
                text = ""

    def _read_styles(self, path: str) -> None:
        custom, formats = {}, []
        for name, parent, attributes, _text in self._parts.elements(path):
            if (parent, name) == ("numFmts", "numFmt"):
                custom[int(attributes["numFmtId"])] = attributes["formatCode"]
            elif (parent, name) == ("cellXfs", "xf"):
                formats.append(int(attributes.get("numFmtId", 0)))
        of_dates = {number for number in {*formats} if values.is_date_format(number, custom)}
        self._date_styles = {style for style, number in enumerate(formats) if number in of_dates}

    def _rows(self, path: str) -> list[Row]:
        rows: list[Row] = []
        cells: list[str] = []
        number, column, value, has_formula = 0, -1, "", False
        for element in self._parts.elements(path):
            if element.name == "v" or _is_text(element):
                value = (value + element.text)[:LONGEST_CELL]
            elif element.name == "f":
                has_formula = True
            elif element.name == "c":
                column = _column(element.attributes["r"]) if "r" in element.attributes else column + 1
                values.put(cells, column, self._cell(element.attributes, value.strip(), has_formula))
                value, has_formula = "", False
            elif element.name == "row":
                number = int(element.attributes.get("r", number + 1))
                if cells:
                    self._maker.add(rows, number, cells)
                cells, column = [], -1
        return rows

    def _cell(self, attributes: dict[str, str], value: str, has_formula: bool) -> str:
        kind = attributes.get("t", "n")
        if not value:
            return values.NO_VALUE if has_formula and kind != "str" else ""
        if kind == "s":
            value = self._strings[int(value)]
        elif kind == "b":
            value = "TRUE" if value == "1" else "FALSE"
        elif kind == "d":
            value = values.date_text(value)
        elif kind == "n":
            is_date = int(attributes.get("s", 0)) in self._date_styles
            value = values.number_text(float(value), is_date, self._from_1904)
        return values.computed(value) if has_formula else value
