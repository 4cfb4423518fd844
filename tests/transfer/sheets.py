"""Write small sheets in each format, and tell what import makes of them."""

import csv
import io
import zipfile
from datetime import date
from typing import NamedTuple
from xml.sax.saxutils import escape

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
        return f'<c t="{"e" if value.startswith("#") else "str"}">{formula}<v>{escape(value)}</v></c>'
    return f"<c>{formula}<v>{'' if value is None else value}</v></c>"


def xlsx_of(parts_by_tab):
    numbered = list(enumerate(parts_by_tab))
    links = "".join(f'<Relationship Id="{n}" Type="/worksheet" Target="{n}.xml"/>' for n, _name in numbered)
    states = {name: "hidden" if name.startswith(".") else "visible" for name in parts_by_tab}
    tabs = "".join(f'<sheet name="{name}" id="{n}" state="{states[name]}"/>' for n, name in numbered)
    return zipped(
        {
            "xl/_rels/workbook.xml.rels": f'<r><Relationship Type="/styles" Target="s.xml"/>{links}</r>',
            "xl/s.xml": '<s><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></s>',
            "xl/workbook.xml": f"<workbook>{tabs}</workbook>",
            **{f"xl/{n}.xml": parts_by_tab[name] for n, name in numbered},
        }
    )


def as_xlsx(tabs):
    """A tab whose name starts with a dot is hidden."""

    def part(rows):
        return "<w>" + "".join(f"<row>{''.join(map(_xlsx_cell, row))}</row>" for row in rows) + "</w>"

    return xlsx_of({name: part(rows) for name, rows in tabs.items()})


def _ods_cell(value, formula=""):
    if isinstance(value, Formula):
        return _ods_cell(value.value, ' formula="of:=A1"')
    if isinstance(value, str):
        return f"<table-cell{formula}><p>{escape(value)}</p></table-cell>"
    kind = "date-value" if isinstance(value, date) else "value"
    return f"<table-cell{formula}/>" if value is None else f'<table-cell{formula} {kind}="{value}"/>'


def as_ods(tabs):
    def table(name, rows):
        lines = "".join(f"<table-row>{''.join(map(_ods_cell, row))}</table-row>" for row in rows)
        return f'<table name="{name}" style-name="{name[0]}">{lines}</table>'

    hiding = '<style name="."><table-properties display="false"/></style>'
    return zipped({"content.xml": f"<d>{hiding}{''.join(table(*each) for each in tabs.items())}</d>"})
