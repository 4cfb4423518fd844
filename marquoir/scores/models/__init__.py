"""The tables, and what can be done with them. A new column needs a migration.

A method that writes is a whole transaction, during which nobody else writes to that scorebook, unless it
says that the caller holds one.
"""

from marquoir.scores.models.match import Match
from marquoir.scores.models.opening_tally import OpeningTally
from marquoir.scores.models.player import Player
from marquoir.scores.models.retired_key import RetiredKey
from marquoir.scores.models.round import AnsweredBeginning, RecordedRound
from marquoir.scores.models.scorebook import Scorebook, scorebook_created

__all__ = [
    "AnsweredBeginning",
    "Match",
    "OpeningTally",
    "Player",
    "RecordedRound",
    "RetiredKey",
    "Scorebook",
    "scorebook_created",
]
