"""Counting stars by *pieces*: parts of a 2×2 block, which can't hold more than one."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from starcage_models.core.automata import Constraint
from starcage_models.core.encoding import Encoding
from starcage_models.core.grid import Cell

Piece = tuple[Cell, ...]
"""Its cells in reading order."""


class Tiling(NamedTuple):
    """A way to lay blocks over some cells: in strips of two lines, each from its first cell on."""

    axis: int
    """0 for strips of rows, and 1 for columns."""
    parity: int = 0
    """Of the first line of a strip."""
    lead: int = 0
    """1 if the first block is to stick out over the edge of the board."""


def cover(encoding: Encoding, cells: tuple[Cell, ...], tiling: Tiling) -> list[int]:
    """The variables of pieces that hold these cells, and no others."""
    known = encoding.helpers.get
    return [known(part) or piece(encoding, part) for part in _tiled(cells, tiling)]


def piece(encoding: Encoding, cells: Piece) -> int:
    """Whether it holds a star. That is the sum of its halves, which alone keeps stars apart."""
    known, formula = encoding.helpers, encoding.formula
    if len(cells) == 1:
        known[cells] = encoding.choices[cells[0]][1]
    elif cells not in known:
        known[cells] = total = formula.variables(1)[0]
        for halves in _halves(cells):
            formula.define_one_of([-total, *[known.get(x) or piece(encoding, x) for x in halves]])
    return known[cells]


@lru_cache(maxsize=2**10)
def _tiled(cells: tuple[Cell, ...], tiling: Tiling) -> list[Piece]:
    axis, parity, lead = tiling
    pieces: list[list[Cell]] = []
    last_strip, reach = None, 0
    for strip, place, cell in sorted([((c[axis] - parity) // 2, c[1 - axis], c) for c in cells]):
        if strip != last_strip or place > reach:
            pieces.append([])
            last_strip, reach = strip, place + (place >= lead)
        pieces[-1].append(cell)
    return [*map(tuple, map(sorted, pieces))]


@lru_cache(maxsize=2**15)
def _halves(cells: Piece) -> list[tuple[Piece, Piece]]:
    """Its two rows and its two columns, where it has two."""
    ones = (tuple([cell for cell in cells if cell[axis] == cells[0][axis]]) for axis in (0, 1))
    return [(one, tuple([x for x in cells if x not in one])) for one in ones if one != cells]


@dataclass(frozen=True)
class ReachableTotals:
    """What a count may be along the way, if the cells that are left are to make it `total`."""

    width: int
    total: int

    def __call__(self, constraint: Constraint) -> tuple[range, ...]:
        rest, room = [0, 0], [0, 0]  # Of the cells that add, and of those that are negated.
        bounds = []
        for cell, sign in zip(constraint.cells[::-1], constraint.roles[::-1], strict=True):
            bounds.append(range(self.total - room[0], self.total + room[1] + 1))
            side = sign < 0
            rest[side] |= 1 << cell + cell // self.width
            room[side] = self._blocks(rest[side])
        return tuple(bounds[::-1])

    def _blocks(self, cells: int) -> int:
        """How many 2×2 blocks cover the cells."""
        width = self.width + 1  # The cells are bits, with a spare one between two rows.
        count = 0
        while cells:
            first = cells & -cells
            domino = first | first << width
            cells &= ~(domino | (domino << 1 if cells & domino << 1 else domino >> 1))
            count += 1
        return count
