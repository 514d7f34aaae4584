"""The score: a number that rises with the effort of a whole explanation."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines.budget import Budget
from starcage_solvers.kinds import kind_of

if TYPE_CHECKING:
    from starcage_solvers.hints.steps import Deduction

POINTS = {1: 1, 2: 2, 3: 12, 4: 16, 5: 25, 6: 60}
"""For a step of each rung. Each deduction under a supposition adds one."""
POINTS_A_RUNG = 10
"""For each rung above the first that a player must know."""


def score(puzzle: Puzzle, budget: Budget, steps: "Sequence[Deduction] | None" = None) -> int:
    """Of a puzzle with one solution, whose `steps` may be known. Raises `LimitReached`."""
    groundwork = kind_of(puzzle).groundwork
    points, is_finished = groundwork(puzzle, budget) if groundwork else (0, False)
    if is_finished:
        return points
    if steps is None:
        from starcage_solvers.hints.explaining import deductions  # Most new boards need none.

        steps = list(deductions(puzzle, budget))
    counted = [step for step in steps if step.rung > 1 or not groundwork]
    points += sum(POINTS[step.rung] + len(step.links) for step in counted)
    return points + POINTS_A_RUNG * max((step.rung - 1 for step in steps), default=0)
