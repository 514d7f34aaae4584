"""Stardoku in the kernel."""

from collections.abc import Collection

from starcage_models.core.errors import Unsupported
from starcage_models.core.grid import cell_name
from starcage_models.core.limits import STARDOKU_SIZE
from starcage_models.core.puzzle import Unit
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.budget import Budget
from starcage_solvers.kernel.stardoku.search import Search

EVERY = 2**64 - 1


def search(puzzle: Stardoku, budget: Budget, units: Collection[Unit] | None = None) -> Search:
    """With `units`, only their rules apply."""
    if puzzle.size > STARDOKU_SIZE:  # Only a pickle can hold such a board.
        raise Unsupported(f"the kernel takes boards up to {STARDOKU_SIZE}×{STARDOKU_SIZE}.")
    size, given, held = puzzle.size, puzzle._givens, [EVERY] * 3
    if units is not None:
        bits = [(unit in units) << at % size for at, unit in enumerate(puzzle.units)]
        held = [sum(bits[start : start + size]) for start in range(0, 3 * size, size)]
        given = tuple(x for x in given if Unit("given", cell_name(x[0]), x[:1]) in units)
    stars = min(puzzle.stars, size + 1)  # As impossible as any more.
    givens = [(row * size + column, bool(star)) for (row, column), star in given]
    return Search(size, stars, puzzle.layout, givens, budget.threads, held)
