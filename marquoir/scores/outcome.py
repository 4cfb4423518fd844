"""The score and the winner of a match, derived from its rounds."""

from collections.abc import Sequence
from typing import NamedTuple

Winner = int | None  # seat 0 or 1; None for a blocked round

DEFAULT_TARGET = 3
TARGETS = range(1, 10)
MAX_ROUNDS = 200


class Outcome(NamedTuple):
    score: tuple[int, int]
    winner: int | None
    counted: int  # rounds after the deciding one are kept, but do not count
    deficit: int  # the furthest that the winner was behind


def outcome(rounds: Sequence[Winner], target: int) -> Outcome:
    score, behind = [0, 0], [0, 0]
    for number, seat in enumerate(rounds, 1):
        if seat is None:
            continue
        score[seat] += 1
        behind[1 - seat] = max(behind[1 - seat], score[seat] - score[1 - seat])
        if score[seat] == target:
            return Outcome((score[0], score[1]), seat, number, behind[seat])
    return Outcome((score[0], score[1]), None, len(rounds), 0)


def is_winner(value: object) -> bool:
    return value is None or (type(value) is int and value in (0, 1))


def is_target(value: object) -> bool:
    return type(value) is int and value in TARGETS
