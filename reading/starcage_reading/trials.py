"""Trying a reading on the solver."""

from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget

SECOND_LOOK = 0.3
"""Seconds for another reading of a puzzle that has no solution."""


def may_have_solution(puzzle: Puzzle, seconds: float = SECOND_LOOK) -> bool:
    result = answers.solve(puzzle, Budget.start(seconds, threads=1), wanted=1)
    return bool(result.count or result.stopped)
