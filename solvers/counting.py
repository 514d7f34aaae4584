"""Counting solutions."""

from starcage.models.puzzle import Puzzle
from starcage.solvers import answers
from starcage.solvers.budget import Budget, Engine
from starcage.solvers.result import Result


def count(
    puzzle: Puzzle, budget: Budget, engine: str | Engine = "auto", limit: int | None = None
) -> Result:
    return answers.solve(puzzle, budget, engine, wanted=limit)
