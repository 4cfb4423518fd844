"""What a file may leave open, and what the person who imports it has answered."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from marquoir.common import dates
from marquoir.common.i18n import N_

YEARS = range(dates.EARLIEST.year, dates.LATEST.year + 1)
DATE_ORDERS = ("dmy", "mdy", "ymd")
LINE_ORDERS = ("down", "up")
YES_OR_NO = ("yes", "no")
EDIT_CHOICES = ("update", "add", "keep")
ENCODINGS = {  # those that the page offers; the command takes any
    "cp1252": N_("Western European"),
    "cp1250": N_("Central European"),
    "cp1254": N_("Turkish"),
    "cp1251": N_("Cyrillic"),
    "cp1253": N_("Greek"),
    "mac-roman": N_("An old Mac"),
    "cp850": N_("MS-DOS"),
}


class Reading(StrEnum):
    """What one line of a sheet is."""

    FINALS = "finals"
    ROUNDS = "rounds"
    ONGOING = "ongoing"
    BLOCKS = "blocks"
    LOWEST = "lowest"
    RUNNING = "running"
    WINS = "wins"
    PLACES = "places"


@dataclass(frozen=True)
class Answers:
    """Each is a field of the import page, and the option of `marquoir import` that has its name."""

    encoding: str | None = None
    tab: tuple[int, ...] = ()  # from 1
    columns: tuple[str, ...] | None = None  # a `Role` for each column
    players: tuple[str, str] | None = None  # for a sheet that names nobody
    day: date | None = None  # for a sheet that has no dates
    year: int | None = None  # of the oldest date, if they have none
    date_order: str | None = None
    swapped_dates: str | None = None
    line_order: str | None = None  # which way the lines of one day were written
    lines: str | None = None  # a `Reading`
    target: int | None = None
    not_totals: bool = False  # the lines that might be totals were played
    skip_unread: bool = False


class SheetQuestion(NamedTuple):
    text: str
    choices: dict[str, str]  # each value with its label; none if the answer is typed


@dataclass
class Dialogue:
    """What comes up while a sheet is read.

    Reading goes on past an open question, on a stand-in answer, so that all can be asked at once.
    """

    answers: Answers
    questions: dict[str, SheetQuestion] = field(default_factory=dict)  # by the field that answers each
    notes: list[str] = field(default_factory=list)

    def ask(self, name: str, text: str, choices: dict[str, str] | None = None) -> None:
        self.questions.setdefault(name, SheetQuestion(text, choices or {}))

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def open_questions(self) -> dict[str, SheetQuestion]:
        return {name: each for name, each in self.questions.items() if not getattr(self.answers, name)}
