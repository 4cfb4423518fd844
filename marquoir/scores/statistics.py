"""Records and rivalries, derived from the rounds each time they are shown."""

from dataclasses import dataclass, field

from marquoir.crapette import Seat
from marquoir.scores.models import Match, Player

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

    @classmethod
    def opening(cls, player: Player, won: int, lost: int) -> "Record":
        """Before any match: an opening tally says nothing of streaks or rounds."""
        return cls(player, won, lost, leads=[won - lost])

    def add(self, match: Match) -> None:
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
