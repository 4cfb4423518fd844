"""The one act behind every button that begins a match: find the game's match, or make it.

Both players may tap such a button, and either phone may have scored the game before the server hears of it.
A game must count once, and two games must never become one, so the players are asked when in doubt.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Select, false

from marquoir.common import dates
from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.scores import names, scoring
from marquoir.scores.models import AnsweredBeginning, Match, Player, Scorebook
from marquoir.scores.outcome import Round, outcome, require_target
from marquoir.scores.scoring import SITTING
from marquoir.storage.database import db


class Named(NamedTuple):
    """A player as a page showed them. The id outlives a renaming or a merge; a newcomer has none."""

    name: str
    uid: str | None = None


class WaitingRound(NamedTuple):
    round: Round
    played_at: datetime


@dataclass(frozen=True)
class Game:
    """What a phone says of the game that it begins. Matches are named by their ids in URLs."""

    players: tuple[Named, Named]
    target: int
    token: str | None = None  # a form needs none, as its receipt does the same work
    begun_at: datetime = field(default_factory=lambda: dates.now())
    rounds: Sequence[WaitingRound] = ()  # scored before the server heard of the game, and sent afterwards
    after: Match | None = None  # the match whose rematch it is
    only_rematches: bool = False  # it must be one of the rematches of `after`
    by_guest: bool = False  # the link of `after` must not lead to the pair's earlier sittings
    seen: Collection[str] = ()  # unfinished matches that the screen offered to resume
    apart_from: Collection[str] = ()  # matches known to be other games
    # Blank sheets on which this phone has tapped another game. The other phone may have put this one there.
    blanks_taken: Collection[str] = ()
    same_as: str | None = None  # the players' answer to `SameGame`

    @property
    def first_played_at(self) -> datetime:
        """A game that has no round yet is about to be played, however long ago it was begun."""
        return self.rounds[0].played_at if self.rounds else dates.now()

    @property
    def sheet_date(self) -> datetime:
        """What dates its sheet until the rounds arrive."""
        return self.rounds[0].played_at if self.rounds else self.begun_at


class Begun(NamedTuple):
    match: Match
    swapped: bool  # its players sit the other way round


class SameGame(Refusal):
    """Only the players can tell whether their game is one of these matches."""

    def __init__(self, candidates: list[Match], first_player: Player) -> None:
        super().__init__("same_game", _("These two already have a match. Is it the same game?"), 409)
        self.candidates = [Begun(match, match.player0 is not first_player) for match in candidates]


def begin(book: Scorebook, game: Game) -> Begun:
    require_target(game.target)
    with book.changing():
        if answered := _answered_before(book, game):
            return answered
        players = _find_players(book, game.players)
        match = _scored_match(players, game) or _blank_match(players, game)
        if match is None:
            match = book.add_match(players, game.target, after=game.after)
            match.draft, match.played_at = True, game.sheet_date
        swapped = match.player0 is not players[0]
        if game.token is not None:
            token = _token_in_scorebook(game)
            answer = AnsweredBeginning(book_id=book.id, token=token, match_id=match.id, swapped=swapped)
            db.session.merge(answer)
        return Begun(match, swapped)


def rematch_of(match: Match) -> Game:
    first, second = (Named(player.name, player.uid) for player in match.players)
    return Game((first, second), match.target, after=match, apart_from=[match.uid])


def _token_in_scorebook(game: Game) -> str | None:
    """A phone's tokens are random, but a program's need only differ within a match."""
    return f"{game.after.uid} {game.token}" if game.after and game.only_rematches else game.token


def _answered_before(book: Scorebook, game: Game) -> Begun | None:
    """The same answer again, unless the phone has since scored rounds that put it in doubt."""
    if game.token is None:
        return None
    scoring.require_token(game.token)
    answer = db.session.get(AnsweredBeginning, (book.id, _token_in_scorebook(game)))
    if answer is None:
        return None
    match = db.session.get_one(Match, answer.match_id)
    is_in_doubt = game.rounds and not scoring.is_sheet_for(match, game.target, game.first_played_at)
    return None if is_in_doubt or match.deleted_at else Begun(match, answer.swapped)


def _find_players(book: Scorebook, named: tuple[Named, Named]) -> tuple[Player, Player]:
    first, second = (
        book.player_once_known_as(each.uid) or book.find_or_add_player(names.clean(each.name))
        for each in named
    )
    if first is second:
        raise names.same_player()
    return first, second


def _pairs_matches(players: tuple[Player, Player], game: Game) -> Select[Match]:
    matches = Match.between(*players)
    if game.after and game.only_rematches:
        return matches.where(Match.series == game.after.series, Match.position > game.after.position)
    if game.after and game.by_guest:
        return matches.where((Match.id >= game.after.id) | (Match.played_at > dates.now() - SITTING))
    return matches


def _blank_match(players: tuple[Player, Player], game: Game) -> Match | None:
    """A pair has one blank sheet, whenever it was begun, so that both phones show the same one."""
    same_target = Match.target == game.target
    blank = _pairs_matches(players, game).where(
        Match.uid.not_in([*game.apart_from, *game.blanks_taken]),
        Match.winner.is_(None),
        Match.stopped == false(),
        Match.typed_day.is_(None),
        ~Match.recorded_rounds.any(),
        # A game that was scored offline may be an earlier one: it must not change the target of the next.
        same_target if game.rounds else same_target | Match.draft,
    )
    for match in Match.newest(blank, None, drafts=True):
        if not scoring.was_begun_again_since(match, game.first_played_at):
            if game.sheet_date >= match.played_at:  # a start that has waited must not undo a later choice
                match.played_at, match.target = game.sheet_date, game.target
            match.mark_changed()
            return match
    return None


def _scored_match(players: tuple[Player, Player], game: Game) -> Match | None:
    """The match in which this game is already being scored, if there is one."""
    since = min(game.begun_at, game.first_played_at) - SITTING
    recent = Match.newest(_pairs_matches(players, game).where(Match.played_at >= since), None, drafts=True)
    if game.rounds:
        first, last = game.rounds[0].played_at, game.rounds[-1].played_at
        sitting = [match for match in recent if _was_played_between(match, first - SITTING, last + SITTING)]
        candidates = [match for match in sitting if match.uid not in game.apart_from]
        likely = [match for match in candidates if _were_scored_side_by_side(match, game, players[0])]
    else:
        candidates = likely = _match_to_join(recent, game)
    # Whoever sees a match offered and begins another may be starting afresh.
    certain = [match for match in likely if match.uid not in game.seen]
    for match in candidates:
        if match.uid == game.same_as or certain == [match]:
            return match
    if candidates:
        raise SameGame(candidates, players[0])
    return None


def _match_to_join(newest_first: list[Match], game: Game) -> list[Match]:
    """For a phone that has scored nothing: the pair's last match if it is under way, or has been since."""
    for latest in newest_first[:1]:
        is_under_way = latest.in_progress and _was_played_between(latest, dates.now() - SITTING, dates.now())
        has_gone_on = _was_played_between(latest, game.begun_at, game.begun_at + SITTING)
        if (is_under_way or has_gone_on) and latest.uid not in (*game.apart_from, *game.blanks_taken):
            return [latest]
    return []


def _was_played_between(match: Match, earliest: datetime, latest: datetime) -> bool:
    return any(each.played_at and earliest < each.played_at <= latest for each in match.recorded_rounds)


def _were_scored_side_by_side(match: Match, game: Game, first_player: Player) -> bool:
    """The sheets agree, they were opened together, and neither was over before the other was opened."""
    swapped = match.player0 is not first_player
    mine = [each.round.swapped() if swapped else each.round for each in game.rounds]
    shared = min(len(mine), len(match.rounds))
    if match.target != game.target or mine[:shared] != list(match.rounds[:shared]):
        return False
    theirs_opened_at = match.recorded_rounds[0].played_at
    if theirs_opened_at is None or not scoring.first_round_was_at(match, game.first_played_at):
        return False
    theirs_was_over = not match.in_progress and match.played_at < game.first_played_at
    mine_was_over = (
        outcome(mine, game.target).winner is not None and game.rounds[-1].played_at < theirs_opened_at
    )
    return not (theirs_was_over or mine_was_over)
