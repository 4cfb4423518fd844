"""What a file holds, whatever its format."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from marquoir.common import dates
from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.scores.outcome import Outcome, Round, outcome

MAX_MATCHES = 50_000
MAX_ALL_ROUNDS = 500_000
MAX_PLAYERS = 5_000


class Entry(NamedTuple):
    """One match. Its `origin` tells whether a scorebook already has it."""

    origin: str
    players: tuple[str, str]
    target: int
    rounds: tuple[Round, ...]
    played: date | datetime
    stopped: bool = False
    series: str | None = None
    position: int = 0

    @property
    def day(self) -> date:
        return dates.local_day(self.played) if isinstance(self.played, datetime) else self.played

    @property
    def outcome(self) -> Outcome:
        return outcome(self.rounds, self.target)


@dataclass(frozen=True)
class Archive:
    matches: list[Entry]
    players: dict[str, str] = field(default_factory=dict)  # the id of each name, where the file has them
    house_rules: str | None = None

    def __post_init__(self) -> None:
        names = {*self.players, *(name for entry in self.matches for name in entry.players)}
        rounds = sum(len(entry.rounds) for entry in self.matches)
        if len(self.matches) > MAX_MATCHES or rounds > MAX_ALL_ROUNDS or len(names) > MAX_PLAYERS:
            raise too_big()


def too_big() -> Refusal:
    message = _(
        "A file may hold %(matches)s matches, %(rounds)s rounds and %(players)s players at most.",
        matches=MAX_MATCHES,
        rounds=MAX_ALL_ROUNDS,
        players=MAX_PLAYERS,
    )
    return Refusal("too_large", message, 413)


def bad_file(message: str) -> Refusal:
    return Refusal("bad_file", message)


def bad_line(line: int, cause: str) -> Refusal:
    return bad_file(_("Line %(line)s: %(cause)s", line=line, cause=cause))


@contextmanager
def on_line(line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise bad_line(line, refusal.message) from None
