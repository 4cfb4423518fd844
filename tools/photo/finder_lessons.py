"""What the finder is shown, and how its answer is marked."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from marquoir.photo.signs import CELL, USUAL_LENGTH
from tools.photo.arrays import Pixels, Points
from tools.photo.dataset import Dataset
from tools.photo.scenes import HIDDEN, LEGIBLE, SIDE

CROP = 128
BATCH = 12
CELL_Y, CELL_X = np.indices((CROP // CELL, CROP // CELL)) + 0.5


def as_input(pictures: Pixels) -> Tensor:
    return torch.from_numpy(pictures).permute(0, 3, 1, 2) / 255


def finder_loss(network: nn.Module, scenes: Dataset, chance: np.random.Generator) -> Tensor:
    crops, targets = zip(*(_crop(scenes, chance) for _ in range(BATCH)), strict=True)
    heat, counts, shape = torch.from_numpy(np.stack(targets)).split([1, 1, 5], dim=1)
    guessed_heat, guessed_shape = network(as_input(np.stack(crops))).split([1, 5], dim=1)
    # Quality focal loss: cells that are already nearly right teach little.
    surprise = functional.binary_cross_entropy_with_logits(guessed_heat, heat, reduction="none")
    heat_loss = (surprise * (guessed_heat.sigmoid() - heat) ** 2 * counts).sum()
    errors = functional.smooth_l1_loss(guessed_shape, shape, reduction="none", beta=0.1)
    shape_loss = (errors * heat * torch.tensor([0.4, 0.4, 1, 1, 1.5]).view(1, 5, 1, 1)).sum()
    return torch.div(2 * heat_loss + 0.6 * shape_loss, heat.sum().clamp(min=10))


def _crop(scenes: Dataset, chance: np.random.Generator) -> tuple[Pixels, Points]:
    number = chance.integers(len(scenes.pictures))
    left, top = chance.integers(SIDE - CROP + 1, size=2)
    pixels = scenes.pictures[number, top : top + CROP, left : left + CROP]
    labels = scenes.labels[number].copy()
    labels[:, :2] -= (left, top)
    for _ in range(chance.integers(4)):
        pixels = np.rot90(pixels)
        x, y, up_x, up_y = labels[:, :4].T
        labels[:, :4] = np.column_stack([y, CROP - x, up_y, -up_x])
    return pixels, _target(labels)


def _target(labels: Points) -> Points:
    """For each cell: the heat wanted, whether the cell counts, and the five numbers of the nearest index."""
    target = np.zeros((7, *CELL_X.shape), np.float32)
    target[1] = 1
    for x, y, up_x, up_y, _, _, showing in labels.tolist():
        if showing < HIDDEN or not (-CELL < x < CROP + CELL and -CELL < y < CROP + CELL):
            continue
        length = np.hypot(up_x, up_y)
        shift_x, shift_y = x / CELL - CELL_X, y / CELL - CELL_Y
        distance = shift_x**2 + shift_y**2
        if showing < LEGIBLE or min(x, y, CROP - x, CROP - y) < length / 4:
            target[1, distance < 2] = 0
            continue
        heat = np.exp((distance.min() - distance) / (0.5 + length / 60))
        nearest = (heat > target[0]) & (heat > 0.05)
        target[0, nearest] = heat[nearest]
        target[2:4, nearest] = shift_x[nearest], shift_y[nearest]
        target[4:, nearest] = [[up_x / length], [up_y / length], [np.log(length / USUAL_LENGTH)]]
    target[1, target[0] > 0.3] = 1
    return target
