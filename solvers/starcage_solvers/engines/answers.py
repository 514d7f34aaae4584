"""From an engine's solutions to an answer: checking, timing and the verdict, for all engines."""

from collections.abc import Callable, Iterator, Sequence

from starcage_models.core.puzzle import Puzzle, Solution, Values
from starcage_solvers.engines.budget import Budget, Engine, LimitReached
from starcage_solvers.engines.registry import find_engine
from starcage_solvers.engines.result import UNKNOWN_COUNTS, Result

SHOWN = 2
"""Solutions kept in a result: enough to show that a puzzle is ambiguous."""


class WrongSolution(RuntimeError):
    """An engine gave something that is no solution."""


def fitted(puzzle: Puzzle, values: Sequence[int]) -> Values:
    """For values from outside, as the rule check takes their number and range for granted."""
    if len(values) != len(puzzle.cells) or not set(values).issubset(puzzle.domain):
        raise WrongSolution(f"a solution has {len(puzzle.cells)} values, each {puzzle._value_list}")
    return puzzle._packed(values)


def checked(puzzle: Puzzle, values: Values) -> Solution:
    if broken := puzzle._violations(values):
        raise WrongSolution(f"an engine gave a wrong solution: {broken[0].message}")
    return Solution(puzzle, values)


def stream(puzzle: Puzzle, budget: Budget, engine: str | Engine = "auto") -> Iterator[Solution]:
    """Every solution, lazily. Raises `LimitReached` when the budget is spent."""
    return (checked(puzzle, values) for values in find_engine(engine)(puzzle, budget))


def solve(
    puzzle: Puzzle,
    budget: Budget,
    engine: str | Engine = "auto",
    wanted: int | None = SHOWN,
    each: Callable[[Solution], object] | None = None,
) -> Result:
    """List up to `wanted` solutions; two settle uniqueness. `each` sees all, as they come."""
    search, started, statistics = find_engine(engine), Budget.clock(), budget.statistics
    budget.wanted, statistics.found = wanted, 0
    kept: list[Solution] = []
    exact = stopped = False
    try:
        for values in search(puzzle, budget):
            statistics.found += 1
            if statistics.found <= SHOWN:
                kept.append(checked(puzzle, values))
            if each:
                each(checked(puzzle, values))
            if statistics.found == wanted:
                break
        else:
            exact = True
    except LimitReached:
        stopped = True
    name = statistics.engine or getattr(search, "name", "custom")
    seconds, counts = Budget.clock() - started, UNKNOWN_COUNTS | statistics.counts
    return Result(statistics.found, exact, kept, name, seconds, stopped, None, None, counts)
