"""Makes the scaling families: `python -m benchmarks.studies.families data/families`.

Each board is drawn round a random solution, with no thought for a person who must solve it. So
unlike the boards of `generate`, these need as much search as published ones. A board's id is its
seed.
"""

from collections.abc import Callable, Iterator
from itertools import compress
from math import inf, prod
from pathlib import Path
from random import Random
from typing import Any

from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import Cell, all_cells, beside
from starcage_models.core.puzzle import Puzzle
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.calcudoku.generator.latin import random_latin_square
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.native import USUAL
from starcage_solvers.stardoku.native import learning_search

from .tools import only_argument, write_collections

STARS = {10: 2, 14: 3, 17: 4, 21: 5, 26: 6, 30: 7, 34: 8, 38: 9, 43: 10, 47: 11}
CONFLICTS = {10: 7, 14: 50, 17: 240, 21: 1900}
"""The learning search's mean on published boards. Larger ones are only made solvable."""
SMALLEST_REGION = 0.65
"""Of the size. Small regions give a search an easy start."""
EACH = 5
ATTEMPTS, MOST_COUNTED = 1500, 200

Regions = dict[Cell, int]


def stardoku(size: int, rng: Random, stars: int | None = None) -> Stardoku:
    """It starts with its rows as regions, and redraws pairs of them."""
    each = stars or STARS[size]
    while True:
        planted = _random_stars(size, each, rng)
        regions = {cell: cell[0] for cell in all_cells(size, size)}
        for _ in range(30 * size):
            regions = _redrawn(regions, size, planted, rng)
        flaws = _flaws(_board(regions, size, each)) if size in CONFLICTS else (0, 0)
        for _ in range(ATTEMPTS):
            if not any(flaws):
                return _board(regions, size, each)
            other = _redrawn(regions, size, planted, rng)
            if (fewer := _flaws(_board(other, size, each))) <= flaws:
                regions, flaws = other, fewer


def _board(regions: Regions, size: int, stars: int) -> Stardoku:
    return Stardoku(stars, [[str(regions[r, c]) for c in range(size)] for r in range(size)])


def _flaws(board: Stardoku) -> tuple[int, int]:
    """The solutions that it has too many, and else the conflicts that it needs too few."""
    search = learning_search(board, Budget(), USUAL)
    if extra := search.skip(MOST_COUNTED, inf) - 1:
        return extra, 0
    return 0, max(CONFLICTS[board.size] - search.statistics["conflicts"], 0)


def _random_stars(size: int, stars: int, rng: Random) -> set[Cell]:
    """A few blocked cells send the search another way each time."""
    while True:
        grid = [[str(r) if rng.random() > 0.02 else None for _ in range(size)] for r in range(size)]
        for values in learning_search(Stardoku(stars, grid), Budget(), USUAL).find(1, inf):
            return set(compress(all_cells(size, size), values))


def _redrawn(regions: Regions, size: int, stars: set[Cell], rng: Random) -> Regions:
    """Two neighbours are joined by a random tree, which is cut where it halves their stars."""
    while True:
        root = rng.randrange(size), rng.randrange(size)
        pair = regions[root], regions[rng.choice(list(beside(root, size, size)))]
        if pair[0] == pair[1]:
            continue
        parents = _random_tree(root, size, lambda cell: regions[cell] in pair, rng)  # noqa: B023
        below = {cell: int(cell in stars) for cell in parents}
        for cell in reversed(list(parents)[1:]):
            below[parents[cell]] += below[cell]
        if cuts := [cell for cell in parents if 2 * below[cell] == below[root]]:
            branch = {rng.choice(cuts)}
            for cell, parent in parents.items():
                branch.update([cell] * (parent in branch))
            if min(len(branch), len(parents) - len(branch)) >= SMALLEST_REGION * size:
                return regions | {cell: pair[cell in branch] for cell in parents}


def _random_tree(
    root: Cell, size: int, is_inside: Callable[[Cell], bool], rng: Random
) -> dict[Cell, Cell]:
    """Each cell's parent, parents first."""
    parents, edges = {}, [(root, root)]
    while edges:
        cell, parent = edges.pop(rng.randrange(len(edges)))
        if cell not in parents and is_inside(cell):
            parents[cell] = parent
            edges += [(other, cell) for other in beside(cell, size, size)]
    return parents


def calcudoku(size: int, rng: Random) -> Calcudoku:
    """Cages of up to four cells, each with a sum or a product."""
    square = random_latin_square(size, rng)
    free = list(all_cells(size, size))
    cages = []
    while free:
        cells = list(_random_tree(free[0], size, set(free).__contains__, rng))[: rng.randint(2, 4)]
        free = [cell for cell in free if cell not in cells]
        digits = [square[row * size + column] for row, column in cells]
        cages.append(Cage(cells, *rng.choice([("+", sum(digits))] * 2 + [("*", prod(digits))])))
    return Calcudoku(size, cages)


FAMILIES: dict[str, tuple[Callable[[int, Random], Puzzle], tuple[int, ...]]] = {
    "stardoku": (stardoku, tuple(STARS)),
    "calcudoku": (calcudoku, (6, 8, 9, 10, 12, 14, 16)),
}


def records(kind: str) -> Iterator[dict[str, Any]]:
    make, sizes = FAMILIES[kind]
    for size in sizes:
        for name in (f"{kind}-{size}-{number}" for number in range(1, EACH + 1)):
            known = "count" if kind == "stardoku" and size in CONFLICTS else "at_least"
            yield {"id": name, "puzzle": str(make(size, Random(name))), known: 1}


if __name__ == "__main__":
    write_collections(Path(only_argument(__doc__, "folder")), FAMILIES, records)
