"""Sets of cells as the bits of one integer, and the ways to put stars in them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from starcage_models.core.grid import Cell
from starcage_solvers.engines.budget import Budget

Cells = int
"""Bit `row * (width + 1) + column` is a cell. The spare bit keeps the ends of rows apart."""

REMEMBERED = 200_000


def each(cells: Cells) -> Iterator[Cells]:
    """The cells one by one, in reading order."""
    while cells:
        cell = cells & -cells
        yield cell
        cells ^= cell


def union(sets: Iterable[Cells]) -> Cells:
    total = 0
    for cells in sets:
        total |= cells
    return total


class Grid:
    """The geometry of one shape of board, which is square unless it has a width."""

    def __init__(self, height: int, width: int | None = None) -> None:
        self.height, self.width = height, width or height
        self.size = max(self.height, self.width)
        self.stride = self.width + 1
        self.rows = [((1 << self.width) - 1) << row * self.stride for row in range(height)]
        first_column = union(row & -row for row in self.rows)
        self.columns = [first_column << column for column in range(self.width)]
        self.all = union(self.rows)

    def pack(self, cells: Iterable[Cell]) -> Cells:
        return union(1 << row * self.stride + column for row, column in cells)

    def unpack(self, cells: Cells) -> list[Cell]:
        return [divmod(cell.bit_length() - 1, self.stride) for cell in each(cells)]

    def beside(self, cells: Cells) -> Cells:
        """The cells that share a side with one of these."""
        return (cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride) & self.all

    def around(self, cells: Cells) -> Cells:
        """The cells that touch one of these."""
        sides = cells << 1 | cells >> 1
        wide = sides | cells
        return (sides | wide << self.stride | wide >> self.stride) & self.all

    def pair(self, touching: Cells) -> Cells:
        """The first two that touch, of cells that each touch another."""
        first = next(each(touching))
        return first | next(each(touching & self.around(first)))

    def flood(self, start: Cells, within: Cells) -> Cells:
        """The piece of `within` that is joined to `start`."""
        while (grown := start | self.beside(start) & within) != start:
            start = grown
        return start

    def blocks(self, cells: Cells) -> list[Cells]:
        """The cells, cut greedily into pieces of 2×2 blocks. Each has room for one star."""
        pieces = []
        while cells:
            first = cells & -cells
            below = first << self.stride
            right = cells & (first | below) * 3
            left = cells & (first | below | below >> 1)
            pieces.append(left if left.bit_count() > right.bit_count() else right)
            cells ^= pieces[-1]
        return pieces


class Room:
    """How stars that don't touch fit in a set of cells. It remembers its answers."""

    def __init__(self, grid: Grid, budget: Budget) -> None:
        self.grid = grid
        self.budget = budget
        self.placement = lru_cache(REMEMBERED)(self._placement)
        self.shared = lru_cache(REMEMBERED)(self._shared)
        self.capacity = lru_cache(REMEMBERED)(self._capacity)

    def _placement(self, cells: Cells, stars: int) -> Cells | None:
        """One way to place that many stars, if there is any."""
        if stars == 0:
            return 0
        while cells.bit_count() >= stars:
            first = cells & -cells
            cells ^= first
            rest = self.placement(cells & ~self.grid.around(first), stars - 1)
            if rest is not None:
                return first | rest
            self.budget.check()
            if len(self.grid.blocks(cells)) < stars:
                break
        return None

    def _capacity(self, cells: Cells, most: int) -> int:
        """How many stars fit, up to `most`."""
        return next(n for n in range(most, -1, -1) if self.placement(cells, n) is not None)

    def _shared(self, cells: Cells, stars: int) -> tuple[Cells, Cells] | None:
        """The cells that every placement uses, and those that none allows, inside or outside."""
        around = self.grid.around
        some = self.placement(cells, stars)
        if some is None:
            return None
        used = touched = crowded = 0
        for star in each(some):
            crowded |= touched & around(star)
            touched |= around(star)
        if not cells & ~some & ~touched:
            used = union(x for x in each(some) if self.placement(cells ^ x, stars) is None)
        # A cell inside that touches just one of these stars can take its place.
        empty = 0
        for cell in each(crowded & cells):
            if self.placement(cells & ~around(cell) ^ cell, stars - 1) is None:
                empty |= cell
        suspects = touched & ~cells
        while suspects:
            cell = suspects & -suspects
            other = self.placement(cells & ~around(cell), stars)
            if other is None:
                empty |= cell
                suspects ^= cell
            else:
                suspects &= around(other)
        return used, empty
