"""The rules that make a move illegal or a fault, in the order in which they apply."""

from collections.abc import Iterator

from marquoir.crapette._cards import DOWN, UNKNOWN, Card, Top
from marquoir.crapette._errors import CrapetteError
from marquoir.crapette._house import HouseRules
from marquoir.crapette._moves import DISCARDING, OPPONENT, Action, Move, Pile, Place, Play, goes_to_centre
from marquoir.crapette._placing import fits_centre, misfit, outside_centre, sources
from marquoir.crapette._ruling import Cause, Reason, Ruling, Verdict
from marquoir.crapette._top_cards import TopCards

Illegal = tuple[Reason, Cause] | None


class NotEntered(CrapetteError):
    """Whether the move can be made at all depends on `pile`, which was not entered."""

    def __init__(self, pile: Pile) -> None:
        super().__init__(f"{pile} was not entered")
        self.pile = pile


def rule_on(position: TopCards, move: Move, rules: HouseRules, *, can_dig: bool = False) -> Ruling:
    """The verdict alone, on a table known to be possible."""
    if illegal := _illegal(position, move, rules):
        reason, cause = illegal
        return Ruling(Verdict.ILLEGAL, reason, cause)
    if broken := fault(position, move, rules):
        return broken
    if can_dig and must_dig_before(move, rules):
        return Ruling(Verdict.FAULT, Reason.MISSED_DIG)
    return Ruling(Verdict.LEGAL)


def must_dig_before(move: Move, rules: HouseRules) -> bool:
    return rules.must_dig and move in (Action.TURN, Action.PASS, DISCARDING)


def fault(position: TopCards, move: Move, rules: HouseRules) -> Ruling | None:
    """The first priority that a move breaks, with the moves that were owed instead."""
    for reason, owed in _priorities(position, move, rules):
        if owed:
            return Ruling(Verdict.FAULT, reason, required=owed)
    return None


def _priorities(
    position: TopCards, move: Move, rules: HouseRules
) -> Iterator[tuple[Reason, tuple[Move, ...]]]:
    """Each priority that bears on this move, and the moves that it demands on this table."""
    if move is Action.FLIP:
        return
    if goes_to_centre(move):
        another_card = isinstance(move, Play) and move.source is not Pile.CRAPETTE
        if rules.crapette_to_centre_first and another_card and fits_centre(position, position.crapette):
            yield Reason.CRAPETTE_TO_CENTRE_FIRST, (Play(Pile.CRAPETTE, Pile.CENTRE),)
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


def _entered(position: TopCards, pile: Pile) -> Top:
    if (top := position[pile]) is UNKNOWN:
        raise NotEntered(pile)
    return top


def _can_turn(position: TopCards) -> bool:
    if position.talon is True or isinstance(position.discard, Card):
        return True
    return any(_entered(position, pile) for pile in (Pile.TALON, Pile.DISCARD))


def _action_refused(position: TopCards, action: Action) -> Cause | None:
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


def _source_refused(position: TopCards, source: Pile, rules: HouseRules) -> Cause | None:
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


_MISMATCHES = {
    Place.CENTRE: Reason.CENTRE_MISMATCH,
    Place.ROW: Reason.ROW_MISMATCH,
    Place.OPPONENT: Reason.LOAD_MISMATCH,
}


def _centre_refused(position: TopCards, card: Card, named: Top) -> Cause | None:
    if named is not UNKNOWN:
        exists = named is None or named in position.centre
        return misfit(card, Place.CENTRE, named) if exists else Cause.NO_CENTRE_PILE
    if fits_centre(position, card):
        return None
    if position.may_hide_centre_pile(card):
        raise NotEntered(Pile.CENTRE)
    return Cause.NO_CENTRE_PILE


def _mismatch(position: TopCards, play: Play) -> Illegal:
    if play.target.is_opponents and (onto := position[play.target]) in (None, DOWN):
        return Reason.LOAD_MISMATCH, Cause.ONTO_FACE_DOWN if onto else Cause.ONTO_EMPTY
    card = _entered(position, play.source)
    place = play.target.place
    if not isinstance(card, Card) or place is None:
        return None
    if place is Place.CENTRE:
        cause = _centre_refused(position, card, play.centre_top)
    else:
        cause = misfit(card, place, _entered(position, play.target))
    return (_MISMATCHES[place], cause) if cause else None


def _illegal(position: TopCards, move: Move, rules: HouseRules) -> Illegal:
    """Raises `NotEntered`, rather than accuse, where the answer hangs on a pile that was not entered."""
    if isinstance(move, Action):
        return (Reason.ACTION_UNAVAILABLE, cause) if (cause := _action_refused(position, move)) else None
    if cause := _source_refused(position, move.source, rules):
        return Reason.SOURCE_UNAVAILABLE, cause
    if cause := _target_refused(move):
        return Reason.TARGET_FORBIDDEN, cause
    return _mismatch(position, move)
