"""How each mark on a board looks: its ink, its place, and whether it is plain to read."""

from enum import Enum, auto
from functools import cached_property
from itertools import compress, product

import cv2
import numpy as np

from starcage_models.core.board import BLOCKED
from starcage_models.core.grid import Cell
from starcage_reading.pictures.pixels import Array
from starcage_reading.pictures.reading import PictureReading
from starcage_reading.pictures.view import BoardView
from starcage_reading.pictures.writing import Blob

SMALLEST = 0.2
"""In cells. Less is a note or a speck, unless it was read as a mark."""
FAINTEST = 30
"""Of 255. JPEG leaves fainter smudges."""
BLOT = 0.3
"""No digit has a greater `weight`."""
SAME_HUE = 0.97
"""The least cosine between two inks, as they differ from their ground."""
PENCIL = 0.65
"""A mark with less than this share of the print's contrast is in a lighter ink."""
RIVAL = 3.0
"""A digit is doubtful if another costs less than this more, in nats."""

# The left, top, right and bottom of what starcage draws, in cells.
_OWN_STAR = 0.16, 0.17, 0.84, 0.82
_OWN_CROSS = 0.29, 0.29, 0.71, 0.71
_OWN_DIGIT = 0.43, 0.77


class Ink(Enum):
    PRINT = auto()
    """That of the clues or the walls."""
    LIGHTER = auto()
    OTHER_COLOUR = auto()


class Mark:
    """A digit, a star or a cross in the middle of a cell, or something that may be one."""

    def __init__(
        self, view: BoardView, reading: PictureReading, cell: Cell, blobs: list[Blob]
    ) -> None:
        self._view, self._puzzle, self._blobs = view, reading.puzzle, blobs
        self.cell, self.value = cell, reading.position.get(cell)
        self.is_digit = bool(self._puzzle.clues)
        self.is_cross = not self.is_digit and self.value == 0
        _, lefts, tops, rights, bottoms = zip(*blobs, strict=True)
        self.edges = np.array([min(lefts), min(tops), max(rights), max(bottoms)])

    @property
    def height(self) -> float:
        return float(self.edges[3] - self.edges[1])

    @property
    def off_centre(self) -> float:
        return float(self.edges[0] + self.edges[2]) / 2 - 0.5

    @cached_property
    def ink(self) -> Ink:
        scan = self._view.scan
        ground = scan.colours[self.cell]
        own = _colour(self._view, self.cell, self._blobs) - ground
        plain = np.full(3, 0 if own.sum() < 0 else 255)  # A board of colours alone shows no ink.
        inks = [ink - ground for ink in self._print_inks()]
        inks = [ink for ink in inks if np.abs(ink).max() > FAINTEST and ink @ own > 0]
        alike = [ink for ink in inks if _cosine(ink, own) > SAME_HUE]
        if not alike and _cosine(plain - ground, own) < SAME_HUE:
            return Ink.OTHER_COLOUR
        # The thin arms of a cross look lighter than they are.
        if self.is_cross or not alike or any(own @ ink > PENCIL * ink @ ink for ink in alike):
            return Ink.PRINT
        return Ink.LIGHTER

    def _print_inks(self) -> list[Array]:
        """Of the nearest walls and the nearest clues, which lie in the same light."""
        view, corners = self._view, self._view.writing.corners
        group = dict(zip(self._puzzle.cells, self._puzzle.layout, strict=True))
        nearest = sorted(group, key=lambda x: abs(x[0] - self.cell[0]) + abs(x[1] - self.cell[1]))
        walls = [
            ((row, column), down)
            for (row, column), down in product(nearest, (0, 1))
            if group.get((row + down, column + 1 - down)) not in (None, group[row, column])
        ]
        clues = [cell for cell in nearest if cell in self._puzzle.clues and cell in corners]
        samples = (
            [_wall_colour(view, *wall) for wall in walls[:5]],
            [_colour(view, cell, [corners[cell]]) for cell in clues[:3]],
        )
        return [np.median(colours, axis=0) for colours in samples if colours]

    @cached_property
    def _shape(self) -> Array:
        return self._view.writing.cut_out(self.cell, self._blobs)

    @property
    def is_sure(self) -> bool:
        """Enough to be a given."""
        if self.value is None:
            return False
        if self.is_digit:
            guesses = self._view.writing.read({self.cell: self._blobs})[self.cell]
            cost = guesses.get(str(self.value), np.inf)
            rivals = (guesses.get(str(x), np.inf) for x in self._puzzle.domain if x != self.value)
            return self.weight < BLOT and cost < 0.3 and min(rivals) > cost + RIVAL
        if not self.is_cross:
            return True
        # Any small mark passes for a cross. One that is meant reaches the corners, or is a dot.
        solid = self._shape[2:-2, 2:-2] > 0.35
        ninths = cv2.resize(solid.astype("f"), (3, 3), interpolation=cv2.INTER_AREA)
        return self.height > 0.08 and bool(ninths[::2, ::2].min() > 0.2)

    @property
    def looks_like_ours(self) -> bool:
        """Whether it has the size, the place and the grey that starcage draws it with."""
        if self.is_digit:
            misfit = [*(self.edges[1::2] - _OWN_DIGIT), self.off_centre]
        else:
            misfit = [*(self.edges - (_OWN_CROSS if self.is_cross else _OWN_STAR))]
        # The page draws a player's stars just so, but in colours.
        ground, ink = (
            self._view.scan.colours[self.cell],
            _colour(self._view, self.cell, self._blobs),
        )
        return bool(max(np.ptp(ground), np.ptp(ink)) < 16 and np.abs(misfit).max() < 0.05)

    @cached_property
    def weight(self) -> float:
        """The breadth of its strokes, as a share of its height."""
        outline = np.hypot(*np.gradient(self._shape)).sum()
        return float(2 * self._shape.sum() / outline / (len(self._shape) - 4))


def marks_on(view: BoardView, reading: PictureReading) -> list[Mark]:
    """In reading order: those of the position, and those that could not be read."""
    writing, puzzle, marks = view.writing, reading.puzzle, []
    for cell, group in zip(puzzle.cells, puzzle.layout, strict=True):
        blobs = writing.middle(cell)
        if cell in puzzle.clues and cell not in writing.corners and puzzle.layout.count(group) == 1:
            continue  # Some print a lone digit large.
        if puzzle.clues:  # Below the clue: whole digits, or else what is left of one.
            low = [x for x in writing.blobs.get(cell, ()) if x.bottom > 0.56 and x.top < 0.7]
            blobs = [x for x in blobs if x in low and x.height > SMALLEST] or [
                x for x in low if abs(x.left + x.right - 1) < 0.2 and x.height > 0.08
            ]
        is_large = any(max(x.height, x.right - x.left) > SMALLEST for x in blobs)
        is_seen = is_large and group != BLOCKED and writing.contrast(cell, blobs) > FAINTEST
        if blobs and (is_seen or cell in reading.position):
            marks.append(Mark(view, reading, cell, blobs))
    # A line that runs through the cell is no mark.
    return [x for x in marks if x.height < 0.85 or x.weight > 0.06 or x.is_sure]


def odd_ones(marks: list[Mark]) -> list[Mark]:
    """Those that stray much further from the usual place, size and weight than the others do."""
    odd: list[Mark] = []
    for is_cross in {x.is_cross for x in marks}:
        alike = [x for x in marks if x.is_cross == is_cross]
        looks = np.array([(x.off_centre, x.height, x.weight) for x in alike])
        off = np.abs(looks - np.median(looks, axis=0))
        is_odd = (off > 0.05 + 4 * np.median(off, axis=0)).any(1)
        odd += compress(alike, is_odd)
    return odd


def has_notes(view: BoardView) -> bool:
    """Whether some cells have a player's small digits, below the line of the clues."""
    writing = view.writing
    small = {
        cell: [x for x in blobs if 0.08 < x.height <= SMALLEST and 0.4 < x.top < 0.85]
        for cell, blobs in writing.blobs.items()
    }
    texts = writing.read({cell: blobs[:1] for cell, blobs in small.items() if blobs[1:]})
    return any(x.isdecimal() and cost < 0.3 for seen in texts.values() for x, cost in seen.items())


def _colour(view: BoardView, cell: Cell, blobs: list[Blob]) -> Array:
    """At the core of its strokes."""
    pixels = view.scan.pixels[view.writing._window(cell, blobs, pad=2)]
    colour: Array = np.median(pixels[view.writing.cut_out(cell, blobs) > 0.9], axis=0)
    return colour


def _wall_colour(view: BoardView, cell: Cell, down: int) -> Array:
    """Of the wall below the cell, or else to its right."""
    scan, across = view.scan, np.linspace(0.85, 1.15, 31)
    along = np.full_like(across, 0.6)
    places = np.add((across, along) if down else (along, across), np.array(cell)[:, None])
    pixels = scan.pixels[*(places * scan.side + scan.margin).astype(int)]
    colour: Array = pixels[np.abs(pixels - scan.colours[cell]).sum(1).argmax()]
    return colour


def _cosine(one: Array, other: Array) -> float:
    return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-6))
