"""Who leads whom, in a file or in the scorebook that it would give."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from marquoir.scores import names

Pair = tuple[str, str]


class Tally(NamedTuple):
    """The matches that each of two players has won."""

    players: Pair
    wins: tuple[int, int]

    @classmethod
    def of_match(cls, players: Pair, winner: int | None) -> "Tally":
        return cls(players, (int(winner == 0), int(winner == 1)))

    def __str__(self) -> str:
        return f"{self.players[0]} {self.wins[0]}–{self.wins[1]} {self.players[1]}"

    def swapped(self) -> "Tally":
        return Tally(self.players[::-1], self.wins[::-1])

    def seated_as(self, players: Pair) -> "Tally":
        return self if players == self.players else self.swapped()


def add_up(tallies: Iterable[Tally], identity: Callable[[str], str] = names.key) -> list[Tally]:
    """A tally for each pair, seated as they first appear. Those who played most come first."""
    key = cache(identity)
    found: dict[frozenset[str], Tally] = {}
    for tally in tallies:
        pair = frozenset(map(key, tally.players))
        players, total = found.get(pair, (tally.players, (0, 0)))
        wins = tally.wins if key(tally.players[0]) == key(players[0]) else tally.wins[::-1]
        found[pair] = Tally(players, (total[0] + wins[0], total[1] + wins[1]))
    return sorted(found.values(), key=lambda tally: -sum(tally.wins))
