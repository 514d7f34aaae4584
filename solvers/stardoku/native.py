"""Stardoku in the kernel."""

from starcage.models.errors import Unsupported
from starcage.models.limits import STARDOKU_SIZE
from starcage.models.stardoku.puzzle import Stardoku
from starcage.solvers.budget import Budget
from starcage.solvers.kernel.stardoku import Search


def search(puzzle: Stardoku, budget: Budget) -> Search:
    if puzzle.size > STARDOKU_SIZE:
        raise Unsupported(f"the kernel takes boards up to {STARDOKU_SIZE}×{STARDOKU_SIZE}.")
    stars = min(puzzle.stars, puzzle.size + 1)  # As impossible as any more, and fits an int.
    return Search(puzzle.size, stars, puzzle.layout, budget.threads)
