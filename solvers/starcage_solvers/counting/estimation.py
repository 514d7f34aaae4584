"""An estimation: runs that are made one after another, and what they say so far."""

from collections.abc import Generator
from contextlib import suppress
from math import inf
from random import Random
from typing import NamedTuple

from starcage_models.core.added import broken
from starcage_models.core.automata import TooManyStates
from starcage_models.core.errors import Unsupported
from starcage_models.core.puzzle import Puzzle
from starcage_solvers import kernel
from starcage_solvers.counting.evidence import Evidence
from starcage_solvers.counting.runs import Estimator, Run, runs
from starcage_solvers.counting.thinning import Thinning
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.kinds import kind_of
from starcage_solvers.parallel import HERE, Workers


def estimator_for(puzzle: Puzzle, rng: Random, budget: Budget) -> Estimator:
    kind = kind_of(puzzle)
    if kernel.usable() and kind.native_estimator:
        with suppress(Unsupported):
            return _Rejection(puzzle, kind.native_estimator(puzzle, rng, budget))
    try:
        return Thinning(puzzle, budget)
    except TooManyStates:
        return _Rejection(puzzle, Thinning(puzzle._with_added(()), budget))


class _Rejection(NamedTuple):
    """A run whose solution breaks an added rule counts for nothing. The mean is then right."""

    puzzle: Puzzle
    looser: Estimator

    def run(self, effort: float, seed: int, budget: Budget, drawing: bool) -> Run:
        run = self.looser.run(effort, seed, budget, drawing or bool(self.puzzle._added))
        if run.solution and any(broken(self.puzzle, run.solution)):
            return Run(effort, -inf, None)
        return run


class Estimation:
    """For a puzzle with several solutions. It costs nothing until it is advanced."""

    estimator: Estimator

    def __init__(
        self, puzzle: Puzzle, budget: Budget, rng: Random, workers: Workers = HERE
    ) -> None:
        def coming() -> Generator[Run, None, None]:
            self.estimator = estimator_for(puzzle, rng, budget)
            yield from runs(self.estimator, rng, budget, workers)

        self._coming = coming()
        self.runs: list[Run] = []
        self.evidence = Evidence()
        self.ended = False
        """Whether time or memory has run out."""

    def advance(self) -> None:
        try:
            self.runs.append(next(self._coming))
            self.evidence = Evidence.of(self.runs)
        except (LimitReached, MemoryError):
            self.ended = True

    def close(self) -> None:
        self._coming.close()
