"""The geometry of an arrow from one card to another. Points are complex numbers: x + iy."""

from collections.abc import Sequence
from typing import NamedTuple

from marquoir.cards.layout import CARD_HEIGHT, CARD_WIDTH

TopLeft = tuple[int, int]  # of a card

_SIDEWAYS = [side * distance for distance in (14, 35, 60, 85, 110) for side in (1, -1)]  # bends to try
_ALONG = [step / 16 for step in range(1, 16)]  # where a curve is tested for what it hides
_INDEX_WIDTH, _INDEX_HEIGHT = 34, 32
_SHORTEST = 42
_HEAD_LENGTH, _HEAD_HALF_WIDTH = 13, 8
_COST_OVER_CARD, _COST_OVER_INDEX, _COST_OFF_TABLE, _COST_TOO_SHORT = 1, 5, 9, 99


class Arrow(NamedTuple):
    style: str
    start: TopLeft  # of the card that moves
    shaft: str  # SVG paths; empty when the card stays where it is
    head: str


def _card_edge(middle: complex, toward: complex, inset: int = 3) -> complex:
    """Where a line from the middle of a card leaves it, so that arrows hide no index."""
    way = toward - middle
    half_width, half_height = CARD_WIDTH / 2 - inset, CARD_HEIGHT / 2 - inset - 2
    return middle + way / max(abs(way.real) / half_width, abs(way.imag) / half_height)


def _svg_point(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


def _cost_of_passing(point: complex, cards: Sequence[TopLeft], table_width: int) -> int:
    if not (12 < point.real < table_width - 12 and point.imag > 4):
        return _COST_OFF_TABLE
    for x, y in cards:
        across, down = point.real - x, point.imag - y
        if 0 < across < CARD_WIDTH and 0 < down < CARD_HEIGHT:
            return _COST_OVER_INDEX if across < _INDEX_WIDTH and down < _INDEX_HEIGHT else _COST_OVER_CARD
    return 0


def _best_bend(source: complex, target: complex, cards: Sequence[TopLeft], table_width: int) -> complex:
    """The control point of the gentlest curve that hides the least."""
    halfway = (source + target) / 2
    sideways = (target - source) * 1j / abs(target - source)

    def cost(bend: complex) -> float:
        tail, tip = _card_edge(source, bend), _card_edge(target, bend)
        points = ((1 - t) ** 2 * tail + 2 * t * (1 - t) * bend + t**2 * tip for t in _ALONG)
        total = (
            sum(_cost_of_passing(point, cards, table_width) for point in points) + abs(bend - halfway) / 40
        )
        if abs(tip - bend) + abs(bend - tail) < _SHORTEST:
            total += _COST_TOO_SHORT
        return total

    return min((halfway + sideways * distance for distance in _SIDEWAYS), key=cost)


def arrow(start: TopLeft, end: TopLeft, style: str, cards: Sequence[TopLeft], table_width: int) -> Arrow:
    """`cards` are the places that show a card."""
    if start == end:
        return Arrow(style, start, "", "")
    source, target = (complex(x + CARD_WIDTH / 2, y + CARD_HEIGHT / 2) for x, y in (start, end))
    bend = _best_bend(source, target, [card for card in cards if card not in (start, end)], table_width)
    tail = _card_edge(source, bend)
    tip = _card_edge(target, bend, inset=3 if end in cards else 16)
    backwards = (bend - tip) / abs(bend - tip)
    neck = tip + backwards * _HEAD_LENGTH
    barb = backwards * 1j * _HEAD_HALF_WIDTH
    head = f"M{_svg_point(tip)}L{_svg_point(neck + barb)} {_svg_point(neck - barb)}Z"
    return Arrow(style, start, f"M{_svg_point(tail)}Q{_svg_point(bend)} {_svg_point(neck)}", head)
