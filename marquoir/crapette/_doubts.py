"""Which piles, not entered, could make a legal move a fault.

Each one is given, in turn, the tops most likely to oblige the mover. One pile at a time is enough:
whenever two could make a fault together, one of them could alone.
"""

from collections.abc import Iterator

from marquoir.crapette._cards import ACE, KING, Card, Suit
from marquoir.crapette._faults import fault
from marquoir.crapette._house import HouseRules
from marquoir.crapette._moves import OPPONENT, ROWS, Action, Move, Pile, Play
from marquoir.crapette._placing import sources
from marquoir.crapette._position import DOWN, SHOWN, UNKNOWN, Position, Top


def _beside(tops: list[Top], *steps: int) -> Iterator[Card]:
    for top in tops:
        if isinstance(top, Card):
            yield from (Card(top.rank + step, top.suit) for step in steps if ACE <= top.rank + step <= KING)


def _suspects(position: Position, pile: Pile, rules: HouseRules) -> Iterator[Top]:
    if pile is Pile.CENTRE:
        yield from _beside([position[source] for source in sources(rules)], -1)
    elif pile in OPPONENT:
        yield from _beside([position.crapette, position.turned], 1, -1)
    elif pile in sources(rules):
        yield DOWN if pile is Pile.CRAPETTE else None
        yield from (Card(ACE, suit) for suit in Suit)
        yield from _beside([*position.centre], 1)


def _could_oblige(position: Position, pile: Pile, move: Move, rules: HouseRules) -> bool:
    tables = (position.with_top(pile, top) for top in _suspects(position, pile, rules))
    return any(fault(table, move, rules) and not table.surplus() for table in tables)


def doubts(position: Position, move: Move, rules: HouseRules) -> tuple[Pile, ...]:
    to_centre = isinstance(move, Play) and move.target is Pile.CENTRE
    if move is Action.FLIP or (to_centre and not rules.crapette_to_centre_first):
        return ()  # no table makes these a fault
    unknown = [pile for pile in SHOWN if position[pile] is UNKNOWN]
    rows = [pile for pile in unknown if pile in ROWS]
    others = [
        *(pile for pile in unknown if pile not in ROWS),
        *[Pile.CENTRE] * (not position.centre_complete),
    ]
    found = [pile for pile in others if _could_oblige(position, pile, move, rules)]
    if rows and _could_oblige(position, rows[0], move, rules):  # one row stands for them all
        found += rows
    return tuple(found)
