"""A cloth on which cards are laid, and the camera that sees it."""

import math
from functools import lru_cache
from random import Random

import cv2
import numpy as np

from tools.photo.arrays import Pixels, Points

SHADOW_MARGIN = 4


def noise(chance: Random, *shape: int) -> Pixels:
    return np.random.default_rng(chance.getrandbits(32)).standard_normal(shape, np.float32)


def cloth(width: int, height: int, colour: Points, chance: Random) -> Pixels:
    """Felt, wood grain or checks, around one colour."""
    kind = chance.choice(["felt", "felt", "wood", "wood", "checks"])
    cells = (height // 3, 6) if kind == "wood" else (height // 2, width // 2)
    shade = cv2.resize(noise(chance, *cells), (width, height)) * chance.uniform(0.01, 0.09)
    shade += cv2.resize(noise(chance, 7, 7), (width, height), interpolation=cv2.INTER_CUBIC) * 0.03
    if kind == "checks":
        side, depth = chance.randint(8, 45), chance.uniform(0.05, 0.2)
        shade += depth * (np.arange(width) // side % 2 - 0.5)
        shade += depth * (np.arange(height) // side % 2 - 0.5)[:, None]
    return cv2.merge([cv2.convertScaleAbs(shade + 1, alpha=float(channel)) for channel in colour])


def placement(card: Pixels, x: float, y: float, angle: float, squash: float = 1) -> Points:
    """The matrix that lays a card's centre on a point, turned clockwise by `angle` radians."""
    cos, sin = math.cos(angle), math.sin(angle)
    turn = np.array([[cos, -sin], [sin * squash, cos * squash]])
    return np.column_stack([turn, (x, y) - turn @ (card.shape[1] / 2, card.shape[0] / 2)])


def moved(points: Points, matrix: Points) -> Points:
    return np.asarray(points @ matrix[:, :2].T + matrix[:, 2])


def lay(canvas: Pixels, card: Pixels, matrix: Points, shadow: float) -> None:
    """Lays a card with rounded corners, darkening what is just around it by the share `shadow`."""
    height, width = card.shape[:2]
    outline = moved(np.array([(0, 0), (width, 0), (width, height), (0, height)]), matrix)
    left, top = np.maximum(outline.min(axis=0) - SHADOW_MARGIN, 0).astype(int)
    right, bottom = np.minimum(outline.max(axis=0) + SHADOW_MARGIN, canvas.shape[1::-1]).astype(int)
    if right <= left or bottom <= top:
        return
    local = matrix - [[0, 0, left], [0, 0, top]]
    size = (right - left, bottom - top)
    cover = cv2.warpAffine(_rounded_card(width, height), local, size)
    colours = cv2.warpAffine(card, local, size, borderMode=cv2.BORDER_REPLICATE)
    area = canvas[top:bottom, left:right]
    light = cv2.cvtColor(1 - cv2.blur(cover, (4, 4)) * shadow, cv2.COLOR_GRAY2RGB)
    area[:] = cv2.blendLinear(colours, cv2.multiply(area, light, dtype=cv2.CV_8U), cover, 1 - cover)


def photographed(canvas: Pixels, chance: Random, blur: float, darkest: float = 0.4) -> Pixels:
    """Uneven light, a colour cast, haze, blur, sharpening and grain."""
    height, width = canvas.shape[:2]
    cast = np.array([chance.uniform(0.8, 1), chance.uniform(0.87, 1), chance.uniform(0.7, 1)], np.float32)
    cast *= chance.uniform(darkest, 1.1) / cast.max()
    light = (1 + noise(chance, 3, 3, 1).clip(-2, 2) * chance.uniform(0.02, 0.12)) * cast
    haze = chance.uniform(0, 0.6) ** 2
    lit: Pixels = cv2.multiply(canvas, cv2.resize(light * (1 - haze), (width, height)), dtype=cv2.CV_32F)
    lit = cv2.GaussianBlur(lit + haze * 230 * float(cast.mean()), (0, 0), max(blur, 0.2))
    if chance.random() < 0.4:
        amount = chance.uniform(0.3, 1.2)
        lit = cv2.addWeighted(lit, 1 + amount, cv2.GaussianBlur(lit, (0, 0), 1.3), -amount, 0)
    grain = noise(chance, height, width, 1) * chance.uniform(0, 5)
    return np.asarray((lit + grain).clip(0, 255).astype(np.uint8))


def as_jpeg(pixels: Pixels, quality: int) -> bytes:
    return cv2.imencode(".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


@lru_cache(maxsize=8)
def _rounded_card(width: int, height: int) -> Pixels:
    radius = max(2, width // 18)
    mask = np.zeros((height, width), np.uint8)
    mask[radius:-radius, radius:-radius] = 1
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))
    return cv2.dilate(mask, disc).astype(np.float32)
