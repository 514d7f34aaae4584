"""A Stardoku as constraints for counting by merging."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import NamedTuple

from starcage_models.core.board import BLOCKED
from starcage_models.core.grid import Cell
from starcage_models.core.weighted_sum import WeightedSum
from starcage_models.stardoku.cuts import cuts
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.counting.automata import Constraint

STARS = (0, 1)


class Tally(NamedTuple):
    """So many stars, where those in negated cells count against the others."""

    total: int
    start: int = 0

    def after(self, stars: int, star: int) -> int:
        return stars + star

    def accepts(self, stars: int) -> bool:
        return stars == self.total


@dataclass(frozen=True)
class Leeway:
    """The hopes of a tally: stars never touch, so the cells to go can change it only so much."""

    size: int
    total: int
    negated: frozenset[int]

    def __call__(self, cells: Sequence[int]) -> tuple[range, ...]:
        rest, room = [0, 0], [0, 0]  # Of the cells that add, and of those that are negated.
        hopes = []
        for cell in reversed(cells):
            hopes.append(range(self.total - room[0], self.total + room[1] + 1))
            side = cell in self.negated
            rest[side] |= 1 << cell + cell // self.size
            room[side] = self._blocks(rest[side])
        return tuple(hopes[::-1])

    def _blocks(self, cells: int) -> int:
        """How many 2×2 blocks cover the cells. Each has at most one star."""
        width = self.size + 1  # The cells are bits, with a spare one between two rows.
        count = 0
        while cells:
            first = cells & -cells
            domino = first | first << width
            cells &= ~(domino | (domino << 1 if cells & domino << 1 else domino >> 1))
            count += 1
        return count


def constraints(puzzle: Stardoku) -> Iterator[Constraint]:
    size, stars = puzzle.size, puzzle.stars

    def unblocked(cells: Iterable[Cell]) -> tuple[int, ...]:
        places = (row * size + column for row, column in cells)
        return tuple(place for place in places if puzzle.layout[place] != BLOCKED)

    def tally(total: int, plus: Iterable[Cell], minus: Iterable[Cell] = ()) -> Constraint:
        added, negated = unblocked(plus), frozenset(unblocked(minus))
        leeway = Leeway(size, total, negated)
        return Constraint((*added, *sorted(negated)), Tally(total), leeway, negated)

    for row, column in puzzle.blocked:
        yield Constraint((row * size + column,), WeightedSum(STARS, 0, 0))
    for cell, star in puzzle.givens.items():
        yield Constraint(unblocked([cell]), WeightedSum(STARS, star, star))
    for unit in puzzle.units:
        yield tally(stars, unit.cells)
    for row, column in product(range(size - 1), repeat=2):
        yield Constraint(
            unblocked(product((row, row + 1), (column, column + 1))), WeightedSum(STARS, 0, 1)
        )
    # Two adjacent lines have no more room than one, and need twice the stars.
    for first, second in *pairwise(puzzle.rows), *pairwise(puzzle.columns):
        yield tally(2 * stars, first + second)._replace(implied=True)
    for gained, lost, owed in *cuts(puzzle, 0), *cuts(puzzle, 1):
        yield tally(owed, gained, lost)._replace(implied=True)
