"""Finds and reads the corner indices in a picture, with three networks.

The finder points at them and the reader names them. The reader takes any letter for the nearest rank, so
the verifier, which also knows letters that are no rank, can refuse its reading.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from PIL import Image

from marquoir.crapette import Card
from marquoir.photo import signs
from marquoir.photo.patches import Floats, balanced, nudged, patch_matrix, peaks

MODELS = Path(__file__).with_name("models")
# The finder knows indices of 15 to 50 pixels, so it searches the picture at each of these sizes.
SEARCHED_PIXELS = (3_200_000, 800_000, 130_000)
MOST_ENLARGEMENT = 1.4
LEAST_HEAT, HOT = 0.15, 0.3
# These bound the time that any picture can take.
MOST_PLACES, MOST_SIDE_LOOKS, MOST_SECOND_READINGS = 600, 40, 70
SIDE_CUTS = np.array([(-0.22, 0, 0, 0), (0.22, 0, 0, 0)])
# A first reading below HOPELESS ends there. Between the two, the index is read again from a few more cuts.
HOPELESS, CLEAR = 0.08, 0.95
SECOND_CUTS = np.array([(0, 0, 0, 0), (-0.04, 0, 0.05, 0.07), (0.04, 0, -0.05, -0.07)])
# A corner this sure may stand alone. A fainter one only counts beside another corner of its card.
SURE, FAINT = 0.8, 0.3
# The verifier refuses a reading to which it gives less chance than this.
PLAUSIBLE = 0.25

_STRIP_HEIGHT, _STRIP_OVERLAP = 512, 32
_PATCHES_AT_ONCE = 32
_ENGLISH_SIGNS = signs.RANK_SIGNS[:13]
_CARDS = [Card.read(rank + suit) for rank in _ENGLISH_SIGNS for suit in signs.SUIT_SIGNS]


@dataclass(frozen=True)
class Corner:
    """One index. Points and vectors are complex numbers: x rightwards, y downwards."""

    card: Card
    at: complex
    up: complex  # from the foot of the suit to the head of the rank
    confidence: float
    is_bare_one: bool = False  # a French Ace, or half of a 10


def find_corners(picture: Image.Image) -> list[Corner]:
    levels = _halvings(picture)
    found, heat = _search(levels)
    if not len(found):
        return []
    ranks, suits, places = _read(levels, found)
    # In a tight fan, the finder may point between two indices.
    between = found[(heat > HOT) & (_card_chances(ranks, suits).max(axis=1) < CLEAR)][:MOST_SIDE_LOOKS]
    if len(between):
        beside = _read(levels, np.concatenate([nudged(between, cut[None]) for cut in SIDE_CUTS]))
        ranks, suits, places = map(np.concatenate, zip((ranks, suits, places), beside, strict=True))
    confidence = _card_chances(ranks, suits).max(axis=1)
    again = [each for each in _best_apart(places, confidence, 0.15) if HOPELESS < confidence[each] < CLEAR]
    again = again[:MOST_SECOND_READINGS]
    if again:
        cuts = [_read(levels, nudged(places[again], cut[None])) for cut in SECOND_CUTS]
        ranks[again], suits[again], places[again] = (
            np.mean(part, axis=0) for part in zip(*cuts, strict=True)
        )
    chances = _card_chances(ranks, suits)
    confidence = chances.max(axis=1)
    is_bare_one = ranks.argmax(axis=1) == signs.RANK_SIGNS.index("1")
    legible = [each for each in _best_apart(places, confidence, 0.27) if confidence[each] >= FAINT]
    if not legible:
        return []
    second_opinions = _card_chances(*_read(levels, places[legible], "verifier")[:2])
    return [
        Corner(
            _CARDS[chances[kept].argmax()],
            complex(*places[kept, :2]),
            complex(*places[kept, 2:]),
            float(confidence[kept]),
            bool(is_bare_one[kept]),
        )
        for kept, second_opinion in zip(legible, second_opinions, strict=True)
        if second_opinion[chances[kept].argmax()] >= PLAUSIBLE
    ]


@cache
def _network(name: str) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # those that Windows collects
    options = onnxruntime.SessionOptions()
    # One thread leaves the other cores to the pages, and no arena gives the memory back afterwards.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(MODELS / f"{name}.onnx", options, ["CPUExecutionProvider"])


def _run(name: str, pixels: Floats) -> Floats:
    return np.asarray(_network(name).run(None, {"pixels": np.ascontiguousarray(pixels, np.float32)})[0])


def _halvings(picture: Image.Image) -> list[Image.Image]:
    levels = [picture]
    while min(levels[-1].size) > 200:
        levels.append(levels[-1].reduce(2))
    return levels


def _search(levels: Sequence[Image.Image]) -> tuple[Floats, Floats]:
    """Every place that may hold an index, in pixels of the full picture, and its heat. Hottest first."""
    width, height = levels[0].size
    gain = 1 / max(float(np.percentile(np.asarray(levels[-1]), 99.5)) * 1.1, 40)
    found, heats = [], []
    scale = 2 * MOST_ENLARGEMENT
    for pixels in SEARCHED_PIXELS:
        scale = min(math.sqrt(pixels / (width * height)), scale / 2)
        size = (max(8, round(width * scale)), max(8, round(height * scale)))
        source = next((level for level in reversed(levels) if level.width >= 0.95 * size[0]), levels[0])
        answer = _finder_answer(np.asarray(source.resize(size, Image.Resampling.BILINEAR)), gain)
        places, heat = peaks(answer, LEAST_HEAT)
        found.append(places * ([width / size[0], height / size[1]] * 2))
        heats.append(heat)
    places, heat = np.concatenate(found), np.concatenate(heats)
    kept = _best_apart(places, heat, 0.2, unless_turned=True)
    return places[kept], heat[kept]


def _finder_answer(pixels: Floats, gain: float) -> Floats:
    """Runs the finder a strip at a time, to bound its memory."""
    strips = []
    for top in range(0, len(pixels), _STRIP_HEIGHT):
        start = max(0, top - _STRIP_OVERLAP)
        strip = pixels[start : top + _STRIP_HEIGHT + _STRIP_OVERLAP].transpose(2, 0, 1)[None]
        answer = _run("finder", np.ascontiguousarray(strip) * np.float32(gain))[0]
        strips.append(answer[:, (top - start) // signs.CELL :][:, : _STRIP_HEIGHT // signs.CELL])
    return np.concatenate(strips, axis=1)


def _best_apart(places: Floats, scores: Floats, apart: float, unless_turned: bool = False) -> list[int]:
    """The best places first, leaving out each one that is within `apart` lengths of a better one."""
    centres, ups = places[:, 0] + 1j * places[:, 1], places[:, 2] + 1j * places[:, 3]
    left_out = np.zeros(len(places), bool)
    kept: list[int] = []
    for number in np.argsort(-scores, kind="stable"):
        if left_out[number] or len(kept) == MOST_PLACES:
            continue
        kept.append(int(number))
        near = abs(centres - centres[number]) < apart * abs(ups[number])
        if unless_turned:
            near &= abs(ups / ups[number] - 1) < 0.4
        left_out |= near
    return kept


def _read(
    levels: Sequence[Image.Image], places: Floats, network: str = "reader"
) -> tuple[Floats, Floats, Floats]:
    """The chances of each rank sign and of each suit, and the places as the reader corrects them."""
    answers = []
    for start in range(0, len(places), _PATCHES_AT_ONCE):
        patches = [_patch(levels, place) for place in places[start : start + _PATCHES_AT_ONCE]]
        answers.append(_run(network, balanced(np.stack(patches))))
    ranks, suits, corrections = np.split(np.concatenate(answers), [len(signs.RANK_SIGNS) + 1, -4], axis=1)
    return _softmax(ranks), _softmax(suits), nudged(places, corrections / signs.CORRECTION_GAIN)


def _patch(levels: Sequence[Image.Image], place: Floats) -> Floats:
    """Cuts from the smallest copy of the picture that has enough detail, so as not to skip pixels."""
    halvings = int(np.clip(math.log2(math.hypot(*place[2:]) / 28), 0, len(levels) - 1))
    matrix = patch_matrix(place / 2**halvings).ravel().tolist()
    size = (signs.PATCH_WIDTH, signs.PATCH_HEIGHT)
    patch = levels[halvings].transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
    return np.asarray(patch)


def _softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))


def _card_chances(ranks: Floats, suits: Floats) -> Floats:
    """The chance of each of the 52 cards, whether its pack is French or English."""
    merged = ranks[:, : len(_ENGLISH_SIGNS)].copy()
    for french, english in signs.FRENCH_SIGNS.items():
        merged[:, signs.RANK_SIGNS.index(english)] += ranks[:, signs.RANK_SIGNS.index(french)]
    return np.asarray((merged[:, :, None] * suits[:, None, :]).reshape(len(ranks), -1))
