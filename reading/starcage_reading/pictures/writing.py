"""What is written in the cells of a scan: clues in the corners, and marks in the middle."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from starcage_models.core.grid import Cell
from starcage_reading.pictures.pixels import Array, box, strongest_channel
from starcage_reading.pictures.scan import Scan


class Blob(NamedTuple):
    """A connected component of ink. Its edges are in cells, from the corner of its own cell."""

    label: int
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top


class Writing:
    def __init__(self, scan: Scan) -> None:
        self.scan = scan
        self._read: dict[frozenset[int], dict[str, float]] = {}
        self.ink = _ink(scan)
        """How far each pixel is from its cell's ground, without the lines."""
        strongest = cv2.dilate(self.ink, box(scan.side / 4, scan.side / 4))
        cells = scan.by_cell(self.ink)
        grain = np.median(np.quantile(cells[..., ::4, ::4], 0.6, axis=(2, 3)))
        faintest = max(14, 0.14 * np.quantile(cells.max((2, 3)), 0.85)) + 2 * grain
        is_ink = (self.ink > faintest) & (self.ink > strongest // 3)
        _, self._labels, boxes, _ = cv2.connectedComponentsWithStats(is_ink.view(np.uint8))
        self.blobs: dict[Cell, list[Blob]] = {}
        """From left to right, in the cell where each starts."""
        for label in np.flatnonzero(boxes[1:, 4] > 1).tolist():
            x, y, width, height = (boxes[label + 1, :4] / scan.side).tolist()
            x, y = x - scan.margin / scan.side, y - scan.margin / scan.side
            row, column = int((y + height / 2) // 1), int((x + min(width / 2, 0.1)) // 1)
            if 0 <= row < scan.size and 0 <= column < scan.size:
                top, bottom = y - row, y + height - row
                top = max(top, 0.02) if bottom > 0.12 else top  # A clue may run into its wall.
                blob = Blob(label + 1, x - column, top, x + width - column, bottom)
                if not self._is_rounded_corner((row, column), blob):
                    self.blobs.setdefault((row, column), []).append(blob)
        for blobs in self.blobs.values():
            blobs.sort(key=lambda blob: blob.left)

    @cached_property
    def corners(self) -> dict[Cell, Blob]:
        """The first sign of each text that starts at the top of a cell."""
        found = {}
        for cell, blobs in self.blobs.items():
            signs = [*filter(_may_start_a_clue, blobs)]
            if signs:
                highest = min(signs, key=lambda blob: blob.top + blob.left / 2)
                found[cell] = next(x for x in signs if x.top < highest.top + 0.6 * highest.height)
        return found

    @cached_property
    def is_blurred(self) -> bool:
        """Whether the clues are so small or soft that the dots of ÷ run into its bar."""
        signs = [self.cut_out(cell, [blob]) for cell, blob in self.corners.items()]
        return bool(np.median([np.abs(np.diff(x)).max() * (len(x) - 4) for x in signs]) < 11.5)

    def clues(self, cells: Collection[Cell], runs: Mapping[Cell, int]) -> dict[Cell, list[Blob]]:
        """The line of text in each of these corners. It may go on for a run of cells."""
        firsts = [self.corners[cell] for cell in cells]
        top, bottom = median(x.top for x in firsts), median(x.bottom for x in firsts)
        return {cell: self._line(cell, runs[cell], top, bottom) for cell in cells}

    def _line(self, cell: Cell, run: int, top: float, bottom: float) -> list[Blob]:
        first, (row, column) = self.corners[cell], cell
        top, bottom = min(top, first.top), max(bottom, min(first.bottom, bottom + 0.05))
        height, line = bottom - top, [first]
        for step in range(run):
            for blob in self.blobs.get((row, column + step), ()):
                blob = blob._replace(left=blob.left + step, right=blob.right + step)
                is_level = top - 0.1 * height < (blob.top + blob.bottom) / 2 < bottom + 0.1 * height
                gap = max(blob.left - max(x.right for x in line), first.left - blob.right)
                if is_level and gap < (0.6 if step else 1.1) * height and blob != first:
                    # A speck, or the dot of a sign, has too few pixels to show its colour.
                    is_alike = blob.height < 0.5 * height or self._is_same_pen(cell, first, blob)
                    line += [blob] * (is_alike and blob.height < 1.7 * height)
        return line

    def middle(self, cell: Cell, but: Collection[Blob] = ()) -> list[Blob]:
        """The blobs of a mark or an entry, which lies about the middle of its cell."""
        near = [
            blob
            for blob in self.blobs.get(cell, ())
            if blob not in but and blob.top < 0.6 and blob.bottom > 0.42
            if blob.left < 0.68 and blob.right > 0.32
        ]
        # Further out there may be a part of one. But alone, that is a note or a shadow's edge.
        return near if any(blob.left < 0.6 and blob.right > 0.4 for blob in near) else []

    def read(self, texts: Mapping[Cell, Sequence[Blob]]) -> dict[Cell, dict[str, float]]:
        """What each text may say, with the cost of each guess."""
        from starcage_reading.pictures.recognition import recognise  # Few Stardokus need it.

        keys = {cell: frozenset(blob.label for blob in blobs) for cell, blobs in texts.items()}
        new = [cell for cell in texts if keys[cell] not in self._read]
        guesses = recognise([self.cut_out(cell, texts[cell]) for cell in new]) if new else []
        self._read |= zip(map(keys.__getitem__, new), guesses, strict=True)
        return {cell: self._read[key] for cell, key in keys.items()}

    def without_others(
        self, cell: Cell, blobs: Sequence[Blob]
    ) -> tuple[Array, tuple[slice, slice]]:
        """The grey around these blobs, with ink high and others rubbed out; and their place."""
        around = self._window(cell, blobs, pad=self.scan.side // 2)
        labels, grey = self._labels[around], self.scan.grey[around].astype("f")
        own = np.isin(labels, [blob.label for blob in blobs])
        darkness = (grey if self.scan.is_dark else -grey) - self.ink[around] * _foreign(labels, own)
        rows, columns = (
            slice(inner.start - outer.start, inner.stop - outer.start)
            for inner, outer in zip(self._window(cell, blobs), around, strict=True)
        )
        return darkness, (rows, columns)

    def contrast(self, cell: Cell, blobs: Sequence[Blob]) -> int:
        return int(self.ink[self._window(cell, blobs)].max())

    def cut_out(self, cell: Cell, blobs: Sequence[Blob]) -> Array:
        """The ink of these blobs, from 0 to 1, with what is too faint to be a blob among them."""
        window = self._window(cell, blobs, pad=2)
        labels = self._labels[window]
        own = np.isin(labels, [blob.label for blob in blobs])
        ink = self.ink[window] * ~_foreign(labels, own)
        scaled: Array = (ink / np.quantile(ink[own], 0.9) * 1.06 - 0.06).clip(0, 1).astype("f")
        return scaled

    def _is_rounded_corner(self, cell: Cell, blob: Blob) -> bool:
        """What is left of a line that bends. It is hollow, and its own mirror image, as no 7 is."""
        x, y = (blob.left + blob.right) / 2, (blob.top + blob.bottom) / 2
        if max(min(x, 1 - x), min(y, 1 - y)) > 0.16 or blob.right - blob.left < 0.6 * blob.height:
            return False
        own = (self._labels[self._window(cell, [blob])] == blob.label).astype("f")
        shape = cv2.resize(own, (4, 4), interpolation=cv2.INTER_AREA)
        shape = shape[:: 1 if y < 0.5 else -1, :: 1 if x < 0.5 else -1]
        is_hollow = shape[2:, 2:].mean() < 0.1 or max(own.shape) < 0.075 * self.scan.side
        return bool(is_hollow and np.abs(shape - shape.T).sum() < 0.8 * shape.sum())

    def _is_same_pen(self, cell: Cell, one: Blob, other: Blob) -> bool:
        """Pencil marks beside a clue have another colour."""
        ground = self.scan.colours[cell]
        hues = []
        for blob in one, other:
            window = self._window(cell, [blob])
            change = self.scan.pixels[window][self._labels[window] == blob.label].mean(0) - ground
            hues.append(change / (np.linalg.norm(change) + 1e-6))
        return bool(hues[0] @ hues[1] > 0.92)

    def _window(self, cell: Cell, blobs: Sequence[Blob], pad: int = 0) -> tuple[slice, slice]:
        def pixels(start: float, end: float) -> slice:
            first, last = (round(x * self.scan.side) + self.scan.margin for x in (start, end))
            return slice(max(first - pad, 0), last + pad)

        _, lefts, tops, rights, bottoms = zip(*blobs, strict=True)
        row, column = cell
        return (
            pixels(row + min(tops), row + max(bottoms)),
            pixels(column + min(lefts), column + max(rights)),
        )


def _foreign(labels: Array, own: Array) -> Array:
    """The pixels of other blobs, with their fringe."""
    near: Array = cv2.dilate(((labels > 0) & ~own).view(np.uint8), box(3, 3)).view(bool) & ~own
    return near


def _may_start_a_clue(blob: Blob) -> bool:
    is_sliver = blob.right < 0.07 or blob.left > 0.85 or blob.bottom < 0.12  # Of a wall.
    is_high = blob.top < 0.33 and blob.bottom < (0.56 if blob.left < 0.3 else 0.4)
    return 0.075 < blob.height < 0.46 and is_high and not is_sliver


def _ink(scan: Scan) -> Array:
    ground = scan.colours.round().astype(np.uint8).repeat(scan.side, 0).repeat(scan.side, 1)
    pixels, ground = scan.pixels, np.pad(ground, [(scan.margin,) * 2] * 2 + [(0, 0)], "edge")
    if scan.is_dark:
        pixels, ground = ~pixels, ~ground
    # The edge of a shadow is darker than the ground too, but not than all around it.
    around = cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, box(0.6 * scan.side, 0.6 * scan.side))
    ink = strongest_channel(cv2.subtract(cv2.min(ground, around), pixels))
    blur = max(3, 1.5 * scan.side / scan.resolution)
    lines = cv2.add(_flat_lines(ink, scan), cv2.transpose(_flat_lines(cv2.transpose(ink), scan)))
    return cv2.subtract(ink, cv2.dilate(lines, box(blur - 2, blur - 2)))


def _flat_lines(ink: Array, scan: Scan) -> Array:
    """They run along a whole cell. A thin one may be shorter, as between two rounded corners."""
    is_near = np.abs((np.arange(len(ink)) - scan.margin + 0.5) / scan.side % 1 - 0.5) > 0.3
    halves = cv2.morphologyEx(cv2.dilate(ink, box(1, 3)), cv2.MORPH_OPEN, box(0.5 * scan.side, 1))
    whole = cv2.morphologyEx(halves, cv2.MORPH_OPEN, box(0.95 * scan.side, 1))
    thin = cv2.morphologyEx(cv2.subtract(halves, whole), cv2.MORPH_TOPHAT, box(1, 0.1 * scan.side))
    lines: Array = cv2.add(whole, thin) * is_near[:, None]
    return lines
