"""A survey beside an exact count: when it gets a turn, and what it has to say."""

from math import inf, log
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING

from starcage_models.core.puzzle import Puzzle
from starcage_solvers.counting.evidence import Estimate
from starcage_solvers.counting.listing import Lister
from starcage_solvers.counting.survey import Survey
from starcage_solvers.engines.budget import Budget

if TYPE_CHECKING:
    from starcage_solvers.counting.race import Estimating

HEAD_START = 1.0
"""Seconds before a survey starts that someone watches. Else it is a tenth of the time limit."""
ROUGH, FAIR = 0.2, 0.05
"""Relative errors of an estimate: enough while merging goes on, and after it has failed."""


class SurveyTurns:
    """Takes its memory out of the count's budget, and keeps that budget's estimate up to date."""

    def __init__(
        self, puzzle: Puzzle, budget: Budget, wishes: "Estimating", listing: Lister, started: float
    ) -> None:
        self._budget, self._listing, self._started = budget, listing, started
        self._time_limit = budget.deadline - started
        self._head_start = min(self._time_limit / 10, HEAD_START if wishes.watched else inf)
        self.foremost = wishes.foremost and self._time_limit < inf
        allowed = budget.within()
        allowed.memory //= 2 if self.foremost else 16
        budget.memory -= allowed.memory
        self.survey = Survey(puzzle, allowed, Random(wishes.seed), wishes.workers)

    def estimate(self) -> Estimate | None:
        return self.survey.evidence.estimate(self._budget.statistics.found)

    def take_those_due(self) -> None:
        while self._wants_runs(ROUGH) and self._is_due():
            self._take_one()

    def take_the_last(self, seconds: float) -> None:
        """For when no exact count will come. A survey that is foremost takes all the time left."""
        last_call = inf if self.foremost else perf_counter() + seconds
        while perf_counter() < last_call and self._wants_runs(FAIR):
            self._take_one()

    def _wants_runs(self, error: float) -> bool:
        if self.survey.ended:
            return False
        return self.foremost or not self.estimate() or self.survey.evidence.error > error

    def _is_due(self) -> bool:
        spent, limit = self.survey.seconds, self._time_limit
        exact_seconds = perf_counter() - self._started - spent
        overdue = exact_seconds - self._head_start
        if not self.foremost:
            return spent < overdue / 3
        # An exact count is better still, so a board that looks small enough gets half the time.
        listable = limit / 2 / self._listing.seconds_for(0)
        looks_small = spent > limit / 5 and self.survey.evidence.log_mean < log(listable)
        return overdue > 0 and not (looks_small and exact_seconds < limit / 2)

    def _take_one(self) -> None:
        self.survey.advance()
        self._budget.check()
        if estimate := self.estimate():
            self._budget.statistics.estimate = estimate.value
            if self._budget.statistics.progress is None:
                self._budget.statistics.seconds_to_go = self._listing.seconds_for(estimate.value)
