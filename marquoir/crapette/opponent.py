"""A sensible player, who sees only what lies face up: the top cards, and the fanned rows."""

from collections.abc import Sequence
from random import Random

from marquoir.crapette import (
    DISCARDING,
    ROWS,
    Action,
    Card,
    HouseRules,
    Move,
    Pile,
    Place,
    Play,
    Position,
    Top,
    Verdict,
    judge,
    legal_moves,
    misfit,
)

Rows = Sequence[Sequence[Card]]  # each from the middle of the table to its end

_CHANCE_OF_FORGETTING = 0.06  # each time that a move is compulsory


def best_move(position: Position, rows: Rows, rules: HouseRules) -> Move:
    """A legal move. A turn made of such moves always ends: no card goes back and forth between rows."""
    moves = legal_moves(position, rules)
    return max(moves, key=lambda move: _worth(move, position, rows))


def fallible_move(position: Position, rows: Rows, rules: HouseRules, random: Random) -> Move:
    """Now and then, it turns, discards or plays a card when another move was owed."""
    if random.random() < _CHANCE_OF_FORGETTING:
        hasty: list[Move] = [Action.TURN, DISCARDING]
        if position.talon:  # or a fault could win the round, and leave no time to call it
            hasty += [Play(source, row) for source in (Pile.CRAPETTE, Pile.TURNED) for row in ROWS]
        if faults := [move for move in hasty if judge(position, move, rules).verdict is Verdict.FAULT]:
            return random.choice(faults)
    return best_move(position, rows, rules)


def _worth(move: Move, position: Position, rows: Rows) -> int:
    if move is Action.FLIP:
        return 100
    if not isinstance(move, Play) or move == DISCARDING:
        return 0
    from_crapette = move.source is Pile.CRAPETTE
    if move.target is Pile.CENTRE:
        return 90 + from_crapette
    if move.target.is_opponents:
        return 70 + 10 * from_crapette + move.target.is_crapette
    if move.source.is_row:
        return 50 if _is_useful(move, position, rows) else -1
    keeps_a_row_free = position[move.target] is not None
    return (60 if from_crapette else 20) + keeps_a_row_free


def _is_useful(move: Play, position: Position, rows: Rows) -> bool:
    """Whether a move between rows empties one, or uncovers a card that is of use at once."""
    *covered, _moved = rows[ROWS.index(move.source)]
    if not covered:
        return position[move.target] is not None
    uncovered = covered[-1]
    places: list[tuple[Place, Top]] = [(Place.CENTRE, top) for top in (None, *position.centre)]
    places += [(Place.OPPONENT, position.opponent_crapette), (Place.OPPONENT, position.opponent_discard)]
    return any(misfit(uncovered, place, onto) is None for place, onto in places)
