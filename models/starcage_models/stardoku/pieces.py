"""Counting stars by *pieces*: parts of a 2×2 block, which can't hold more than one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from starcage_models.core.encoding import Encoding
from starcage_models.core.grid import Cell


class Tiling(NamedTuple):
    """A way to lay blocks over some cells: in strips of two lines, each from its first cell on."""

    axis: int
    """0 for strips of rows, and 1 for columns."""
    parity: int = 0
    """Of the first line of a strip."""
    lead: int = 0
    """1 if the first block is to stick out over the edge of the board."""


def cover(encoding: Encoding, cells: Iterable[Cell], tiling: Tiling) -> list[int]:
    """The variables of pieces that hold these cells, and no others."""
    axis, parity, lead = tiling
    pieces: list[list[Cell]] = []
    last_strip, reach = None, 0
    for strip, place, cell in sorted([((c[axis] - parity) // 2, c[1 - axis], c) for c in cells]):
        if strip != last_strip or place > reach:
            pieces.append([])
            last_strip, reach = strip, place + (place >= lead)
        pieces[-1].append(cell)
    return [piece(encoding, tuple(sorted(cells))) for cells in pieces]


def piece(encoding: Encoding, cells: tuple[Cell, ...]) -> int:
    """Whether it holds a star. That is the sum of its halves, which alone keeps stars apart."""
    if len(cells) == 1:
        return encoding.choices[cells[0]][1]
    if (total := encoding.helpers.get(cells)) is None:
        total = encoding.helpers[cells] = encoding.formula.variables(1)[0]
        for axis in 0, 1:
            one = tuple([cell for cell in cells if cell[axis] == cells[0][axis]])
            if other := tuple([cell for cell in cells if cell not in one]):
                halves = piece(encoding, one), piece(encoding, other)
                encoding.formula.define_one_of([-total, *halves])
    return total


@dataclass(frozen=True)
class ReachableTotals:
    """What a count may be along the way, if the cells that are left are to make it `total`."""

    size: int
    total: int
    negated: frozenset[int]

    def __call__(self, cells: Sequence[int]) -> tuple[range, ...]:
        rest, room = [0, 0], [0, 0]  # Of the cells that add, and of those that are negated.
        bounds = []
        for cell in reversed(cells):
            bounds.append(range(self.total - room[0], self.total + room[1] + 1))
            side = cell in self.negated
            rest[side] |= 1 << cell + cell // self.size
            room[side] = self._blocks(rest[side])
        return tuple(bounds[::-1])

    def _blocks(self, cells: int) -> int:
        """How many 2×2 blocks cover the cells."""
        width = self.size + 1  # The cells are bits, with a spare one between two rows.
        count = 0
        while cells:
            first = cells & -cells
            domino = first | first << width
            cells &= ~(domino | (domino << 1 if cells & domino << 1 else domino >> 1))
            count += 1
        return count
