"""Draws the faces and backs of invented packs of cards."""

from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np

from marquoir.photo.signs import FRENCH_SIGNS
from tools.photo.arrays import Colour, Pixels, Points
from tools.photo.glyphs import SUIT_CHARACTERS, Glyphs

# Pips in the upper half, as (column, row) from -1 to 1. Those above the middle are repeated upside down.
SIDES = [(-1, -1), (1, -1)]
PIPS: dict[str, list[tuple[float, float]]] = {
    "A": [(0, 0)],
    "2": [(0, -1)],
    "3": [(0, -1), (0, 0)],
    "4": [*SIDES],
    "5": [*SIDES, (0, 0)],
    "6": [*SIDES, (-1, 0), (1, 0)],
    "7": [*SIDES, (-1, 0), (1, 0), (0, 0.5)],
    "8": [*SIDES, (-1, 0), (1, 0), (0, -0.5)],
    "9": [*SIDES, (-1, -0.33), (1, -0.33), (0, 0)],
    "10": [*SIDES, (-1, -0.33), (1, -0.33), (0, -0.66)],
}
COURT_COLOURS = [(190, 30, 35), (225, 185, 40), (35, 60, 150), (20, 20, 25), (240, 240, 235), (40, 120, 70)]


@dataclass(frozen=True)
class PrintedIndex:
    """A corner's rank and suit. Each box is left, top, right, bottom as the index is read."""

    sign: str
    suit: str
    rank_box: Points
    suit_box: Points


@dataclass
class Face:
    pixels: Pixels
    indices: list[PrintedIndex] = field(default_factory=list)


class Pack:
    """One design of cards, `width` pixels wide. Its measures are shares of that width."""

    def __init__(self, glyphs: Glyphs, width: int, chance: Random, *, french: bool, any_style: bool = True):
        between = chance.uniform
        self.glyphs, self.width, self.chance, self.french = glyphs, width, chance, french
        self.height = round(width * between(1.4, 1.56))
        self.four_corners = chance.random() < (0.85 if french else 0.15) if any_style else french
        jumbo = any_style and chance.random() < 0.12
        self.rank_height = between(0.19, 0.26) if jumbo else between(0.11, 0.18)
        self.rank_width = self.rank_height * (between(0.45, 0.95) if any_style else between(0.55, 0.8))
        self.suit_height = self.rank_height * between(0.55, 1.0)
        self.suit_width = min(self.suit_height * between(0.7, 1.05), self.rank_width * 1.3)
        self.gap = self.rank_height * between(0.06, 0.3)
        self.top = between(0.04, 0.09)
        self.ten_width = self.rank_width * between(1.0, 1.5)
        half_index = max(self.rank_width * 1.15, self.suit_width) / 2
        self.middle = half_index + between(0.02, 0.055)
        self.frame = self.middle + half_index + between(0.0, 0.04)
        self.pip = between(0.12, 0.16) if jumbo else between(0.17, 0.24)
        self.paper: Colour = (between(238, 255), between(236, 252), between(222, 252))
        self.red: Colour = (between(150, 235), between(10, 55), between(15, 60))
        self.black: Colour = (between(10, 45), between(10, 45), between(10, 55))
        self.back_colour: Colour = (between(10, 200), between(10, 110), between(10, 200))

    @property
    def index_length(self) -> float:
        return self.rank_height + self.gap + self.suit_height

    def face(self, rank: str, suit: str, sign: str | None = None) -> Face:
        """`rank` is as an English pack shows it. `sign` is printed in the corners in its place."""
        pixels = self._blank()
        ink = self.red if suit in "HD" else self.black
        pip = self.chance.choice(self.glyphs[SUIT_CHARACTERS[suit]])
        if rank in PIPS:
            self._draw_pips(pixels, rank, pip, ink)
        else:
            self._draw_figure(pixels, pip, ink)
        in_french = {english: french for french, english in FRENCH_SIGNS.items()}
        sign = sign or (in_french.get(rank, rank) if self.french else rank)
        return Face(pixels, self._draw_indices(pixels, sign, suit, pip, ink))

    def back(self) -> Face:
        pixels = self._blank()
        border = round(self.width * self.top)
        inside = pixels[border:-border, border:-border]
        inside[:] = self.back_colour
        step = max(3, round(self.width * self.gap * 3))
        height, width = inside.shape[:2]
        for x in range(-height, width, step):
            cv2.line(inside, (x, 0), (x + height, height), self.paper, 1, cv2.LINE_AA)
            cv2.line(inside, (x + height, 0), (x, height), self.paper, 1, cv2.LINE_AA)
        return Face(pixels)

    def _blank(self) -> Pixels:
        pixels = np.empty((self.height, self.width, 3), np.uint8)
        cv2.rectangle(pixels, (0, 0), (self.width, self.height), self.paper, -1)
        return pixels

    def _draw_indices(
        self, pixels: Pixels, sign: str, suit: str, pip: Pixels, ink: Colour
    ) -> list[PrintedIndex]:
        glyph = self.chance.choice(self.glyphs[sign])
        rank_width = self.ten_width if sign == "10" else self.rank_width
        if sign in ("1", "J"):
            rank_width = min(rank_width, self.rank_height * glyph.shape[1] / glyph.shape[0])
        rank_ink = self._sized(glyph, rank_width, self.rank_height)
        suit_ink = self._sized(pip, self.suit_width, self.suit_height)
        rank_y = (self.top + self.rank_height / 2) * self.width
        suit_y = (self.top + self.index_length - self.suit_height / 2) * self.width
        far_corner = np.array([self.width, self.height] * 2)
        indices = []
        for middle in (self.middle, 1 - self.middle) if self.four_corners else (self.middle,):
            rank_box = stamp_both_ways(pixels, rank_ink, middle * self.width, rank_y, ink)
            suit_box = stamp_both_ways(pixels, suit_ink, middle * self.width, suit_y, ink)
            indices.append(PrintedIndex(sign, suit, rank_box, suit_box))
            indices.append(PrintedIndex(sign, suit, far_corner - rank_box, far_corner - suit_box))
        return indices

    def _draw_pips(self, pixels: Pixels, rank: str, pip: Pixels, ink: Colour) -> None:
        size = self.pip * (self.chance.uniform(1, 2.4) if rank == "A" else 1)
        mask = self._sized(pip, size * 0.9, size * 1.05)
        across = max(0.5 - self.frame - self.pip * 0.45, 0.08) * self.width
        down = self.height / 2 - (self.top + self.rank_height * 0.5 + self.pip * 0.6) * self.width
        for column, row in PIPS[rank]:
            draw = stamp_both_ways if row < 0 else stamp
            draw(pixels, mask, self.width / 2 + column * across, self.height / 2 + row * down, ink)

    def _draw_figure(self, pixels: Pixels, pip: Pixels, ink: Colour) -> None:
        chance = self.chance
        left, top = round(self.frame * self.width), round(chance.uniform(0.05, 0.2) * self.width)
        upper = pixels[top : self.height // 2, left:-left]
        scribble(upper, chance, 26)
        if chance.random() < 0.7:
            corner = (self.width - left, self.height - top)
            cv2.rectangle(pixels, (left, top), corner, chance.choice(COURT_COLOURS[2:4]), 1)
        lower_top = self.height - top - len(upper)
        pixels[lower_top : self.height - top, left:-left] = upper[::-1, ::-1]
        mask = self._sized(pip, self.pip * 0.85, self.pip)
        x, y = left + self.pip * self.width * 0.55, top + self.pip * self.width * 0.7
        halo = self._sized(pip, self.pip * 1.05, self.pip * 1.3)
        stamp_both_ways(pixels, halo, x, y, self.paper)
        stamp_both_ways(pixels, mask, x, y, ink)

    def _sized(self, glyph: Pixels, width: float, height: float) -> Pixels:
        size = (max(2, round(width * self.width)), max(2, round(height * self.width)))
        return cv2.resize(glyph, size, interpolation=cv2.INTER_AREA)


def scribble(pixels: Pixels, chance: Random, strokes: int) -> None:
    """Coloured patches, rings and lines, as busy as a court figure."""
    height, width = pixels.shape[:2]
    reach = max(2, width // 4)
    for _ in range(strokes):
        x, y = chance.randrange(width), chance.randrange(height)
        corners = [(x + chance.randint(-reach, reach), y + chance.randint(-reach, reach)) for _ in range(4)]
        shape, colour, kind = [np.array(corners, np.int32)], chance.choice(COURT_COLOURS), chance.random()
        if kind < 0.35:
            cv2.fillPoly(pixels, shape, colour, cv2.LINE_AA)
        elif kind < 0.55:
            cv2.circle(pixels, (x, y), chance.randint(1, reach // 2 + 1), colour, chance.choice([-1, 1, 2]))
        else:
            cv2.polylines(pixels, shape, False, chance.choice([colour, COURT_COLOURS[3]]), 1, cv2.LINE_AA)


def stamp(pixels: Pixels, mask: Pixels, x: float, y: float, ink: Colour) -> Points:
    """Prints `mask` centred on a point, moved inside the picture if need be, and returns its box."""
    mask = mask[: pixels.shape[0], : pixels.shape[1]]
    height, width = mask.shape
    left = min(max(round(x - width / 2), 0), pixels.shape[1] - width)
    top = min(max(round(y - height / 2), 0), pixels.shape[0] - height)
    area = pixels[top : top + height, left : left + width]
    area[:] = area + (np.array(ink, np.float32) - area) * (mask[..., None] * np.float32(1 / 255))
    return np.array([left, top, left + width, top + height], float)


def stamp_both_ways(pixels: Pixels, mask: Pixels, x: float, y: float, ink: Colour) -> Points:
    stamp(pixels[::-1, ::-1], mask, x, y, ink)
    return stamp(pixels, mask, x, y, ink)
