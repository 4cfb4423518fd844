"""Draws the training scenes once, and keeps them on disk."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from tools.photo import fonts
from tools.photo.arrays import Pixels, Points
from tools.photo.glyphs import varied_glyphs, with_unfamiliar
from tools.photo.scenes import SIDE, draw_scene

SHAPES_OF_EACH_SIGN = 700


@dataclass(frozen=True)
class Dataset:
    pictures: Pixels
    labels: list[Points]


def dataset(folder: Path, seed: int, count: int, *, unfamiliar: bool = False) -> Dataset:
    """The scenes kept in `folder`, drawn first if they are not there."""
    pictures, labels = folder / "scenes.npy", folder / "labels.npz"
    if not labels.exists():
        folder.mkdir(parents=True, exist_ok=True)
        _draw(pictures, labels, Random(seed), count, unfamiliar)
    with np.load(labels) as stored:
        return Dataset(np.load(pictures), np.split(stored["rows"], np.cumsum(stored["counts"])[:-1]))


def _draw(pictures_file: Path, labels_file: Path, chance: Random, count: int, unfamiliar: bool) -> None:
    families = fonts.families(fonts.TRAINING_PACKAGES)
    glyphs = varied_glyphs(families, SHAPES_OF_EACH_SIGN, chance)
    if unfamiliar:
        glyphs = with_unfamiliar(glyphs, families, chance)
    pictures = np.empty((count, SIDE, SIDE, 3), np.uint8)
    labels = []
    for number in range(count):
        scene = draw_scene(glyphs, chance)
        pictures[number] = scene.pixels
        labels.append(scene.labels)
        if number % 1000 == 0:
            print(f"scene {number} of {count}", flush=True)
    np.save(pictures_file, pictures)
    np.savez(labels_file, rows=np.concatenate(labels), counts=[len(rows) for rows in labels])
