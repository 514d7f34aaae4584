"""What is drawn on a board for a variant's rules. To pass over it would be to read another puzzle.

Each sign is a pattern over much of the board, which a player's marks or a shadow don't make.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

import numpy as np

from starcage_reading.pictures.partitions import colour_distance, loose_ends, neighbours, walls_of
from starcage_reading.pictures.pixels import Array
from starcage_reading.pictures.scan import BAND
from starcage_reading.pictures.view import BoardView

HEAVIER = 2.4
"""So many times the ink of a thin line is another line. One of a pixel may be drawn with two."""
LEAST_INK = 1.5
"""And so much more: a breadth in cells, times a contrast of up to 255."""
TINT, OTHER_COLOUR = 4, 14
"""Distances between colours."""


def drawn_variant(view: BoardView, layout: Sequence[int] | None) -> str | None:
    """The code of its message. `layout` is what the board was read as, if anything."""
    signs = _Signs(view, layout)
    if signs.has_diagonal():
        return "pictures.diagonal"
    if signs.has_boxes():
        return "pictures.boxes"
    if layout and (signs.has_second_walls() or signs.has_second_colours()):
        return "pictures.second_regions"
    if layout and signs.has_marks_on_sides():
        return "pictures.marks_on_sides"
    return "pictures.numbers_outside" if _has_numbers_outside(view) else None


class _Signs:
    """Its arrays have a value for each inner side of a cell."""

    def __init__(self, view: BoardView, layout: Sequence[int] | None) -> None:
        self._view, self._scan, self._size = view, view.scan, view.size
        self._is_wall = walls_of(view.size, layout or [0] * view.size**2)
        self._colours = view.scan.colours.reshape(-1, 3)
        self._colour_change = colour_distance(*self._colours[neighbours(view.size)])

    def has_diagonal(self) -> bool:
        """Drawn as a line, or tinted."""
        cells = self._scan.by_cell(self._view.writing.ink)
        main = np.eye(self._size, dtype=bool)
        other, both = main[::-1], main | main[::-1]
        for is_on, ink in (main, cells), (other, cells[..., ::-1]):
            is_crossed = _is_crossed(ink)
            if is_crossed[is_on].mean() > 0.7 and is_crossed[~both].mean() < 0.25:
                return True
        # On a small board, the cells that an app tints for their digit may lie on one by chance.
        patterns = [both, main, other] if self._size > 4 else [both]
        edges = (walls_of(self._size, is_on.ravel().tolist()) for is_on in patterns)
        # Blocked cells have walls round them.
        return any(self._is_tinted(x) and not self._is_wall[x].all() for x in edges)

    def has_boxes(self) -> bool:
        """Tinted by turns, or with lines of their own, on a board with clues."""
        return len(self._view.writing.corners) > self._size and any(
            self._is_tinted(is_box) or any(self._are_lined(is_box, x) for x in self._looks)
            for is_box in self._boxes()
        )

    def _is_tinted(self, is_edge: Array) -> bool:
        """Whether the colour changes at these sides, and nowhere else as much."""
        least = max(TINT, float(np.median(self._colour_change[is_edge])) / 2)
        return not is_edge.all() and _only_there(is_edge, self._colour_change > least)

    def _are_lined(self, is_box: Array, look: Array) -> bool:
        is_open, other_walls = ~self._is_wall, self._is_wall & ~is_box
        if not other_walls.any():  # The cages were not seen.
            return bool(_stands_out(look[is_box], look[~is_box]).mean() > 0.9)
        if (is_open & is_box).any() and (is_open & ~is_box).any():
            is_line = _stands_out(look, look[is_open & ~is_box])
            is_all_along = is_line[is_box].mean() > 0.9 and is_line[is_box & is_open].mean() > 0.7
            is_enough = (is_open & is_box).sum() > 2
            return is_all_along or (is_enough and _only_there(is_box[is_open], is_line[is_open]))
        # Cages may happen to end where boxes would, but then all walls look alike.
        return bool(np.quantile(look[is_box], 0.1) > 1.4 * look[other_walls].max() + LEAST_INK)

    def has_second_walls(self) -> bool:
        """Lines within the groups that end only at a wall or at each other."""
        writing = self._view.writing
        # A large mark lies along the sides of its cell.
        is_full = [
            any(min(x.left, x.top, 1 - x.right, 1 - x.bottom) < BAND for x in writing.middle(cell))
            for cell in product(range(self._size), range(self._size))
        ]
        is_open = ~self._is_wall & ~np.array(is_full)[neighbours(self._size)].any(0)
        for look in self._looks if is_open.any() else ():
            is_line = is_open & _stands_out(look, look[is_open])
            loose = loose_ends(self._size, is_line | self._is_wall)[is_line]
            if len(loose) > max(4, 0.7 * self._size) and (loose > 0).mean() < 0.25:
                return True
        return False

    def has_second_colours(self) -> bool:
        """Colours all over that ignore the walls. A player tints a few cells, or in one colour."""
        # A shadow changes only the shade.
        is_alike = colour_distance(self._colours[:, None], self._colours, 0.05) < OTHER_COLOUR
        changes = ~is_alike[*neighbours(self._size)] & ~self._is_wall
        return bool(changes.sum() >= self._size and is_alike.mean(1).max() < 0.5)

    def has_marks_on_sides(self) -> bool:
        """Dots and signs between two cells, or the lines of thermometers and arrows."""
        ink, side = self._view.writing.ink, self._scan.side
        lines = self._scan.margin + side * np.arange(1, self._size)
        starts = self._scan.margin + side * np.arange(self._size)
        count = 0
        for layer in ink, ink.T:
            for top, line in product(starts, lines):
                before, after = (layer[top : top + side, line + x * side // 12] for x in (-1, 1))
                middle, ends = slice(side * 3 // 8, side * 5 // 8), [side // 5, -side // 5]
                least = min(before[middle].max(), after[middle].max())
                count += least > 30 and max(*before[ends], *after[ends]) < least / 3
        return count >= 3

    def _boxes(self) -> Iterator[Array]:
        size = self._size
        rows, columns = np.divmod(np.arange(size**2), size)
        for height in (x for x in range(2, size) if size % x == 0):
            yield walls_of(size, (rows // height * size + columns // (size // height)).tolist())

    @cached_property
    def _looks(self) -> Array:
        """How heavy each side is, how colourful, how dashed, and how broad."""
        found = []
        both_ways = self._scan.strips(in_colour=True)
        for strips, axes in zip(both_ways, [(0, 1, 2), (1, 0, 2)], strict=True):
            grounds = self._scan.colours.transpose(axes)[:, :, None, :, None]
            pixels, before, after = strips[:, 1:-1], grounds[:, :-1], grounds[:, 1:]
            beside = pixels[..., :1], pixels[..., -1:]  # As in a shadow.
            gaps, ink = _along_halves(_beyond(pixels, *np.broadcast_arrays(before, after, *beside)))
            _, colour = _along_halves(_beyond(*map(_hue, (pixels, before, after, 0 * after))))
            # A line runs along both halves of a side, which a clue or a digit seldom does.
            looks = np.sum([ink, colour, ink - gaps, ink.clip(0, 60)], axis=-1).min(-1)
            found.append(looks.transpose(0, axes[0] + 1, axes[1] + 1).reshape(len(looks), -1))
        per_cell: Array = np.concatenate(found, axis=1) / self._scan.side
        return per_cell


def _along_halves(strips: Array) -> Array:
    """For each half of each side, and each distance from it: a low and a high value."""
    halves = strips.reshape(*strips.shape[:2], 2, -1, strips.shape[-1])
    values: Array = np.quantile(halves, [0.15, 0.7], axis=3)
    return values


def _only_there(is_place: Array, is_seen: Array) -> bool:
    return bool(is_seen[is_place].mean() > 0.9 and is_seen[~is_place].mean() < 0.1)


def _beyond(pixels: Array, *grounds: Array) -> Array:
    """How far the pixels are from any blend of the grounds."""
    low, high = np.min(grounds, axis=0), np.max(grounds, axis=0)
    distance: Array = (np.maximum(low - pixels, pixels - high) - 4).clip(0).max(-2)
    return distance


def _hue(pixels: Array) -> Array:
    hue: Array = pixels - np.roll(pixels, 1, axis=-2)
    return hue


def _stands_out(looks: Array, mostly_thin: Array) -> Array:
    stands_out: Array = looks > HEAVIER * np.quantile(mostly_thin, 0.25) + LEAST_INK
    return stands_out


def _is_crossed(cells: Array) -> Array:
    """For each cell's ink: whether a stroke runs from its top left to its bottom right."""
    side = cells.shape[-1]
    along = np.arange(side // 6, side - side // 6)

    def ink(*shifts: int) -> Array:
        strongest: Array = np.max([cells[..., along - x, along + x] for x in shifts], axis=0)
        return strongest.astype(int)

    is_ridge = ink(-1, 0, 1) > np.minimum(ink(side // 10), ink(-side // 10)) + 14
    # A cross has arms only near the middle.
    parts = np.array_split(is_ridge, 4, axis=-1)
    is_crossed: Array = np.sum([part.mean(-1) > 0.3 for part in parts], axis=0) == 4
    return is_crossed


def _has_numbers_outside(view: BoardView) -> bool:
    """Not coordinates or a keypad; and a lone one may be the number of the puzzle or the page."""
    left, right, top, bottom = (
        0 if _counts_along(numbers, view.size) else len(numbers)
        for numbers in view.surroundings.numbers()
    )
    return max(top, bottom) >= 3 or (left + right > 0 and left + right + top + bottom >= 2)


def _counts_along(numbers: dict[int, int], size: int) -> bool:
    """Up or down, in steps of one, but for a few that are misread."""
    for way in 1, -1:
        starts = [number - way * at for at, number in numbers.items()]
        if max(map(starts.count, starts), default=0) >= max(3, size / 2):
            return True
    return False
