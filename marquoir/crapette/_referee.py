"""Rulings with their doubts, and the moves that a position allows or demands."""

from collections.abc import Iterable
from dataclasses import replace

from marquoir.crapette._cards import ACE, DOWN, UNKNOWN, Card, Suit, Top
from marquoir.crapette._house import STANDARD, HouseRules
from marquoir.crapette._moves import DISCARDING, SHOWN, Action, Move, Pile, Play, goes_to_centre
from marquoir.crapette._placing import fits_centre, outside_centre, sources
from marquoir.crapette._ruling import Ruling, Verdict
from marquoir.crapette._top_cards import ImpossibleTable, TopCards
from marquoir.crapette._verdicts import NotEntered, fault, must_dig_before, rule_on


def judge(
    position: TopCards, move: Move, rules: HouseRules = STANDARD, *, can_dig: bool | None = None
) -> Ruling:
    """Judge a move on the table as it stood before it. Raises `ImpossibleTable` or `NotEntered`.

    `can_dig` is what the players see, and top cards do not show: whether moves between rows could
    free a covered card for the centre.
    """
    position = position.with_pile_named_by(move)
    _require_possible(position)
    ruling = rule_on(position, move, rules, can_dig=bool(can_dig))
    legal = ruling.verdict is Verdict.LEGAL
    if_toggled = {
        key: _verdict(position, move, rules.toggled(key), can_dig=bool(can_dig)) for key in rules.switches()
    }
    return replace(
        ruling,
        doubts=_doubts(position, move, rules) if legal else (),
        digging_in_doubt=legal and can_dig is None and must_dig_before(move, rules),
        depends_on=tuple(key for key, verdict in if_toggled.items() if verdict not in (None, ruling.verdict)),
    )


def legal_moves(position: TopCards, rules: HouseRules = STANDARD) -> tuple[Move, ...]:
    """Every move that is neither illegal nor a fault, among the piles entered."""
    _require_possible(position)
    tried: list[Move] = []
    for source in sources(rules):
        if fits_centre(position, position[source]):
            tried.append(Play(source, Pile.CENTRE))
        tried += outside_centre(position, source)
    tried += [DISCARDING, *Action]
    return tuple(move for move in tried if _verdict(position, move, rules) is Verdict.LEGAL)


def compulsory_moves(position: TopCards, rules: HouseRules = STANDARD) -> tuple[Move, ...]:
    """The legal moves that stand between the mover and their next turn, pass or discard."""
    _require_possible(position)
    going_on = DISCARDING if isinstance(position.turned, Card) else Action.TURN
    ruling = fault(position, going_on, rules)
    if ruling is None:
        return ()
    return tuple(move for move in ruling.required if not fault(position, move, rules))


def _verdict(position: TopCards, move: Move, rules: HouseRules, *, can_dig: bool = False) -> Verdict | None:
    try:
        return rule_on(position, move, rules, can_dig=can_dig).verdict
    except NotEntered:
        return None


def _require_possible(position: TopCards) -> None:
    if card := position.surplus():
        raise ImpossibleTable(card)


def _doubts(position: TopCards, move: Move, rules: HouseRules) -> tuple[Pile, ...]:
    """The piles, not entered, that could make a legal move a fault.

    One pile at a time is enough: whenever two could make a fault together, one of them could alone.
    """
    if move is Action.FLIP or (goes_to_centre(move) and not rules.crapette_to_centre_first):
        return ()  # no table makes these a fault
    unknown = [pile for pile in SHOWN if position[pile] is UNKNOWN]
    if not position.centre_complete:
        unknown.append(Pile.CENTRE)
    found = [pile for pile in unknown if not pile.is_row and _could_oblige(position, pile, move, rules)]
    rows = [pile for pile in unknown if pile.is_row]
    if rows and _could_oblige(position, rows[0], move, rules):  # one row stands for them all
        found += rows
    return tuple(found)


def _could_oblige(position: TopCards, pile: Pile, move: Move, rules: HouseRules) -> bool:
    tables = (position.with_top(pile, top) for top in _obliging_tops(position, pile, rules))
    return any(fault(table, move, rules) and not table.surplus() for table in tables)


def _obliging_tops(position: TopCards, pile: Pile, rules: HouseRules) -> list[Top]:
    """The tops worth trying on a pile: if any top there obliges the mover, one of these does."""
    if pile is Pile.CENTRE:
        return [card.below for card in _cards(position, sources(rules)) if card.below]
    if pile.is_opponents:
        in_hand = _cards(position, (Pile.CRAPETTE, Pile.TURNED))
        return [neighbour for card in in_hand for neighbour in (card.above, card.below) if neighbour]
    if pile not in sources(rules):
        return []
    aces = [Card(ACE, suit) for suit in Suit]
    awaited = [top.above for top in position.centre if top.above]
    return [DOWN if pile is Pile.CRAPETTE else None, *aces, *awaited]


def _cards(position: TopCards, piles: Iterable[Pile]) -> list[Card]:
    return [top for pile in piles if isinstance(top := position[pile], Card)]
