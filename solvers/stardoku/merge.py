"""A Stardoku as rules for counting by merging."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from starcage.models.grid import Cell
from starcage.models.puzzle import BLOCKED
from starcage.models.stardoku.puzzle import Stardoku
from starcage.solvers.merging.rules import Rule, Total

STARS = (0, 1)


def rules(puzzle: Stardoku) -> Iterator[Rule]:
    size, stars = puzzle.size, puzzle.stars

    def unblocked(cells: Iterable[Cell]) -> tuple[int, ...]:
        places = (row * size + column for row, column in cells)
        return tuple(place for place in places if puzzle.layout[place] != BLOCKED)

    def floor(rest: Sequence[int]) -> int:
        """The stars that a unit must have by now: each 2×2 block over the rest adds at most one."""
        covered: set[int] = set()
        needed = stars
        for place in sorted(rest):
            if place not in covered:
                needed -= 1
                if not needed:
                    break
                beside = place + 1 if (place + 1) % size else place
                covered.update((beside, place + size, beside + size))
        return needed

    for row, column in puzzle.blocked:
        yield Rule((row * size + column,), Total(STARS, 0, 0))
    for unit in puzzle.units:
        yield Rule(unblocked(unit.cells), Total(STARS, stars, stars), floor)
    for row, column in product(range(size - 1), repeat=2):
        yield Rule(unblocked(product((row, row + 1), (column, column + 1))), Total(STARS, 0, 1))
