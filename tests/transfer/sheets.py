"""Write small sheets in each format, and tell what import makes of them."""

import csv
import io
import zipfile
from datetime import date
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from marquoir.transfer import files
from marquoir.transfer.answers import Answers


class Formula(NamedTuple):
    value: object = None


def as_bytes(sheet):
    """A sheet may be given as text, with " | " between its lines."""
    return sheet if isinstance(sheet, bytes) else sheet.replace(" | ", "\n").encode()


def read(sheet, **answers):
    return files.read(as_bytes(sheet), Answers(**answers))


def review(sheet, **answers):
    return files.examine(as_bytes(sheet), Answers(**answers))


def told(sheet, **answers):
    """The day of the month, the players and the score of each match, in order of play."""
    return " | ".join(
        f"{m.day.day} {m.players[0]} {m.outcome.score[0]}-{m.outcome.score[1]} {m.players[1]}"
        for m in read(sheet, **answers).matches
    )


def unread(sheet, **answers):
    found = review(sheet, **answers)
    assert not found.is_settled()
    return [f"{line.place}: {line.reason}" for line in found.unread()]


def as_csv(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return data.getvalue()


def _xlsx_cell(value, formula=""):
    if isinstance(value, Formula):
        return _xlsx_cell(value.value, "<f>A1</f>")
    if isinstance(value, date):
        return f'<c s="1">{formula}<v>{(value - date(1899, 12, 30)).days}</v></c>'
    if isinstance(value, str):
        return f'<c t="{"e" if value == "#REF!" else "str"}">{formula}<v>{escape(value)}</v></c>'
    return f"<c>{formula}<v>{'' if value is None else value}</v></c>"


def xlsx_of(rows_by_tab):
    numbered = list(enumerate(rows_by_tab))
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    links = "".join(
        f'<Relationship Id="{n}" Type="{kind}/worksheet" Target="worksheets/{n}.xml"/>'
        for n, _name in numbered
    )
    states = {name: "hidden" if name.startswith(".") else "visible" for name in rows_by_tab}
    tabs = "".join(f'<sheet name="{name}" r:id="{n}" state="{states[name]}"/>' for n, name in numbered)
    book = f'<Relationship Id="1" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
    styles = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{book}</Relationships>",
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/styles.xml": f"<styleSheet>{styles}</styleSheet>",
            "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{tabs}</sheets></workbook>',
            **{
                f"xl/worksheets/{n}.xml": f"<worksheet><sheetData>{rows_by_tab[name]}</sheetData></worksheet>"
                for n, name in numbered
            },
        }
    )


def as_xlsx(tabs):
    """A tab whose name starts with a dot is hidden."""

    def part(rows):
        return "".join(f"<row>{''.join(map(_xlsx_cell, row))}</row>" for row in rows)

    return xlsx_of({name: part(rows) for name, rows in tabs.items()})


def _ods_cell(value, formula=""):
    if isinstance(value, Formula):
        return _ods_cell(value.value, ' table:formula="of:=A1"')
    if value is None:
        return f"<table:table-cell{formula}/>"
    kinds = {str: ("string", "string-value"), date: ("date", "date-value")}
    kind, field = kinds.get(type(value), ("float", "value"))
    return f'<table:table-cell{formula} office:value-type="{kind}" office:{field}={quoteattr(str(value))}/>'


def ods_of(rows_by_tab):
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{name[0]}">{rows}</table:table>'
        for name, rows in rows_by_tab.items()
    )
    hiding = '<style:style style:name="."><style:table-properties table:display="false"/></style:style>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<document>{hiding}{tables}</document>",
        }
    )


def as_ods(tabs):
    def part(rows):
        return "".join(f"<table:table-row>{''.join(map(_ods_cell, row))}</table:table-row>" for row in rows)

    return ods_of({name: part(rows) for name, rows in tabs.items()})
