"""A survey: runs that are made one after another, and what they say so far."""

from collections.abc import Generator
from random import Random
from time import perf_counter

from starcage_models.core.puzzle import Puzzle
from starcage_solvers.counting.evidence import Evidence
from starcage_solvers.counting.runs import Estimator, Guess, estimator_for, runs
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.parallel import HERE, Workers


class Survey:
    """For a puzzle with several solutions. It costs nothing until it is advanced."""

    estimator: Estimator

    def __init__(
        self, puzzle: Puzzle, budget: Budget, rng: Random, workers: Workers = HERE
    ) -> None:
        self.runs: list[Guess] = []
        self.evidence = Evidence()
        self.seconds = 0.0
        self.ended = False
        """Whether time or memory has run out."""
        self._coming = self._runs(puzzle, budget, rng, workers)

    def advance(self) -> None:
        started = perf_counter()
        try:
            self.runs.append(next(self._coming))
            self.evidence = Evidence.of(self.runs)
        except (LimitReached, MemoryError):
            self.ended = True
        self.seconds += perf_counter() - started

    def close(self) -> None:
        self._coming.close()

    def _runs(
        self, puzzle: Puzzle, budget: Budget, rng: Random, workers: Workers
    ) -> Generator[Guess, None, None]:
        self.estimator = estimator_for(puzzle, rng, budget)
        yield from runs(self.estimator, rng, budget, workers)
