"""A match as it stood at one moment: what queries return and pages show."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from marquoir.common import dates
from marquoir.common.refusal import Refusal
from marquoir.scores.outcome import Outcome, Winner, outcome

# A round takes many minutes, so a tap this soon after the other phone's is probably for the same one.
ECHO = timedelta(seconds=45)


class Person(NamedTuple):
    id: int
    uid: str
    name: str


class Tapped(NamedTuple):
    at: datetime
    phone: str | None


@dataclass(frozen=True)
class Sheet:
    id: int
    book_id: int
    uid: str
    origin: str
    series: str
    position: int
    target: int
    stopped: bool
    played_at: datetime
    day_only: bool
    version: int
    players: tuple[Person, Person]
    rounds: tuple[Winner, ...]
    last_tap: Tapped | None

    @cached_property
    def outcome(self) -> Outcome:
        return outcome(self.rounds, self.target)

    @property
    def in_progress(self) -> bool:
        return self.outcome.winner is None and not self.stopped

    @property
    def day(self) -> date:
        return dates.day_played(self.played_at, self.day_only)

    def echo_left(self, phone: str) -> float:
        """For how many more seconds a tap on `phone` may repeat the last round, entered elsewhere."""
        if self.last_tap is None or self.last_tap.phone == phone:
            return 0
        return max(0, (self.last_tap.at + ECHO - dates.now()).total_seconds())


class Conflict(Refusal):
    """The match is not as the sender thought. `sheet` is how it stands."""

    def __init__(self, code: str, message: str, sheet: Sheet, status: int = 409) -> None:
        super().__init__(code, message, status)
        self.sheet = sheet
