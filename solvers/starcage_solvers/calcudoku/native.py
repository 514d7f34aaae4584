"""Calcudoku in the compiled kernel."""

from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_solvers.engines import native
from starcage_solvers.engines.budget import Budget
from starcage_solvers.kernel.calcudoku.search import Search


def search(puzzle: Calcudoku, budget: Budget) -> native.Search:
    clues = [str(cage.target) + cage.operator for cage in puzzle.cages]
    return Search(puzzle.size, puzzle.layout, clues)
