"""Counting solutions one by one."""

from time import perf_counter

from starcage_models.core.errors import Unsupported
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines import auto, native
from starcage_solvers.engines.budget import SLICE, Budget


class Lister:
    """Inside the kernel, if it can take the puzzle."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.count, self.seconds, self.done = 0, 0.0, False
        self._budget = budget.within()
        self._search: native.Search | None = None
        try:
            self._search = native.start(puzzle, self._budget)
        except Unsupported:
            self._solutions = auto.solutions(puzzle, self._budget)

    @property
    def engine(self) -> str:
        return self._budget.statistics.engine or "native"

    def advance(self, most: int) -> None:
        started = perf_counter()
        if self._search:
            self.count += self._search.skip(most, SLICE)
            self.done = self._search.done
        elif next(self._solutions, None) is None:
            self.done = True
        else:
            self.count += 1
        self.seconds += perf_counter() - started

    def seconds_for(self, count: int) -> float:
        """The time that it takes to list so many, from the start and at the pace so far."""
        return self.seconds * (min(count, 2**1000) + 1) / (self.count + 1)
