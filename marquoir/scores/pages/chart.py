"""The geometry of the small chart of a lead over time."""

from collections.abc import Sequence
from typing import NamedTuple

WIDTH, HEIGHT, _MARGIN = 300, 120, 10
_MOST_POINTS = 150


class Chart(NamedTuple):
    points: list[tuple[float, float]]
    level: float  # the height of "no lead"
    highest: int
    lowest: int


def chart(leads: Sequence[int]) -> Chart | None:
    last = len(leads) - 1
    if last < 1:
        return None
    highest, lowest = max(0, *leads), min(0, *leads)

    def height(lead: int) -> float:
        return round(_MARGIN + (highest - lead) * (HEIGHT - 2 * _MARGIN) / (highest - lowest), 1)

    shown = {
        *range(0, last, last // _MOST_POINTS + 1),
        last,
        leads.index(max(leads)),
        leads.index(min(leads)),
    }
    points = [(round(_MARGIN + n * (WIDTH - 2 * _MARGIN) / last, 1), height(leads[n])) for n in sorted(shown)]
    return Chart(points, height(0), highest, lowest)
