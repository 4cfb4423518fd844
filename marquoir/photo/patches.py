"""Turns pixels into what the networks take, and the finder's answer into places. Training uses it too."""

import numpy as np
from numpy.typing import NDArray

from marquoir.photo.signs import CELL, LENGTH_IN_PATCH, PATCH_HEIGHT, PATCH_WIDTH, USUAL_LENGTH

# A place is a row of four numbers: an index's centre, then the vector from its foot to its head.
Floats = NDArray[np.floating]


def patch_matrix(place: Floats) -> Floats:
    """Maps a point of an upright patch to the picture."""
    x, y, up_x, up_y = place
    turn = np.array([[-up_y, -up_x], [up_x, -up_y]]) / LENGTH_IN_PATCH
    return np.column_stack([turn, np.array([x, y]) - turn @ (PATCH_WIDTH / 2, PATCH_HEIGHT / 2)])


def balanced(patches: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Patches with their paper made white and their ink dark, whatever the light, channels first."""
    samples = patches[:, ::3, ::3].reshape(len(patches), -1, 3)
    paper = np.sort(samples, axis=1, kind="stable")[:, samples.shape[1] * 85 // 100]
    darkness = 1 - patches / np.maximum(paper, 10).astype(np.float32)[:, None, None]
    contrast = darkness[:, 6:-6, 8:-8].reshape(len(patches), -1).max(axis=1).clip(0.25, 1)
    return np.asarray((darkness / contrast[:, None, None, None]).clip(-1, 1.5).transpose(0, 3, 1, 2))


def peaks(answer: Floats, least_heat: float) -> tuple[Floats, Floats]:
    """The places where the finder's heat is highest, and that heat."""
    heat = 1 / (1 + np.exp(-answer[0].clip(-20, 20)))
    around = np.lib.stride_tricks.sliding_window_view(np.pad(heat, 1), (3, 3))
    rows, columns = np.nonzero(heat > least_heat)
    # Not quite the highest will do, because two indices of a tight fan can lie in neighbouring cells.
    high = heat[rows, columns] >= 0.7 * around[rows, columns].max(axis=(1, 2))
    rows, columns = rows[high], columns[high]
    shift_x, shift_y, up_x, up_y, log_length = answer[1:, rows, columns]
    stretch = USUAL_LENGTH * np.exp(log_length.clip(-1, 1)) / np.maximum(np.hypot(up_x, up_y), 1e-6)
    x, y = (columns + 0.5 + shift_x) * CELL, (rows + 0.5 + shift_y) * CELL
    return np.column_stack([x, y, up_x * stretch, up_y * stretch]), heat[rows, columns]


def nudged(places: Floats, nudges: Floats) -> Floats:
    """Places shifted across and along by shares of their length, turned in radians, and scaled by e**n."""
    across, along, angle, growth = nudges.T
    up = places[:, 2] + 1j * places[:, 3]
    centre = places[:, 0] + 1j * places[:, 1] + up * (along + 1j * across)
    up = up * np.exp(growth + 1j * angle)
    return np.column_stack([centre.real, centre.imag, up.real, up.imag])
