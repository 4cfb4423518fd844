"""The geometry of an arrow from one card to another."""

from typing import NamedTuple

WIDTH, HEIGHT = 52, 66  # of a card, as in the card macro


class Arrow(NamedTuple):
    style: str
    start: tuple[int, int]  # the card that moves
    shaft: str  # SVG paths; empty when the card stays where it is
    head: str


def _edge(centre: complex, toward: complex) -> complex:
    """Where a line from the middle of a card leaves it, so that arrows hide no index."""
    way = toward - centre
    return centre + way / max(abs(way.real) / (WIDTH / 2 - 3), abs(way.imag) / (HEIGHT / 2 - 5))


def _point(at: complex) -> str:
    return f"{at.real:.0f} {at.imag:.0f}"


def arrow(start: tuple[int, int], end: tuple[int, int], style: str) -> Arrow:
    if start == end:
        return Arrow(style, start, "", "")
    source, target = (complex(x + WIDTH / 2, y + HEIGHT / 2) for x, y in (start, end))
    way = target - source
    side = way * 1j / abs(way)
    middle = source + way / 2
    if way.real == 0:  # along a column: bow toward the middle of the table, around the cards between
        bend = middle + (84 if source.real < 160 else -84)
    else:
        bend = middle + side * abs(way) * (0.12 if side.imag > 0 else -0.12)
    tail, tip = _edge(source, bend), _edge(target, bend)
    back = (bend - tip) / abs(bend - tip)
    neck = tip + back * 13
    head = f"M{_point(tip)}L{_point(neck + back * 8j)} {_point(neck - back * 8j)}Z"
    return Arrow(style, start, f"M{_point(tail)}Q{_point(bend)} {_point(neck)}", head)
