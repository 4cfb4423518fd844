"""The XML parts of a zip file, as streams of elements."""

import io
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from marquoir.transfer.grid import LONGEST_CELL, Allowance, too_vast

_MAX_PARTS = 2000
_MAX_BYTES = 64 * 2**20
_MAX_ITEMS = 3_000_000  # elements and attributes: about 500,000 cells
_MAX_DEPTH = 100
_CHUNK = 2**16
_LONGEST_ELEMENT = 8  # chunks
_INLINE = {"span": "", "a": "", "s": " ", "line-break": " "}  # part of their paragraph's text


class Element(NamedTuple):
    """Names are without their prefix. An element comes after those that it holds."""

    name: str
    parent: str
    attributes: dict[str, str]
    text: str


class ZippedXml:
    def __init__(self, data: bytes) -> None:
        if data.count(b"PK\x01\x02") > _MAX_PARTS:  # the mark of each entry in the directory
            raise too_vast()
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._bytes, self._items = Allowance(_MAX_BYTES), Allowance(_MAX_ITEMS)

    def has(self, part: str) -> bool:
        return part in self._zip.namelist()

    def elements(self, part: str) -> Iterator[Element]:
        entry = self._zip.getinfo(part)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("zipfile unpacks the other methods without a bound")
        self._bytes.spend(max(entry.file_size, entry.compress_size, _CHUNK))
        with self._zip.open(entry) as stream:  # counting is far quicker than parsing, so it comes first
            while chunk := stream.read(_CHUNK):
                self._items.spend(chunk.count(b"<") - chunk.count(b"</") + chunk.count(b"="))
        ended: list[Element] = []
        parser = self._parser(ended)
        silent_chunks = 0
        with self._zip.open(entry) as stream:
            while chunk := stream.read(_CHUNK):
                parser.Parse(chunk)
                silent_chunks = 0 if ended else silent_chunks + 1
                if silent_chunks > _LONGEST_ELEMENT:
                    raise too_vast()
                yield from ended
                ended.clear()
        parser.Parse(b"", True)
        yield from ended

    def _parser(self, ended: list[Element]) -> expat.XMLParserType:
        opened: list[tuple[str, dict[str, str]]] = [("", {})]
        texts = [""]

        def start(name: str, attributes: dict[str, str]) -> None:
            if len(opened) > _MAX_DEPTH:
                raise too_vast()
            unprefixed = {key.rpartition(":")[2]: value for key, value in attributes.items()}
            opened.append((name.rpartition(":")[2], unprefixed))
            texts.append("")

        def add_text(text: str) -> None:
            texts[-1] = (texts[-1] + text)[:LONGEST_CELL]

        def end(_name: str) -> None:
            (name, attributes), text = opened.pop(), texts.pop()
            if name in _INLINE:
                add_text(text + _INLINE[name])
            ended.append(Element(name, opened[-1][0], attributes, text))

        def refuse_entities(*_declaration: object) -> None:
            raise ValueError("no workbook has a document type, whose entities could grow without a bound")

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = add_text, refuse_entities
        return parser
