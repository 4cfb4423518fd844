"""Entering the table: which pile is asked for, and what each key does to it."""

from dataclasses import replace

from marquoir.checker.table.keys import Command, Key, PileKey, can_be_top, top_of
from marquoir.checker.table.state import TablePage, TableState
from marquoir.crapette import UNKNOWN, Card, Pile, Seat, Suit

_CENTRE_PLACES = 8
_FACING = {
    Pile.CRAPETTE: Pile.OPPONENT_CRAPETTE,
    Pile.OPPONENT_CRAPETTE: Pile.CRAPETTE,
    Pile.DISCARD: Pile.OPPONENT_DISCARD,
    Pile.OPPONENT_DISCARD: Pile.DISCARD,
}


def asked_pile(state: TableState) -> Pile | None:
    """The pile that the keypad fills. None once nothing that matters is missing."""
    return state.chosen.pile if state.chosen else next(iter(missing_piles(state)), None)


def asked_suit(state: TableState) -> Suit | None:
    """The centre is asked for suit by suit, so that the keypad already shows each pile's card."""
    if state.position.centre_complete or state.centre_top:
        return None
    suits = [card.suit for card in state.position.centre]
    return next((suit for suit in Suit if suits.count(suit) < 2 and suit not in state.suits_done), None)


def missing_piles(state: TableState) -> list[Pile]:
    wanted = [pile for pile in state.table.piles_that_matter if pile not in state.skipped]
    return [*state.doubtful, *(pile for pile in wanted if not state.table.is_entered(pile))]


def press(state: TableState, key: Key) -> TableState:
    if isinstance(key, PileKey):
        return _tap_pile(state, key)
    if key is Command.OPPONENT_STOCK:
        has_cards = state.position.opponent_talon is not True
        return replace(state, position=replace(state.position, opponent_talon=has_cards))
    if key in (Command.FIRST_PLAYER, Command.SECOND_PLAYER):
        return replace(state, mover=Seat.FIRST if key is Command.FIRST_PLAYER else Seat.SECOND)
    if key is Command.SWAP:
        return swap_sides(state)
    if key in (Command.MOVE_TO_COME, Command.MOVE_MADE):
        return replace(
            state.back_at_table(), page=TablePage.CHOOSING_MOVE, move_is_made=key is Command.MOVE_MADE
        )
    if key is Command.BACK:
        return _choose_previous(state)
    return _answer_and_move_on(state, key)


def answer(state: TableState, pile: Pile, key: Key) -> TableState:
    """The state once a key of the keypad is pressed for this pile, which stays chosen if it needs more."""
    if key is Command.SKIP:
        return replace(_settled(state, pile), skipped=(*_without(state.skipped, pile), pile))
    if key is Command.CENTRE_DONE and pile is Pile.CENTRE:
        return _go_on_with_centre(replace(state, suits_done=tuple(Suit)))
    if key is Command.SUIT_DONE and pile is Pile.CENTRE and (suit := asked_suit(state)):
        return _go_on_with_centre(replace(state, suits_done=(*state.suits_done, suit)))
    if not can_be_top(key, pile):
        return state
    if isinstance(key, Card):
        state = replace(state, suit=key.suit, unplaced=_without_one(state.unplaced, key))
    if pile is Pile.CENTRE:
        return _set_centre_pile(state, key if isinstance(key, Card) else None)
    return replace(_settled(state, pile), position=state.position.with_top(pile, top_of(key)))


def swap_sides(state: TableState) -> TableState:
    state = replace(state, mover=None if state.mover is None else state.mover.other)
    if state.is_blank:
        return state
    unseen_turned_card = [Pile.TURNED] if state.opponent_turned is UNKNOWN else []

    def facing(piles: tuple[Pile, ...]) -> tuple[Pile, ...]:
        return tuple(_FACING.get(pile, pile) for pile in piles if pile not in (Pile.TURNED, Pile.TALON))

    return replace(
        state,
        position=replace(state.position.swapped(), turned=state.opponent_turned),
        opponent_turned=state.position.turned,
        move=None,
        chosen=None,
        skipped=facing(state.skipped),
        doubtful=(*facing(state.doubtful), *unseen_turned_card),
    )


def _answer_and_move_on(state: TableState, key: Key) -> TableState:
    """Choose the next missing pile after the one answered. With none, the first missing one is asked for."""
    pile = asked_pile(state)
    if pile is None:
        return state
    answered = answer(state, pile, key)
    order = answered.table.piles_that_matter
    if answered is state or answered.chosen or answered.doubtful or pile not in order:
        return answered
    missing = missing_piles(answered)
    later = [other for other in order[order.index(pile) + 1 :] if other in missing]
    return replace(answered, chosen=PileKey(later[0])) if later else answered


def _choose_previous(state: TableState) -> TableState:
    """Return to the pile before this one, or to the centre pile entered before. Nothing is erased."""
    pile, order, centre = asked_pile(state), state.table.piles_that_matter, state.position.centre
    if pile is Pile.CENTRE and state.suits_done:
        return replace(state, suits_done=state.suits_done[:-1])
    if pile is Pile.CENTRE:
        earlier = centre[: centre.index(state.centre_top)] if state.centre_top in centre else centre
        if earlier:
            return _choose(state, PileKey(pile, earlier[-1]))
    index = order.index(pile) if pile in order else len(order)
    return _choose(state, PileKey(order[max(0, index - 1)]))


def _tap_pile(state: TableState, key: PileKey) -> TableState:
    if key.pile is Pile.TALON:  # a stock has only two states, so a tap changes it with no keypad
        toggled = replace(state.position, talon=state.position.talon is not True)
        chosen = None if state.chosen == key else state.chosen
        return replace(state, position=toggled, chosen=chosen, doubtful=_without(state.doubtful, key.pile))
    if key == state.chosen and state.table.is_entered(key.pile):
        return replace(state, chosen=None)
    return _choose(state, key)


def _choose(state: TableState, key: PileKey) -> TableState:
    top = key.centre_top or state.position[key.pile]
    return replace(state, chosen=key, suit=top.suit if isinstance(top, Card) else state.suit)


def _set_centre_pile(state: TableState, card: Card | None) -> TableState:
    """Replace or remove the chosen centre pile, or add one."""
    centre = list(state.position.centre)
    if state.centre_top in centre:
        index = centre.index(state.centre_top)
        centre[index : index + 1] = [card] if card else []
    elif card and len(centre) < _CENTRE_PLACES:
        centre.append(card)
    return _go_on_with_centre(replace(state, position=replace(state.position, centre=tuple(centre))))


def _go_on_with_centre(state: TableState) -> TableState:
    """Stay on the centre for as long as a suit is left to ask for."""
    state = replace(state, chosen=PileKey(Pile.CENTRE))
    if asked_suit(state):
        return state
    return replace(_settled(state, Pile.CENTRE), position=replace(state.position, centre_complete=True))


def _settled(state: TableState, pile: Pile) -> TableState:
    skipped, doubtful = _without(state.skipped, pile), _without(state.doubtful, pile)
    return replace(state, chosen=None, suits_done=(), skipped=skipped, doubtful=doubtful)


def _without(piles: tuple[Pile, ...], pile: Pile) -> tuple[Pile, ...]:
    return tuple(other for other in piles if other is not pile)


def _without_one(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    if card not in cards:
        return cards
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
