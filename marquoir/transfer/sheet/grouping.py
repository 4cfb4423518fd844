"""Gather lines of play into matches."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache

from marquoir.common.i18n import _
from marquoir.common.jsonio import quoted
from marquoir.scores import ids, names
from marquoir.scores.outcome import MAX_ROUNDS
from marquoir.scores.quotas import MAX_MATCHES
from marquoir.transfer.archive import Winner, bad_line, rounds_for, too_many
from marquoir.transfer.sheet import meaning
from marquoir.transfer.sheet.days import MINUTES_A_DAY
from marquoir.transfer.sheet.lines import STOPPED, UNORDERED, Line
from marquoir.transfer.sheet.meaning import Meaning

_LONGEST_BREAK = 4 * 60  # minutes between two rounds of a match that goes past midnight
_LONGEST_MATCH = 17  # rounds; a sheet with higher numbers runs them on from match to match

Decided = Iterable[tuple[Line, Winner]]


@dataclass(slots=True)
class Game:
    """A match while its lines are gathered. It has the day, label and seating of its first line."""

    first: Line
    last: Line
    target: int | None = None  # if the sheet says it
    rounds: list[Winner] = field(default_factory=list)
    stopped: bool = False
    ordered: bool = True

    @classmethod
    def starting_at(cls, line: Line) -> "Game":
        return cls(line, line)

    @property
    def top_score(self) -> int:
        return max(self.rounds.count(0), self.rounds.count(1))

    @property
    def is_blank(self) -> bool:
        return self.top_score == 0 and self.first.figures == (0, 0)

    def is_over(self, usual_target: int) -> bool:
        return self.stopped or self.top_score >= (self.target or usual_target)

    def ends_exactly(self, usual_target: int) -> bool:
        """Whether its last round is the one that decides it."""
        target = self.target or usual_target
        played = [winner for winner in self.rounds if winner is not None]
        return self.top_score == target and played.count(played[-1]) == target and len(played) < 2 * target

    def take_facts(self, line: Line) -> None:
        if line.target and self.target not in (None, line.target):
            cause = _("Match “%(label)s” has another target on an earlier line.", label=quoted(line.label))
            raise bad_line(line.number, cause)
        self.target = self.target or line.target
        self.stopped = self.stopped or STOPPED in line.status
        self.ordered = self.ordered and UNORDERED not in line.status
        self.last = line

    def add_round(self, line: Line, winner: Winner, key: Callable[[str], str]) -> None:
        if len(self.rounds) >= MAX_ROUNDS:
            raise bad_line(line.number, _("A match has %(count)s rounds at most.", count=MAX_ROUNDS))
        is_swapped = key(line.players[0]) != key(self.first.players[0])
        self.rounds.append(1 - winner if is_swapped and winner is not None else winner)


class Grouper:
    def __init__(self) -> None:
        self.unplayed: list[Line] = []  # lines of noughts that the last grouping left out
        self._key = cache(names.key)
        self._pair = cache(lambda players: frozenset(map(self._key, players)))

    def one_a_line(self, decided: Decided) -> list[Game]:
        """Matches of which only the winner is known: 1–0, to one round."""
        games: list[Game] = []
        for line, winner in decided:
            if winner is not None:
                _append(games, Game(line, line, 1, [winner], ordered=False))
        return games

    def finals(self, lines: list[Line], usual_target: int | None) -> list[Game]:
        games: list[Game] = []
        for line in lines:
            if not line.figures or not any(line.figures):
                continue
            if not meaning.is_final_score(line.figures):
                raise bad_line(line.number, _("A final score counts the rounds won, from 0 to 9."))
            score = int(line.figures[0]), int(line.figures[1])
            if line.winner is not None and score[line.winner] < max(score):
                raise bad_line(line.number, _("The score and the name of who won disagree."))
            is_won = line.winner is not None and score[0] != score[1]
            target = line.target or max(*score, 0 if is_won else usual_target or 0)
            if score[0] == score[1] == target:
                raise bad_line(line.number, _("A match cannot end in a draw."))
            game = Game(line, line, target, list(rounds_for(score)), ordered=False)
            game.stopped = STOPPED in line.status
            _append(games, game)
        return games

    def by_label(self, decided: Decided, usual_target: int) -> list[Game]:
        """A label may come back on another evening, or for another pair once its match is over."""
        groups: list[dict[int, Line]] = []
        firsts: list[Line] = []
        latest: dict[str, int] = {}
        for line, winner in decided:
            index = latest.get(line.label)
            if index is None or not self._continues(firsts[index], groups[index], line, usual_target):
                index = latest[line.label] = len(groups)
                groups.append({})
                firsts.append(line)
                if len(groups) > MAX_MATCHES:
                    raise too_many()
            if line.round or line.figures:
                line.taken_by = winner
                groups[index][line.round or len(groups[index]) + 1] = line
            if len(groups[index]) > MAX_ROUNDS:
                raise bad_line(line.number, _("A match has %(count)s rounds at most.", count=MAX_ROUNDS))
        games = [self._assembled(first, group) for first, group in zip(firsts, groups, strict=True)]
        # A match that is only announced has one line; one whose rounds are all blank was never played.
        return self._joined([game for game in games if game.rounds or not game.last.round], usual_target)

    def _joined(self, games: list[Game], usual_target: int) -> list[Game]:
        """Two unfinished parts with one label are one match, if the second ends it exactly."""
        joined: list[Game] = []
        for game in games:
            if joined and (whole := self._whole(joined[-1], game, usual_target)):
                joined[-1] = whole
            else:
                joined.append(game)
        return joined

    def _whole(self, start: Game, end: Game, usual_target: int) -> Game | None:
        is_same = (start.first.label, start.first.players) == (end.first.label, end.first.players)
        if not is_same or end.first.round or start.is_over(usual_target) or end.is_over(usual_target):
            return None
        whole = replace(start, last=end.last, rounds=start.rounds + end.rounds)
        return whole if whole.ends_exactly(usual_target) and len(whole.rounds) <= MAX_ROUNDS else None

    def _continues(self, first: Line, rounds: dict[int, Line], line: Line, target: int) -> bool:
        same_pair = self._pair(line.players) == self._pair(first.players)
        is_repeated = line.round in rounds
        if same_pair and not is_repeated and line.day == first.day:
            return True
        if not ids.ID.fullmatch(line.label):
            if line.day != first.day:
                is_next = line.round not in (None, 1) and not is_repeated
                last = next(reversed(rounds.values())) if rounds else first
                is_open = line.round is None and not self._assembled(first, rounds).is_over(target)
                return same_pair and (is_next or (is_open and _is_past_midnight(last, line)))
            if not same_pair and line.round in (None, 1) and self._assembled(first, rounds).is_over(target):
                return False
        elif same_pair and not is_repeated:
            return True
        if not same_pair:
            cause = _("Match “%(label)s” has other players on an earlier line.", label=quoted(line.label))
        else:
            earlier = rounds[line.round or 0].number
            cause = _(
                "Round %(number)s of this match is already on line %(line)s.", number=line.round, line=earlier
            )
        raise bad_line(line.number, cause)

    def _assembled(self, first: Line, rounds: dict[int, Line]) -> Game:
        numbers = sorted(rounds)
        game = Game.starting_at(min(rounds.values(), key=_place, default=first))
        game.take_facts(first)
        # Some sheets number the rounds through the evening, not from 1 in each match.
        start = numbers[0] if numbers and numbers[0] > 2 else 1
        for expected, number in enumerate(numbers, start):
            line = rounds[number]
            if number != expected:
                raise bad_line(line.number, _("Round %(number)s of this match is missing.", number=expected))
            game.take_facts(line)
            if line.figures:
                game.add_round(line, line.taken_by, self._key)
        return game

    def in_sequence(self, lines: list[Line], chosen: Meaning, target: int | None) -> list[Game]:
        """With no labels, a match ends with its deciding round, its day, or a count that starts again.

        If `target` is None, no round is a deciding one.
        """
        games: list[Game] = []
        playing: dict[frozenset[str], Game] = {}
        restarts = meaning.restarts(lines) if chosen is Meaning.RUNNING else set()
        for line, winner in meaning.winners(lines, chosen):
            if line.figures is None:
                continue
            game = playing.get(pair := self._pair(line.players))
            is_over = game and (game.target or target) and game.is_over(target or 0)
            if game is None or is_over or line.number in restarts or not _follows(game.last, line, chosen):
                game = playing[pair] = Game.starting_at(line)
                _append(games, game)
            game.take_facts(line)
            game.add_round(line, winner, self._key)
        # Noughts written ahead on lines that were never played make no match.
        self.unplayed = [game.first for game in games if game.is_blank]
        return [game for game in games if not game.is_blank]


def _append(games: list[Game], game: Game) -> None:
    if len(games) >= MAX_MATCHES:
        raise too_many()
    games.append(game)


def _place(line: Line) -> tuple[date, int]:
    return line.day, line.number


def _is_past_midnight(last: Line, line: Line) -> bool:
    if (line.day - last.day).days != 1 or last.minute is None or line.minute is None:
        return False
    return line.minute + MINUTES_A_DAY - last.minute <= _LONGEST_BREAK


def _follows(last: Line, line: Line, chosen: Meaning) -> bool:
    if chosen is Meaning.BLOCKS and line.block != last.block:
        return False
    if last.round and line.round and line.round <= last.round:
        return False
    is_numbered_next = bool(last.round and line.round) and (line.day - last.day).days == 1
    across_days = chosen is Meaning.ONGOING
    return across_days or line.day == last.day or is_numbered_next or _is_past_midnight(last, line)


def evident_target(games: list[Game]) -> int | None:
    """The score at which most of these matches end exactly, if none goes beyond it."""
    tops = Counter(game.top_score for game in games if game.top_score and game.ends_exactly(game.top_score))
    if not tops:
        return None
    top, count = tops.most_common(1)[0]
    is_highest = top == max(game.top_score for game in games)
    return top if is_highest and count > 1 and 3 * count >= 2 * len(games) and 1 < top < 10 else None


def target_without_labels(lines: list[Line], chosen: Meaning) -> int | None:
    """The evident target, where round numbers or blank lines show where each match ends."""
    highest_round = max(line.round or 0 for line in lines)
    numbers_restart = 0 < highest_round <= _LONGEST_MATCH
    if not numbers_restart and chosen is not Meaning.BLOCKS:
        return None
    within_a_day = Meaning.ROUNDS if chosen is Meaning.ONGOING else chosen
    return evident_target(Grouper().in_sequence(lines, within_a_day, None))


def are_whole(games: list[Game], target: int) -> bool:
    """Whether rounds cut into matches leave few unfinished, apart from the last, which may be going on."""
    over = [game.is_over(target) for game in games]
    return any(over) and 5 * over[:-1].count(False) <= len(games)
