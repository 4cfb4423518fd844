"""The priorities. Each check returns the moves that were owed instead, or none."""

from collections.abc import Callable

from marquoir.crapette._house import HouseRules
from marquoir.crapette._moves import DISCARDING, Action, Move, Pile, Play
from marquoir.crapette._placing import fits_centre, outside_centre, sources
from marquoir.crapette._position import DOWN, Position
from marquoir.crapette._ruling import Reason

Owed = tuple[Move, ...]
Check = Callable[[Position, Move, HouseRules], Owed]


def _crapette_to_centre_first(position: Position, move: Move, rules: HouseRules) -> Owed:
    owed = Play(Pile.CRAPETTE, Pile.CENTRE)
    due = rules.crapette_to_centre_first and move != owed and fits_centre(position, position.crapette)
    return (owed,) if due else ()


def _missed_centre(position: Position, _move: Move, rules: HouseRules) -> Owed:
    return tuple(Play(pile, Pile.CENTRE) for pile in sources(rules) if fits_centre(position, position[pile]))


def _crapette_face_down(position: Position, _move: Move, _rules: HouseRules) -> Owed:
    return (Action.FLIP,) if position.crapette is DOWN else ()


def _crapette_playable(position: Position, move: Move, rules: HouseRules) -> Owed:
    due = rules.crapette_before_talon == "anywhere" or None in position.rows
    return outside_centre(position, Pile.CRAPETTE) if due and move in (Action.TURN, Action.PASS) else ()


def _turned_playable(position: Position, move: Move, rules: HouseRules) -> Owed:
    return outside_centre(position, Pile.TURNED) if rules.must_play_turned and move == DISCARDING else ()


_TO_THE_CENTRE: dict[Reason, Check] = {Reason.CRAPETTE_TO_CENTRE_FIRST: _crapette_to_centre_first}
_ELSEWHERE: dict[Reason, Check] = {
    Reason.MISSED_CENTRE: _missed_centre,
    Reason.CRAPETTE_FACE_DOWN: _crapette_face_down,
    Reason.CRAPETTE_PLAYABLE: _crapette_playable,
    Reason.TURNED_PLAYABLE: _turned_playable,
}


def fault(position: Position, move: Move, rules: HouseRules) -> tuple[Reason, Owed] | None:
    """The first priority that a move breaks."""
    if move is Action.FLIP:
        return None
    checks = _TO_THE_CENTRE if isinstance(move, Play) and move.target is Pile.CENTRE else _ELSEWHERE
    for reason, check in checks.items():
        if owed := check(position, move, rules):
            return reason, owed
    return None
