"""What the reader is shown, and how its answer is marked."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from marquoir.photo.patches import balanced, nudged, patch_matrix, peaks
from marquoir.photo.signs import CORRECTION_GAIN, PATCH_HEIGHT, PATCH_WIDTH, RANK_SIGNS
from tools.photo.arrays import Pixels, Points
from tools.photo.dataset import Dataset
from tools.photo.finder_lessons import as_input
from tools.photo.networks import READER_HEADS
from tools.photo.scenes import HIDDEN, LEGIBLE, RANK, SHOWING, SUIT

NOT_AN_INDEX = len(RANK_SIGNS)
HALF, WHOLE = 0.45, 0.85
# How many of each kind of patch make a batch.
INDICES, FINDER_MISTAKES, BADLY_CUT, COVERED = 48, 10, 4, 2
# The usual error of the finder: across, along, angle and size.
JITTER = (0.055, 0.06, 0.13, 0.1)
SCENES_SEARCHED_FOR_MISTAKES = 5000
# Later steps add harder colours.
STEPS_IN_PLAIN_COLOURS = 5_000
# A row here is a scene's label with the scene's number after it.
SCENE = -1


class ReaderLessons:
    def __init__(self, scenes: Dataset, finder: nn.Module) -> None:
        self.pictures = scenes.pictures
        rows = np.concatenate([_numbered(labels, number) for number, labels in enumerate(scenes.labels)])
        # Half of a B is also half of an R, so an unfamiliar sign is only taught whole.
        self.legible = rows[rows[:, SHOWING] >= np.where(rows[:, RANK] == NOT_AN_INDEX, WHOLE, LEGIBLE)]
        is_half_covered = (rows[:, SHOWING] >= HALF) & (rows[:, SHOWING] < WHOLE)
        self.half_covered = rows[is_half_covered & (rows[:, RANK] != NOT_AN_INDEX)]
        self.covered = rows[rows[:, SHOWING] < HIDDEN / 2]
        self.mistakes = _mistakes(scenes, finder)

    def loss(
        self, network: nn.Module, chance: np.random.Generator, step: int, half_covered: int = 0
    ) -> Tensor:
        indices = chance.choice(self.legible, INDICES)
        indices[:half_covered] = chance.choice(self.half_covered, half_covered)
        nudges = chance.normal(0, JITTER, (INDICES, 4))
        badly_cut = chance.choice(self.legible, BADLY_CUT)
        turns = chance.choice([np.pi, np.pi, 1.3, -1.3, 2.2, -2.2], BADLY_CUT)
        badly_cut[:, :4] = nudged(badly_cut, np.outer(turns, [0, 0, 1, 0]))
        wrong = [chance.choice(self.mistakes, FINDER_MISTAKES), chance.choice(self.covered, COVERED)]
        others = np.concatenate([badly_cut, *wrong])
        rows = np.concatenate([indices, others])
        places = nudged(rows, np.concatenate([nudges, chance.normal(0, JITTER, (len(others), 4)) / 2]))
        patches = [self._cut(int(row[SCENE]), place, chance) for row, place in zip(rows, places, strict=True)]
        if step > STEPS_IN_PLAIN_COLOURS:
            patches = [_retouched(patch, chance) for patch in patches]
        rank, suit, correction = network(torch.from_numpy(balanced(np.stack(patches)))).split(READER_HEADS, 1)
        ranks = torch.tensor([*indices[:, RANK], *[NOT_AN_INDEX] * len(others)]).long()
        wanted_correction = torch.from_numpy(-nudges * CORRECTION_GAIN).float()
        return (
            functional.cross_entropy(rank, ranks, label_smoothing=0.01)
            + functional.cross_entropy(suit[:INDICES], torch.from_numpy(indices[:, SUIT]).long())
            + functional.smooth_l1_loss(correction[:INDICES], wanted_correction, beta=0.2)
        )

    def _cut(self, scene: int, place: Points, chance: np.random.Generator) -> Pixels:
        """A patch, squeezed and slanted a little as by a leaning camera."""
        squeeze, slant = chance.normal((1, 0), (0.09, 0.06))
        shift = (1 - squeeze) * PATCH_WIDTH / 2 - slant * PATCH_HEIGHT / 2
        matrix = patch_matrix(place) @ [[squeeze, slant, shift], [0, 1, 0], [0, 0, 1]]
        # OpenCV counts from the middle of a pixel, and places from its corner.
        matrix[:, 2] += matrix[:, :2].sum(axis=1) / 2 - 0.5
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        picture: Pixels = self.pictures[scene]
        return cv2.warpAffine(picture, matrix, (PATCH_WIDTH, PATCH_HEIGHT), flags=flags)


def _retouched(patch: Pixels, chance: np.random.Generator) -> Pixels:
    """Phones deepen the shadows and dull or boost the colours, which can leave red ink nearly black."""
    paper = np.maximum(patch.reshape(-1, 3)[::5].max(axis=0), 1).astype(np.float32)
    shades = (patch / paper) ** np.float32(np.exp(chance.uniform(-0.25, 0.85)))
    grey = shades @ np.full((3, 1), 1 / 3, np.float32)
    shades = grey + (shades - grey) * chance.uniform(0.5, 1.2)
    return np.asarray((shades * paper).clip(0, 255).astype(np.uint8))


def _numbered(labels: Points, scene: int) -> Points:
    return np.column_stack([labels, np.full(len(labels), scene)])


def _mistakes(scenes: Dataset, finder: nn.Module) -> Points:
    """The places where the trained finder sees an index and there is none."""
    found = []
    finder.eval()
    for number, labels in enumerate(scenes.labels[:SCENES_SEARCHED_FOR_MISTAKES]):
        with torch.no_grad():
            places, _ = peaks(finder(as_input(scenes.pictures[number : number + 1]))[0].numpy(), 0.12)
        distances = np.linalg.norm(places[:, None, :2] - labels[None, :, :2], axis=2)
        wrong = places[(distances > 0.33 * np.hypot(labels[:, 2], labels[:, 3])).all(axis=1)]
        found.append(_numbered(np.pad(wrong, ((0, 0), (0, 3))), number))
    return np.concatenate(found)
