"""The public function that diagnoses."""

from starcage._arguments import require_puzzle
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.diagnosis import diagnosing
from starcage_solvers.diagnosis.diagnosing import Diagnosis
from starcage_solvers.engines.budget import Budget


def diagnose(
    puzzle: Puzzle, *, repair: bool = True, grade: bool = True, time_limit: float | None = None
) -> Diagnosis:
    """The setter's report. What the time limit cuts short is named in its `unsettled`."""
    require_puzzle(puzzle)
    return diagnosing.diagnose(puzzle, Budget.start(time_limit), repair=repair, grade=grade)
