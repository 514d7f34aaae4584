"""A level for a puzzle that came without one."""

from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines.answers import solve
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.engines.result import Result, Verdict
from starcage_solvers.hints.scoring import ladder_of
from starcage_solvers.kinds import kind_of

HIGHEST = 4
"""Whatever needs a higher rung is for experts, so the slow suppositions need not be tried."""
LEVEL_OF_GRADE = {1: "easy", 2: "easy", 3: "medium", 4: "hard"}
"""As `generate` means them for a Stardoku."""
CALCUDOKU_LEVELS = {1: "easy", 2: "medium", 3: "hard", 4: "hard"}
"""Its first rung does more, and its fourth is rare."""


def level_of(puzzle: Puzzle, result: Result | None, budget: Budget) -> str:
    """Only a puzzle with one solution has a level. Raises `LimitReached`."""
    if not kind_of(puzzle).ladder:
        return ""
    result = result or solve(puzzle, budget)
    if result.stopped:
        raise LimitReached
    if result.verdict is not Verdict.UNIQUE:
        return ""
    levels = CALCUDOKU_LEVELS if puzzle.kind == "calcudoku" else LEVEL_OF_GRADE
    return levels.get(ladder_of(puzzle, budget).grade(HIGHEST), "expert")
