"""For work that goes on only with a full answer, and ends when its budget is spent."""

from starcage_models.core.puzzle import Puzzle, Solution
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget, LimitReached


def some_solutions(puzzle: Puzzle, budget: Budget, wanted: int) -> list[Solution]:
    """Fewer than are wanted only if there are no more. Raises `LimitReached`."""
    found: list[Solution] = []
    if answers.solve(puzzle, budget.within(), wanted=wanted, each=found.append).stopped:
        raise LimitReached
    return found


def only_solution(puzzle: Puzzle, budget: Budget) -> Solution | None:
    """None if there are several, or none. Raises `LimitReached`."""
    result = answers.solve(puzzle, budget.within())
    if result.stopped:
        raise LimitReached
    return result.solutions[0] if result.count == 1 else None
