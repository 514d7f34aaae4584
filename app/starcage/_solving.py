"""The public functions that solve and count."""

import warnings
from collections.abc import Iterator
from threading import Event

from starcage._arguments import PuzzleLike, puzzle_of
from starcage._watching import Progress, watched
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError, ReadingNote
from starcage_models.core.model import Model
from starcage_models.core.puzzle import Puzzle, Solution, Values
from starcage_solvers.counting import race
from starcage_solvers.engines import answers, cpsat
from starcage_solvers.engines.budget import Budget, Engine
from starcage_solvers.engines.registry import named_engine
from starcage_solvers.engines.result import Result, Verdict


def solve(
    puzzle: PuzzleLike | Model,
    engine: str = "auto",
    time_limit: float | None = None,
    threads: int | None = None,
    *,
    first: bool = False,
    cancel: Event | None = None,
    progress: Progress | None = None,
) -> Result:
    """Find a solution and, unless `first`, settle whether it is the only one."""
    budget = watched(Budget.start(time_limit, threads), cancel, progress)
    plain, search = _route(puzzle, engine)
    result = answers.solve(plain, budget, search, 1 if first else 2)
    warn_if_none(puzzle, result.verdict, budget)
    return result


def count(
    puzzle: PuzzleLike | Model,
    limit: int | None = None,
    engine: str = "auto",
    time_limit: float | None = None,
    threads: int | None = None,
    *,
    memory_limit: int | None = None,
    cancel: Event | None = None,
    progress: Progress | None = None,
) -> Result:
    """Count the solutions exactly, or up to `limit`. `memory_limit` is in bytes.

    If time or memory runs out, the count is a lower bound, and comes with an estimate.
    """
    if limit is not None and limit < 1:
        raise PuzzleError(say("commands.limit_not_positive", limit=limit))
    budget = watched(Budget.start(time_limit, threads, memory_limit), cancel, progress)
    plain, search = _route(puzzle, engine)
    result = race.count(plain, budget, search, limit, race.EstimateOptions())
    warn_if_none(puzzle, result.verdict, budget)
    return result


def estimate(
    puzzle: PuzzleLike,
    time_limit: float | None = race.ESTIMATE_SECONDS,
    seed: int | None = None,
    *,
    threads: int | None = None,
    memory_limit: int | None = None,
    cancel: Event | None = None,
    progress: Progress | None = None,
) -> Result:
    """Like `count`, but unless an exact count is quick, the time goes to narrowing the estimate."""
    puzzle = puzzle_of(puzzle)
    budget = watched(Budget.start(time_limit, threads, memory_limit), cancel, progress)
    result = race.count(
        puzzle, budget, estimating=race.EstimateOptions(has_priority=True, seed=seed)
    )
    warn_if_none(puzzle, result.verdict, budget)
    return result


def solutions(
    puzzle: PuzzleLike | Model,
    engine: str = "auto",
    time_limit: float | None = None,
    threads: int | None = None,
) -> Iterator[Solution]:
    """Every solution, lazily and in flat memory. Raises `LimitReached` at the time limit."""
    puzzle, search = _route(puzzle, engine)
    return answers.stream(puzzle, Budget.start(time_limit, threads), search)


def model(puzzle: PuzzleLike, *, textbook: bool = False) -> Model:
    """A new CP-SAT model of the puzzle: the tuned one, or the one that reads like the rules."""
    from starcage_models.core.cpsat import build  # OR-Tools is slow to import.

    return build(puzzle_of(puzzle), tuned=not textbook)


def warn_if_none(puzzle: PuzzleLike | Model, verdict: Verdict, budget: Budget) -> None:
    if verdict is Verdict.NONE and not isinstance(puzzle, Model):
        from starcage_reading import notes_on_no_solution  # Slow to import.

        for note in notes_on_no_solution(puzzle_of(puzzle), budget):
            warnings.warn(note, ReadingNote, stacklevel=3)


def _route(subject: PuzzleLike | Model, engine: str) -> tuple[Puzzle, str | Engine]:
    if isinstance(subject, Model):
        named = named_engine(engine)
        if (named.base != "cpsat" and engine != "auto") or named.strategy.off:
            raise PuzzleError(say("commands.model_needs_cpsat", engine=engine))
        cpsat.check_parameters(subject.parameters)
        strategy = cpsat.USUAL if engine == "auto" else named.strategy

        def run_model(_: Puzzle, budget: Budget) -> Iterator[Values]:
            budget.statistics.engine = "cpsat"
            return cpsat.solutions(subject, budget, strategy)

        return subject.puzzle, run_model
    return puzzle_of(subject), engine
