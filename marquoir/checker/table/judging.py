"""Judging a move: choosing it on the table, and the questions that its verdict may need."""

from dataclasses import replace
from typing import NamedTuple

from marquoir.checker.explain import Judged
from marquoir.checker.table import entering
from marquoir.checker.table.keys import Command, Key, PileKey, sets_top, top_of
from marquoir.checker.table.state import Step, TableState
from marquoir.crapette import DISCARDING, DOWN, UNKNOWN, Action, Card, Move, NotEntered, Pile, Play, Top
from marquoir.crapette.taking_back import MadeMove


class AskPile(NamedTuple):
    """The verdict waits for this pile, as it stood before the move."""

    pile: Pile
    may_skip: bool = False


class AskCentre(NamedTuple):
    """The verdict waits to know whether a centre pile ended with this card."""

    card: Card


def choose(state: TableState, key: Key) -> TableState:
    """A move takes two taps: its card and where it goes, or, once it is made, where it came from."""
    if key is Command.BACK:
        if state.pile or state.move:
            return replace(state, move=None, pile=None, centre_card=None)
        return state.back_at_table()
    if state.move:
        hidden_pile = state.made_move.changed_pile
        return _taken_back(state, top_of(key)) if hidden_pile and sets_top(key, hidden_pile) else state
    if key is Command.SWAP:
        return entering.swap_sides(state)
    if isinstance(key, Action):
        return _with_move(state, key)
    if key is Command.DISCARD_TURNED:
        return _with_move(state, DISCARDING)
    if not isinstance(key, PileKey) or not can_tap(state, key):
        return state
    if state.pile is None:
        return _first_tap(state, key)
    if key.pile is state.pile:
        return replace(state, pile=None, centre_card=None)
    move = MadeMove.between(key.pile, state.pile) if state.made else Play(state.pile, key.pile)
    return _with_move(state, move)


def can_tap(state: TableState, key: PileKey) -> bool:
    """The first tap needs a card, which will be asked for if it was not entered."""
    if state.pile is not None:
        return True
    if key.pile is Pile.CENTRE:
        return key.centre_card in state.position.centre
    top = state.position[key.pile]
    if state.made and (top is DOWN or key.pile is Pile.TALON):
        return False  # a card just played lies face up
    return top is not None


def _first_tap(state: TableState, key: PileKey) -> TableState:
    if key.pile is Pile.TALON:
        return _with_move(state, Action.TURN)
    if key.pile is Pile.CRAPETTE and state.position.crapette is DOWN:
        return _with_move(state, Action.FLIP)
    return replace(state, pile=key.pile, centre_card=key.centre_card)


def _with_move(state: TableState, move: Move) -> TableState:
    centre_card = state.centre_card if isinstance(move, Play) else None
    state = replace(state, move=move, pile=None, centre_card=centre_card)
    if not state.made:
        return replace(state, step=Step.VERDICT, centre_card=None)
    made = state.made_move
    if not made.hides_what_matters:
        return _taken_back(state, UNKNOWN)
    return replace(state, suit=made.card.suit) if made.card else state


def _taken_back(state: TableState, hidden: Top) -> TableState:
    before = state.made_move.before(hidden)
    # The players did enter these piles, but the move hid their earlier top. They are asked for if they count.
    lost = [pile for pile in Pile if before[pile] is UNKNOWN and state.position[pile] is not UNKNOWN]
    return replace(
        state,
        step=Step.VERDICT,
        position=before,
        as_entered=state.position,
        centre_card=None,
        doubtful=(*lost, *state.doubtful),
    )


def outcome(state: TableState) -> Judged | AskPile | AskCentre:
    """The verdict, or the question that comes before it. The table must be a possible one."""
    position, move = state.position, state.move
    assert move is not None
    try:
        judged = Judged.of(position, move, state.rules)
    except NotEntered as missing:
        needed = position.landing(move) if isinstance(move, Play) else None
        if missing.pile is not Pile.CENTRE or not isinstance(needed, Card):
            return AskPile(missing.pile)
        if not state.no_place_in_centre:
            return AskCentre(needed)
        return Judged(position, move, state.rules, state.outlook.ruling_with_no_place_in_centre(move))
    return next(
        (AskPile(pile, may_skip=True) for pile in state.doubtful if pile in judged.ruling.doubts), judged
    )


def answer(state: TableState, key: Key) -> TableState:
    if key is Command.BACK:
        return replace(state.back_at_table(), step=Step.CHOOSING_MOVE, made=state.made)
    question = outcome(state)
    if isinstance(question, AskPile):
        return entering.answer(state, question.pile, key)
    if isinstance(question, AskCentre) and key is Command.YES:
        return replace(state, position=state.position.with_top(Pile.CENTRE, question.card))
    if isinstance(question, AskCentre) and key is Command.NO:
        return replace(state, no_place_in_centre=True)
    return state
