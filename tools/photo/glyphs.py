"""The shapes of ranks and suits, as masks of ink cropped to their edges."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from marquoir.photo.signs import RANK_SIGNS, SUIT_SIGNS
from tools.photo.arrays import Pixels
from tools.photo.strokes import stroked_rank, stroked_suit

SUIT_CHARACTERS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
STRAY_CHARACTERS = "abcdefghkmnpstuwxyzBCEFGHLMNPSTUWXYZ&%?#"
# Court cards of other countries, and whatever else a corner may show. B, the most like a rank, comes often.
UNFAMILIAR = "unfamiliar"
UNFAMILIAR_SIGNS = (*"BBBBBBBBBBBBCCEEFGHHLMNPSTTUWWXYZДДБПФЖΣΩ&$", "Kn", "Kn", "11", "12", "13")
IN_NO_FONT = "\U0010fffd"

# For each rank sign, and each suit's character, the shapes to choose from.
Glyphs = dict[str, list[Pixels]]


@cache
def printed(text: str, font: Path) -> Pixels:
    canvas = Image.new("L", (200, 170))
    ImageDraw.Draw(canvas).text((35, 120), text, 255, _font(font), anchor="ls")
    return np.asarray(canvas)


def has_character(font: Path, character: str) -> bool:
    ink = printed(character, font)
    return bool(ink.any()) and not np.array_equal(ink, printed(IN_NO_FONT, font))


def plain_glyphs(rank_font: Path, suit_font: Path) -> Glyphs:
    """One shape for each sign, just as the fonts have it."""
    ranks = {sign: [cropped(printed(sign, rank_font))] for sign in RANK_SIGNS}
    return ranks | {sign: [cropped(printed(sign, suit_font))] for sign in SUIT_CHARACTERS.values()}


def varied_glyphs(families: Sequence[Sequence[Path]], count: int, chance: Random) -> Glyphs:
    """`count` distorted shapes for each sign, from fonts and outlines. Stray letters are under "?"."""
    families = [usable for fonts in families if (usable := [f for f in fonts if has_character(f, "Q")])]
    suit_fonts = [font for fonts in families for font in fonts if all(has_character(font, s) for s in "♠♥♦♣")]

    def from_a_font(text: str) -> Pixels:
        return printed(text, chance.choice(chance.choice(families)))

    def rank(sign: str) -> Pixels:
        return stroked_rank(sign, chance) if chance.random() < 0.45 else from_a_font(sign)

    def suit(letter: str) -> Pixels:
        if chance.random() < 0.55:
            return stroked_suit(letter, chance)
        return printed(SUIT_CHARACTERS[letter], chance.choice(suit_fonts))

    glyphs = {sign: [distorted(rank(sign), chance) for _ in range(count)] for sign in RANK_SIGNS}
    for letter in SUIT_SIGNS:
        glyphs[SUIT_CHARACTERS[letter]] = [distorted(suit(letter), chance) for _ in range(count)]
    glyphs["?"] = [cropped(from_a_font(chance.choice(STRAY_CHARACTERS))) for _ in range(count)]
    return glyphs


def with_unfamiliar(glyphs: Glyphs, families: Sequence[Sequence[Path]], chance: Random) -> Glyphs:
    """Adds signs that are no rank, and Queens whose tail is a bar."""

    def one_of(signs: Sequence[str]) -> Pixels:
        while True:
            sign, font = chance.choice(signs), chance.choice(chance.choice(families))
            if has_character(font, sign[0]):
                return printed(sign, font)

    count = len(glyphs["Q"])
    return glyphs | {
        UNFAMILIAR: [distorted(one_of(UNFAMILIAR_SIGNS), chance) for _ in range(3 * count)],
        "Q": glyphs["Q"] + [distorted(barred(one_of("OO0Q"), chance), chance) for _ in range(count // 2)],
    }


def barred(ring: Pixels, chance: Random) -> Pixels:
    """Struck through, at or below its middle."""
    height, width = cropped(ring).shape
    ink = np.pad(cropped(ring), 20)
    level, slope = chance.uniform(0.48, 0.8), chance.uniform(-0.04, 0.14)
    ends = [(chance.uniform(-0.25, 0.1), level - slope), (chance.uniform(1, 1.25), level + slope)]
    start, end = ((round(20 + x * width), round(20 + y * height)) for x, y in ends)
    return cv2.line(ink, start, end, 255, chance.randint(4, 10), cv2.LINE_AA)


def distorted(ink: Pixels, chance: Random) -> Pixels:
    """Thickened and gently bent."""
    ink = np.pad(cropped(ink), 12)
    if chance.random() < 0.5:
        ink = cv2.dilate(ink, np.ones((chance.randint(1, 4), chance.randint(1, 5)), np.uint8))
    height, width = ink.shape
    strength = chance.uniform(0, 2.4)
    bends = np.array([chance.gauss(0, strength) for _ in range(32)], np.float32).reshape(4, 4, 2)
    field = cv2.resize(bends, (width, height), interpolation=cv2.INTER_CUBIC)
    rows, columns = np.indices(ink.shape, np.float32)
    return cropped(cv2.remap(ink, columns + field[..., 0], rows + field[..., 1], cv2.INTER_LINEAR))


def cropped(ink: Pixels) -> Pixels:
    x, y, width, height = cv2.boundingRect((ink > 60).astype(np.uint8))
    return ink[y : y + height, x : x + width].copy()


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 96)
