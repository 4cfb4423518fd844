"""What follows from the facts of a match, and which taps it accepts. Nothing here reads or writes."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from marquoir.common import dates
from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.scores.outcome import MAX_ROUNDS, Outcome, Round, outcome, too_many_rounds

MAX_TOKEN = 200

# A round takes many minutes, so a tap this soon after the other phone's is probably for the same one.
ECHO = timedelta(seconds=45)


class Tap(NamedTuple):
    """A request to record a round."""

    number: int
    round: Round
    token: str | None = None  # names this tap, so that it acts once however often it is sent
    phone: str | None = None
    beware_echo: bool = False  # refuse it if the other phone has only just recorded a round


class LastTap(NamedTuple):
    at: datetime
    phone: str | None


class LastUndo(NamedTuple):
    """The round that was undone, until another is recorded."""

    at: datetime
    phone: str | None
    round: Round


class Scoring:
    """What the model `Match` and the lighter `MatchSnapshot` both can tell."""

    if TYPE_CHECKING:  # what each of them provides

        @property
        def target(self) -> int: ...
        @property
        def stopped(self) -> bool: ...
        @property
        def played_at(self) -> datetime: ...
        @property
        def typed_day(self) -> date | None: ...
        @property
        def rounds(self) -> tuple[Round, ...]: ...
        @property
        def last_tap(self) -> LastTap | None: ...
        @property
        def last_undo(self) -> LastUndo | None: ...

    @property
    def outcome(self) -> Outcome:
        return outcome(self.rounds, self.target)

    @property
    def in_progress(self) -> bool:
        return self.outcome.winner is None and not self.stopped

    @property
    def day(self) -> date:
        """A day that was typed is the same in every time zone."""
        return self.typed_day or dates.local_day(self.played_at)

    @property
    def played(self) -> date | datetime:
        """When it was played, as precisely as that is known."""
        return self.typed_day or self.played_at

    def echo_left(self, phone: str | None) -> float:
        """For how many more seconds a tap on `phone` may repeat the last round, entered elsewhere."""
        return _echo_left(self.last_tap, phone)

    def undo_echo_left(self, phone: str | None) -> float:
        """For how many more seconds Undo on `phone` may be meant for a round already undone elsewhere."""
        return _echo_left(self.last_undo, phone)


def _echo_left(act: LastTap | LastUndo | None, phone: str | None) -> float:
    if act is None or (phone is not None and act.phone == phone):
        return 0
    return max(0, (act.at + ECHO - dates.now()).total_seconds())


class PlayerSnapshot(NamedTuple):
    id: int
    uid: str
    name: str


@dataclass(frozen=True, kw_only=True)
class MatchSnapshot(Scoring):
    """A match as it stood at one moment, read without the ORM. Its fields are those of `Match`."""

    id: int
    uid: str
    origin: str
    series: str
    position: int
    players: tuple[PlayerSnapshot, PlayerSnapshot]
    target: int
    rounds: tuple[Round, ...]
    ordered: bool
    stopped: bool
    played_at: datetime
    typed_day: date | None
    version: int
    last_tap: LastTap | None
    last_undo: LastUndo | None

    def already_has(self, tap: Tap) -> bool:
        """True if the tap's round is on the sheet, False if it can be added, and otherwise a `Conflict`."""
        if tap.number <= len(self.rounds):
            if self.rounds[tap.number - 1] != tap.round:
                message = _("Round %(number)s is already recorded with another result.", number=tap.number)
                raise Conflict("disagreement", message, self)
            return True
        if not self.in_progress:
            raise Conflict("finished", _("This match is over, so the round was not recorded."), self)
        next_number = len(self.rounds) + 1
        if tap.number != next_number:
            message = _("The sheet has changed: the next round is number %(number)s.", number=next_number)
            raise Conflict("gap", message, self)
        if tap.number > MAX_ROUNDS:
            raise Conflict("too_many_rounds", too_many_rounds(), self)
        if tap.beware_echo and self.echo_left(tap.phone):
            message = _("Round %(number)s was just recorded on the other phone.", number=tap.number - 1)
            raise Conflict("echo", message, self)
        return False


class Conflict(Refusal):
    """The match is not as the sender thought. `match` is how it stands."""

    def __init__(self, code: str, message: str, match: MatchSnapshot, status: int = 409) -> None:
        super().__init__(code, message, status)
        self.match = match


def require_token(token: str) -> None:
    if not (0 < len(token) <= MAX_TOKEN and token.isprintable()):
        raise Refusal("bad_token", _("A token is 1 to %(count)s printable characters.", count=MAX_TOKEN))
