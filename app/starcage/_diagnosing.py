"""The public function that diagnoses."""

from starcage._arguments import require_puzzle
from starcage._solving import warn_if_none
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.diagnosis import diagnosing
from starcage_solvers.diagnosis.diagnosing import Diagnosis
from starcage_solvers.engines.budget import Budget


def diagnose(
    puzzle: Puzzle,
    *,
    repair: bool = True,
    grade: bool = True,
    time_limit: float | None = None,
    droppable: bool = True,
) -> Diagnosis:
    """The setter's report. What the time limit cuts short is named in its `unsettled`."""
    require_puzzle(puzzle)
    budget = Budget.start(time_limit)
    found = diagnosing.diagnose(puzzle, budget, repair=repair, grade=grade, droppable=droppable)
    warn_if_none(puzzle, found.verdict, budget)
    return found
