"""The ten questions of a practice series, found by playing seeded deals.

A shared link names a series by its number, so the same number must always give the same questions.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from random import Random
from typing import NamedTuple

from marquoir.crapette import (
    DISCARDING,
    ROWS,
    UNKNOWN,
    Action,
    Card,
    Cause,
    Deal,
    HouseRules,
    Move,
    Pile,
    Place,
    Play,
    Position,
    Reason,
    Ruling,
    Verdict,
    compulsory_moves,
    digging,
    judge,
    legal_moves,
    misfit,
)
from marquoir.crapette.shuffling import shuffled

LENGTH = 10
_FINE = ("row", "centre", "opponent", "turn", "discard")
_NEAR_MISSES = (Cause.SAME_COLOUR, Cause.OTHER_SUIT)
_LONGEST_DEAL = 120  # moves played before trying another deal
_MOVES_PER_QUESTION = 4  # each question starts this much later in its deal than the one before
# How many piles each question shows beside those that decide it. The last three show the whole table.
_EXTRA_PILES = (0, 1, 2, 3, 5, 7, 9)
_SHOWN_FIRST = (
    Pile.CRAPETTE,
    *(ROWS[n] for n in (0, 4, 1, 5)),
    Pile.OPPONENT_CRAPETTE,
    *(ROWS[n] for n in (2, 6, 3, 7)),
)


class Exercise(NamedTuple):
    position: Position  # in the first questions, only part of the table
    move: Move
    covered: Mapping[Pile, Sequence[Card]]  # the rest of each row, where `must_dig` makes it count
    freeing_move: Play | None  # what had to be played, if the fault is not to have dug


def kinds(series: int, rules: HouseRules) -> tuple[str, ...]:
    """Five fine moves and five wrong ones, among them the faults that these rules know."""
    random = Random(f"series {series}")
    wrong: list[str] = [Reason.MISSED_CENTRE, Reason.CRAPETTE_FACE_DOWN, Reason.CRAPETTE_PLAYABLE]
    if rules.must_play_turned:
        wrong.append(Reason.TURNED_PLAYABLE)
    if rules.crapette_to_centre_first:
        wrong.append(Reason.CRAPETTE_TO_CENTRE_FIRST)
    if rules.must_dig:  # with every house rule on, there is one fault too many
        wrong = [Reason.MISSED_DIG, *shuffled(wrong, random)]
    wrong += shuffled(_NEAR_MISSES, random)
    return shuffled([*_FINE, *wrong[: LENGTH - len(_FINE)]], random)


def is_fine(kind: str) -> bool:
    return kind in _FINE


def _next_move(position: Position, rules: HouseRules, random: Random, careless: bool) -> Move:
    """A simple player, who moves from rows only when obliged; or, if `careless`, not even then."""
    if careless:
        for move in compulsory_moves(position):
            if isinstance(move, Play) and move.source.is_row:
                position = position.with_top(move.source, UNKNOWN)
    moves = compulsory_moves(position, rules) or [
        move for move in legal_moves(position, rules) if isinstance(move, Action) or not move.source.is_row
    ]
    return shuffled(moves, random)[0]


def _deals(seed: str, rules: HouseRules, random: Random, careless: bool) -> Iterator[tuple[int, Deal]]:
    """Deal after deal, as it stands before each move, with the number of moves played."""
    for attempt in count():
        deal = Deal.shuffled(f"{seed} {attempt}", rules)
        for step in range(_LONGEST_DEAL):
            if deal.winner is not None:
                break
            yield step, deal
            deal = deal.play(_next_move(deal.position, rules, random, careless))


def _candidate_moves(position: Position, rules: HouseRules, kind: str) -> Sequence[Move]:
    if is_fine(kind):
        return legal_moves(position, rules)
    if kind in _NEAR_MISSES:
        targets = ROWS if kind == Cause.SAME_COLOUR else [Pile.OPPONENT_CRAPETTE, Pile.OPPONENT_DISCARD]
        plays = (Play(source, target) for source in (Pile.CRAPETTE, Pile.TURNED) for target in targets)
        return [play for play in plays if _rank_fits(position[play.source], position[play.target])]
    if kind == Reason.CRAPETTE_TO_CENTRE_FIRST:
        return compulsory_moves(position, rules.toggled(kind))
    return [DISCARDING if position.turned else Action.TURN]


def _rank_fits(card: object, onto: object) -> bool:
    if not (isinstance(card, Card) and isinstance(onto, Card)):
        return False
    return misfit(card, Place.ROW, onto) in (None, Cause.SAME_COLOUR)


def _kind_of(move: Move, ruling: Ruling) -> str | None:
    if ruling.verdict is not Verdict.LEGAL:
        return ruling.cause or ruling.reason
    if isinstance(move, Action):
        return move
    return "discard" if move == DISCARDING else move.target.place


def _part_of_table(position: Position, moves: Sequence[Move], extra: int) -> Position:
    """Only the piles that `moves` touch, and `extra` others."""
    plays = [move for move in moves if isinstance(move, Play)]
    shown = {pile for play in plays for pile in (play.source, play.target)}
    if any(isinstance(move, Action) for move in moves):
        shown.add(Pile.CRAPETTE)
    if not any(pile.place for pile in shown):
        extra = max(extra, 2)  # the mover's own piles alone would leave nothing to judge
    shown.update([pile for pile in _SHOWN_FIRST if pile not in shown][:extra])
    if not position.talon:
        shown.add(Pile.DISCARD)  # it says whether a card can still be turned
    for pile in (*_SHOWN_FIRST, Pile.OPPONENT_DISCARD, Pile.DISCARD):
        if pile not in shown:
            position = position.with_top(pile, UNKNOWN)
    needed = [position.landing(play) for play in plays if play.target is Pile.CENTRE]
    centre = tuple(top for top in position.centre if top in needed or extra > 3)
    return replace(position, centre=centre, centre_complete=False)


def _as_shown(position: Position, move: Move, ruling: Ruling, rules: HouseRules, number: int) -> Position:
    """Part of the table, on which the move gets the verdict that it gets on the whole."""
    if number >= len(_EXTRA_PILES) or ruling.reason is Reason.MISSED_DIG:
        return position
    shown = _part_of_table(position, [move, *ruling.required[:1]], _EXTRA_PILES[number])
    if shown.judge(move, rules).verdict is ruling.verdict:
        return shown
    # Under some rules a fault also hangs on a row being empty, which no arrow touches.
    return shown.with_top(ROWS[position.rows.index(None)], None)


def _plain_ruling(deal: Deal, move: Move) -> Ruling | None:
    """None if the verdict would take a search of the rows, which is too much to ask in a quiz."""
    ruling = judge(deal.position, move, deal.rules)
    if not ruling.digging_in_doubt or not digging.rows_covering_a_centre_card(deal):
        return ruling
    return judge(deal.position, move, deal.rules, can_dig=True) if digging.freeing_move(deal) else None


@lru_cache(maxsize=256)
def question(series: int, number: int, rules: HouseRules) -> Exercise:
    """Question `number`, from 0."""
    kind, seed = kinds(series, rules)[number], f"series {series} question {number}"
    random = Random(seed)
    # Careful players hardly ever leave two cards waiting for the centre at once.
    careless = kind == Reason.CRAPETTE_TO_CENTRE_FIRST
    for step, deal in _deals(seed, rules, random, careless):
        if step < _MOVES_PER_QUESTION * number:
            continue
        for move in shuffled(_candidate_moves(deal.position, rules, kind), random):
            ruling = _plain_ruling(deal, move)
            if ruling and _kind_of(move, ruling) == kind:
                return _exercise(deal, move, ruling, number)
    raise AssertionError("the deals never run out")


def _exercise(deal: Deal, move: Move, ruling: Ruling, number: int) -> Exercise:
    shown = _as_shown(deal.position, move, ruling, deal.rules, number)
    rows = zip(ROWS, deal.rows, strict=True)
    covered = {row: cards[:-1] for row, cards in rows if deal.rules.must_dig and shown[row] is not UNKNOWN}
    freeing_move = digging.freeing_move(deal) if ruling.reason is Reason.MISSED_DIG else None
    return Exercise(shown, move, covered, freeing_move)
