"""What a file leaves open, and what the person who imports it has answered."""

from dataclasses import dataclass
from datetime import date

from marquoir.common.refusal import Refusal

DATE_ORDERS = ("dmy", "mdy")
EDIT_CHOICES = ("update", "add", "keep")


@dataclass(frozen=True)
class Answers:
    """Each is a field of the import page and an option of `marquoir import`. None leaves it to the file."""

    order: str | None = None
    encoding: str | None = None
    tab: int | None = None  # from 1
    columns: tuple[str, ...] | None = None  # a `Role` for each column
    players: tuple[str, str] | None = None  # for a sheet that names nobody
    day: date | None = None  # for a sheet that has no dates
    lines: str | None = None  # a `Meaning`
    target: int | None = None
    review: bool = False  # ask about the columns, however clear they seem


class Question(Refusal):
    """The file can be read in several ways. `field` names the answer; `choices` are its values, labelled."""

    def __init__(self, field: str, title: str, cause: str, choices: dict[str, str] | None = None) -> None:
        super().__init__("ambiguous_file", cause)
        self.field = field
        self.title = title
        self.choices = choices or {}
        self.examples: list[str] = []  # the first lines of the sheet
