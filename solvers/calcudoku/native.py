"""Calcudoku in the compiled kernel."""

from starcage.models.calcudoku.puzzle import Calcudoku
from starcage.solvers import native
from starcage.solvers.budget import Budget
from starcage.solvers.kernel.calcudoku import Search


def search(puzzle: Calcudoku, budget: Budget) -> native.Search:
    clues = [str(cage.target) + cage.operator for cage in puzzle.cages]
    return Search(puzzle.size, puzzle.layout, clues)
