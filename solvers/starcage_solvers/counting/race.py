"""Counting solutions: by listing them and by merging states, in turns, until one has the answer.

Where that takes long, a survey gets turns too, so that there is an estimate if neither ends.
"""

from contextlib import suppress
from dataclasses import replace
from math import inf, log
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from starcage_models.core.puzzle import Puzzle
from starcage_solvers.counting.listing import Lister
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import SLICE, Budget, Engine, LimitReached
from starcage_solvers.engines.result import Result
from starcage_solvers.kinds import kind_of
from starcage_solvers.parallel import HERE, Workers

if TYPE_CHECKING:
    from starcage_solvers.counting.evidence import Estimate
    from starcage_solvers.counting.survey import Survey

PATIENCE = 4
"""Listing is worth going on with if it could end within this many times the time of merging."""
LEAST_PATIENCE = 5.0
"""Seconds that listing or a survey may take in any case, after merging has run out of memory."""
FEW = 100_000
"""While no more solutions than this are known, listing is never given up."""
MANY = 100_000_000
"""So many can't be listed soon, so a better lower bound would change nothing."""
ESTIMATE_SECONDS = 10
HEAD_START = 1.0
"""Seconds before a survey starts that someone watches. Else it is a tenth of the time limit."""
ROUGH, FAIR = 0.2, 0.05
"""Relative errors of an estimate: enough while merging goes on, and after it has failed."""


class Estimating(NamedTuple):
    foremost: bool = False
    """Whether the estimate gets most of the time. Else it is there for when a limit is reached."""
    seed: int | None = None
    workers: Workers = HERE
    watched: bool = False
    """Whether someone sees the budget's meters."""


def count(
    puzzle: Puzzle,
    budget: Budget,
    engine: str | Engine = "auto",
    limit: int | None = None,
    estimating: Estimating | None = None,
) -> Result:
    if engine not in ("auto", "native") or (limit is not None and limit <= answers.SHOWN):
        result = answers.solve(puzzle, budget, engine, wanted=limit)
    elif not ((result := answers.solve(puzzle, budget, engine)).exact or result.stopped):
        merge = engine == "auto" and kind_of(puzzle).constraints is not None
        result = _Race(puzzle, budget, limit, result, estimating).run(merge)
    if result.exact:
        return replace(result, estimate=result.count, interval=(result.count, result.count))
    return result


class _Settled(Exception):
    """The count is exact, or as high as was asked."""


class _Race:
    """Keeps the best count so far in `budget.found`."""

    def __init__(
        self,
        puzzle: Puzzle,
        budget: Budget,
        limit: int | None,
        first: Result,
        estimating: Estimating | None,
    ) -> None:
        self.puzzle, self.budget, self.limit = puzzle, budget, limit
        self.first, self.estimating = first, estimating
        self.leader, self.exact = first.engine, False
        self.started = perf_counter()
        self.seconds = budget.deadline - self.started
        self.foremost = bool(estimating and estimating.foremost and self.seconds < inf)
        watched = estimating and estimating.watched
        self.head_start = min(self.seconds / 10, HEAD_START if watched else inf)
        self.survey: Survey | None = None

    def run(self, merge: bool) -> Result:
        stopped = False
        try:
            self._compete(merge)
        except _Settled:
            pass
        except LimitReached:
            stopped = True
        finally:
            if self.survey:
                self.survey.close()
        seconds = self.first.seconds + perf_counter() - self.started
        found, shown = self.budget.found, self.first.solutions
        result = Result(found, self.exact, shown, self.leader, seconds, stopped)
        if not self.exact and (estimate := self._estimate()):
            stopped &= not self.foremost  # The time was meant to be spent.
            return replace(result, stopped=stopped, estimate=estimate[0], interval=estimate[1:])
        return result

    def _compete(self, merge: bool) -> None:
        """Ends by raising `_Settled` or `LimitReached`."""
        self.listing = Lister(self.puzzle, self.budget)
        while self.listing.seconds < SLICE or not merge:
            self._list()
        self._merge()
        patience = max(PATIENCE * self._merging_seconds(), LEAST_PATIENCE)
        while self.budget.found <= FEW or self._listing_could_end_in(patience):
            self._survey_if_due()
            self._list()
        last_call = inf if self.foremost else perf_counter() + LEAST_PATIENCE
        while perf_counter() < last_call and self._wants_runs(FAIR):
            self._advance_survey()
        raise LimitReached

    def _merge(self) -> None:
        from starcage_solvers.counting.plan import plan  # Most counts never get this far.
        from starcage_solvers.counting.survey import Survey
        from starcage_solvers.counting.sweeps import bounds

        if self.estimating:
            allowed = self.budget.within()
            allowed.memory //= 2 if self.foremost else 16
            self.budget.memory -= allowed.memory
            rng = Random(self.estimating.seed)
            self.survey = Survey(self.puzzle, allowed, rng, self.estimating.workers)
        with suppress(MemoryError):
            stages = plan(self.puzzle, self._share_time)
            for bound in bounds(stages, self.budget, self._share_time, self.limit or MANY):
                self._record("merge", *bound)
        self.budget.progress = self.budget.seconds_to_go = None

    def _share_time(self) -> None:
        """Listing gets as long as merging, unless it can't list in time what is known to exist."""
        self.budget.check()
        self._survey_if_due()
        seconds = self._merging_seconds()
        while self.listing.seconds < seconds and self._listing_could_end_in(PATIENCE * seconds):
            self._list()

    def _survey_if_due(self) -> None:
        while self.survey and self._wants_runs(ROUGH) and self._is_due(self.survey):
            self._advance_survey()

    def _wants_runs(self, error: float) -> bool:
        if not self.survey or self.survey.ended:
            return False
        return self.foremost or not self._estimate() or self.survey.evidence.error > error

    def _is_due(self, survey: "Survey") -> bool:
        exact_seconds = perf_counter() - self.started - survey.seconds
        overdue = exact_seconds - self.head_start
        if not self.foremost:
            return survey.seconds < overdue / 3
        # An exact count is better still, so a board that looks small enough gets half the time.
        listable = self.seconds / 2 / self.listing.seconds_for(0)
        looks_small = survey.seconds > self.seconds / 5 and survey.evidence.log_mean < log(listable)
        return overdue > 0 and not (looks_small and exact_seconds < self.seconds / 2)

    def _advance_survey(self) -> None:
        assert self.survey
        self.survey.advance()
        self.budget.check()
        if estimate := self._estimate():
            self.budget.estimate = estimate.value
            if self.budget.progress is None:
                self.budget.seconds_to_go = self.listing.seconds_for(estimate.value)

    def _estimate(self) -> "Estimate | None":
        return self.survey.evidence.estimate(self.budget.found) if self.survey else None

    def _merging_seconds(self) -> float:
        surveying = self.survey.seconds if self.survey else 0
        return perf_counter() - self.started - self.listing.seconds - surveying

    def _listing_could_end_in(self, seconds: float) -> bool:
        expected = max(self.budget.found, self.budget.estimate or 0)
        return self.listing.seconds_for(expected) <= seconds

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
