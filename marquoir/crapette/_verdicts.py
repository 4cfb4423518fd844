"""The rules that make a move illegal or a fault, in the order in which they apply."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from marquoir.crapette._cards import DOWN, UNKNOWN, Card, Top
from marquoir.crapette._errors import NotEntered
from marquoir.crapette._house import HouseRules
from marquoir.crapette._moves import DISCARDING, OPPONENT, Action, Move, Pile, Place, Play, goes_to_centre
from marquoir.crapette._placing import fits_centre, misfit, outside_centre, sources
from marquoir.crapette._ruling import Cause, Reason, Ruling, Verdict

if TYPE_CHECKING:
    from marquoir.crapette._position import Position

Illegal = tuple[Reason, Cause] | None


def rule_on(position: Position, move: Move, rules: HouseRules) -> Ruling:
    """The verdict alone, on a table known to be possible."""
    if illegal := _illegal(position, move, rules):
        reason, cause = illegal
        return Ruling(Verdict.ILLEGAL, reason, cause)
    return fault(position, move, rules) or Ruling(Verdict.LEGAL)


def fault(position: Position, move: Move, rules: HouseRules) -> Ruling | None:
    """The first priority that a move breaks, with the moves that were owed instead."""
    for reason, owed in _priorities(position, move, rules):
        if owed:
            return Ruling(Verdict.FAULT, reason, required=owed)
    return None


def _priorities(
    position: Position, move: Move, rules: HouseRules
) -> Iterator[tuple[Reason, tuple[Move, ...]]]:
    """Each priority that bears on this move, and the moves that it demands on this table."""
    if move is Action.FLIP:
        return
    if goes_to_centre(move):
        first = Play(Pile.CRAPETTE, Pile.CENTRE)
        if rules.crapette_to_centre_first and move != first and fits_centre(position, position.crapette):
            yield Reason.CRAPETTE_TO_CENTRE_FIRST, (first,)
        return
    ready = [pile for pile in sources(rules) if fits_centre(position, position[pile])]
    yield Reason.MISSED_CENTRE, tuple(Play(pile, Pile.CENTRE) for pile in ready)
    if position.crapette is DOWN:
        yield Reason.CRAPETTE_FACE_DOWN, (Action.FLIP,)
    crapette_comes_first = rules.crapette_before_talon == "anywhere" or None in position.rows
    if move in (Action.TURN, Action.PASS) and crapette_comes_first:
        yield Reason.CRAPETTE_PLAYABLE, outside_centre(position, Pile.CRAPETTE)
    if move == DISCARDING and rules.must_play_turned:
        yield Reason.TURNED_PLAYABLE, outside_centre(position, Pile.TURNED)


def _entered(position: Position, pile: Pile) -> Top:
    if (top := position[pile]) is UNKNOWN:
        raise NotEntered(pile)
    return top


def _can_turn(position: Position) -> bool:
    if position.talon is True or isinstance(position.discard, Card):
        return True
    return any(_entered(position, pile) for pile in (Pile.TALON, Pile.DISCARD))


def _action_refused(position: Position, action: Action) -> Cause | None:
    if action is Action.FLIP:
        return None if _entered(position, Pile.CRAPETTE) is DOWN else Cause.NOTHING_TO_FLIP
    if isinstance(position.turned, Card):
        return Cause.TURNED_CARD_WAITS
    if action is Action.TURN:
        return None if _can_turn(position) else Cause.NOTHING_TO_TURN
    return Cause.ABLE_TO_TURN if _can_turn(position) else None


_CLOSED = {
    Pile.CENTRE: Cause.FROM_CENTRE,
    Pile.DISCARD: Cause.FROM_OWN_DISCARD,
    Pile.TALON: Cause.FROM_FACE_DOWN,
    **dict.fromkeys(OPPONENT, Cause.FROM_OPPONENT),
}


def _source_refused(position: Position, source: Pile, rules: HouseRules) -> Cause | None:
    if source not in sources(rules):
        return _CLOSED[source]
    if position[source] is None:
        return Cause.FROM_EMPTY
    return Cause.FROM_FACE_DOWN if position[source] is DOWN else None


def _target_refused(play: Play) -> Cause | None:
    if play.target is play.source:
        return Cause.ONTO_ITSELF
    if play.target in (Pile.CRAPETTE, Pile.TURNED, Pile.TALON):
        return Cause.ONTO_OWN_PILE
    return Cause.ONTO_OWN_DISCARD if play.target is Pile.DISCARD and play != DISCARDING else None


def _mismatch(position: Position, play: Play) -> Illegal:
    if play.target.is_opponents and (onto := position[play.target]) in (None, DOWN):
        return Reason.LOAD_MISMATCH, Cause.ONTO_FACE_DOWN if onto else Cause.ONTO_EMPTY
    card = _entered(position, play.source)
    place = play.target.place
    if not isinstance(card, Card) or place is None:
        return None
    if place is Place.CENTRE:
        if fits_centre(position, card):
            return None
        piles_of_its_suit = [top for top in position.centre if top.suit == card.suit]
        if not position.centre_complete and len(piles_of_its_suit) < 2:
            raise NotEntered(Pile.CENTRE)
        return Reason.CENTRE_MISMATCH, Cause.NO_CENTRE_PILE
    cause = misfit(card, place, _entered(position, play.target))
    reason = Reason.ROW_MISMATCH if place is Place.ROW else Reason.LOAD_MISMATCH
    return (reason, cause) if cause else None


def _illegal(position: Position, move: Move, rules: HouseRules) -> Illegal:
    """Raises `NotEntered`, rather than accuse, where the answer hangs on a pile that was not entered."""
    if isinstance(move, Action):
        return (Reason.ACTION_UNAVAILABLE, cause) if (cause := _action_refused(position, move)) else None
    if cause := _source_refused(position, move.source, rules):
        return Reason.SOURCE_UNAVAILABLE, cause
    if cause := _target_refused(move):
        return Reason.TARGET_FORBIDDEN, cause
    return _mismatch(position, move)
