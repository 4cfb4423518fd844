"""Finds where the rows, the centre and the players' own piles lie among the heaps.

Measures here are in card widths, in a frame where the players sit at the top and the bottom.
"""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise, product
from statistics import median

import numpy as np

from marquoir.crapette import Place, misfit
from marquoir.photo.cards import SeenCard
from marquoir.photo.heaps import Heap
from marquoir.photo.patches import Floats

LINES = 4
LINE_SPACINGS = np.arange(1.0, 2.7, 0.08)
NARROWEST_MIDDLE, WIDEST_MIDDLE = 2.7, 7.5  # between the first cards of facing rows
# How far a row's first card usually strays from its place.
SLACK_ACROSS, SLACK_DOWN = 0.33, 0.24
# What each way of explaining a heap costs. A row that starts just where it should costs nothing.
CENTRE_COST, OWN_PILE_COST, ROW_TAIL_COST, STRAY_COST = 0.7, 1.2, 4.0, 6.5
EMPTY_ROW_COST, ABSENT_PLAYER_COST, CROWDING_COST, RAGGED_COST = 1.0, 2.0, 4.0, 3.0
# Any layout that costs less than this more than the best one may be the true one.
RIVAL_MARGIN = 2.0
MOST_HEAPS = 40
# An untidy game costs about 1 a heap, on average.
MOST_COST_OF_A_HEAP = 1.4


class HeapRole(IntEnum):
    LEFT_ROW = 0
    RIGHT_ROW = 1
    CENTRE = 2
    NEAR_PLAYER = 3
    FAR_PLAYER = 4
    STRAY = 5


@dataclass(frozen=True)
class Frame:
    origin: complex
    rightwards: complex  # one card width long

    def place(self, seen: SeenCard) -> complex:
        return (seen.centre - self.origin) / self.rightwards

    def breadth(self, heaps: Sequence[Heap]) -> float:
        """How much room most of their cards take from left to right: more when they lie sideways."""
        cards = [heap.cards[0] for heap in heaps]
        sideways = [seen for seen in cards if ((seen.up / self.rightwards) ** 2).real > 0]
        return sideways[0].height / sideways[0].width if 2 * len(sideways) > len(cards) else 1


@dataclass(frozen=True)
class HeapLayout:
    frame: Frame
    left: float  # the x of the left rows' first cards
    right: float
    lines: tuple[float, ...]  # the y of each pair of rows, from the far side
    roles: dict[Heap, tuple[HeapRole, int]]  # a row's heap also has its line
    cost: float

    @property
    def middle(self) -> complex:
        return complex((self.left + self.right) / 2, (self.lines[0] + self.lines[-1]) / 2)

    def heaps(self, role: HeapRole, line: int = 0) -> list[Heap]:
        return [heap for heap, found in self.roles.items() if found == (role, line)]

    def column(self, side: HeapRole) -> tuple[float, int]:
        """The x at which one side's rows start, and the way that they grow."""
        return (self.left, -1) if side is HeapRole.LEFT_ROW else (self.right, 1)

    def rows(self, side: HeapRole) -> list[Heap]:
        return [heap for line in range(LINES) for heap in self.heaps(side, line)]

    def shows_a_run(self, side: HeapRole) -> bool:
        """Some cards of that side follow one another as they only do in a row."""
        _column, outwards = self.column(side)
        deep = [heap for heap in self.rows(side) if heap.top and len(heap.cards) > 1]
        return any(_unlike_a_row(heap, self.frame, outwards) == 0 for heap in deep)

    @property
    def has_room_for_the_centre(self) -> bool:
        """Two columns of piles fit between the rows."""
        centre = self.heaps(HeapRole.CENTRE)
        row = self.frame.breadth(self.rows(HeapRole.LEFT_ROW) + self.rows(HeapRole.RIGHT_ROW))
        pile = self.frame.breadth(centre)
        # The rows' places are known to a quarter of a card.
        if self.right - self.left + 0.25 < row + 2 * pile:
            return False
        # Three piles or more show where a column is, and the other must fit beside it.
        offsets = [abs(self.frame.place(heap.cards[0]).real - self.middle.real) for heap in centre]
        return len(centre) < 3 or (self.right - self.left) / 2 + max(offsets) > row / 2 + 1.5 * pile

    @property
    def is_a_game(self) -> bool:
        places = set(self.roles.values())
        rows = [role for role, _line in places if role in (HeapRole.LEFT_ROW, HeapRole.RIGHT_ROW)]
        has_a_player = bool(self.heaps(HeapRole.NEAR_PLAYER) or self.heaps(HeapRole.FAR_PLAYER))
        if len(set(rows)) < 2 or len(rows) < (3 if has_a_player else 7) or len(self.roles) < 6:
            return False
        return self.cost < MOST_COST_OF_A_HEAP * len(self.roles)


def likely_layouts(heaps: Sequence[Heap]) -> list[HeapLayout]:
    """The best layout, then its rivals. None at all if the cards do not lie like a game."""
    if not 6 <= len(heaps) <= MOST_HEAPS:
        return []
    layouts = [layout for frame in _frames(heaps) for layout in _layouts(heaps, frame)]
    layouts.sort(key=lambda layout: layout.cost)
    if not layouts or not layouts[0].is_a_game:
        return []
    return [layout for layout in layouts if layout.cost < layouts[0].cost + RIVAL_MARGIN][:6]


def _frames(heaps: Sequence[Heap]) -> Iterator[Frame]:
    """Cards lie roughly square to the table, which leaves two ways that the players may be sitting."""
    cards = [heap.top or heap.cards[0] for heap in heaps]
    turn = cmath.phase(sum(seen.up**4 for seen in cards)) / 4
    width = median(seen.width for seen in cards)
    origin = complex(median(seen.centre.real for seen in cards), median(seen.centre.imag for seen in cards))
    for angle in (turn, turn - cmath.pi / 2 if turn > 0 else turn + cmath.pi / 2):
        yield Frame(origin, cmath.rect(width, angle))


def _layouts(heaps: Sequence[Heap], frame: Frame) -> Iterator[HeapLayout]:
    """Tries a grid of places for the rows, and gives the best layout for each assignment of roles."""
    places = [sorted(map(frame.place, heap.cards), key=lambda place: place.real) for heap in heaps]
    left_ends, right_ends = (np.array([each[end] for each in places]) for end in (0, -1))
    columns = np.array(
        [
            (left, right)
            for left, right in product(_rounded(right_ends.real), _rounded(left_ends.real))
            if NARROWEST_MIDDLE < right - left < WIDEST_MIDDLE and left < 1 and right > -1
        ]
    )
    if not len(columns):
        return
    middles, spacings = (grid.ravel() for grid in np.meshgrid(np.arange(-2, 2, 0.14), LINE_SPACINGS))
    lines = middles[:, None] + spacings[:, None] * (np.arange(LINES) - 1.5)
    costs, line_numbers = _costs(heaps, frame, left_ends, right_ends, columns, lines)
    cheapest = costs[0]
    for role_costs in costs[1:]:
        cheapest = np.minimum(cheapest, role_costs)
    totals = cheapest.sum(axis=2)
    seen = set()
    for flat in np.argsort(totals, axis=None)[:300]:
        column, grid = np.unravel_index(flat, totals.shape)
        roles = np.argmin([np.broadcast_to(each, cheapest.shape)[column, grid] for each in costs], axis=0)
        assigned = tuple(
            (HeapRole(role), int(line_numbers[role][grid, number]) if role < HeapRole.CENTRE else 0)
            for number, role in enumerate(roles.tolist())
        )
        if assigned not in seen:
            seen.add(assigned)
            cost = (
                float(totals[column, grid])
                + _cost_of_roles(assigned)
                + _cost_of_ragged_piles(assigned, left_ends.imag)
            )
            left, right = columns[column]
            yield HeapLayout(
                frame, left, right, tuple(lines[grid]), dict(zip(heaps, assigned, strict=True)), cost
            )


def _rounded(values: Floats) -> list[float]:
    return sorted({round(value * 4) / 4 for value in values.tolist()})


def _costs(
    heaps: Sequence[Heap], frame: Frame, left_ends: Floats, right_ends: Floats, columns: Floats, lines: Floats
) -> tuple[list[Floats], list[Floats]]:
    """For each role, an array of costs by pair of columns, set of lines and heap. Then each row's line."""
    left, right = (columns[:, side, None, None].astype(np.float32) for side in (0, 1))
    first, last = (lines[None, :, line, None].astype(np.float32) for line in (0, -1))
    costs, line_numbers = [], []
    for starts, column, outwards in ((right_ends, left, -1), (left_ends, right, 1)):
        off_line = abs(starts.imag[None, :, None] - lines[:, None, :]).astype(np.float32)
        line_numbers.append(off_line.argmin(axis=2))
        beyond = (starts.real.astype(np.float32) - column) * outwards
        across = (beyond / SLACK_ACROSS) ** 2 / 2
        across = np.where(beyond > 0, np.minimum(across, ROW_TAIL_COST), across)
        unlike_a_row = np.array([_unlike_a_row(heap, frame, outwards) for heap in heaps], np.float32)
        costs.append(across + ((off_line.min(axis=2) / SLACK_DOWN) ** 2 / 2 + unlike_a_row))
    middles = ((left_ends + right_ends) / 2).astype(np.complex64)
    x, y = middles.real, middles.imag
    spread = _outside(abs(right_ends - left_ends).astype(np.float32), 0, 0.6).clip(0, 3)
    mixed = np.array([len({seen.card.suit for seen in heap.cards}) > 1 for heap in heaps], np.float32)
    in_centre = _outside(y, first - 0.5, last + 0.5) + spread + 2 * mixed + CENTRE_COST
    costs.append(_outside(x, left + 0.95, right - 0.95) + in_centre)
    beside = _outside(x, left - 2.5, right + 2.5) + spread + OWN_PILE_COST
    costs.append(beside + _outside(y, last + 1.15, last + 4))
    costs.append(beside + _outside(y, first - 4, first - 1.15))
    costs.append(np.full((1, 1, len(heaps)), STRAY_COST, np.float32))
    return costs, line_numbers


def _outside(values: Floats, low: Floats | float, high: Floats | float) -> Floats:
    return np.asarray((np.maximum(np.maximum(low - values, values - high), 0) / 0.2) ** 2 / 2)


def _unlike_a_row(heap: Heap, frame: Frame, outwards: int) -> float:
    """A row's cards follow one another outwards. A centre pile's are of one suit."""
    cards = sorted(heap.cards, key=lambda seen: outwards * frame.place(seen).real)
    if len(cards) == 1:
        return 0
    if abs(frame.place(cards[-1]).real - frame.place(cards[0]).real) < 0.25:
        cards.sort(key=lambda seen: -seen.card.rank)
    follows = [misfit(upper.card, Place.ROW, lower.card) is None for lower, upper in pairwise(cards)]
    return 2 * follows.count(False) / len(follows)


def _cost_of_roles(assigned: Sequence[tuple[HeapRole, int]]) -> float:
    """What cannot be told heap by heap: places left empty, and places with too many heaps."""
    rows = {place for place in assigned if place[0] in (HeapRole.LEFT_ROW, HeapRole.RIGHT_ROW)}
    cost = EMPTY_ROW_COST * (2 * LINES - len(rows))
    cost += CROWDING_COST * max(0, assigned.count((HeapRole.CENTRE, 0)) - 2 * LINES)
    for player in (HeapRole.NEAR_PLAYER, HeapRole.FAR_PLAYER):
        piles = assigned.count((player, 0))
        cost += CROWDING_COST * max(0, piles - 3) if piles else ABSENT_PLAYER_COST
    return cost


def _cost_of_ragged_piles(assigned: Sequence[tuple[HeapRole, int]], ys: Floats) -> float:
    """A player's own piles lie roughly in a line."""
    cost = 0.0
    for player in (HeapRole.NEAR_PLAYER, HeapRole.FAR_PLAYER):
        own = ys[[role is player for role, _line in assigned]]
        if len(own):
            cost += min(RAGGED_COST, float(_outside(np.array(np.ptp(own)), 0, 1.0)))
    return cost
