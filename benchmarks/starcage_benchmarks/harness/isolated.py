"""Any contestant as an engine that keeps to a time limit, because it has a process of its own."""

from collections.abc import Iterator
from functools import partial

from starcage_benchmarks.harness.records import Settings, Status
from starcage_benchmarks.harness.supervisor import Stopped, Supervisor, example, supervisors
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.engines.budget import Budget, Engine, LimitReached
from starcage_solvers.kinds import KINDS

NO_LIMIT = 1e6


def isolated(name: str) -> Engine:
    """It gives two solutions at most. Raises `PuzzleError` for a bad name."""
    _supervisor(name).prepare(example(next(iter(KINDS))))
    return partial(_solutions, name)


def _supervisor(name: str) -> Supervisor:
    return supervisors.get("audit", name, name, Settings(time_limit=NO_LIMIT))


def _solutions(name: str, puzzle: Puzzle, budget: Budget) -> Iterator[Values]:
    budget.statistics.engine = name
    try:
        seconds = max(budget.seconds_left, 0)
        result = _supervisor(name).solve(puzzle, seconds)
    except Stopped as stopped:
        if stopped.measurement.status == Status.CRASHED:
            raise PuzzleError(f"{name}: {stopped.measurement.error}.") from None
        raise LimitReached from None
    yield from (solution.values for solution in result.solutions)
    if not result.exact:
        raise LimitReached
