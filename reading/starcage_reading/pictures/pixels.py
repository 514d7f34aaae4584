"""Small operations on arrays of pixels."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def box(width: float, height: float) -> Array:
    """A kernel for morphology. Its sides are odd, so that nothing shifts."""
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)


def strongest_channel(picture: Array) -> Array:
    red, green, blue = cv2.split(picture)
    return cv2.max(cv2.max(red, green), blue)


def shrunk(picture: Array, scale: float) -> Array:
    """By averaging, which keeps the thin lines that sampling would skip."""
    while scale <= 0.5 and min(picture.shape[:2]) > 3:  # Halving is many times as fast.
        picture, scale = _resized(picture, 0.5, cv2.INTER_AREA), scale * 2
    return _resized(picture, scale, cv2.INTER_LINEAR) if scale < 1 else picture


def cropped(picture: Array, points: Array, scale: float) -> tuple[Array, Array]:
    """The part round some points, halved while that leaves the scale, and the points in it."""
    flat = points.reshape(-1, 2)
    left, top = np.clip(flat.min(0).astype(int) - 2, 0, np.array(picture.shape[1::-1]) - 4)
    right, bottom = np.maximum(flat.max(0).astype(int) + 4, (left + 4, top + 4))
    factor = 0.5 ** max(0, int(np.log2(1.25 / scale)))
    moved = (points - (left, top) + 0.5) * factor - 0.5
    return shrunk(picture[top:bottom, left:right], factor), moved.astype(np.float32)


def _resized(picture: Array, scale: float, method: int) -> Array:
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=method)
