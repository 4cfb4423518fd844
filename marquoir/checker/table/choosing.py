"""Choosing a move on the table, in two taps: its card and where it goes, or where it came from."""

from dataclasses import replace

from marquoir.checker.table import entering
from marquoir.checker.table.keys import Command, Key, PileKey, can_be_top, top_of
from marquoir.checker.table.state import TablePage, TableState
from marquoir.crapette import DISCARDING, DOWN, UNKNOWN, Action, Move, Pile, Play, Top
from marquoir.crapette.taking_back import MadeMove


def press(state: TableState, key: Key) -> TableState:
    if key is Command.BACK:
        return state.back_at_choosing() if state.chosen or state.move else state.back_at_table()
    if pile := covered_pile(state):
        return _with_covered_top(state, top_of(key)) if can_be_top(key, pile) else state
    if key is Command.SWAP:
        return entering.swap_sides(state)
    if isinstance(key, Action):
        return _with_move(state, key)
    if key is Command.DISCARD_TURNED:
        return _with_move(state, DISCARDING)
    if not isinstance(key, PileKey) or not can_tap(state, key):
        return state
    return _second_tap(state, state.chosen, key) if state.chosen else _first_tap(state, key)


def can_tap(state: TableState, key: PileKey) -> bool:
    """The first tap needs a card, which will be asked for if it was not entered."""
    if state.chosen:
        return True
    if key.pile is Pile.CENTRE:
        return key.centre_top in state.position.centre
    top = state.position[key.pile]
    if state.move_is_made and (top is DOWN or key.pile is Pile.TALON):
        return False  # a card just played lies face up
    return top is not None


def covered_pile(state: TableState) -> Pile | None:
    """The pile whose top the chosen move covers, if the verdict needs that top and the table lacks it."""
    move = state.move
    if move and state.move_is_made:
        return state.made_move.changed_pile if state.made_move.hides_what_matters else None
    if isinstance(move, Play) and move.target is Pile.CENTRE and move.centre_top is UNKNOWN:
        return Pile.CENTRE
    return None


def _first_tap(state: TableState, key: PileKey) -> TableState:
    if key.pile is Pile.TALON:
        return _with_move(state, Action.TURN)
    if key.pile is Pile.CRAPETTE and state.position.crapette is DOWN:
        return _with_move(state, Action.FLIP)
    return replace(state, chosen=key)


def _second_tap(state: TableState, first: PileKey, second: PileKey) -> TableState:
    if second.pile is first.pile:
        return replace(state, chosen=None)
    if state.move_is_made:
        return _with_move(state, MadeMove.between(second.pile, first.pile))
    if second.pile is Pile.CENTRE and (second.centre_top or state.position.centre_complete):
        return _with_move(state, Play(first.pile, Pile.CENTRE, second.centre_top))
    return _with_move(state, Play(first.pile, second.pile))


def _with_move(state: TableState, move: Move) -> TableState:
    state = replace(state, move=move)
    if not covered_pile(state):
        return _taken_back(state, UNKNOWN) if state.move_is_made else _to_verdict(state)
    card = state.made_move.card if state.move_is_made else None
    return replace(state, suit=card.suit) if card else state


def _with_covered_top(state: TableState, top: Top) -> TableState:
    if state.move_is_made:
        return _taken_back(state, top)
    assert isinstance(state.move, Play)
    return _to_verdict(replace(state, move=state.move._replace(centre_top=top)))


def _taken_back(state: TableState, covered: Top) -> TableState:
    before, move = state.made_move.before(covered), state.made_move.onto(covered)
    # The players did enter these piles, but the move hid their earlier top. They are asked for if they count.
    lost = [pile for pile in Pile if before[pile] is UNKNOWN and state.position[pile] is not UNKNOWN]
    doubtful = (*lost, *state.doubtful)
    return _to_verdict(
        replace(state, position=before, move=move, as_entered=state.position, doubtful=doubtful)
    )


def _to_verdict(state: TableState) -> TableState:
    return replace(state, page=TablePage.VERDICT, chosen=None)
