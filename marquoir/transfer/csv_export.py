"""A scorebook as a CSV sheet: one line a round."""

import csv
import io
from collections.abc import Iterator, Sequence

from marquoir.transfer.archive import FILE_BYTES, Archive, Entry, Winner
from marquoir.transfer.escaping import as_text

COLUMNS = ("match", "date", "target", "round", "player1", "player2", "score1", "score2")
STOPPED, UNORDERED, OPENING = "stopped", "unordered", "opening tally"  # in a last column, “status”

_SCORES: dict[Winner, tuple[int, int]] = {0: (1, 0), 1: (0, 1), None: (0, 0)}
_MARK_BYTES = 3  # the byte order mark of a download


def write(archive: Archive, separator: str = ",") -> bytes:
    """If the whole would be too heavy to import, only the first line of each match names it."""
    return _written(archive, separator, repeats=True) or _written(archive, separator, repeats=False) or b""


def _written(archive: Archive, separator: str, repeats: bool) -> bytes | None:
    data = io.BytesIO()
    with io.TextIOWrapper(data, "utf-8", newline="", write_through=True) as text:
        writer = csv.writer(text, delimiter=separator)
        for row in _rows(archive, repeats):
            writer.writerow(row)
            if repeats and data.tell() + _MARK_BYTES > FILE_BYTES:
                return None
        return data.getvalue()


def _status(entry: Entry) -> str:
    words = [STOPPED] if entry.stopped else []
    return " ".join(words if entry.ordered else [*words, UNORDERED])


def _rows(archive: Archive, repeats: bool) -> Iterator[Sequence[object]]:
    needs_status = bool(archive.openings) or any(map(_status, archive.matches))
    width = len(COLUMNS) + 1 if needs_status else len(COLUMNS)
    escaped = {name: as_text(name) for name in archive.names()}
    yield (*COLUMNS, "status")[:width]
    for opening in archive.openings:
        yield ("", "", "", "", *(escaped[name] for name in opening.players), *opening.wins, OPENING)
    for entry in archive.matches:
        head: tuple[object, ...] = (entry.origin, entry.day, entry.target)
        players, status = [escaped[name] for name in entry.players], _status(entry)
        if not entry.rounds:
            yield (*head, "", *players, "", "", status)[:width]
        for number, winner in enumerate(entry.rounds, 1):
            yield (*head, number, *players, *_SCORES[winner], status)[:width]
            if not repeats:
                head, players, status = ("", "", ""), ["", ""], ""
