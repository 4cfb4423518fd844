"""Says what is on top of each pile, or that it is in doubt."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from marquoir.crapette import ROWS, UNKNOWN, Card, Place, Position, Top, misfit
from marquoir.photo.cloth import Cloth
from marquoir.photo.heaps import Heap
from marquoir.photo.layout import LINES, Layout, Role
from marquoir.photo.own_piles import PlayerSide
from marquoir.photo.result import OWN_PILES, PILES


@dataclass(frozen=True)
class Table:
    """From the side of the player at the bottom of the picture. What is not known is in doubt."""

    position: Position
    opponent_turned: Top


def read_table(layouts: Sequence[Layout], cloth: Cloth) -> Table:
    """The table under the best layout, less whatever a rival layout would have otherwise."""
    best, *rivals = layouts
    table = _table(best, cloth)
    position, opponent_turned = table.position, table.opponent_turned
    for rival in rivals:
        position = _agreed(position, best, rival)
        if best.heaps(Role.FAR_PLAYER) != rival.heaps(Role.FAR_PLAYER):
            opponent_turned = UNKNOWN
    return Table(_possible(position), opponent_turned)


def is_cut_off(layout: Layout, cloth: Cloth) -> bool:
    far_corner = complex(layout.right + 0.5, layout.lines[-1] + 2)
    if not cloth.shows(2 * layout.middle - far_corner, far_corner):
        return True
    unread = [layout.frame.place(seen) for heap in layout.roles if not heap.top for seen in heap.cards]
    return not all(cloth.shows(place - 0.6 - 0.6j, place + 0.6 + 0.6j) for place in unread)


def _table(layout: Layout, cloth: Cloth) -> Table:
    near, far = PlayerSide(layout, cloth, Role.NEAR_PLAYER), PlayerSide(layout, cloth, Role.FAR_PLAYER)
    own, other = near.piles(far), far.piles(near)
    centre = [_centre_top(heap) for heap in layout.heaps(Role.CENTRE)]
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
        rows=tuple(
            _row_top(layout, cloth, side, line)
            for side in (Role.LEFT_ROW, Role.RIGHT_ROW)
            for line in range(LINES)
        ),
        centre=tuple(sorted(card for card in centre if card))[: 2 * LINES],
        centre_complete=is_complete and len(centre) <= 2 * LINES,
    )
    return Table(position, other.turned)


def _row_top(layout: Layout, cloth: Cloth, side: Role, line: int) -> Top:
    outwards, column = (-1, layout.left) if side is Role.LEFT_ROW else (1, layout.right)

    def how_far_out(heap: Heap) -> float:
        return max(outwards * layout.frame.place(seen).real for seen in heap.cards)

    heaps = sorted(layout.heaps(side, line), key=how_far_out)
    if not heaps:
        start = complex(column, layout.lines[line])
        is_bare = cloth.is_bare(start - 0.35 - 0.35j, start + 0.35 + 0.35j)
        return None if is_bare and not cloth.things(start - 0.3j, start + 1.2 * outwards + 0.3j) else UNKNOWN
    top = heaps[-1].top
    if top is None or how_far_out(heaps[-1]) > outwards * layout.frame.place(top).real + 0.45:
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


def _agreed(position: Position, best: Layout, rival: Layout) -> Position:
    """Puts in doubt every pile to which the two layouts give different heaps."""

    def differs(role: Role, line: int = 0) -> bool:
        return best.heaps(role, line) != rival.heaps(role, line)

    doubts = [row for number, row in enumerate(ROWS) if differs(Role(number // LINES), number % LINES)]
    if differs(Role.NEAR_PLAYER):
        doubts += [pile for pile in OWN_PILES if not pile.is_opponents]
    if differs(Role.FAR_PLAYER):
        doubts += [pile for pile in OWN_PILES if pile.is_opponents]
    for pile in doubts:
        position = position.with_top(pile, UNKNOWN)
    if differs(Role.CENTRE):
        shared = [_centre_top(heap) for heap in best.heaps(Role.CENTRE) if heap in rival.heaps(Role.CENTRE)]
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
