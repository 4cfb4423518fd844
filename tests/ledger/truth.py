"""The ledger: the games that were really played, and the check that a scorebook says the same."""

import json
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import combinations, takewhile

from marquoir.scores import standings
from marquoir.scores.models import Scorebook
from marquoir.scores.statistics import Record


@dataclass(eq=False)
class Name:
    """A player of the scorebook. A person who was also entered under a nickname has two, until a merge."""

    text: str
    nickname_of: "Name | None" = None
    is_merged: bool = False

    @property
    def current(self):
        return self.nickname_of if self.is_merged else self


@dataclass(eq=False)
class Game:
    entered: tuple[Name, Name]
    target: int
    won_by: list[Name | None] = field(default_factory=list)
    last_played: datetime | None = None

    @property
    def pair(self):
        return {name.current for name in self.entered}

    @property
    def rounds(self):
        return [name and name.current for name in self.won_by]

    @property
    def winner(self):
        return next((name for name in self.pair if self.rounds.count(name) == self.target), None)


def evening_of(instant):
    return (instant - timedelta(hours=6)).date()


class Ledger:
    def __init__(self, clock):
        self.clock, self.games, self.story = clock, [], []
        self.names = {}  # by every text that each has had
        self.game_of_tap, self.game_of_match = {}, {}

    def note(self, event):
        self.story.append(f"{self.clock.now:%a %H:%M:%S} {event}")

    def add_name(self, text, nickname_of=None):
        self.names[text] = Name(text, nickname_of)
        return self.names[text]

    def overhear(self, request, reply, is_lost):
        """Players remember which game a sheet was opened for. They know no more beyond the screen."""
        if request["method"] == "GET":
            return
        outcome = reply.json.get("error", {}).get("code") or reply.json["id"]
        self.note(f"    {request['method']} {reply.request.path}: {outcome}{' (reply lost)' * is_lost}")
        if reply.status_code == 201 and reply.request.path.endswith("/rounds/1"):
            self.game_of_match[reply.json["id"]] = self.game_of_tap[json.loads(request["data"])["token"]]

    def check(self, app, key):
        played = sorted((game for game in self.games if game.rounds), key=lambda game: game.last_played)
        with app.test_request_context(headers={"Cookie": "marquoir_zone=UTC"}):
            [book] = Scorebook.opened_by([key])
            stored, true = _as_stored(book), self._as_played(played)
        for subject in true:
            assert stored[subject] == true[subject], (
                f"{subject}: {stored[subject]}\nbut in truth: {true[subject]}"
            )

    def _as_played(self, played):
        finished = [game for game in played if game.winner]
        tonight = [game for game in finished if evening_of(game.last_played) == evening_of(self.clock.now)]
        players = {name for game in played for name in game.pair}
        return {
            "matches": len(played),
            "players": {name.text for name in players},
            "history": [
                (
                    sorted(name.text for name in game.pair),
                    game.target,
                    [name and name.text for name in game.rounds],
                )
                for game in played
            ],
            "evenings": [evening_of(game.last_played) for game in played],
            "tallies": Counter(
                (game.winner.text, (game.pair - {game.winner}).pop().text) for game in finished
            ),
            "streaks": {
                name.text: _streaks([game.winner is name for game in finished if name in game.pair])
                for name in players
            },
            "this evening": Counter(
                (name.text, name is game.winner) for game in tonight for name in game.pair
            ),
        }


def _streaks(results):
    """The current one, and the best."""
    ending_at = [len(list(takewhile(bool, results[end::-1]))) for end in range(len(results))]
    return (ending_at[-1], max(ending_at)) if results else (0, 0)


def _as_stored(book):
    matches, players = list(book.matches_in_order()), book.listed_players()
    tallies, tonight, streaks = Counter(), Counter(), {}
    for one, other in combinations(players, 2):
        tallies[one.name, other.name], tallies[other.name, one.name] = one.head_to_head(other)
    for player, won, lost in standings.this_evening(book):
        tonight[player.name, True], tonight[player.name, False] = won, lost
    for player in players:
        record = Record(player)
        for match in book.matches_in_order(player):
            record.add(match)
        streaks[player.name] = record.streak, record.best_streak
    return {
        "matches": len(matches),
        "players": {player.name for player in players},
        "history": [
            (
                sorted(player.name for player in match.players),
                match.target,
                [None if played.blocked else match.players[played.winner].name for played in match.rounds],
            )
            for match in matches
        ],
        "evenings": [evening_of(match.played_at) for match in matches],
        "tallies": tallies,
        "streaks": streaks,
        "this evening": tonight,
    }
