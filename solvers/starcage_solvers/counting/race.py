"""Counting solutions: by listing them and by merging states, in turns, until one has the answer.

Where that takes long, a survey gets turns too, so that there is an estimate if neither ends.
"""

from contextlib import suppress
from dataclasses import replace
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
    from starcage_solvers.counting.turns import SurveyTurns

PATIENCE = 4
"""Listing is worth going on with if it could end within this many times the time of merging."""
LEAST_PATIENCE = 5.0
"""Seconds that listing or a survey may take in any case, after merging has run out of memory."""
FEW = 100_000
"""While no more solutions than this are known, listing is never given up."""
MANY = 100_000_000
"""So many can't be listed soon, so a better lower bound would change nothing."""
ESTIMATE_SECONDS = 10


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
        merge = engine == "auto" and kind_of(puzzle).can_merge
        result = _Race(puzzle, budget, limit, result, estimating).run(merge)
    if result.exact:
        return replace(result, estimate=result.count, interval=(result.count, result.count))
    return result


class _Settled(Exception):
    """The count is exact, or as high as was asked."""


class _Race:
    """Keeps the best count so far in `budget.statistics.found`."""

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
        self.turns: SurveyTurns | None = None

    def run(self, merge: bool) -> Result:
        stopped = False
        try:
            self._compete(merge)
        except _Settled:
            pass
        except LimitReached:
            stopped = True
        finally:
            if self.turns:
                self.turns.survey.close()
        seconds = self.first.seconds + perf_counter() - self.started
        found, shown = self.budget.statistics.found, self.first.solutions
        result = Result(found, self.exact, shown, self.leader, seconds, stopped)
        if not self.exact and self.turns and (estimate := self.turns.estimate()):
            stopped &= not self.turns.foremost  # The time was meant to be spent.
            return replace(result, stopped=stopped, estimate=estimate[0], interval=estimate[1:])
        return result

    def _compete(self, merge: bool) -> None:
        """Ends by raising `_Settled` or `LimitReached`."""
        self.listing = Lister(self.puzzle, self.budget)
        while self.listing.seconds < SLICE or not merge:
            self._list()
        self._merge()
        patience = max(PATIENCE * self._merging_seconds(), LEAST_PATIENCE)
        while self.budget.statistics.found <= FEW or self._listing_could_end_in(patience):
            self._survey_if_due()
            self._list()
        if self.turns:
            self.turns.take_the_last(LEAST_PATIENCE)
        raise LimitReached

    def _merge(self) -> None:
        from starcage_solvers.counting.plan import plan  # Most counts never get this far.
        from starcage_solvers.counting.sweeps import bounds
        from starcage_solvers.counting.turns import SurveyTurns

        if wishes := self.estimating:
            self.turns = SurveyTurns(self.puzzle, self.budget, wishes, self.listing, self.started)
        with suppress(MemoryError):
            stages = plan(self.puzzle, self._share_time)
            for bound in bounds(stages, self.budget, self._share_time, self.limit or MANY):
                self._record("merge", *bound)
        self.budget.statistics.progress = self.budget.statistics.seconds_to_go = None

    def _share_time(self) -> None:
        """Listing gets as long as merging, unless it can't list in time what is known to exist."""
        self.budget.check()
        self._survey_if_due()
        seconds = self._merging_seconds()
        while self.listing.seconds < seconds and self._listing_could_end_in(PATIENCE * seconds):
            self._list()

    def _survey_if_due(self) -> None:
        if self.turns:
            self.turns.take_those_due()

    def _merging_seconds(self) -> float:
        surveying = self.turns.survey.seconds if self.turns else 0
        return perf_counter() - self.started - self.listing.seconds - surveying

    def _listing_could_end_in(self, seconds: float) -> bool:
        expected = max(self.budget.statistics.found, self.budget.statistics.estimate or 0)
        return self.listing.seconds_for(expected) <= seconds

    def _list(self) -> None:
        self.budget.check()
        most = 2**62 if self.limit is None else min(self.limit - self.listing.count, 2**62)
        self.listing.advance(most)
        self._record(self.listing.engine, self.listing.count, self.listing.done)

    def _record(self, engine: str, count: int, exact: bool) -> None:
        if exact or count > self.budget.statistics.found:
            self.budget.statistics.found, self.leader = count, engine
        if self.limit is not None and count >= self.limit:
            self.budget.statistics.found = self.limit
            raise _Settled
        if exact:
            self.exact = True
            raise _Settled
