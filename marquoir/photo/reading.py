"""From a picture to a table: corners, then cards, then heaps, then piles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np
from PIL import Image

from marquoir.crapette import UNKNOWN, Card
from marquoir.photo.cards import SeenCard, diagonals, group_corners
from marquoir.photo.cloth import Cloth
from marquoir.photo.corners import Corner, find_corners
from marquoir.photo.heaps import Heap, heaps_of
from marquoir.photo.layout import likely_layouts
from marquoir.photo.plane import Plane
from marquoir.photo.result import PILES, Advice, CardRead, PhotoReading
from marquoir.photo.table import SeenTable, is_cut_off, open_sides, read_table

DARKEST_PAPER = 60  # out of 255
# The steepest edges of a sharp picture, 1,000 pixels wide, climb more than this share of its range a pixel.
SOFTEST_EDGES = 0.2
SHORTEST_INDEX = 15  # pixels
MOST_UNPLACED = 24


def read_picture(picture: Image.Image) -> PhotoReading:
    return interpret(picture, find_corners(picture))


def interpret(picture: Image.Image, corners: Sequence[Corner]) -> PhotoReading:
    plane = Plane.fitted(diagonals(corners), picture.size)
    cards = group_corners([plane.corner(corner) for corner in corners])
    heaps = heaps_of(cards)
    layouts = likely_layouts(heaps)
    table, cut_off = None, False
    if layouts:
        cloth = Cloth(picture, plane, layouts[0], cards)
        if layouts[0].has_room_for_the_centre:
            table, cut_off = read_table(layouts, cloth), is_cut_off(layouts[0], cloth)
        else:
            cut_off = len(open_sides(layouts[0], cloth)) == 1
    tops = {heap.top for heap in heaps}
    reading = PhotoReading(
        cards=tuple(_card_read(seen, seen in tops, plane, picture) for seen in cards),
        position=table.position if table else None,
        opponent_turned=table.opponent_turned if table else UNKNOWN,
        unplaced=_unplaced(heaps, table),
        advice=None,
    )
    if table and not reading.doubts:
        return reading
    advice = _problem_with(picture, corners if cards else ())
    if advice is None and cut_off:
        advice = Advice.CUT_OFF
    if advice is None and table is None:
        advice = Advice.NO_GAME if cards else Advice.NO_CARDS
    return replace(reading, advice=advice)


def _card_read(seen: SeenCard, is_on_top: bool, plane: Plane, picture: Image.Image) -> CardRead:
    def in_fractions(point: complex) -> tuple[float, float]:
        at = plane.in_picture(point)
        x, y = np.clip([at.real / picture.width, at.imag / picture.height], 0, 1).round(4).tolist()
        return x, y

    clearest = max(seen.corners, key=lambda corner: corner.confidence)
    return CardRead(seen.card, in_fractions(clearest.at), in_fractions(seen.centre), is_on_top)


def _unplaced(heaps: Sequence[Heap], table: SeenTable | None) -> tuple[Card, ...]:
    cards = Counter(seen.card for heap in heaps for seen in heap.likely_tops)
    if table:
        placed = [*(table.position[pile] for pile in PILES), *table.position.centre, table.opponent_turned]
        cards -= Counter(top for top in placed if isinstance(top, Card))
    return tuple(sorted(list(cards.elements())[:MOST_UNPLACED]))


def _problem_with(picture: Image.Image, corners: Sequence[Corner]) -> Advice | None:
    """What is wrong with the picture itself."""
    small = picture.reduce(max(1, round(max(picture.size) / 1000))).convert("L")
    grey = np.asarray(small, np.float32)
    darkest, brightest = np.percentile(grey, [0.5, 99.5])
    if brightest < DARKEST_PAPER:
        return Advice.DARK
    if min(grey.shape) > 2 and brightest - darkest > 60:
        # A shaken camera blurs one direction only, so the softer of the two counts.
        steepest = min(np.percentile(abs(np.diff(grey, axis=axis)), 99.8) for axis in (0, 1))
        if steepest < SOFTEST_EDGES * (brightest - darkest):
            return Advice.BLURRED
    if corners and median(abs(corner.up) for corner in corners) < max(
        SHORTEST_INDEX, max(picture.size) / 150
    ):
        return Advice.TOO_FAR
    return None
