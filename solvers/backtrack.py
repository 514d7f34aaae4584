"""The engine that backtracks in plain Python."""

from collections.abc import Iterator

from starcage.models.kinds import part
from starcage.models.puzzle import Puzzle, Values
from starcage.solvers.budget import Budget


def solutions(puzzle: Puzzle, budget: Budget, **variant: str) -> Iterator[Values]:
    found: Iterator[Values] = part("solvers", puzzle.kind, "backtrack").solutions(
        puzzle, budget, **variant
    )
    return found
