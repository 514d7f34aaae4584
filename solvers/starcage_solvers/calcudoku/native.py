"""Calcudoku in the compiled kernel."""

from functools import lru_cache

from starcage_models.calcudoku.goals import Fold, clue_goals, exponents
from starcage_models.calcudoku.operators import Operator
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_solvers.engines.budget import Budget
from starcage_solvers.kernel.calcudoku.search import Goals, Search


def search(puzzle: Calcudoku, budget: Budget) -> Search:
    size = puzzle.size
    goals = [compiled(cage.operator, cage.target, len(cage.cells), size) for cage in puzzle.cages]
    return Search(size, puzzle.layout, goals)


@lru_cache(maxsize=2**12)
def compiled(operator: Operator, target: int, cells: int, size: int) -> Goals:
    return Goals(
        [
            (fold, exponents(total) if fold is Fold.PRODUCT else [total], counts)
            for fold, total, counts in clue_goals(operator, target, cells, range(1, size + 1))
        ]
    )
