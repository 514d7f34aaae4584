"""A Stardoku as constraints for counting by merging."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise, product

from starcage_models.core.board import BLOCKED
from starcage_models.core.grid import Cell
from starcage_models.core.weighted_sum import WeightedSum
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.counting.automata import Constraint

STARS = (0, 1)


def constraints(puzzle: Stardoku) -> Iterator[Constraint]:
    size, stars = puzzle.size, puzzle.stars
    unit_floor, strip_floor = partial(_floor, size, stars), partial(_floor, size, 2 * stars)

    def unblocked(cells: Iterable[Cell]) -> tuple[int, ...]:
        places = (row * size + column for row, column in cells)
        return tuple(place for place in places if puzzle.layout[place] != BLOCKED)

    for row, column in puzzle.blocked:
        yield Constraint((row * size + column,), WeightedSum(STARS, 0, 0))
    for cell, star in puzzle.givens.items():
        yield Constraint(unblocked([cell]), WeightedSum(STARS, star, star))
    for unit in puzzle.units:
        yield Constraint(unblocked(unit.cells), WeightedSum(STARS, stars, stars), unit_floor)
    for row, column in product(range(size - 1), repeat=2):
        yield Constraint(
            unblocked(product((row, row + 1), (column, column + 1))), WeightedSum(STARS, 0, 1)
        )
    # Two adjacent lines have no more room than one, and need twice the stars.
    for first, second in *pairwise(puzzle.rows), *pairwise(puzzle.columns):
        strip = WeightedSum(STARS, 2 * stars, 2 * stars)
        yield Constraint(unblocked(first + second), strip, strip_floor, implied=True)


def _floor(size: int, needed: int, rest: Sequence[int]) -> int:
    """The stars that must be there by now: each 2×2 block over the rest adds at most one."""
    if len(rest) >= 4 * needed:
        return 0
    covered: set[int] = set()
    for corner in sorted(rest):
        if corner not in covered:
            needed -= 1
            beside = corner + 1 if (corner + 1) % size else corner
            covered.update((beside, corner + size, beside + size))
    return max(needed, 0)
