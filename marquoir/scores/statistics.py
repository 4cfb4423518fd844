"""Records and rivalries, derived from the rounds each time they are shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from marquoir.crapette import Seat
from marquoir.scores.models import Player, Scorebook
from marquoir.scores.scoring import MatchSnapshot

COMEBACK = 2  # rounds behind


@dataclass
class Record:
    """One player's results. An unfinished match counts for its rounds only."""

    player: Player
    won: int = 0
    lost: int = 0
    rounds_won: int = 0
    streak: int = 0
    best_streak: int = 0
    sweeps: int = 0
    comebacks: int = 0
    leads: list[int] = field(default_factory=lambda: [0])  # won minus lost, after each finished match

    def add(self, match: MatchSnapshot) -> None:
        seat = Seat.FIRST if match.players[0].id == self.player.id else Seat.SECOND
        result = match.outcome
        self.rounds_won += result.score[seat]
        if result.winner is None:
            return
        if result.winner == seat:
            self.won += 1
            self.streak += 1
            self.best_streak = max(self.best_streak, self.streak)
            if result.score[seat.other] == 0 and match.target > 1:
                self.sweeps += 1
            if match.ordered and result.deficit >= COMEBACK:
                self.comebacks += 1
        else:
            self.lost += 1
            self.streak = 0
        self.leads.append(self.won - self.lost)


def records(matches: Iterable[MatchSnapshot], *players: Player) -> list[Record]:
    """Each player's record over `matches`, which are oldest first and involve them all."""
    found = [Record(player) for player in players]
    for match in matches:
        for record in found:
            record.add(match)
    return found


def overview(book: Scorebook) -> tuple[list[Record], list[tuple[Record, Record]]]:
    """Every player's record, and every pair's: the latest pair first, its leader first."""
    everyone = {player.id: Record(player) for player in book.players}
    pairs: dict[frozenset[int], tuple[Record, Record]] = {}
    for match in book.snapshots():
        both = frozenset(player.id for player in match.players)
        if not both <= everyone.keys():
            continue  # started with a new player since the list was read
        first, second = (everyone[player.id] for player in match.players)
        pairs[both] = pairs.pop(both, None) or (Record(first.player), Record(second.player))
        for record in (first, second, *pairs[both]):
            record.add(match)
    rivalries = [(a, b) if a.won >= b.won else (b, a) for a, b in reversed(pairs.values())]
    return list(everyone.values()), rivalries
