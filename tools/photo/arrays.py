"""Names for the arrays that the drawing code passes around."""

from typing import Any

from numpy.typing import NDArray

# A picture or a mask of ink, one byte a channel. OpenCV's own types are no more precise than this.
Pixels = NDArray[Any]
# Rows of x and y, or a matrix that moves them.
Points = NDArray[Any]
Colour = tuple[float, float, float]
