"""LibreOffice's .ods."""

import re

from marquoir.transfer.grid import LONGEST_CELL, Row, Tab
from marquoir.transfer.workbook import values
from marquoir.transfer.workbook.zipped_xml import ZippedXml


def tabs(parts: ZippedXml) -> list[Tab]:
    maker = values.row_maker()
    found: list[Tab] = []
    rows: list[Row] = []
    cells: list[str] = []
    hidden_styles, style_hides = set(), False
    number, column = 1, 0
    text: str | None = None
    for name, parent, attributes, own_text in parts.elements("content.xml"):
        if (parent, name) == ("table-cell", "p"):
            text = f"{text or ''} {own_text}".strip()[:LONGEST_CELL]
        elif name in ("table-cell", "covered-table-cell"):
            repeats = _count(attributes, "number-columns-repeated")
            if cell := _cell(attributes, text):
                for offset in range(repeats):
                    values.put(cells, column + offset, cell)
            column, text = column + repeats, None
        elif name == "table-row":
            repeats = _count(attributes, "number-rows-repeated")
            for offset in range(repeats if cells else 0):
                maker.add(rows, number + offset, cells)
            number, column, cells = number + repeats, 0, []
        elif name == "table":
            if attributes.get("style-name") not in hidden_styles:
                found.append(Tab(attributes.get("name", "")[:LONGEST_CELL], rows))
            number, rows = 1, []
        elif name == "table-properties":
            style_hides = attributes.get("display") == "false"
        elif name == "style" and style_hides:
            hidden_styles.add(attributes["name"])
            style_hides = False
    return found


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, "1")[:10]))


def _cell(attributes: dict[str, str], text: str | None) -> str:
    if text and text.startswith(("#", "Err:")):
        value = text
    elif "date-value" in attributes:
        value = values.date_text(attributes["date-value"])
    elif clock := re.match(r"PT(\d\d?)H(\d\d)M", attributes.get("time-value", "")):
        value = f"{clock[1]}:{clock[2]}"
    elif "boolean-value" in attributes:
        value = "TRUE" if attributes["boolean-value"] == "true" else "FALSE"
    elif "value" in attributes:
        value = values.number_text(float(attributes["value"]))
    elif text is None and "formula" in attributes and "value-type" not in attributes:
        value = values.NO_VALUE
    else:
        value = text or ""
    return values.computed(value) if "formula" in attributes else value
