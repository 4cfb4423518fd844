"""Ranks and suits drawn from outlines, for the shapes that card makers use and fonts lack.

Points are "x,y" on a grid of 10 by 10. Strokes are separated by "|", and one that starts with "~" is rounded.
"""

from random import Random

import cv2
import numpy as np

from tools.photo.arrays import Pixels, Points

RING = "~5,0 0,0 0,3 0,7 0,10 5,10 10,10 10,7 10,3 10,0 5,0"
OVAL = "~5,0 1.5,0 0,3 0,7 1.5,10 5,10 8.5,10 10,7 10,3 8.5,0 5,0"
SHORT_RING = "~4.5,0 0,0 0,3 0,6 0,9 4.5,9 9,9 9,6 9,3 9,0 4.5,0"
SKELETONS = {
    "A": ["0.5,10 5,0 9.5,10|2,7 8,7", "0.5,10 4,0 6,0 9.5,10|2,6.5 8,6.5"],
    "1": ["5,0 5,10|2,2 5,0", "5,0 5,10|2,0.3 5,0", "5,0 5,10|0,3 5,0"],
    "2": ["~0,2.7 0,0 10,0 10,4 0,7 0,10|0,10 10,10", "~0.5,2.5 1,0 9,0 10,4 0,10|0,10 10,10"],
    "3": [
        "0,0 9.5,0 4,4|~4,4 10,3.6 10,7 10,10 0,10 0,7.7",
        "0.5,0 9,0 3.5,4.3|~3.5,4.3 9,3.5 10.5,7 8,10.3 2,10.3 0,8.5",
        "~0,2 1,0 9.5,0 9.5,4.6 4,4.6|~4,4.6 10,4.6 10,10 1,10 0,8",
    ],
    "4": ["7.5,10 7.5,0 0,7 10,7", "7.5,10 7.5,0 0,6.3 10,6.3", "3,0 0,7 10,7|7.5,3 7.5,10"],
    "5": ["9,0 1,0 0.5,4.6|~0.5,4.6 3,3.4 10,3.4 10,10 1,10 0,8"],
    "6": ["~9,1.2 8,0 0,0 0,5 0,10 10,10 10,3.8 1,3.8 0,6.5", "~7,0 2,1 0,5 0,10 10,10 10,3.8 1,3.8 0,6.5"],
    "7": ["0,0 10,0 3.5,10", "0,0 10,0|~10,0 5,5 4,10"],
    "8": ["~5,4.5 0.7,4.5 0.7,0 9.3,0 9.3,4.5 5,4.5|~5,4.5 0,4.5 0,10 10,10 10,4.5 5,4.5"],
    "9": [
        "~1,8.8 2,10 10,10 10,5 10,0 0,0 0,6.2 9,6.2 10,3.5",
        "~3,10 8,9 10,5 10,0 0,0 0,6.2 9,6.2 10,3.5",
    ],
    "10": [
        "0,0 0,10|~7,0 4,0 4,3 4,7 4,10 10,10 10,7 10,3 10,0 7,0",
        "0,0 0,10|~6.5,0 3.5,0 3,5 3.5,10 9.5,10 10,5 9.5,0 6.5,0",
        "-1,1.5 1,0 1,10|~7,0 4.5,0 4,5 4.5,10 9.5,10 10,5 9.5,0 7,0",
    ],
    "J": [
        "~7.5,0 7.5,7 7.5,10 0,10 0,6.7",
        "~7.5,0 7.5,8 7,10 2,10 0.5,8.6",
        "~7.5,0 7.5,8 7.5,10 1,10 1,8",
    ],
    "Q": [
        f"{SHORT_RING}|5,6.5 10,10.5",
        f"{SHORT_RING}|~4,8.8 6,10.7 10,10.7",
        f"{SHORT_RING}|~-1.5,7 4,5.5 7,10 11,10",
        f"{SHORT_RING}|~0,7 5,6 6,10.5 10,10.3",
        f"{SHORT_RING}|4.5,7 5.5,11",
        f"{RING}|~-1.5,6.5 3,6 8,9 12,9",
        f"{RING}|6,7.5 11.5,10",
        f"{OVAL}|~2,8 5,6.5 8,10 11,10",
        f"{OVAL}|7,8.5 10.5,10.5",
        f"{OVAL}|5,10 11,10",
    ],
    "K": ["1,0 1,10|9,0 1,6.3|4,4 9,10", "1,0 1,10|9,0 1.5,5 9,10"],
    "V": ["0.5,0 5,10 9.5,0"],
    "D": ["1,0 1,10|~1,0 5,0 10,0.5 10,9.5 5,10 1,10"],
    "R": ["1,0 1,10|~1,0 5,0 9,0 9,5 5,5 1,5|5,5 9,10", "1,0 1,10|~1,0 9,0 9,5 1,5|~4,5 8,5 8,10 10,10"],
}
SERIFS = {
    "A": "-1.2,10 2.7,10|7.3,10 11.2,10",
    "1": "1.5,10 8.5,10",
    "2": "10,10 10,8",
    "3": "0.2,0 0.2,1.8",
    "4": "5,10 10,10",
    "7": "0,0 0,2",
    "J": "4,0 11,0",
    "K": "-1,0 3.3,0|-1,10 3.3,10|6.5,0 11,0|6.5,10 11,10",
    "V": "-1.2,0 2.7,0|7.3,0 11.2,0",
    "D": "-1,0 2,0|-1,10 2,10",
    "R": "-1,0 2,0|-1,10 3.3,10|8,10 11,10",
}
# The right half of each suit, from the top down, with x measured from the middle.
HALF_SUITS = {
    "H": ["~0,2.6 1,0 4.6,0 5.4,3.6 2,7 0,10", "~0,2 1.5,-0.3 5,0.3 5,4.5 0,10"],
    "D": ["0,0 5,5 0,10", "~0,0 2,3 5,5|~5,5 2,7 0,10"],
    "S": ["~0,0 2,2.5 5.4,5 4.6,8.3 1.4,8.3 0.3,6.7", "~0,0 5,4.5 5,8 1.5,8 0.3,7"],
}
STEM = "~0,4 0.3,7 0.7,9 2,10|2,10 0,10"
HEIGHT = 72
MARGIN = 26


def stroked_rank(sign: str, chance: Random) -> Pixels:
    outline = chance.choice(SKELETONS[sign])
    if sign in SERIFS and chance.random() < 0.65:
        outline += "|" + SERIFS[sign]
    size = np.array([chance.uniform(0.45, 0.8), 1]) * HEIGHT / 10
    if sign == "1":
        size[0] *= 0.7
    thickness = chance.randint(5, 11 if sign == "10" else 14)
    canvas = np.zeros((HEIGHT + 2 * MARGIN, HEIGHT + 2 * MARGIN), np.uint8)
    lines = [(points * size + MARGIN).astype(np.int32) for points in _strokes(outline, chance, 0.12)]
    cv2.polylines(canvas, lines, False, 255, thickness, cv2.LINE_AA)
    return canvas


def stroked_suit(suit: str, chance: Random) -> Pixels:
    half = np.zeros((HEIGHT + 2 * MARGIN, HEIGHT), np.uint8)

    def place(points: Points) -> Points:
        return np.asarray(points * HEIGHT / 10 + (0, MARGIN))

    def fill(outline: str) -> None:
        points = np.concatenate(_strokes(outline, chance, 0.15))
        closed = np.concatenate([[(0, points[0, 1])], points, [(0, points[-1, 1])]])
        cv2.fillPoly(half, [place(closed).astype(np.int32)], 255, cv2.LINE_AA)

    if suit == "C":
        radius = chance.uniform(1.9, 2.5)
        leaves = place(np.array([(0, radius), (5 - radius, chance.uniform(5.4, 6.3)), (0, 5)])).astype(int)
        for (x, y), size in zip(leaves, (radius, radius, chance.uniform(0.7, 1.4)), strict=True):
            cv2.circle(half, (x, y), int(size * HEIGHT / 10), 255, -1, cv2.LINE_AA)
    else:
        fill(chance.choice(HALF_SUITS[suit]))
    if suit in "CS":
        fill(STEM)
    return np.hstack([half[:, ::-1], half])


def _strokes(outline: str, chance: Random, wobble: float) -> list[Points]:
    strokes = []
    for stroke in outline.split("|"):
        pairs = [pair.split(",") for pair in stroke.lstrip("~").split()]
        points = np.array([[float(value) + chance.gauss(0, wobble) for value in pair] for pair in pairs])
        strokes.append(_rounded(points) if stroke.startswith("~") else points)
    return strokes


def _rounded(points: Points) -> Points:
    """Chaikin's corner cutting, keeping both ends."""
    for _ in range(3):
        starts, ends = points[:-1], points[1:]
        cut = np.stack([0.75 * starts + 0.25 * ends, 0.25 * starts + 0.75 * ends], axis=1).reshape(-1, 2)
        points = np.concatenate([points[:1], cut, points[-1:]])
    return points
