"""Where in a picture a board may be: the four corners of each large, connected drawing."""

from collections.abc import Callable, Iterator
from itertools import chain
from math import prod

import cv2
import numpy as np

from starcage_reading.pictures.pixels import Array, box, shrunk, strongest_channel

SIDE = 1200
"""Of the picture as it is searched, in pixels."""
SMALLEST = 56
MOST = 60

_PASSES = (40, 1), (14, 3), (14, 13)
"""The least contrast of an edge, and the gap to bridge: some boards are loose tiles."""


def outlines(picture: Array, is_taken: Callable[[Array], bool]) -> Iterator[Array]:
    """Corners run clockwise from the top left. The surest and largest come first."""
    scale = min(1, SIDE / max(picture.shape))
    if min(picture.shape[:2]) * scale < SMALLEST:
        return
    tried: list[Array] = []

    def is_new(corners: Array) -> bool:
        is_known = any(np.abs(corners - other).max() < 4 for other in tried)
        return not is_known and not is_taken(corners / scale)

    for contour in _drawings(shrunk(picture, scale)):
        upright = _corners(*cv2.boundingRect(contour))
        if is_new(cv2.boxPoints(cv2.minAreaRect(contour))):
            for corners in filter(is_new, chain(_askew(contour, upright), [upright])):
                tried.append(corners)
                yield (corners + 0.5) / scale - 0.5


def _drawings(picture: Array) -> Iterator[Array]:
    """The contour of each, and that of the whole picture."""
    gradient = cv2.morphologyEx(cv2.blur(picture, (3, 3)), cv2.MORPH_GRADIENT, box(3, 3))
    contrast = strongest_channel(gradient)
    whole = _corners(0, 0, *picture.shape[1::-1]).astype(np.int32)
    for least, gap in _PASSES:
        edges = cv2.morphologyEx((contrast > least).view(np.uint8), cv2.MORPH_CLOSE, box(gap, gap))
        # A board that fills the picture may have no outer edge.
        found = [*_around_cells(edges), whole]
        yield from sorted(found, key=lambda c: -_area(c) / (2 if c is whole else 1))[:MOST]


def _around_cells(edges: Array) -> Iterator[Array]:
    contours, family = cv2.findContours(edges, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    boxes = np.array([cv2.boundingRect(contour) for contour in contours]).reshape(-1, 4)
    starts, sides = boxes[:, :2], boxes[:, 2:]
    for at in np.flatnonzero(sides.min(1) >= np.maximum(SMALLEST, sides.max(1) / 5)).tolist():
        within = ((starts > starts[at]) & (starts + sides < starts[at] + sides[at])).all(1)
        if family[0, at, 3] < 0 and (sides[within].min(1) > sides[at].min() / 70).sum() >= 4:
            yield contours[at]


def _area(contour: Array) -> int:
    return prod(cv2.boundingRect(contour)[2:])


def _askew(contour: Array, upright: Array) -> Iterator[Array]:
    """As in a photo: with and without what sticks out."""
    for is_trimmed in False, True:
        hull = cv2.convexHull(points := _body(contour) if is_trimmed else contour)
        if cv2.contourArea(hull) > 0.992 * cv2.contourArea(upright):
            return
        if len(hull) > 4:
            rough = _clockwise(cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2))
            sides = np.linalg.norm(rough - np.roll(rough, 1, 0), axis=1)
            if len(rough) == 4 and sides.min() > max(0.45 * sides.max(), 0.8 * SMALLEST):
                corners = _along(points.reshape(-1, 2).astype(np.float32), rough)
                # A right angle that is upright to the pixel was drawn on a screen.
                is_drawn = (np.abs(corners - np.roll(corners, 1, 0)) < 0.3).any(0).all()
                if not is_drawn and 2 < np.abs(corners - upright).max() < sides.max():
                    yield corners


def _along(points: Array, rough: Array) -> Array:
    """The corners where the lines meet that best follow the contour."""
    lines = []
    for start, end in zip(np.roll(rough, 1, 0), rough, strict=True):
        way = end - start
        along, across = np.array([way, (-way[1], way[0])]) @ (points - start).T / (way @ way)
        near = points[(np.abs(along - 0.5) < 0.46) & (np.abs(across) < 0.03)]
        near = near if len(near) > np.hypot(*way) / 2 else np.array([start, end])
        fitted = cv2.fitLine(near[:: 1 + len(near) // 100], cv2.DIST_L1, 0, 0.01, 0.01)
        dx, dy, x, y = fitted.ravel().astype(float)
        lines.append((dy, -dx, dx * y - dy * x))
    meets = np.cross(lines, np.roll(lines, -1, 0))
    return (meets[:, :2] / meets[:, 2:]).astype(np.float32) if meets[:, 2].all() else rough


def _body(contour: Array) -> Array:
    """Without the lines and the words that touch it."""
    left, top, width, height = cv2.boundingRect(contour)
    filled = np.zeros((height + 2, width + 2), np.uint8)
    cv2.drawContours(filled, [contour], 0, [1], cv2.FILLED, offset=(1 - left, 1 - top))
    thin = min(width, height) / 24
    opened = cv2.morphologyEx(filled, cv2.MORPH_OPEN, box(thin, thin))
    parts, _ = cv2.findContours(
        opened, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE, offset=(left - 1, top - 1)
    )
    return max(parts, key=cv2.contourArea, default=contour)


def _corners(left: int, top: int, width: int, height: int) -> Array:
    right, bottom = left + width - 1, top + height - 1
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32)


def _clockwise(corners: Array) -> Array:
    x, y = (corners - corners.mean(0)).T
    ordered: Array = corners[np.argsort(np.arctan2(y, x))]
    return ordered
