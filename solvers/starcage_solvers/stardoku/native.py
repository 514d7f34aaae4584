"""Stardoku in the kernel."""

from starcage_models.core.errors import Unsupported
from starcage_models.core.limits import STARDOKU_SIZE
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.budget import Budget
from starcage_solvers.kernel.stardoku.search import Search


def search(puzzle: Stardoku, budget: Budget) -> Search:
    if puzzle.size > STARDOKU_SIZE:  # Only a pickle can hold such a board.
        raise Unsupported(f"the kernel takes boards up to {STARDOKU_SIZE}×{STARDOKU_SIZE}.")
    stars = min(puzzle.stars, puzzle.size + 1)  # As impossible as any more.
    givens = [(row * puzzle.size + column, bool(star)) for (row, column), star in puzzle._givens]
    return Search(puzzle.size, stars, puzzle.layout, givens, budget.threads)
