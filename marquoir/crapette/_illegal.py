"""The checks that find a move illegal.

Where the answer hangs on a pile that was not entered, they raise `NotEntered` rather than accuse.
"""

from marquoir.crapette._cards import Card
from marquoir.crapette._errors import NotEntered
from marquoir.crapette._house import HouseRules
from marquoir.crapette._moves import DISCARDING, OPPONENT, Action, Move, Pile, Play
from marquoir.crapette._placing import PLACES, Place, fits_centre, misfit, sources
from marquoir.crapette._position import DOWN, UNKNOWN, Position, Top
from marquoir.crapette._ruling import Cause, Reason

Illegal = tuple[Reason, Cause] | None


def _entered(position: Position, pile: Pile) -> Top:
    if (top := position[pile]) is UNKNOWN:
        raise NotEntered(pile)
    return top


def _can_turn(position: Position) -> bool:
    if position.talon is True or isinstance(position.discard, Card):
        return True
    return any(_entered(position, pile) for pile in (Pile.TALON, Pile.DISCARD))


def _action(position: Position, action: Action) -> Cause | None:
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


def _source(position: Position, source: Pile, rules: HouseRules) -> Cause | None:
    if source not in sources(rules):
        return _CLOSED[source]
    top = position[source]
    return Cause.FROM_EMPTY if top is None else Cause.FROM_FACE_DOWN if top is DOWN else None


def _target(play: Play) -> Cause | None:
    if play.target is play.source:
        return Cause.ONTO_ITSELF
    if play.target in (Pile.CRAPETTE, Pile.TURNED, Pile.TALON):
        return Cause.ONTO_OWN_PILE
    return Cause.ONTO_OWN_DISCARD if play.target is Pile.DISCARD and play != DISCARDING else None


def _mismatch(position: Position, play: Play) -> Illegal:
    if play.target in OPPONENT and (onto := position[play.target]) in (None, DOWN):
        return Reason.LOAD_MISMATCH, Cause.ONTO_FACE_DOWN if onto else Cause.ONTO_EMPTY
    card = _entered(position, play.source)
    if not isinstance(card, Card) or play == DISCARDING:
        return None
    if play.target is Pile.CENTRE:
        if fits_centre(position, card):
            return None
        if not position.centre_complete and sum(top.suit == card.suit for top in position.centre) < 2:
            raise NotEntered(Pile.CENTRE)
        return Reason.CENTRE_MISMATCH, Cause.NO_CENTRE_PILE
    place = PLACES[play.target]
    cause = misfit(card, place, _entered(position, play.target))
    return (Reason.ROW_MISMATCH if place is Place.ROW else Reason.LOAD_MISMATCH, cause) if cause else None


def illegal(position: Position, move: Move, rules: HouseRules) -> Illegal:
    if isinstance(move, Action):
        return (Reason.ACTION_UNAVAILABLE, cause) if (cause := _action(position, move)) else None
    if cause := _source(position, move.source, rules):
        return Reason.SOURCE_UNAVAILABLE, cause
    if cause := _target(move):
        return Reason.TARGET_FORBIDDEN, cause
    return _mismatch(position, move)
