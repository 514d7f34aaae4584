"""What is printed round a board: lines of text above and below, and numbers beside its lines."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from starcage_reading.pictures.pixels import Array, box, cropped

WIDTH = 800
"""Of the board as it is straightened here, in pixels. The other lengths are in these too."""
BESIDE = 260
ABOVE = 260
BELOW = 200
LETTER = 5, 90
"""The least and the greatest height of one."""
LINES_ABOVE, LINES_BELOW = 5, 3
"""The most that are read, as each takes a while."""


class _Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def joined(self, other: "_Box") -> "_Box":
        return _Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def gap(self, other: "_Box") -> int:
        """Upright."""
        return max(self.top - other.bottom, other.top - self.bottom)

    def shares_columns(self, other: "_Box") -> bool:
        return self.left < other.right and other.left < self.right


class Surroundings:
    def __init__(self, picture: Array, nodes: Array, others: Sequence[Array]) -> None:
        """`nodes` are those of a lattice, and `others` the corners of the page's other boards."""
        self._rows, self._columns = len(nodes) - 3, nodes.shape[1] - 3
        self._cell = WIDTH / max(self._rows, self._columns)
        right, bottom = BESIDE + self._columns * self._cell, ABOVE + self._rows * self._cell
        self._board = _Box(BESIDE, ABOVE, round(right), round(bottom))
        corners = nodes[[1, 1, -2, -2], [1, -2, -2, 1]].astype("f")
        to_patch = cv2.getPerspectiveTransform(corners, _corners(self._board))
        whole = _Box(0, 0, self._board.right + BESIDE, self._board.bottom + BELOW)
        frame = cv2.perspectiveTransform(_corners(whole)[None], np.linalg.inv(to_patch))[0]
        part, moved = cropped(picture, frame, WIDTH / np.ptp(corners, axis=0).max())
        self._grey = cv2.warpPerspective(
            cv2.cvtColor(part, cv2.COLOR_RGB2GRAY),
            cv2.getPerspectiveTransform(moved, _corners(whole)),
            whole[2:],
            borderMode=cv2.BORDER_REPLICATE,
        )
        placed = (cv2.perspectiveTransform(x[None].astype("f"), to_patch)[0] for x in others)
        self._others = [_Box(*map(int, (*x.min(0), *x.max(0)))) for x in placed]

    @cached_property
    def above(self) -> "_Paragraphs":
        """The paragraphs, from the board outwards."""
        lines = [x for x in self._lines if x.bottom <= self._board.top]
        return _Paragraphs(self._grey, sorted(lines, key=self._board.gap)[:LINES_ABOVE])

    @cached_property
    def below(self) -> "_Paragraphs":
        lines = [x for x in self._lines if x.top >= self._board.bottom]
        return _Paragraphs(self._grey, sorted(lines, key=self._board.gap)[:LINES_BELOW])

    def numbers(self) -> Iterator[dict[int, int]]:
        """For the left, right, top and bottom: those that stand alone at a row or a column."""
        from starcage_reading.pictures.recognition import read_words

        for places in self._beside_lines():
            texts = {at: read_words(_ink(self._grey, place)) for at, place in places.items()}
            numbers = {at: int(x) for at, x in texts.items() if x.isascii() and x.isdecimal()}
            yield numbers if 2 * len(numbers) > len(texts) else {}

    def _beside_lines(self) -> Iterator[dict[int, _Box]]:
        """Nothing for a side where any writing is off the middle of its row or column."""
        board, cell = self._board, self._cell
        for axis, count in (1, self._rows), (0, self._columns):
            start, end, across = board[axis], board[axis + 2], 1 - axis
            for edge, way in (board[across], -1), (board[across + 2], 1):
                places: dict[int, _Box] = {}
                for sign in self._signs:
                    along = (sign[axis] + sign[axis + 2]) / 2
                    out = way * ((sign[across] + sign[across + 2]) / 2 - edge)
                    # A sliver of the page's edge is no 1.
                    is_digit = cell / 7 < sign.height < 7 * (sign.right - sign.left)
                    if start < along < end and 0 < out < 0.85 * cell and is_digit:
                        at = min(int((along - start) / cell), count - 1)
                        places[at] = sign.joined(places.get(at, sign))
                is_centred = (
                    abs((x[axis] + x[axis + 2]) / 2 - start - (at + 0.5) * cell) < 0.15 * cell
                    and x[axis + 2] - x[axis] < 0.8 * cell
                    for at, x in places.items()
                )
                yield places if all(is_centred) else {}

    @cached_property
    def _signs(self) -> list[_Box]:
        """The blobs that may be letters, dark or light, outside all boards."""
        small = cv2.resize(self._grey, None, fx=0.125, fy=0.125, interpolation=cv2.INTER_AREA)
        boards = [self._board, *self._others]
        ground = cv2.resize(cv2.medianBlur(small, 11), self._grey.shape[::-1])
        ink = cv2.absdiff(self._grey, ground)
        for left, top, right, bottom in np.maximum(np.add(boards, (-4, -4, 4, 4)), 0):
            ink[top:bottom, left:right] = 0
        is_ink = (ink > 24) & (ink > cv2.dilate(ink, box(15, 15)) // 2)
        stats = cv2.connectedComponentsWithStats(is_ink.view(np.uint8))[2][1:, :4].tolist()
        return [
            _Box(x, y, x + width, y + height)
            for x, y, width, height in stats
            if LETTER[0] <= height <= LETTER[1] and height / 20 < width < 8 * height
        ]

    @cached_property
    def _lines(self) -> list[_Box]:
        """Of text that is over or under this board, and no nearer to another."""
        lines: list[list[_Box]] = []
        for sign in sorted(x for x in self._signs if self._board.gap(x) >= 0):
            line = next((x for x in reversed(lines) if _follows(x[-3:], sign)), None)
            if line is None:
                lines.append([sign])
            else:
                line.append(sign)
        boxes = (_around(signs) for signs in lines if len(signs) > 3)
        return [
            line
            for line in boxes
            if line.shares_columns(self._board) and line.right - line.left > 2 * line.height
            if all(
                x.gap(line) > self._board.gap(line) for x in self._others if x.shares_columns(line)
            )
        ]


class _Paragraphs:
    """Each is read when it is first asked for."""

    def __init__(self, grey: Array, lines: list[_Box]) -> None:
        self._grey = grey
        self._lines: list[list[_Box]] = []
        self._texts: list[str] = []
        for line in lines:
            if self._lines and line.gap(last := self._lines[-1][-1]) < max(
                line.height, last.height
            ):
                self._lines[-1].append(line)
            else:
                self._lines.append([line])

    def __iter__(self) -> Iterator[str]:
        for at, lines in enumerate(self._lines):
            if at == len(self._texts):
                from starcage_reading.pictures.recognition import read_words

                in_order = sorted(lines, key=lambda line: line.top)
                self._texts.append(" ".join(read_words(_ink(self._grey, x)) for x in in_order))
            yield self._texts[at]


def _follows(last: list[_Box], sign: _Box) -> bool:
    """Whether it goes on with the line that ends in these signs."""
    if sign.left - last[-1].right > 3 * LETTER[1]:
        return False
    end = _around(last)
    low, high = sorted((end.height, sign.height))
    return end.gap(sign) < -0.3 * low and sign.left - end.right < 2.2 * high and high < 6 * low


def _around(boxes: list[_Box]) -> _Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return _Box(min(lefts), min(tops), max(rights), max(bottoms))


def _corners(place: _Box) -> Array:
    left, top, right, bottom = place
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], "f")


def _ink(grey: Array, place: _Box) -> Array:
    """From 0 to 1, with room at the ends for a sign too small to be a blob."""
    left, top = max(place.left - place.height // 3, 0), max(place.top - 2, 0)
    part = grey[top : place.bottom + 2, left : place.right + place.height // 3].astype("f")
    change = part - np.median(part)
    ink: Array = (change / change.flat[np.abs(change).argmax()]).clip(0, 1)
    return ink
