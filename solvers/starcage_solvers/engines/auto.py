"""The default engine: our own search, with CP-SAT to fall back on when that search is slow."""

from collections.abc import Iterator
from functools import cached_property, partial
from importlib import import_module
from itertools import islice
from math import inf
from threading import Thread, main_thread

from starcage_models.core.errors import Unsupported
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers import kernel
from starcage_solvers.engines import backtrack, cpsat, native
from starcage_solvers.engines.budget import Budget, Engine, LimitReached
from starcage_solvers.engines.portfolio import Portfolio
from starcage_solvers.engines.settings import Setting, Strategy

SETTINGS = (Setting("fallback"), *native.SETTINGS)
USUAL = Strategy.usual(SETTINGS)

HEAD_START = 0.4
"""Seconds before CP-SAT joins in: about what it takes to import."""
LARGE = 25 * 25
"""With more cells the head start grows too, as a model takes longer to build."""
SHARE = 1 / 9
"""Of our own search's time, on one thread. CP-SAT seldom wins."""
LISTED_IN_KERNEL = 5000
QUICKLY_LISTED = LISTED_IN_KERNEL if kernel.AVAILABLE else 200
"""Listing this many solutions costs less than setting up any cleverer way to learn about them."""


def solutions(puzzle: Puzzle, budget: Budget, strategy: Strategy = USUAL) -> Iterator[Values]:
    fallback = _Fallback(puzzle, budget)
    fallback.dismissed = strategy["fallback"] == "off"
    given: list[Values] = []
    try:
        for values in _own_search(puzzle, budget.until(fallback.ends_search), strategy):
            if not fallback.dismissed:
                given.append(values)
                fallback.dismissed = len(given) == fallback.wanted
            yield values
        return
    except LimitReached:
        if fallback.answer is None or fallback.dismissed:
            raise
    finally:
        fallback.dismissed = True

    budget.statistics.engine, budget.statistics.counts = "cpsat", fallback.counts
    yield from (values for values in fallback.answer if values not in given)
    if len(fallback.answer) == fallback.wanted:  # There may be more, and CP-SAT lists slowly.
        given += fallback.answer
        yield from (
            values for values in _own_search(puzzle, budget, strategy) if values not in given
        )


def _own_search(puzzle: Puzzle, budget: Budget, strategy: Strategy) -> Iterator[Values]:
    if kernel.usable():
        try:
            budget.statistics.engine = "native"
            return native.solutions(puzzle, budget, strategy)
        except Unsupported:
            pass
    budget.statistics.engine = "backtrack"
    return backtrack.solutions(puzzle, budget, backtrack.USUAL.changed({"seed": strategy["seed"]}))


class _Fallback:
    """CP-SAT, for the first solutions: in a thread if there is one to spare, or else in slices."""

    # The second has linear programming, which sees at once that k regions don't fit in fewer lines.
    strategies: tuple[Engine, ...] = (
        cpsat.tuned,
        partial(cpsat.textbook, strategy=Strategy(linearization_level=2)),
    )
    counts: dict[str, int]
    answer: list[Values] | None = None
    dismissed = False
    seconds = due_at = 0.0
    time_limit = HEAD_START / 3
    """For each strategy, in the next slice."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle, self.budget = puzzle, budget
        self.wanted = 1 if budget.wanted == 1 else 2
        self.started = Budget.clock()

    def ends_search(self) -> bool:
        """Our own search asks this at each look at its budget."""
        waited = Budget.clock() - self.started
        if self.dismissed or waited < HEAD_START or waited < self._head_start:
            return self.budget.cancelled()
        self._portfolio.share_time()
        return self.answer is not None or self.budget.cancelled()

    @cached_property
    def _head_start(self) -> float:
        return HEAD_START * max(1, len(self.puzzle.cells) / LARGE)

    @cached_property
    def _portfolio(self) -> Portfolio:
        """Most searches end before they need one."""
        return Portfolio(self)

    def is_due(self, main_seconds: float) -> bool:
        return main_seconds >= self.due_at and not self._is_over()

    def advance(self) -> None:
        if self.budget.threads > 1:
            self.due_at = inf
            # The program may end while the thread imports CP-SAT. That imports this module,
            # which raises if it is first imported once Python is shutting down.
            import_module("concurrent.futures.thread")
            Thread(target=self._keep_trying).start()
        else:
            self.due_at += len(_Fallback.strategies) * self.time_limit / SHARE
            self._try_strategies()

    def _is_over(self) -> bool:
        ended = self.dismissed or self.budget.spent or not main_thread().is_alive()
        return ended or self.answer is not None

    def _keep_trying(self) -> None:
        while self.strategies and not self._is_over():
            self._try_strategies()

    def _try_strategies(self) -> None:
        for strategy in self.strategies:
            budget = self.budget.within(self.time_limit).until(self._is_over)
            budget.threads, budget.wanted = 1, self.wanted
            try:
                answer = list(islice(strategy(self.puzzle, budget), self.wanted))
                self.counts, self.answer = budget.statistics.counts, answer
            except Unsupported:
                self.strategies = tuple(s for s in self.strategies if s is not strategy)
            except LimitReached:
                pass
        self.time_limit *= 3  # CP-SAT can't resume, so its slices must grow.
