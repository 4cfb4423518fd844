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
