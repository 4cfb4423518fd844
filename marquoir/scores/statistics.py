"""Records and rivalries, derived from the rounds each time they are shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from marquoir.scores.sheet import Person, Sheet

COMEBACK = 2  # rounds behind


@dataclass
class Record:
    """One player's results. An unfinished match counts for its rounds only."""

    player: Person
    won: int = 0
    lost: int = 0
    rounds_won: int = 0
    streak: int = 0
    best_streak: int = 0
    sweeps: int = 0
    comebacks: int = 0
    leads: list[int] = field(default_factory=lambda: [0])  # won minus lost, after each finished match

    def add(self, sheet: Sheet) -> None:
        seat, result = sheet.players.index(self.player), sheet.outcome
        self.rounds_won += result.score[seat]
        if result.winner is None:
            return
        if result.winner == seat:
            self.won += 1
            self.streak += 1
            self.best_streak = max(self.best_streak, self.streak)
            self.sweeps += result.score[1 - seat] == 0 and sheet.target > 1
            self.comebacks += result.deficit >= COMEBACK
        else:
            self.lost += 1
            self.streak = 0
        self.leads.append(self.won - self.lost)


def records(sheets: Iterable[Sheet], *players: Person) -> list[Record]:
    """Each player's record over `sheets`, which are oldest first and involve them all."""
    found = [Record(player) for player in players]
    for sheet in sheets:
        for record in found:
            record.add(sheet)
    return found


def overview(sheets: Iterable[Sheet]) -> tuple[dict[Person, Record], list[tuple[Record, Record]]]:
    """Every player's record, and every pair's: the latest pair first, its leader first."""
    players: dict[Person, Record] = {}
    pairs: dict[frozenset[Person], tuple[Record, Record]] = {}
    for sheet in sheets:
        both = frozenset(sheet.players)
        pairs[both] = (
            pairs.pop(both) if both in pairs else (Record(sheet.players[0]), Record(sheet.players[1]))
        )
        for record in pairs[both]:
            record.add(sheet)
            if record.player not in players:
                players[record.player] = Record(record.player)
            players[record.player].add(sheet)
    return players, [(a, b) if a.won >= b.won else (b, a) for a, b in reversed(pairs.values())]
