"""What looks like a board from afar, though no lattice fits it."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from starcage_reading.pictures.lattice import Lattice
from starcage_reading.pictures.pixels import Array, box, shrunk, strongest_channel

SIDE = 600
"""Of the page as it is searched, in pixels."""
SMALLEST = 70
PATCH = 96


def blurred_boards(picture: Array, lattices: Sequence[Lattice]) -> Iterator[Array]:
    """The corners of each square drawing that has strokes both down and across."""
    scale = min(1, SIDE / max(picture.shape))
    if min(picture.shape[:2]) * scale < SMALLEST:
        return
    small = cv2.GaussianBlur(shrunk(picture, scale), (0, 0), 1)
    contrast = strongest_channel(cv2.morphologyEx(small, cv2.MORPH_GRADIENT, box(3, 3)))
    grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)
    # Much blur leaves no edges, and uneven light no one shade of paper.
    masks = contrast > 8, grey < np.quantile(grey[::4, ::4], 0.9) - 10
    contours = [
        contour
        for mask in masks
        for contour in cv2.findContours(
            mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
        )[0]
    ]
    taken: list[Array] = [lattice.corners * np.float32(scale) for lattice in lattices]
    for contour in sorted(contours, key=cv2.contourArea, reverse=True):
        if (area := cv2.contourArea(contour)) < SMALLEST**2:
            break
        frame = cv2.minAreaRect(contour)
        corners, (short, long) = cv2.boxPoints(frame), sorted(frame[1])
        is_square = short > 0.75 * long and area > 0.8 * short * long
        is_new = all(cv2.intersectConvexConvex(x, corners)[0] < 0.2 * area for x in taken)
        if is_square and is_new and _is_ruled(small, corners):
            taken.append(corners)
            yield corners / scale


def _is_ruled(picture: Array, corners: Array) -> bool:
    """Inside its border. Text has strokes only across, and a photo has them at every angle."""
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], "f") * 1.3 * PATCH - 0.15 * PATCH
    to_patch = cv2.getPerspectiveTransform(corners, square.astype("f"))
    patch = cv2.warpPerspective(picture, to_patch, (PATCH, PATCH)).astype("f")
    down, across = np.gradient(cv2.GaussianBlur(patch, (0, 0), 1), axis=(0, 1))
    slopes = across + 1j * down
    strength = np.abs(slopes) ** 2
    # Twice its angle tells a stroke down from one across, and four times both from a slanted one.
    one_way, straight = (np.sum(strength * np.cos(n * np.angle(slopes))) for n in (2, 4))
    total = strength.sum()
    return bool(strength.mean() > 0.3 and abs(one_way) < 0.5 * total and straight > 0.2 * total)
