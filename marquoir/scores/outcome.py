"""Rounds, and the score and winner that they give a match."""

from collections.abc import Sequence
from typing import NamedTuple

from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.crapette import Seat

DEFAULT_TARGET = 3
TARGETS = range(1, 10)
MAX_ROUNDS = 200


class Round(NamedTuple):
    """All that the score sheet says about one round."""

    winner: Seat | None

    @property
    def blocked(self) -> bool:
        return self.winner is None

    def swapped(self) -> "Round":
        """The same round, on a sheet whose players sit the other way round."""
        return self if self.winner is None else Round(self.winner.other)


class Outcome(NamedTuple):
    score: tuple[int, int]  # by seat
    winner: Seat | None
    counted: int  # rounds after the deciding one are kept, but do not count
    deficit: int  # the furthest that the winner was behind


def outcome(rounds: Sequence[Round], target: int) -> Outcome:
    score, furthest_behind = [0, 0], [0, 0]
    for number, played in enumerate(rounds, 1):
        if played.winner is None:
            continue
        winner, loser = played.winner, played.winner.other
        score[winner] += 1
        furthest_behind[loser] = max(furthest_behind[loser], score[winner] - score[loser])
        if score[winner] == target:
            return Outcome((score[0], score[1]), winner, number, furthest_behind[winner])
    return Outcome((score[0], score[1]), None, len(rounds), 0)


def require_target(target: object) -> None:
    if type(target) is not int or target not in TARGETS:
        raise Refusal("bad_target", _("The number of rounds to win must be from 1 to 9."))


def too_many_rounds() -> str:
    return _("A match has %(count)s rounds at most.", count=MAX_ROUNDS)
