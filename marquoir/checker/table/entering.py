"""Entering the table: which pile is asked for, and what each key does to it."""

from dataclasses import replace

from marquoir.checker.table.keys import Command, Key, PileKey, sets_top, top_of
from marquoir.checker.table.state import BLANK, Step, TableState
from marquoir.crapette import UNKNOWN, Card, Pile, Suit

_CENTRE_PLACES = 8
_FACING = {
    Pile.CRAPETTE: Pile.OPPONENT_CRAPETTE,
    Pile.OPPONENT_CRAPETTE: Pile.CRAPETTE,
    Pile.DISCARD: Pile.OPPONENT_DISCARD,
    Pile.OPPONENT_DISCARD: Pile.DISCARD,
}


def asked_pile(state: TableState) -> Pile | None:
    """The pile that the keypad fills. None once nothing that matters is missing."""
    return state.pile or next(iter(_missing(state)), None)


def asked_suit(state: TableState) -> Suit | None:
    """The centre is asked for suit by suit, so that the keypad already shows each pile's card."""
    if state.position.centre_complete or state.centre_card:
        return None
    suits = [card.suit for card in state.position.centre]
    return next((suit for suit in Suit if suits.count(suit) < 2 and suit not in state.suits_done), None)


def press(state: TableState, key: Key) -> TableState:
    pile = asked_pile(state)
    if isinstance(key, PileKey):
        return _tap_pile(state, key)
    if key is Command.OPPONENT_STOCK:
        has_cards = state.position.opponent_talon is not True
        return replace(state, position=replace(state.position, opponent_talon=has_cards))
    if key is Command.SWAP:
        return swap_sides(state)
    if key in (Command.MOVE_TO_COME, Command.MOVE_MADE):
        return replace(state.back_at_table(), step=Step.CHOOSING_MOVE, made=key is Command.MOVE_MADE)
    if key is Command.BACK:
        return _previous(state, pile)
    if pile is None:
        return state
    answered = answer(state, pile, key)
    if answered is state or answered.pile is pile:
        return answered
    return replace(answered, pile=_following(answered, pile))


def answer(state: TableState, pile: Pile, key: Key) -> TableState:
    """The state once a key of the keypad is pressed for this pile, which stays chosen if it needs more."""
    if key is Command.SKIP:
        return replace(_settled(state, pile), skipped=(*_without(state.skipped, pile), pile))
    if key is Command.CENTRE_DONE and pile is Pile.CENTRE:
        return _centre_changed(replace(state, suits_done=tuple(Suit)))
    if key is Command.SUIT_DONE and pile is Pile.CENTRE and (suit := asked_suit(state)):
        return _centre_changed(replace(state, suits_done=(*state.suits_done, suit)))
    if not sets_top(key, pile):
        return state
    if isinstance(key, Card):
        state = replace(state, suit=key.suit, loose=_without_one(state.loose, key))
    if pile is Pile.CENTRE:
        return _set_centre_pile(state, key if isinstance(key, Card) else None)
    return replace(_settled(state, pile), position=state.position.with_top(pile, top_of(key)))


def swap_sides(state: TableState) -> TableState:
    if state.position == BLANK and not state.loose:
        return state  # nobody has a side yet
    unseen_turned_card = [Pile.TURNED] if state.opponent_turned is UNKNOWN else []

    def facing(piles: tuple[Pile, ...]) -> tuple[Pile, ...]:
        return tuple(_FACING.get(pile, pile) for pile in piles if pile not in (Pile.TURNED, Pile.TALON))

    return replace(
        state,
        position=replace(state.position.swapped(), turned=state.opponent_turned),
        opponent_turned=state.position.turned,
        move=None,
        pile=None,
        centre_card=None,
        skipped=facing(state.skipped),
        doubtful=(*facing(state.doubtful), *unseen_turned_card),
    )


def _missing(state: TableState) -> list[Pile]:
    outlook = state.outlook
    unasked = [pile for pile in outlook.piles_that_matter if pile not in state.skipped]
    return [*state.doubtful, *(pile for pile in unasked if not outlook.is_entered(pile))]


def _following(state: TableState, pile: Pile) -> Pile | None:
    """The next missing pile after this one. With None, the screen starts again from the first."""
    order = state.outlook.piles_that_matter
    if state.doubtful or pile not in order:
        return None
    missing = _missing(state)
    return next((later for later in order[order.index(pile) + 1 :] if later in missing), None)


def _previous(state: TableState, pile: Pile | None) -> TableState:
    """Return to the pile before this one, or to the centre pile entered before. Nothing is erased."""
    order, centre = state.outlook.piles_that_matter, state.position.centre
    if pile is Pile.CENTRE and state.suits_done:
        return replace(state, suits_done=state.suits_done[:-1])
    if pile is Pile.CENTRE:
        earlier = centre[: centre.index(state.centre_card)] if state.centre_card in centre else centre
        if earlier:
            return _choose(state, pile, earlier[-1])
    index = order.index(pile) if pile in order else len(order)
    return _choose(state, order[max(0, index - 1)])


def _tap_pile(state: TableState, key: PileKey) -> TableState:
    if key.pile is Pile.TALON:  # a stock has only two states, so a tap changes it with no keypad
        toggled = replace(state.position, talon=state.position.talon is not True)
        pile = None if state.pile is Pile.TALON else state.pile
        return replace(state, position=toggled, pile=pile, doubtful=_without(state.doubtful, key.pile))
    if key == (state.pile, state.centre_card) and state.outlook.is_entered(key.pile):
        return replace(state, pile=None, centre_card=None)
    return _choose(state, key.pile, key.centre_card)


def _choose(state: TableState, pile: Pile, centre_card: Card | None = None) -> TableState:
    top = centre_card or state.position[pile]
    suit = top.suit if isinstance(top, Card) else state.suit
    return replace(state, pile=pile, centre_card=centre_card, suit=suit)


def _set_centre_pile(state: TableState, card: Card | None) -> TableState:
    """Replace or remove the chosen centre pile, or add one."""
    centre = list(state.position.centre)
    if state.centre_card in centre:
        index = centre.index(state.centre_card)
        centre[index : index + 1] = [card] if card else []
    elif card and len(centre) < _CENTRE_PLACES:
        centre.append(card)
    return _centre_changed(replace(state, position=replace(state.position, centre=tuple(centre))))


def _centre_changed(state: TableState) -> TableState:
    """Stay on the centre for as long as a suit is left to ask for."""
    state = replace(state, pile=Pile.CENTRE, centre_card=None)
    if asked_suit(state):
        return state
    return replace(_settled(state, Pile.CENTRE), position=replace(state.position, centre_complete=True))


def _settled(state: TableState, pile: Pile) -> TableState:
    skipped, doubtful = _without(state.skipped, pile), _without(state.doubtful, pile)
    return replace(state, pile=None, centre_card=None, suits_done=(), skipped=skipped, doubtful=doubtful)


def _without(piles: tuple[Pile, ...], pile: Pile) -> tuple[Pile, ...]:
    return tuple(other for other in piles if other is not pile)


def _without_one(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    if card not in cards:
        return cards
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
