"""What a tab holds. Each of its rows is a line of play, an opening tally, labelled as neither, or unread."""

from dataclasses import dataclass, field
from datetime import date
from enum import Enum
from typing import NamedTuple

from marquoir.common.i18n import N_, _
from marquoir.scores import ids
from marquoir.transfer.answers import Reading
from marquoir.transfer.archive import Winner
from marquoir.transfer.grid import Row
from marquoir.transfer.sheet.sides import Figures
from marquoir.transfer.tallies import Pair, Tally


class Label(Enum):
    """What a row is, when it gives no match."""

    TITLE = N_("a title or a remark")
    TOTAL = N_("a total")
    OPENING = N_("Opening tally")
    NOT_PLAYED = N_("not played")
    DRAW = N_("a draw")
    OTHER_GAME = N_("another game")

    def __str__(self) -> str:
        return _(self.value)


@dataclass(slots=True)
class Line:
    row: Row
    players: Pair
    figures: Figures | None  # None for a match of an export that has no round yet
    winner: Winner  # the seat that a column names
    has_empty_score: bool
    day: date
    minute: int | None
    is_dated: bool  # by its own cell
    label: str  # of its match; empty if the sheet has none
    round: int | None
    line_number: int | None  # in a column that numbers the lines
    target: int | None
    is_stopped: bool
    is_unordered: bool
    block: int  # goes up at each blank line or total
    is_bare: bool  # nothing but figures, as a total with no word would be

    @property
    def is_exported(self) -> bool:
        return bool(ids.ID.fullmatch(self.label))


class Carried(NamedTuple):
    """A line that brings earlier wins forward."""

    row: Row
    opening: Tally
    is_outright: bool  # called an opening tally, so that its place does not matter


@dataclass
class Page:
    tab: str
    says_rounds: bool  # its headings say that a line is a round
    is_like_the_export: bool
    evident_reading: Reading | None = None
    lines: list[Line] = field(default_factory=list)
    carried: list[Carried] = field(default_factory=list)
    labelled: list[tuple[Row, Label]] = field(default_factory=list)
    unread: list[tuple[Row, str]] = field(default_factory=list)  # each with the cause
