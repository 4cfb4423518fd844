"""What a file holds, whatever its format, and how much it may hold."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from marquoir.common import dates
from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.crapette import Seat
from marquoir.scores import names
from marquoir.scores.outcome import Outcome, Round, outcome
from marquoir.scores.quotas import MAX_ALL_ROUNDS, MAX_MATCHES, MAX_PLAYERS
from marquoir.transfer.tallies import Pair, Tally

FILE_BYTES = 32 * 2**20
MAX_OPENING_WINS = 10**9
MOST_LISTED = 300

Winner = int | None  # seat 0 or 1; None for a blocked round

_ROUNDS: dict[Winner, Round] = {0: Round(Seat.FIRST), 1: Round(Seat.SECOND), None: Round(None)}


def as_winners(rounds: Iterable[Round]) -> tuple[Winner, ...]:
    return tuple(None if played.winner is None else int(played.winner) for played in rounds)


def as_rounds(winners: tuple[Winner, ...]) -> list[Round]:
    return [_ROUNDS[winner] for winner in winners]


class Entry(NamedTuple):
    """One match. Its `origin` tells whether a scorebook already has it."""

    origin: str
    players: Pair
    target: int
    rounds: tuple[Winner, ...]
    played: date | datetime  # a day, or an instant in UTC
    stopped: bool = False
    ordered: bool = True  # False if only the final score is known
    series: str | None = None
    position: int = 0
    label: str | None = None  # what a sheet calls it; None if the origin is an id that the file gives

    @property
    def day(self) -> date:
        return dates.local_day(self.played) if isinstance(self.played, datetime) else self.played

    @property
    def outcome(self) -> Outcome:
        return outcome(as_rounds(self.rounds), self.target)

    @property
    def tally(self) -> Tally:
        return Tally.of_match(self.players, self.outcome.winner)


class LeftOut(NamedTuple):
    """A line or a play that gives no match."""

    place: str
    text: str
    reason: str

    def __str__(self) -> str:
        return _("%(place)s: %(reason)s", place=self.place, reason=self.reason) + (
            f" [{self.text}]" if self.text else ""
        )


@dataclass(frozen=True)
class Archive:
    matches: list[Entry]  # within a day, in order of play
    players: dict[str, str] = field(default_factory=dict)  # the id of each name, where the file has them
    openings: list[Tally] = field(default_factory=list)  # what was won before the first match
    name: str | None = None
    house_rules: str | None = None
    customs: str | None = None
    notes: list[str] = field(default_factory=list)  # how the file was read
    left_out: list[LeftOut] = field(default_factory=list)  # the first `MOST_LISTED`
    left_out_count: int = 0

    def require_within_limits(self) -> None:
        rounds = sum(len(entry.rounds) for entry in self.matches)
        if max(len(self.matches), len(self.openings)) > MAX_MATCHES or rounds > MAX_ALL_ROUNDS:
            raise too_many()
        if len(self.names()) > MAX_PLAYERS:
            raise too_many()

    def names(self) -> list[str]:
        """Every spelling, in the order in which the file first has them."""
        pairs = [entry.players for entry in self.matches] + [opening.players for opening in self.openings]
        return list(dict.fromkeys([*self.players, *(name for pair in pairs for name in pair)]))


def two_players(first: str, second: str) -> Pair:
    """By the stricter key, as an export may have a match between İlker and ilker."""
    pair = names.clean(first), names.clean(second)
    if names.stored_key(pair[0]) == names.stored_key(pair[1]):
        raise names.same_player()
    return pair


def rounds_for(score: tuple[int, int]) -> tuple[Winner, ...]:
    """Rounds that give this final score, in an order where the leader is never behind."""
    leader = 0 if score[0] >= score[1] else 1
    other = 1 - leader
    return (leader, other) * score[other] + (leader,) * (score[leader] - score[other])


def too_many() -> Refusal:
    message = _(
        "A file may hold %(matches)s matches, %(rounds)s rounds and %(players)s players at most.",
        matches=MAX_MATCHES,
        rounds=MAX_ALL_ROUNDS,
        players=MAX_PLAYERS,
    )
    return Refusal("too_large", message, 413)


def too_heavy() -> Refusal:
    return Refusal("too_large", _("A file may be %(size)s MB at most.", size=FILE_BYTES // 2**20), 413)


def bad_file(message: str) -> Refusal:
    return Refusal("bad_file", message)
