"""The player's marks on a Stardoku, told apart by their shape."""

import cv2
import numpy as np

from starcage_models.core.grid import Cell
from starcage_reading.pictures.pixels import Array
from starcage_reading.pictures.view import BoardView

STAR, CROSS = 1, 0
FAINTEST = 45
"""Of 255. JPEG leaves fainter smudges."""


def read_marks(view: BoardView) -> dict[Cell, int] | None:
    """None if they are digits, as on a Sudoku."""
    writing = view.writing
    blobs = {cell: writing.middle(cell) for cell in writing.blobs}
    shapes = {
        cell: writing.cut_out(cell, mark)
        for cell, mark in blobs.items()
        if any(max(blob.height, blob.right - blob.left) > 0.06 for blob in mark)
        if writing.contrast(cell, mark) > FAINTEST
    }
    tall = [cell for cell, ink in shapes.items() if len(ink) > 1.08 * ink.shape[1]]
    if len(tall) >= max(3, len(shapes) / 2):
        read = writing.read({cell: blobs[cell] for cell in tall[:20]}).values()
        if len({x for guesses in read for x in guesses if x.isdecimal() and guesses[x] < 0.5}) >= 3:
            return None
    marks = {cell: _mark(ink > 0.35, view.scan.side) for cell, ink in shapes.items()}
    return {cell: mark for cell, mark in marks.items() if mark is not None}


def _mark(shape: Array, side: int) -> int | None:
    """A star, a crown or a disc has a body. A cross has only arms, and a dot is small."""
    extent = max(shape.shape) - 4
    if extent < 0.3 * side:
        return CROSS
    solid = np.pad(shape.view(np.uint8), 1)
    contours, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(solid, contours, -1, [1], cv2.FILLED)
    cells = cv2.resize(solid[3:-3, 3:-3].astype("f"), (7, 7), interpolation=cv2.INTER_AREA)
    between_arms = cells[[0, 3, 3, 6], [3, 0, 6, 3]], cells[[1, 3, 3, 5], [3, 1, 5, 3]]
    arms = cells[[1, 1, 5, 5], [1, 5, 1, 5]]
    if between_arms[0].max() < 0.3 and between_arms[1].mean() < 0.75 * arms.mean():
        return CROSS
    body = cv2.distanceTransform(solid, cv2.DIST_L2, 3).max()
    return STAR if body > 0.14 * extent or cells.mean() > 0.3 else None
