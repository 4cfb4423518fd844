"""Who leads whom, in a file or in the scorebook that it would give."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from marquoir.scores import names
from marquoir.transfer.archive import Opening, Winner

Win = tuple[tuple[str, str], Winner]  # a match's players and its winner, if it has one


class Tally(NamedTuple):
    players: tuple[str, str]
    wins: tuple[int, int]

    def __str__(self) -> str:
        return f"{self.players[0]} {self.wins[0]}–{self.wins[1]} {self.players[1]}"

    def seated_as(self, players: tuple[str, str]) -> "Tally":
        return self if players == self.players else Tally(players, (self.wins[1], self.wins[0]))


def tallies_of(
    matches: Iterable[Win], openings: Iterable[Opening], identity: Callable[[str], str] = names.key
) -> list[Tally]:
    """A tally for each pair, seated as they first appear. Those who played most come first."""
    key = cache(identity)
    found: dict[frozenset[str], tuple[tuple[str, str], list[int]]] = {}
    scores = ((players, (winner == 0, winner == 1)) for players, winner in matches)
    for players, wins in (*openings, *scores):
        seated, total = found.setdefault(frozenset(map(key, players)), (players, [0, 0]))
        first = 0 if key(players[0]) == key(seated[0]) else 1
        total[first] += wins[0]
        total[1 - first] += wins[1]
    every = (Tally(players, (total[0], total[1])) for players, total in found.values())
    return sorted(every, key=lambda tally: -sum(tally.wins))
