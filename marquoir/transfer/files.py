"""Export and import, as the pages and the command line both call them."""

import math
import re
from contextlib import suppress

from sqlalchemy import select
from sqlalchemy.orm import aliased

from marquoir.common import jsonio
from marquoir.common.i18n import _
from marquoir.scores import direct_sql
from marquoir.scores.models import Match, Player, Scorebook
from marquoir.storage.database import run
from marquoir.transfer import bgstats_export, csv_export, grid, json_format, workbook
from marquoir.transfer.answers import Answers
from marquoir.transfer.archive import FILE_BYTES, Archive, Entry, as_winners, bad_file, too_heavy
from marquoir.transfer.planning import book_openings
from marquoir.transfer.sheet.review import Review
from marquoir.transfer.workbook import Unpacker, unpack

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{"])')
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|%PDF-|RIFF....WEBP|\0...ftyp", re.DOTALL)


def export(book: Scorebook, kind: str, separator: str = ",") -> bytes:
    archive = _archive_of(book)
    return csv_export.write(archive, separator) if kind == "csv" else json_format.write(archive)


def _entries_of(book: Scorebook) -> list[Entry]:
    """From rows, as a model for every match and round would take several times as long."""
    first, second = aliased(Player), aliased(Player)
    columns = select(Match.__table__, first.name.label("first"), second.name.label("second"))
    seated = columns.join(first, first.id == Match.player0_id).join(second, second.id == Match.player1_id)
    listed = seated.where(Match.book_id == book.id, Match.is_listed())
    rows = run(listed.order_by(Match.played_at, Match.id)).all()
    rounds = direct_sql.rounds_by_match(book.id)
    return [
        Entry(
            origin=row.origin,
            players=(row.first, row.second),
            target=row.target,
            rounds=as_winners(rounds.get(row.id, ())),
            played=row.typed_day or row.played_at,
            stopped=row.stopped,
            ordered=row.ordered,
            series=row.series,
            position=row.position,
        )
        for row in rows
    ]


def _archive_of(book: Scorebook) -> Archive:
    matches = _entries_of(book)
    return Archive(
        matches,
        players={player.name: player.uid for player in book.listed_players()},
        openings=sorted(opening.in_name_order() for opening in book_openings(book)),
        name=book.name,
        house_rules=book.house_rules,
        customs=book.customs,
    )


def read(data: bytes, answers: Answers | None = None, unpacker: Unpacker = unpack.tabs) -> Archive:
    """What a file holds. A sheet that leaves something open is refused as `Unsettled`."""
    return settled(examine(data, answers or Answers(), unpacker))


def settled(found: Archive | Review) -> Archive:
    archive = found.settled_archive() if isinstance(found, Review) else found
    archive.require_within_limits()
    return archive


def examine(data: bytes, answers: Answers, unpacker: Unpacker = unpack.tabs) -> Archive | Review:
    """The format is told from the content, never from the name."""
    if len(data) > FILE_BYTES:
        raise too_heavy()
    if workbook.is_workbook(data):
        return Review(workbook.tabs(data, unpacker), answers)
    if _PICTURE.match(data):
        raise bad_file(_("This is a picture or a PDF. Choose a spreadsheet, or fill in the model sheet."))
    text, encoding = _decoded(data, answers.encoding)
    if _JSON.match(text):
        return _read_json(text)
    return Review([grid.from_text(text)], answers, is_unicode=encoding.startswith("utf"))


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    tried = [*_ENCODINGS[:2], encoding] if encoding else _ENCODINGS
    fitting = from_bytes(data, cp_isolation=tried, threshold=math.inf, preemptive_behaviour=False)
    for match in sorted(fitting, key=lambda each: not each.encoding.startswith("utf")):
        with suppress(UnicodeError):  # of a large file, only parts have been tried
            if "\0" not in (text := str(match)):
                return text, match.encoding
    raise bad_file(
        _("This file is not text in a known encoding. Save it again as .xlsx, or as CSV in UTF-8.")
    )


def _read_json(text: str) -> Archive:
    value = jsonio.parse(text)
    if isinstance(value, dict) and value.get("format") == "marquoir":
        return json_format.read(value)
    if isinstance(value, dict) and "plays" in value:
        return bgstats_export.read(value)
    raise bad_file(_("This JSON file is an export of neither Marquoir nor BG Stats."))
