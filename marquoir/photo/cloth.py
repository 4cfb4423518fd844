"""Tells bare table from anything else: a card's back, an unread card, a hand, glare, the picture's edge."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from marquoir.photo.cards import SeenCard
from marquoir.photo.layout import HeapLayout
from marquoir.photo.patches import Floats
from marquoir.photo.plane import Plane, project

CELLS_A_CARD = 5  # across its width
PIXELS_A_CELL = 5
REACH = 9  # card widths from the middle of the table
SMALLEST_CARD, LARGEST_PILE = 0.8, 3.3  # square card widths
# The least change that is not cloth, as logarithms: brighter, darker (a shadow is still cloth), another hue.
BRIGHTER, DARKER, OTHER_HUE, ROUGHER = 0.25, 0.7, 0.12, 0.07

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Thing:
    """Something that is neither cloth nor a card that was read."""

    centre: complex
    area: float  # in square card widths
    colour: Floats  # the logarithms of red, green and blue
    # It has the size of a card and is not the colour of the cards' paper.
    is_a_back: bool


class Cloth:
    """The table from above, in small cells, in the layout's frame."""

    def __init__(
        self, picture: Image.Image, plane: Plane, layout: HeapLayout, cards: Sequence[SeenCard]
    ) -> None:
        steps = (np.arange(2 * REACH * CELLS_A_CARD) + 0.5) / CELLS_A_CARD - REACH
        self._places = layout.middle + steps + 1j * steps[:, None]
        on_plane = layout.frame.origin + self._places * layout.frame.rightwards
        in_picture = project(np.linalg.inv(plane.from_picture), on_plane)
        self._seen = within(in_picture, 2 + 2j, complex(*picture.size) - 2 - 2j)
        self._under_cards = np.any([seen.holds(on_plane, margin=0.2) for seen in cards], axis=0)
        pixels = _from_above(picture, plane, layout).reshape(len(steps), PIXELS_A_CELL, -1, PIXELS_A_CELL, 3)
        self._colour = np.log(pixels.mean(axis=(1, 3)) + 12)
        roughness = np.log(pixels.mean(axis=4) + 12).std(axis=(1, 3))
        on_top_cards = np.any([seen.holds(on_plane) for seen in cards], axis=0) & self._seen
        self._paper = np.percentile(self._colour[on_top_cards], 70, axis=0)
        far_corner = complex(layout.right + 1.5, layout.lines[-1] + 2)
        playing_area = within(self._places, 2 * layout.middle - far_corner, far_corner)
        self._odd = self._unlike_cloth(roughness, playing_area & self._seen & ~self._under_cards)
        self._odd &= self._seen & ~self._under_cards

    def shows(self, one_corner: complex, other_corner: complex) -> bool:
        """Whether a rectangle is inside the picture."""
        area = within(self._places, one_corner, other_corner)
        return bool(area.any() and self._seen[area].mean() > 0.95)

    def is_bare(self, one_corner: complex, other_corner: complex) -> bool:
        area = within(self._places, one_corner, other_corner)
        if not self.shows(one_corner, other_corner):
            return False
        return bool(self._odd[area].mean() < 0.12 and self._under_cards[area].mean() < 0.6)

    def things(self, one_corner: complex, other_corner: complex) -> list[Thing]:
        """What reaches into a rectangle and is large enough to hide an index."""
        padded = np.pad(self._odd, 1)
        neighbours = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).sum(axis=(2, 3))
        # Thin lines are the edges of piles, of the mat or of shadows.
        solid = (neighbours >= 6) & ~self._under_cards
        area = within(self._places, one_corner, other_corner)
        return [self._thing(cells) for cells in _patches(solid, area) if np.count_nonzero(area[cells]) >= 5]

    def _thing(self, cells: tuple[NDArray[np.intp], ...]) -> Thing:
        places, colour = self._places[cells], np.median(self._colour[cells], axis=0)
        area = len(places) / CELLS_A_CARD**2
        is_card_sized = SMALLEST_CARD < area < LARGEST_PILE and abs(places - places.mean()).max() < 1.35
        change = colour - self._paper
        is_a_back = bool(is_card_sized and (change.min() < -0.15 or np.ptp(change) > 0.1))
        return Thing(complex(places.mean()), area, colour, is_a_back)

    def _unlike_cloth(self, roughness: Floats, sample: Mask) -> Mask:
        """Fits the cloth's colour as a smooth surface, leaving out what does not fit, and compares."""
        if np.count_nonzero(sample) < 50:
            return np.ones_like(sample)
        local = (self._places - self._places[sample].mean()) / REACH
        x, y = local.real, local.imag
        terms = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=2)
        change = self._colour - np.median(self._colour[sample], axis=0)
        for _ in range(3):
            error = abs(change).sum(axis=2)
            fitting = sample & (error <= np.percentile(error[sample], 70))
            change = self._colour - terms @ np.linalg.lstsq(terms[fitting], self._colour[fitting])[0]
        light = change.mean(axis=2)
        hue = abs(change - light[..., None]).max(axis=2)

        def limit(values: Floats, least: float, spreads: float) -> float:
            return max(least, spreads * float(np.median(abs(values[sample]))))

        is_lighter, is_darker = light > limit(light, BRIGHTER, 4.5), -light > limit(light, DARKER, 4.5)
        is_rougher = roughness > limit(roughness, ROUGHER, 3.5)
        return np.asarray(is_lighter | is_darker | is_rougher | (hue > limit(hue, OTHER_HUE, 5)))


def within(points: NDArray[np.complex128], one_corner: complex, other_corner: complex) -> Mask:
    offsets, size = points - (one_corner + other_corner) / 2, other_corner - one_corner
    return (abs(offsets.real) <= abs(size.real) / 2) & (abs(offsets.imag) <= abs(size.imag) / 2)


def _from_above(picture: Image.Image, plane: Plane, layout: HeapLayout) -> Floats:
    step = layout.frame.rightwards / (CELLS_A_CARD * PIXELS_A_CELL)
    start = layout.frame.origin + (layout.middle - REACH * (1 + 1j)) * layout.frame.rightwards
    onto_plane = np.array(
        [[step.real, -step.imag, start.real], [step.imag, step.real, start.imag], [0, 0, 1]]
    )
    middle = layout.frame.origin
    shrink = max(1, round(abs(plane.in_picture(middle + step) - plane.in_picture(middle))))
    matrix = np.diag([1 / shrink, 1 / shrink, 1]) @ np.linalg.inv(plane.from_picture) @ onto_plane
    side = 2 * REACH * CELLS_A_CARD * PIXELS_A_CELL
    coefficients = (matrix / matrix[2, 2]).ravel()[:8].tolist()
    view = picture.reduce(shrink).transform(
        (side, side), Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BILINEAR
    )
    return np.asarray(view, np.float32)


def _patches(mask: Mask, starting_in: Mask) -> list[tuple[NDArray[np.intp], ...]]:
    """The rows and columns of each group of touching cells."""
    remaining = {(row, column) for row, column in np.argwhere(mask).tolist()}
    patches = []
    for start in map(tuple, np.argwhere(mask & starting_in).tolist()):
        if start not in remaining:
            continue
        remaining.remove(start)
        cells = [start]
        for row, column in cells:
            touching = {
                (row - 1, column),
                (row + 1, column),
                (row, column - 1),
                (row, column + 1),
            } & remaining
            remaining -= touching
            cells.extend(touching)
        patches.append(tuple(np.array(cells).T))
    return patches
