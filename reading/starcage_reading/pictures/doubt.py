"""When a reading may have a verdict: only if the other likely readings have the same solutions.

Costs are in nats: a cost of 1 more makes a thing e times less likely.
"""

from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget

CORRECTION = 7.5
"""The most that a solution may cost. Beyond it, a misprint or mere chance is likelier."""
RIVAL = 3.5
"""A reading with a solution is likely if it costs less than this more than the best such."""
SECONDS = 8.0
"""To try the readings of a board. What is not settled by then stays in doubt."""
COMPARED = 200
"""Solutions. Boards with more are taken to differ."""


def have_same_solutions(one: Puzzle, other: Puzzle, budget: Budget) -> bool:
    solutions = _all_solutions(one, budget)
    return solutions is not None and solutions == _all_solutions(other, budget)


def _all_solutions(puzzle: Puzzle, budget: Budget) -> set[Values] | None:
    found: set[Values] = set()
    result = answers.solve(
        puzzle, budget.within(), wanted=COMPARED, each=lambda solution: found.add(solution.values)
    )
    return found if result.exact else None
