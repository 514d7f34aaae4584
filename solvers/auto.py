"""The default engine."""

from collections.abc import Iterator

from starcage.models.puzzle import Puzzle, Values
from starcage.solvers import cpsat
from starcage.solvers.budget import Budget


def solutions(puzzle: Puzzle, budget: Budget) -> Iterator[Values]:
    budget.engine = "cpsat"
    return cpsat.tuned(puzzle, budget)
