"""Says what is on top of each pile, or that it is in doubt."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from marquoir.crapette import ROWS, UNKNOWN, Card, Place, Position, Top, misfit
from marquoir.photo.cloth import LARGEST_PILE, SMALLEST_CARD, Cloth, within
from marquoir.photo.heaps import Heap
from marquoir.photo.layout import LINES, HeapLayout, HeapRole
from marquoir.photo.own_piles import PlayerSide
from marquoir.photo.result import OWN_PILES, PILES

SIDES = (HeapRole.LEFT_ROW, HeapRole.RIGHT_ROW)
ROW_END_SLACK = 0.45  # card widths
WIDEST_GAP = 1.1  # card widths of cloth between a centre pile and a row


@dataclass(frozen=True)
class SeenTable:
    """From the side of the player at the bottom of the picture. What is not known is in doubt."""

    position: Position
    opponent_turned: Top


def read_table(layouts: Sequence[HeapLayout], cloth: Cloth) -> SeenTable:
    """The table under the best layout, less whatever a rival layout would have otherwise."""
    best, *rivals = layouts
    table = _table(best, cloth)
    position, opponent_turned = table.position, table.opponent_turned
    for rival in rivals:
        position = _agreed(position, best, rival)
        if best.heaps(HeapRole.FAR_PLAYER) != rival.heaps(HeapRole.FAR_PLAYER):
            opponent_turned = UNKNOWN
    if sides := open_sides(best, cloth):
        return SeenTable(_possible(_without(position, sides)), UNKNOWN)
    return SeenTable(_possible(position), opponent_turned)


def open_sides(layout: HeapLayout, cloth: Cloth) -> list[HeapRole]:
    """The sides where what passes for the rows may be centre piles, with the true rows out of the picture."""
    sides = []
    for side in SIDES:
        column, outwards = layout.column(side)
        breadth = layout.frame.breadth(layout.rows(side))
        is_wider_than_one_column = layout.right - layout.left > 2 * (breadth + WIDEST_GAP)
        if is_wider_than_one_column or layout.shows_a_run(side):
            continue
        edge = column + outwards * breadth / 2
        beyond = complex(edge, layout.lines[0]), complex(edge + outwards * WIDEST_GAP, layout.lines[-1])
        if not cloth.shows(*beyond) or cloth.things(*beyond):
            sides.append(side)
    return sides


def _without(position: Position, sides: Sequence[HeapRole]) -> Position:
    """The players' piles go too, since they are named by their place between the two sides."""
    rows = [row for number, row in enumerate(ROWS) if HeapRole(number // LINES) in sides]
    for pile in (*rows, *OWN_PILES):
        position = position.with_top(pile, UNKNOWN)
    return replace(position, centre_complete=False, talon=UNKNOWN, opponent_talon=UNKNOWN)


def is_cut_off(layout: HeapLayout, cloth: Cloth) -> bool:
    far_corner = complex(layout.right + 0.5, layout.lines[-1] + 2)
    if open_sides(layout, cloth) or not cloth.shows(2 * layout.middle - far_corner, far_corner):
        return True
    unread = [layout.frame.place(seen) for heap in layout.roles if not heap.top for seen in heap.cards]
    return not all(cloth.shows(place - 0.6 - 0.6j, place + 0.6 + 0.6j) for place in unread)


def _table(layout: HeapLayout, cloth: Cloth) -> SeenTable:
    near, far = (
        PlayerSide(layout, cloth, HeapRole.NEAR_PLAYER),
        PlayerSide(layout, cloth, HeapRole.FAR_PLAYER),
    )
    own, other = near.piles(far), far.piles(near)
    centre = [_centre_top(heap) for heap in layout.heaps(HeapRole.CENTRE)]
    middle = (
        complex(layout.left + 0.9, layout.lines[0] - 0.4),
        complex(layout.right - 0.9, layout.lines[-1] + 0.4),
    )
    is_complete = None not in centre and cloth.shows(*middle) and not cloth.things(*middle)
    position = Position(
        crapette=own.crapette,
        turned=own.turned,
        discard=own.discard,
        talon=UNKNOWN if own.stock is UNKNOWN else own.stock is not None,
        opponent_crapette=other.crapette,
        opponent_discard=other.discard,
        opponent_talon=UNKNOWN if other.stock is UNKNOWN else other.stock is not None,
        rows=tuple(_row_top(layout, cloth, side, line) for side in SIDES for line in range(LINES)),
        centre=tuple(sorted(card for card in centre if card))[: 2 * LINES],
        centre_complete=is_complete and len(centre) <= 2 * LINES and not _joins_a_row(layout, *middle),
    )
    return SeenTable(position, other.turned)


def _joins_a_row(layout: HeapLayout, one_corner: complex, other_corner: complex) -> bool:
    """Whether a pile of the centre, which is between these corners, may have been taken for part of a row."""
    elsewhere = [heap for heap, (role, _line) in layout.roles.items() if role is not HeapRole.CENTRE]
    places = np.array([layout.frame.place(seen) for heap in elsewhere for seen in heap.cards])
    return bool(within(places, one_corner, other_corner).any()) or any(
        heap.top and _reach_past_the_top(layout, side, heap) > ROW_END_SLACK
        for side in SIDES
        for heap in layout.rows(side)
    )


def _reach_past_the_top(layout: HeapLayout, side: HeapRole, heap: Heap) -> float:
    """How much further out than its top card a heap goes, when a row would end with it."""
    _column, outwards = layout.column(side)
    distances = {seen: outwards * layout.frame.place(seen).real for seen in heap.cards}
    return max(distances.values()) - distances[heap.top or heap.cards[0]]


def _row_top(layout: HeapLayout, cloth: Cloth, side: HeapRole, line: int) -> Top:
    column, outwards = layout.column(side)

    def how_far_out(heap: Heap) -> float:
        return max(outwards * layout.frame.place(seen).real for seen in heap.cards)

    heaps = sorted(layout.heaps(side, line), key=how_far_out)
    if not heaps:
        start = complex(column, layout.lines[line])
        is_bare = cloth.is_bare(start - 0.35 - 0.35j, start + 0.35 + 0.35j)
        along = start - 0.3j, start + 1.2 * outwards + 0.3j
        return None if is_bare and cloth.shows(*along) and not cloth.things(*along) else UNKNOWN
    top = heaps[-1].top
    if top is None:
        return UNKNOWN
    place = layout.frame.place(top)
    is_on_its_line = min(layout.lines, key=lambda y: abs(y - place.imag)) == layout.lines[line]
    if not is_on_its_line or _reach_past_the_top(layout, side, heaps[-1]) > ROW_END_SLACK:
        return UNKNOWN
    # A card that could not be read may lie next along the row.
    edge = place + outwards * layout.frame.breadth(heaps) / 2
    unread = cloth.things(edge - 0.3j, edge + outwards + 0.3j)
    if any(SMALLEST_CARD < thing.area < LARGEST_PILE and not thing.is_a_back for thing in unread):
        return UNKNOWN
    # Cards laid side by side are one row only if they follow one another.
    for inner, outer in pairwise(heaps):
        if inner.top and all(misfit(seen.card, Place.ROW, inner.top.card) for seen in outer.cards):
            return UNKNOWN
    return top.card


def _centre_top(heap: Heap) -> Card | None:
    top = heap.top
    if top is None:
        return None
    higher = [seen for seen in heap.cards if seen.card.suit == top.card.suit and seen.card > top.card]
    return None if higher else top.card


def _agreed(position: Position, best: HeapLayout, rival: HeapLayout) -> Position:
    """Puts in doubt every pile to which the two layouts give different heaps."""

    def differs(role: HeapRole, line: int = 0) -> bool:
        return best.heaps(role, line) != rival.heaps(role, line)

    doubts = [row for number, row in enumerate(ROWS) if differs(HeapRole(number // LINES), number % LINES)]
    if differs(HeapRole.NEAR_PLAYER):
        doubts += [pile for pile in OWN_PILES if not pile.is_opponents]
    if differs(HeapRole.FAR_PLAYER):
        doubts += [pile for pile in OWN_PILES if pile.is_opponents]
    for pile in doubts:
        position = position.with_top(pile, UNKNOWN)
    if differs(HeapRole.CENTRE):
        shared = [
            _centre_top(heap) for heap in best.heaps(HeapRole.CENTRE) if heap in rival.heaps(HeapRole.CENTRE)
        ]
        kept = Counter(position.centre) & Counter(card for card in shared if card)
        position = replace(position, centre=tuple(kept.elements()), centre_complete=False)
    return position


def _possible(position: Position) -> Position:
    """Where the table would need a third copy of a card, puts in doubt every pile that holds one."""
    while card := position.surplus():
        for pile in PILES:
            if position[pile] == card:
                position = position.with_top(pile, UNKNOWN)
        centre = tuple(top for top in position.centre if top.suit != card.suit or top.rank < card.rank)
        if centre != position.centre:
            position = replace(position, centre=centre, centre_complete=False)
    return position
