"""Undoes the lean of the camera, so that every card has the same size and shape."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marquoir.photo.corners import Corner

# A phone's main camera, as a multiple of the picture's longer side.
FOCAL_LENGTH = 0.8
FEWEST_PAIRS = 6
_LEANS = np.radians(np.arange(-42, 43, 2))

Matrix = NDArray[np.floating]
CornerPair = tuple[Corner, Corner]


@dataclass(frozen=True)
class Plane:
    """The table seen from straight above."""

    from_picture: Matrix

    @staticmethod
    def fitted(diagonals: Sequence[CornerPair], size: tuple[int, int]) -> "Plane":
        """Tries every lean, and keeps the one under which the cards' diagonals are most alike."""
        if len(diagonals) < FEWEST_PAIRS:
            return Plane(np.eye(3))
        forwards, sideways = (leans.ravel() for leans in np.meshgrid(_LEANS, _LEANS))
        views = _views(forwards, sideways, size)
        starts, ends = np.array([(first.at, second.at) for first, second in diagonals]).T
        ups = np.array([first.up - second.up for first, second in diagonals])
        each_view = views[:, None]
        diagonal = project(each_view, ends) - project(each_view, starts)
        up = project(each_view, (starts + ends) / 2 + ups / 4) - project(each_view, (starts + ends) / 2)
        lengths = np.log(abs(diagonal))
        lengths -= np.median(lengths, axis=1, keepdims=True)
        # Cards mostly lie square to the table. The fourth power makes upright and sideways ones alike.
        squareness = (up / abs(up)) ** 4
        turns = np.angle(squareness / squareness.mean(axis=1, keepdims=True)) / 4
        misfit = (np.log1p((lengths / 0.015) ** 2) + np.log1p((turns / 0.1) ** 2)).sum(axis=1)
        return Plane(views[np.argmin(misfit + 6 * (forwards**2 + sideways**2))])

    def corner(self, corner: Corner) -> Corner:
        at, head = project(self.from_picture, np.array([corner.at, corner.at + corner.up]))
        return replace(corner, at=complex(at), up=complex(head - at))

    def in_picture(self, point: complex) -> complex:
        return complex(project(np.linalg.inv(self.from_picture), np.array(point)))


def project(matrix: Matrix, points: NDArray[Any]) -> NDArray[np.complex128]:
    x, y, depth = (
        matrix[..., row, 0] * points.real + matrix[..., row, 1] * points.imag + matrix[..., row, 2]
        for row in range(3)
    )
    return np.asarray((x + 1j * y) / depth)


def _views(forwards: Matrix, sideways: Matrix, size: tuple[int, int]) -> Matrix:
    """For each lean, the matrix that turns the camera to face the table."""
    focal = FOCAL_LENGTH * max(size)
    to_rays = np.array([[1, 0, -size[0] / 2], [0, 1, -size[1] / 2], [0, 0, focal]]) / focal
    zero, one = np.zeros_like(forwards), np.ones_like(forwards)
    cos, sin = np.cos(forwards), np.sin(forwards)
    pitch = np.array([[one, zero, zero], [zero, cos, -sin], [zero, sin, cos]]).transpose(2, 0, 1)
    cos, sin = np.cos(sideways), np.sin(sideways)
    yaw = np.array([[cos, zero, -sin], [zero, one, zero], [sin, zero, cos]]).transpose(2, 0, 1)
    return np.asarray(np.diag([focal, focal, 1]) @ yaw @ pitch @ to_rays)
