"""Counting solutions: by listing them and by merging states, in turns, until one has the answer."""

from collections.abc import Iterable
from contextlib import suppress
from time import perf_counter
from typing import TYPE_CHECKING

from starcage_models.core.errors import Unsupported
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines import answers, auto, native
from starcage_solvers.engines.budget import SLICE, Budget, Engine, LimitReached
from starcage_solvers.engines.result import Result
from starcage_solvers.kinds import kind_of

if TYPE_CHECKING:
    from starcage_solvers.counting.automata import Constraint

PATIENCE = 4
"""Listing is worth going on with if it could end within this many times the time of merging."""
LEAST_PATIENCE = 5.0
"""Seconds that listing may take in any case, after merging has run out of memory."""
FEW = 100_000
"""While no more solutions than this are known, listing is never given up."""
MANY = 100_000_000
"""So many can't be listed soon, so a better lower bound would change nothing."""


def count(
    puzzle: Puzzle, budget: Budget, engine: str | Engine = "auto", limit: int | None = None
) -> Result:
    if engine not in ("auto", "native") or (limit is not None and limit <= answers.SHOWN):
        return answers.solve(puzzle, budget, engine, wanted=limit)
    started = perf_counter()
    first = answers.solve(puzzle, budget, engine)
    if first.exact or first.stopped:
        return first
    race = _Race(puzzle, budget, limit, first.engine)
    stopped = False
    try:
        race.run(merge=engine == "auto")
    except _Settled:
        pass
    except LimitReached:
        stopped = True
    seconds = perf_counter() - started
    return Result(budget.found, race.exact, first.solutions, race.leader, seconds, stopped)


class _Settled(Exception):
    """The count is exact, or as high as was asked."""


class _Listing:
    """Solutions counted one by one: inside the kernel, if it can take the puzzle."""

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
        return self._budget.engine or "native"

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
        return self.seconds * (min(count, 2**100) + 1) / (self.count + 1)


class _Race:
    """Keeps the best count so far in `budget.found`."""

    def __init__(self, puzzle: Puzzle, budget: Budget, limit: int | None, leader: str) -> None:
        self.puzzle, self.budget, self.limit, self.leader = puzzle, budget, limit, leader
        self.exact = False
        self.started = perf_counter()

    def run(self, merge: bool) -> None:
        """Ends by raising `_Settled` or `LimitReached`."""
        self.listing = _Listing(self.puzzle, self.budget)
        while self.listing.seconds < SLICE:
            self._list()
        if merge and (constraints := kind_of(self.puzzle).constraints):
            self._merge(constraints(self.puzzle))
            patience = max(PATIENCE * self._merging_seconds(), LEAST_PATIENCE)
            while self.budget.found <= FEW or self._listing_could_end_in(patience):
                self._list()
            raise LimitReached
        while True:
            self._list()

    def _merge(self, constraints: Iterable["Constraint"]) -> None:
        from starcage_solvers.counting.plan import plan  # Most counts never get this far.
        from starcage_solvers.counting.sweeps import bounds

        with suppress(MemoryError):
            stages = plan(self.puzzle, constraints, self._share_time)
            for bound in bounds(stages, self.budget, self._share_time, self.limit or MANY):
                self._record("merge", *bound)
        self.budget.progress = None

    def _share_time(self) -> None:
        """Listing gets as long as merging, unless it can't list in time what is known to exist."""
        self.budget.check()
        seconds = self._merging_seconds()
        while self.listing.seconds < seconds and self._listing_could_end_in(PATIENCE * seconds):
            self._list()

    def _merging_seconds(self) -> float:
        return perf_counter() - self.started - self.listing.seconds

    def _listing_could_end_in(self, seconds: float) -> bool:
        return self.listing.seconds_for(self.budget.found) <= seconds

    def _list(self) -> None:
        self.budget.check()
        most = 2**62 if self.limit is None else min(self.limit - self.listing.count, 2**62)
        self.listing.advance(most)
        self._record(self.listing.engine, self.listing.count, self.listing.done)

    def _record(self, engine: str, count: int, exact: bool) -> None:
        if exact or count > self.budget.found:
            self.budget.found, self.leader = count, engine
        if self.limit is not None and count >= self.limit:
            self.budget.found = self.limit
            raise _Settled
        if exact:
            self.exact = True
            raise _Settled
