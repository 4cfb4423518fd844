"""What the Scores API reads from a request: its bodies, and the times that a phone reports."""

import re
from datetime import UTC, datetime, timedelta
from typing import Annotated, TypeVar

import msgspec
from flask import request

from marquoir.common import dates, jsonio
from marquoir.common.i18n import N_, _
from marquoir.common.jsonio import Problem
from marquoir.common.refusal import Refusal
from marquoir.crapette import Seat
from marquoir.scores import ids
from marquoir.scores.beginning import Game, Named, WaitingRound
from marquoir.scores.outcome import DEFAULT_TARGET, MAX_ROUNDS, Round
from marquoir.scores.scoring import Versions

_LONGEST_WAIT = timedelta(days=2 * 365)

_Body = TypeVar("_Body")
_Moment = Annotated[datetime, msgspec.Meta(tz=True)]
_Id = Annotated[str, msgspec.Meta(pattern=f"^{ids.ID.pattern}$")]

_PROBLEMS = {
    "players": Problem("bad_players", N_("“players” must be a list of two names.")),
    "target": Problem("bad_target", N_("The number of rounds to win must be from 1 to 9.")),
    "winner": Problem("bad_winner", N_("“winner” must be 0, 1, or null for a blocked round.")),
    "token": Problem("bad_token"),
    "played_at": Problem("bad_date"),
}


class NewMatchBody(msgspec.Struct):
    players: tuple[str, str]
    target: int = DEFAULT_TARGET


class RoundBody(msgspec.Struct):
    winner: Seat | None
    token: str | None = None
    played_at: _Moment | None = None
    blank_target: int | None = None

    @property
    def round(self) -> Round:
        return Round(winner=self.winner)


class BeginBody(msgspec.Struct):
    """The fields of a `Game`. A rematch may leave out its players and target."""

    players: tuple[str, str] | None = None
    player_ids: tuple[_Id | None, _Id | None] = (None, None)
    target: int | None = None
    token: str | None = None
    played_at: _Moment | None = None
    rounds: Annotated[list[RoundBody], msgspec.Meta(max_length=MAX_ROUNDS)] = []
    seen: Annotated[list[_Id], msgspec.Meta(max_length=500)] = []
    apart_from: Annotated[list[_Id], msgspec.Meta(max_length=500)] = []
    blanks_taken: Annotated[list[_Id], msgspec.Meta(max_length=500)] = []
    same_as: _Id | None = None
    scorebook: str | None = None
    anyway: bool = False

    @property
    def named(self) -> tuple[Named, Named] | None:
        if self.players is None:
            return None
        return Named(self.players[0], self.player_ids[0]), Named(self.players[1], self.player_ids[1])

    def game(self, players: tuple[Named, Named], usual_target: int = DEFAULT_TARGET) -> Game:
        return Game(
            players,
            usual_target if self.target is None else self.target,
            self.token,
            begun_at=clamp_client_time(self.played_at),
            rounds=[WaitingRound(each.round, clamp_client_time(each.played_at)) for each in self.rounds],
            seen=self.seen,
            apart_from=self.apart_from,
            blanks_taken=self.blanks_taken,
            same_as=self.same_as,
        )


class _When(msgspec.Struct):
    played_at: _Moment | None = None


def read(shape: type[_Body]) -> _Body:
    return jsonio.read(request.get_data(), shape, _PROBLEMS)


def time_in_query() -> datetime:
    return clamp_client_time(jsonio.convert(request.args.to_dict(), _When, _PROBLEMS).played_at)


def clamp_client_time(moment: datetime | None) -> datetime:
    """The server's time for a moment read on a phone's clock, which may be hours off.

    `X-Clock` is what that clock says at present, in Unix seconds, so that only the time elapsed is believed.
    A moment in the future, or years ago, is taken as now.
    """
    now = dates.now()
    if moment is None:
        return now
    true_clock, longest = now.replace(tzinfo=UTC).timestamp(), _LONGEST_WAIT.total_seconds()
    waited = request.headers.get("X-Clock", true_clock, type=float) - moment.timestamp()
    if waited < -longest:  # a flat battery has set that clock years back since
        waited = true_clock - moment.timestamp()
    return now - timedelta(seconds=waited) if 0 <= waited <= longest else now


def round_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,30}", text) or int(text) == 0:
        raise Refusal("bad_round", _("Rounds are numbered from 1."))
    return int(text)


def versions_seen() -> Versions:
    if "If-Match" not in request.headers or request.if_match.star_tag:
        return None
    return request.if_match.as_set(include_weak=True)  # a proxy that compresses weakens ETags
