"""The verdict on the chosen move, the piles that it may need first, and playing a legal move on the table."""

from dataclasses import replace
from typing import NamedTuple

from marquoir.checker.explain import Judged
from marquoir.checker.table import entering
from marquoir.checker.table.keys import Command, Key
from marquoir.checker.table.state import TableState
from marquoir.crapette import UNKNOWN, Action, NotEntered, Pile, Verdict, ends_turn


class PileNeeded(NamedTuple):
    """The verdict waits for this pile, as it stood before the move."""

    pile: Pile
    may_skip: bool = False


def outcome(state: TableState) -> Judged | PileNeeded:
    """The table must be a possible one."""
    position, move = state.position, state.move
    assert move is not None
    if state.follows_game and move is Action.TURN and position.talon is UNKNOWN:
        # Each turn leaves the stock in doubt. Rather than ask every time, trust whoever turns to have a card.
        position = replace(position, talon=True)
    try:
        judged = Judged.of(position, move, state.rules.house, can_dig=state.can_dig or None)
    except NotEntered as missing:
        return PileNeeded(missing.pile)
    doubts = [pile for pile in state.doubtful if pile in judged.ruling.doubts]
    return PileNeeded(doubts[0], may_skip=True) if doubts else judged


def press(state: TableState, key: Key) -> TableState:
    if key is Command.BACK:
        return state.back_at_choosing()
    shown = outcome(state)
    if isinstance(shown, PileNeeded):
        return entering.answer(state, shown.pile, key)
    if key is Command.CAN_DIG:
        return replace(state, can_dig=True)
    if key is Command.PLAY and shown.ruling.verdict is Verdict.LEGAL:
        return _played(state)
    return state


def _played(state: TableState) -> TableState:
    """The table once its move is made. Only what the move uncovers is left for the keypad to ask."""
    assert state.move is not None
    before = state.back_at_table()
    position = before.position if state.move_is_made else before.table.after(state.move)
    # Piles that the players have done without so far stay out, unless they come from a doubtful photo.
    left_out = [pile for pile in entering.missing_piles(before) if pile not in before.doubtful]
    after = replace(before, position=position, skipped=(*before.skipped, *left_out), follows_game=True)
    if ends_turn(state.move):
        over = replace(after, position=replace(position, turned=None), opponent_turned=None)
        return entering.swap_sides(over)
    if state.move_is_made:
        return after
    uncovered = before.table.uncovered_by(state.move)
    return replace(after, skipped=tuple(pile for pile in after.skipped if pile is not uncovered))
