"""The engine that backtracks in plain Python."""

from collections.abc import Iterator

from starcage.models.kinds import part
from starcage.models.puzzle import Puzzle, Values
from starcage.solvers.budget import Budget
from starcage.solvers.variants import check_variant


def solutions(puzzle: Puzzle, budget: Budget, **variant: str) -> Iterator[Values]:
    check_variant(**variant)
    found: Iterator[Values] = part("solvers", puzzle.kind, "backtrack").solutions(
        puzzle, budget, **variant
    )
    return found
