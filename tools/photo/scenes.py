"""Small labelled scenes of drawn cards, which are all that the networks learn from."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from marquoir.photo.signs import RANK_SIGNS, SUIT_SIGNS
from tools.photo.arrays import Pixels, Points
from tools.photo.glyphs import UNFAMILIAR, Glyphs
from tools.photo.packs import Face, Pack, PrintedIndex, scribble, stamp
from tools.photo.surface import as_jpeg, cloth, lay, moved, noise, photographed, placement

SIDE = 224
SHORTEST_INDEX, LONGEST_INDEX = 15, 50
# The columns of a scene's labels. The vector runs from the foot of the suit to the top of the rank.
X, Y, UP_X, UP_Y, RANK, SUIT, SHOWING = range(7)
# An index must be read when this share of both its rank and its suit shows, and must not be below HIDDEN.
LEGIBLE, HIDDEN = 0.58, 0.2
# In the order of the reader's outputs, whose last means "no rank".
LABELS = (*RANK_SIGNS, UNFAMILIAR)

_SPOTS = np.array([(x, y) for x in np.linspace(0.05, 0.95, 7) for y in np.linspace(0.05, 0.95, 5)])


@dataclass(frozen=True)
class Scene:
    pixels: Pixels
    labels: Points


def draw_scene(glyphs: Glyphs, chance: Random) -> Scene:
    length = SHORTEST_INDEX * (LONGEST_INDEX / SHORTEST_INDEX) ** chance.random()
    canvas = _background(glyphs, chance)
    owners = np.zeros((SIDE, SIDE), np.uint8)
    laid: list[tuple[Face, Points]] = []
    squash, shadow = 1 - chance.uniform(0, 0.55) ** 2, chance.uniform(0.1, 0.7)
    for _ in range(chance.choice([0, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3])):
        pack = Pack(glyphs, 100, chance, french=chance.random() < 0.4)
        width = round(length / pack.index_length)
        pack.width, pack.height = width, round(pack.height * width / 100)
        for x, y, angle in _spread(pack, chance):
            face = _any_face(pack, chance)
            matrix = placement(face.pixels, x, y, angle, squash)
            lay(canvas, face.pixels, matrix, shadow)
            laid.append((face, matrix))
            outline = np.array([(0, 0), (pack.width, 0), (pack.width, pack.height), (0, pack.height)])
            cv2.fillConvexPoly(owners, moved(outline, matrix).round().astype(np.int32), len(laid))
    labels = [
        label
        for number, (face, matrix) in enumerate(laid, start=1)
        for index in face.indices
        if (label := _label(index, matrix, owners, number))
    ]
    seen = photographed(canvas, chance, blur=chance.random() ** 2 * length / 26)
    jpeg = np.frombuffer(as_jpeg(seen, chance.randint(40, 95)), np.uint8)
    pixels = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))[..., ::-1].copy()
    return Scene(pixels, np.array(labels, np.float32).reshape(-1, 7))


def _any_face(pack: Pack, chance: Random) -> Face:
    if chance.random() < 0.04:
        return pack.back()
    if UNFAMILIAR in pack.glyphs and chance.random() < 0.3:
        # On the face of any rank, so that only the sign tells them apart.
        sign = chance.choice([*[UNFAMILIAR] * 4, "Q", "8"])
        return pack.face(chance.choice(RANK_SIGNS[:13]), chance.choice(SUIT_SIGNS), sign)
    # Letters have an English and a French form to learn, so they come up more often.
    return pack.face(chance.choice([*RANK_SIGNS[:13], "A", "J", "Q", "Q", "K"]), chance.choice(SUIT_SIGNS))


def _spread(pack: Pack, chance: Random) -> Iterator[tuple[float, float, float]]:
    """The centres and angles of a fan, a row or a heap, whose first corners fall in the scene."""
    kind = chance.choice(["fan", "fan", "fan", "row", "column", "heap"])
    angle = chance.uniform(0, math.tau)
    corner = np.array([chance.uniform(0.15, 0.85), chance.uniform(0.15, 0.85)]) * SIDE
    count = chance.randint(1, 3) if kind == "heap" else chance.randint(3, 6)
    bend = chance.uniform(0.02, 0.22) if kind == "fan" else 0
    for number in range(count):
        step = {
            "fan": (pack.frame * chance.uniform(0.6, 1.5), chance.gauss(0, 0.04)),
            "row": (chance.uniform(0.2, 0.5), chance.gauss(0, 0.04)),
            "column": (chance.gauss(0, 0.05), (pack.top + pack.index_length) * chance.uniform(0.8, 1.5)),
            "heap": (chance.gauss(0, 0.12), chance.gauss(0, 0.12)),
        }[kind]
        turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
        corner += turn @ step * pack.width * (1 if number else -count / 2)
        x, y = corner + turn @ (pack.width * 0.4, pack.height * 0.4)
        yield x, y, angle
        angle += bend + chance.gauss(0, 0.05)


def _label(index: PrintedIndex, matrix: Points, owners: Pixels, owner: int) -> list[float] | None:
    middle = (index.rank_box[0] + index.rank_box[2]) / 2
    head, foot = moved(np.array([(middle, index.rank_box[1]), (middle, index.suit_box[3])]) - 0.5, matrix)
    centre = (head + foot) / 2 + 0.5
    if centre.min() < 0 or centre.max() >= SIDE:
        return None
    shares = []
    for box in (index.rank_box, index.suit_box):
        spots = moved(box[:2] + _SPOTS * (box[2:] - box[:2]), matrix).astype(int)
        x, y = spots[((spots >= 0) & (spots < SIDE)).all(axis=1)].T
        shares.append(np.count_nonzero(owners[y, x] == owner) / len(_SPOTS))
    if max(shares) == 0:
        return None
    return [*centre, *(head - foot), LABELS.index(index.sign), SUIT_SIGNS.index(index.suit), min(shares)]


def _background(glyphs: Glyphs, chance: Random) -> Pixels:
    """A cloth, often with clutter or print that could be taken for an index."""
    colour = (chance.uniform(20, 240) + noise(chance, 3) * 40).clip(5, 250)
    canvas = cloth(SIDE, SIDE, colour, chance)
    if chance.random() < 0.3:
        scribble(canvas, chance, chance.randint(5, 60))
    if chance.random() < 0.3:
        canvas[:] = cv2.addWeighted(canvas, 0.2, canvas, 0, 190)
        size = chance.randint(7, 26)
        ink = chance.choice([(25, 25, 25), (25, 25, 25), (190, 30, 30)])
        for y in range(size, min(SIDE, size * 10), round(size * chance.uniform(1.2, 1.7))):
            for x in range(size, min(SIDE, size * 10), size):
                glyph = chance.choice(glyphs[chance.choice(["?", chance.choice(RANK_SIGNS)])])
                if chance.random() < 0.75:
                    mask = cv2.resize(glyph, (size * 3 // 4, size), interpolation=cv2.INTER_AREA)
                    stamp(canvas, mask, x, y, ink)
    return np.rot90(canvas, chance.randrange(4)).copy()
