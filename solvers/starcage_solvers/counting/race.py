"""Counting solutions with a portfolio: merging states and listing, until one has the answer.

Where that takes long, an estimation gets a share too, so that there is an estimate if neither ends.
"""

from contextlib import suppress
from math import inf, log
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from starcage_models.core.errors import Unsupported
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines import answers, native
from starcage_solvers.engines.budget import SLICE, Budget, Engine, LimitReached, Statistics
from starcage_solvers.engines.portfolio import Portfolio
from starcage_solvers.engines.registry import NamedEngine, find_engine
from starcage_solvers.engines.result import UNKNOWN_COUNTS, Result
from starcage_solvers.kinds import kind_of
from starcage_solvers.parallel import HERE, Workers

if TYPE_CHECKING:
    from starcage_solvers.counting.evidence import Estimate

PATIENCE = 4
"""Listing is worth going on with if it could end within this many times the time of merging."""
LEAST_PATIENCE = 5.0
"""Seconds that listing or estimating may take in any case, after merging has run out of memory."""
PLANNING = 0.25
"""Seconds of head start for merging on a board of marks, where it mostly wins once planned."""
FEW = 100_000
"""While no more solutions than this are known, listing is never given up."""
ESTIMATE_SECONDS = 10
ESTIMATE_SHARE = 1 / 3
"""Of the exact count's time. That has a head start of a tenth of the time limit."""
WATCHED_HEAD_START = 1.0
"""The most seconds of head start, if someone sees the running estimate."""
ROUGH, FAIR = 0.2, 0.05
"""Relative errors of an estimate: enough while merging goes on, and after it has failed."""


class EstimateOptions(NamedTuple):
    has_priority: bool = False
    """Whether the estimate gets most of the time. Else it is there for when a limit is reached."""
    seed: int | None = None
    workers: Workers = HERE
    shows_progress: bool = False
    """Whether someone sees the budget's statistics."""


def count(
    puzzle: Puzzle,
    budget: Budget,
    engine: str | Engine = "auto",
    limit: int | None = None,
    estimating: EstimateOptions | None = None,
) -> Result:
    engine = find_engine(engine)
    if not (isinstance(engine, NamedEngine) and engine.base in ("auto", "native")) or (
        limit is not None and limit <= answers.SHOWN
    ):
        result = answers.solve(puzzle, budget, engine, wanted=limit)
    elif not ((result := answers.solve(puzzle, budget, engine)).exact or result.stopped):
        merge = engine.base == "auto" and not kind_of(puzzle).can_list_all
        result = _Race(puzzle, budget, engine, limit, result).run(merge, estimating)
    if result.exact:
        return result._replace(estimate=result.count, interval=(result.count, result.count))
    return result


class _Settled(Exception):
    """The count is exact, or as high as was asked."""


class _BestCount:
    """Keeps the highest count so far in `statistics.found`."""

    def __init__(self, statistics: Statistics, limit: int | None, engine: str) -> None:
        self.statistics, self.limit, self.engine, self.exact = statistics, limit, engine, False
        self.counts, self.guess = statistics.counts, 0

    def record_guess(self, count: int) -> None:
        self.guess = count

    def record(self, engine: str, counts: dict[str, int], count: int, exact: bool) -> None:
        if exact or count > self.statistics.found:
            self.statistics.found, self.engine = count, engine
        if engine == self.engine:
            self.counts = counts
        if self.limit is not None and count >= self.limit:
            self.statistics.found = self.limit
            raise _Settled
        if exact:
            self.exact = True
            raise _Settled


class _Race:
    """Merging is the portfolio's main algorithm, and listing and estimating are its tasks."""

    def __init__(
        self, puzzle: Puzzle, budget: Budget, engine: NamedEngine, limit: int | None, first: Result
    ) -> None:
        self.puzzle, self.budget, self.engine, self.first = puzzle, budget, engine, first
        self.best = _BestCount(budget.statistics, limit, first.engine)
        self.portfolio = Portfolio()
        self.estimating: _EstimateTask | None = None

    def run(self, merge: bool, options: EstimateOptions | None) -> Result:
        stopped = False
        try:
            self._compete(merge, options)
        except _Settled:
            pass
        except LimitReached:
            stopped = True
        finally:
            if self.estimating:
                self.estimating.estimation.close()
        seconds = self.first.seconds + Budget.clock() - self.portfolio.started
        found, shown = self.budget.statistics.found, self.first.solutions
        result = Result(found, self.best.exact, shown, self.best.engine, seconds, stopped)
        result = result._replace(statistics=UNKNOWN_COUNTS | self.best.counts)
        if not result.exact and self.estimating and (estimate := self.estimating.estimate()):
            stopped &= not self.estimating.has_priority  # The time was meant to be spent.
            return result._replace(stopped=stopped, estimate=estimate[0], interval=estimate[1:])
        return result

    def _compete(self, merge: bool, options: EstimateOptions | None) -> None:
        """Ends by raising `_Settled` or `LimitReached`."""
        portfolio, budget = self.portfolio, self.budget
        listing = _ListTask(self.puzzle, budget, self.engine, self.best)
        while listing.seconds < SLICE or not merge:
            portfolio.give_slice(listing)
            budget.statistics.counts = self.best.counts

        memory = budget.memory
        if options:
            self.estimating = _EstimateTask(self, listing, options)
            portfolio.tasks.append(self.estimating)
            memory -= self.estimating.memory
        portfolio.tasks.append(listing)
        self._merge(budget.changed(memory=memory))

        patience = max(PATIENCE * portfolio.main_seconds, LEAST_PATIENCE)
        while budget.statistics.found <= FEW or listing.could_end_in(patience):
            portfolio.share_time()
            portfolio.give_slice(listing)

        if estimating := self.estimating:  # No exact count will come.
            until = inf if estimating.has_priority else estimating.seconds + LEAST_PATIENCE
            while estimating.seconds < until and estimating.wants_runs(FAIR):
                portfolio.give_slice(estimating)
        raise LimitReached

    def _merge(self, budget: Budget) -> None:
        from starcage_solvers.counting.plan import plans  # Most counts never get this far.
        from starcage_solvers.counting.sweeps import bounds

        def tick() -> None:
            budget.check()
            self.portfolio.share_time()

        budget.statistics.counts = {}
        with suppress(MemoryError):
            sides = plans(self.puzzle, tick)
            enough, guessed = self.best.limit or 1, self.best.record_guess
            for bound in bounds(next(sides), budget, tick, enough, sides, guessed):
                self.best.record("merge", budget.statistics.counts, *bound)
        budget.statistics.progress = budget.statistics.seconds_to_go = None


class _ListTask:
    """Counts solutions one by one: inside the kernel, if that can take the puzzle."""

    def __init__(
        self, puzzle: Puzzle, budget: Budget, engine: NamedEngine, best: _BestCount
    ) -> None:
        self.count, self.seconds = 0, 0.0
        self._best, self._budget = best, budget.within()
        self._lag = PLANNING if puzzle._is_binary else 0
        self._search: native.Search | None = None
        try:
            self._search = native.start(puzzle, self._budget, engine.strategy)
            self._budget.statistics.engine = engine.name if engine.base == "native" else "native"
        except Unsupported:
            self._solutions = engine(puzzle, self._budget)

    def is_due(self, main_seconds: float) -> bool:
        share = max(main_seconds - self._lag, main_seconds / 10)
        return self.seconds < share and self.could_end_in(PATIENCE * main_seconds)

    def advance(self) -> None:
        self._budget.check()
        statistics = self._budget.statistics
        if self._search:
            most = min(self._best.limit or 2**62, 2**62) - self.count
            self.count += self._search.skip(most, SLICE)
            done, statistics.counts = self._search.done, self._search.statistics
        else:
            done = next(self._solutions, None) is None
            self.count += not done
        self._best.record(statistics.engine or "native", statistics.counts, self.count, done)

    def could_end_in(self, seconds: float) -> bool:
        known = self._best.statistics
        return self.seconds_for(max(known.found, known.estimate or self._best.guess)) <= seconds

    def seconds_for(self, count: int) -> float:
        """The time that it takes to list so many, from the start and at the pace so far."""
        return self.seconds * (min(count, 2**1000) + 1) / (self.count + 1)


class _EstimateTask:
    """Makes one run in each slice, and keeps the estimate in the budget's statistics up to date."""

    def __init__(self, race: _Race, listing: _ListTask, options: EstimateOptions) -> None:
        from starcage_solvers.counting.estimation import Estimation

        budget, time_limit = race.budget, race.budget.deadline - race.portfolio.started
        self.seconds = 0.0
        self._budget, self._listing, self._time_limit = budget, listing, time_limit
        self._head_start = min(
            time_limit / 10, WATCHED_HEAD_START if options.shows_progress else inf
        )
        self.has_priority = options.has_priority and time_limit < inf
        self.memory = budget.memory // (2 if self.has_priority else 16)
        allowed = budget.within().changed(memory=self.memory)
        self.estimation = Estimation(race.puzzle, allowed, Random(options.seed), options.workers)

    def is_due(self, main_seconds: float) -> bool:
        exact_seconds, limit = main_seconds + self._listing.seconds, self._time_limit
        if exact_seconds <= self._head_start or not self.wants_runs(ROUGH):
            return False
        if not self.has_priority:
            return self.seconds < ESTIMATE_SHARE * (exact_seconds - self._head_start)
        # An exact count is better still, so a board that looks small enough gets half the time.
        listable = limit / 2 / self._listing.seconds_for(0)
        looks_small = self.seconds > limit / 5 and self.estimation.evidence.log_mean < log(listable)
        return not (looks_small and exact_seconds < limit / 2)

    def advance(self) -> None:
        self.estimation.advance()
        self._budget.check()
        if estimate := self.estimate():
            statistics = self._budget.statistics
            statistics.estimate = estimate.value
            if statistics.progress is None:
                statistics.seconds_to_go = self._listing.seconds_for(estimate.value)

    def estimate(self) -> "Estimate | None":
        return self.estimation.evidence.estimate(self._budget.statistics.found)

    def wants_runs(self, error: float) -> bool:
        if self.estimation.ended:
            return False
        return self.has_priority or self.estimation.evidence.error > error or not self.estimate()
