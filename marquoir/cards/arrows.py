"""The geometry of an arrow from one card to another."""

from collections.abc import Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 52, 66  # of a card, as in the card macro
_OFFSETS = [side * offset for offset in (14, 35, 60, 85, 110) for side in (1, -1)]
_ALONG = [step / 16 for step in range(1, 16)]


class Arrow(NamedTuple):
    style: str
    start: tuple[int, int]  # the card that moves
    shaft: str  # SVG paths; empty when the card stays where it is
    head: str


def _edge(centre: complex, toward: complex, inset: int = 3) -> complex:
    """Where a line from the middle of a card leaves it, so that arrows hide no index."""
    way = toward - centre
    return centre + way / max(abs(way.real) / (WIDTH / 2 - inset), abs(way.imag) / (HEIGHT / 2 - inset - 2))


def _point(at: complex) -> str:
    return f"{at.real:.0f} {at.imag:.0f}"


def _in_the_way(point: complex, cards: Sequence[tuple[int, int]]) -> int:
    """The cost of passing there: most over a card's index, or off the table."""
    if not (12 < point.real < 308 and point.imag > 4):
        return 9
    for x, y in cards:
        if 0 < point.real - x < WIDTH and 0 < point.imag - y < HEIGHT:
            return 5 if point.real - x < 34 and point.imag - y < 32 else 1
    return 0


def _bend(source: complex, target: complex, cards: Sequence[tuple[int, int]]) -> complex:
    """The control point of the gentlest curve that hides the least."""
    way = target - source

    def cost(bend: complex) -> float:
        tail, tip = _edge(source, bend), _edge(target, bend)
        points = ((1 - t) ** 2 * tail + 2 * t * (1 - t) * bend + t**2 * tip for t in _ALONG)
        too_short = 99 * (abs(tip - bend) + abs(bend - tail) < 42)
        return (
            sum(_in_the_way(point, cards) for point in points) + abs(bend - source - way / 2) / 40 + too_short
        )

    return min((source + way / 2 + way * 1j / abs(way) * offset for offset in _OFFSETS), key=cost)


def arrow(
    start: tuple[int, int], end: tuple[int, int], style: str, cards: Sequence[tuple[int, int]]
) -> Arrow:
    """`cards` are the places that show a card."""
    if start == end:
        return Arrow(style, start, "", "")
    source, target = (complex(x + WIDTH / 2, y + HEIGHT / 2) for x, y in (start, end))
    bend = _bend(source, target, [card for card in cards if card not in (start, end)])
    tail, tip = _edge(source, bend), _edge(target, bend, 3 if end in cards else 16)
    back = (bend - tip) / abs(bend - tip)
    neck = tip + back * 13
    head = f"M{_point(tip)}L{_point(neck + back * 8j)} {_point(neck - back * 8j)}Z"
    return Arrow(style, start, f"M{_point(tail)}Q{_point(bend)} {_point(neck)}", head)
