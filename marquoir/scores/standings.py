"""Who has won how many matches, counted by the database so that a large scorebook stays quick."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, func, or_, select

from marquoir.common import dates
from marquoir.crapette import Seat
from marquoir.scores import order_of_play
from marquoir.scores.models import Match, Player, Scorebook
from marquoir.storage.database import db

_PLAYERS_OFFERED = 12


class Standing(NamedTuple):
    player: Player
    won: int
    lost: int


class Rivalry(NamedTuple):
    """Two players, and the matches that each has won against the other."""

    first: Player
    second: Player
    wins: tuple[int, int]

    @property
    def leader(self) -> Seat | None:
        if self.wins[0] == self.wins[1]:
            return None
        return Seat.FIRST if self.wins[0] > self.wins[1] else Seat.SECOND


def _is_in(book: Scorebook) -> ColumnElement[bool]:
    """Asking by player, not by scorebook, lets the database count from an index without reading the rows."""
    return Match.player0_id.in_(select(Player.id).filter_by(book_id=book.id))


def _results(wanted: ColumnElement[bool]) -> tuple[Counter[int], Counter[int]]:
    """Matches won, then matches lost, by player id."""
    won: Counter[int] = Counter()
    lost: Counter[int] = Counter()
    for seat, seated in ((Seat.FIRST, Match.player0_id), (Seat.SECOND, Match.player1_id)):
        counted = select(seated, Match.winner, func.count()).group_by(seated, Match.winner)
        finished = counted.where(wanted, Match.is_live(), Match.winner.is_not(None))
        for player_id, winner, count in db.session.execute(finished):
            (won if winner == seat else lost)[player_id] += count
    return won, lost


def _ranked(players: list[Player], won: Counter[int], lost: Counter[int]) -> list[Standing]:
    standings = [Standing(player, won[player.id], lost[player.id]) for player in players]
    return sorted(standings, key=lambda standing: (-standing.won, standing.lost))


def all_time(book: Scorebook) -> list[Standing]:
    """Every player, opening tallies included. Most wins come first, then fewest losses."""
    won, lost = _results(_is_in(book))
    for tally in book.opening_tallies():
        won.update({tally.player0_id: tally.wins0, tally.player1_id: tally.wins1})
        lost.update({tally.player0_id: tally.wins1, tally.player1_id: tally.wins0})
    return _ranked(book.listed_players(), won, lost)


def _is_of_this_evening(book: Scorebook) -> ColumnElement[bool]:
    """Played since the morning, which an evening runs into."""
    day, morning = dates.last_morning()
    scored_live = and_(Match.typed_day.is_(None), Match.played_at >= morning)
    recent = and_(Match.book_id == book.id, Match.played_at >= dates.noon(day) - order_of_play.BEFORE_NOON)
    return and_(recent, or_(scored_live, Match.typed_day == day))


def this_evening(book: Scorebook) -> list[Standing]:
    """Those who have finished a match this evening."""
    won, lost = _results(_is_of_this_evening(book))
    return _ranked([player for player in book.players if won[player.id] or lost[player.id]], won, lost)


def pairs(book: Scorebook, player: Player | None = None) -> list[Rivalry]:
    """Every pair that has met, or those of `player`, who then comes first in each. The most played lead."""
    seats = Match.player0_id, Match.player1_id
    wanted = _is_in(book) if player is None else or_(*(seated == player.id for seated in seats))
    counted = select(*seats, Match.winner, func.count()).where(wanted, Match.is_listed())
    beat: Counter[tuple[int, int]] = Counter()  # by the ids of the winner and the loser
    for first, second, winner, count in db.session.execute(counted.group_by(*seats, Match.winner)):
        beat[first, second] += count if winner == Seat.FIRST else 0
        beat[second, first] += count if winner == Seat.SECOND else 0
    for tally in book.opening_tallies() if player is None else player.opening_tallies():
        beat[tally.player0_id, tally.player1_id] += tally.wins0
        beat[tally.player1_id, tally.player0_id] += tally.wins1

    def comes_first(one: int, other: int) -> bool:
        if player is not None:
            return one == player.id
        return (beat[one, other], other) > (beat[other, one], one)  # the leader, or else the older player

    by_id = {each.id: each for each in book.players}
    found = [
        Rivalry(by_id[one], by_id[other], (beat[one, other], beat[other, one]))
        for one, other in beat
        if comes_first(one, other) and one in by_id and other in by_id
    ]
    return sorted(found, key=lambda pair: (-sum(pair.wins), pair.first.name_key, pair.second.name_key))


def waiting(match: Match) -> list[Player]:
    """Who could take on the winner, longest wait first.

    Those yet to play this evening have waited longest, until somebody sits down for a second turn:
    they have then been passed over, so are probably away.
    """
    book = match.scorebook
    evening = Match.newest(select(Match).where(_is_of_this_evening(book)), None)
    tables = [set(each.players) for each in reversed(evening)]
    turns = Counter(player for before, table in pairwise([set(), *tables]) for player in table - before)
    others = [player for player in book.recent_players(_PLAYERS_OFFERED) if player not in match.players]
    have_played = [player for player in reversed(others) if player in turns]
    yet_to_play = [player for player in others if player not in turns]
    has_gone_round = any(count > 1 for count in turns.values())
    return have_played + yet_to_play if has_gone_round else yet_to_play + have_played
