"""Export and import, as the pages and the command line both call them."""

import re

from msgspec import Struct

from marquoir.common import jsonio
from marquoir.common.i18n import _
from marquoir.scores.models import Scorebook
from marquoir.transfer import bgstats_export, csv_export, json_format
from marquoir.transfer.archive import FILE_BYTES, Archive, Entry, Opening, as_winners, bad_file, too_heavy
from marquoir.transfer.questions import Answers
from marquoir.transfer.sheet import decoding, grid, reader, workbook

_JSON = re.compile(rb'\s*(\{\s*["}]|\[\s*[\[\]{"])')
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|%PDF-|RIFF....WEBP|\0...ftyp", re.DOTALL)


class _Kind(Struct):
    """What tells the two kinds of JSON apart."""

    format: object = None
    plays: object = None


def export(book: Scorebook, kind: str, separator: str = ",") -> bytes:
    archive = _archive_of(book)
    return csv_export.write(archive, separator) if kind == "csv" else json_format.write(archive)


def _archive_of(book: Scorebook) -> Archive:
    matches = [
        Entry(
            origin=match.origin,
            players=(match.players[0].name, match.players[1].name),
            target=match.target,
            rounds=as_winners(match.rounds),
            played=match.played,
            stopped=match.stopped,
            ordered=match.ordered,
            series=match.series,
            position=match.position,
        )
        for match in book.matches_in_order()
    ]
    openings = [Opening((each.player0.name, each.player1.name), each.wins) for each in book.opening_tallies()]
    return Archive(
        matches,
        players={player.name: player.uid for player in book.listed_players()},
        openings=sorted(opening.in_name_order() for opening in openings),
        name=book.name,
        house_rules=book.house_rules,
        customs=book.customs,
    )


def read(data: bytes, answers: Answers | None = None) -> Archive:
    """The format is told from the content, never from the name."""
    if len(data) > FILE_BYTES:
        raise too_heavy()
    archive = _read(data, answers or Answers())
    archive.require_within_limits()
    return archive


def _read(data: bytes, answers: Answers) -> Archive:
    if workbook.is_workbook(data):
        return reader.read(workbook.grids(data), answers)
    if _PICTURE.match(data):
        raise bad_file(_("This is a picture or a PDF. Choose a spreadsheet, or fill in the model sheet."))
    if not _JSON.match(data):
        grid.require_few_lines(data)
    text = decoding.decode(data, answers.encoding)
    if not _JSON.match(text.utf8):
        cells, code_page = grid.from_text(text.utf8), text.code_page
        del text  # a second copy of the file, which the largest sheet has no room for
        return reader.read([cells], answers, code_page)
    kind = jsonio.read(text.utf8, _Kind)
    if kind.format == "marquoir":
        # PowerShell leaves its mark on what it saves. An export without it has its names as they were typed.
        return json_format.read(text.utf8, may_be_garbled=text.was_wide or b"\r" in text.utf8)
    if kind.plays is not None:
        return bgstats_export.read(text.utf8)
    raise bad_file(_("This JSON file is an export of neither Marquoir nor BG Stats."))
