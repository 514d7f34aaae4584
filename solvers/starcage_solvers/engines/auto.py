"""The default engine: our own search, with CP-SAT as a rival when that search is slow."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import islice
from math import inf
from threading import Thread, main_thread
from time import perf_counter

from starcage_models.core.errors import Unsupported
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers import kernel
from starcage_solvers.engines import backtrack, cpsat, native
from starcage_solvers.engines.budget import Budget, Engine, LimitReached

HEAD_START = 0.4
"""Seconds before CP-SAT joins in: about what it takes to import."""
LISTED_IN_KERNEL = 5000
QUICKLY_LISTED = LISTED_IN_KERNEL if kernel.AVAILABLE else 200
"""Listing this many solutions costs less than setting up any cleverer way to learn about them."""

# The second has linear programming, which sees at once that k regions don't fit in fewer lines.
_STRATEGIES: tuple[Engine, ...] = (cpsat.tuned, partial(cpsat.textbook, linearization_level=2))


def solutions(puzzle: Puzzle, budget: Budget) -> Iterator[Values]:
    rival = _Rival(puzzle, budget)
    given: list[Values] = []
    budget.interrupted = rival.has_answer
    try:
        for values in _own_search(puzzle, budget):
            if len(given) < rival.wanted:
                given.append(values)
                rival.dismissed |= len(given) == rival.wanted
            yield values
        return
    except LimitReached:
        if rival.answer is None or rival.dismissed:
            raise
    finally:
        rival.dismissed = True
        budget.interrupted = None

    budget.statistics.engine = "cpsat"
    yield from (values for values in rival.answer if values not in given)
    if len(rival.answer) == rival.wanted:  # There may be more, and CP-SAT is slow to list them.
        given += rival.answer
        yield from (values for values in _own_search(puzzle, budget) if values not in given)


def _own_search(puzzle: Puzzle, budget: Budget) -> Iterator[Values]:
    if kernel.usable():
        with suppress(Unsupported):
            budget.statistics.engine = "native"
            return native.solutions(puzzle, budget)
    budget.statistics.engine = "backtrack"
    return backtrack.solutions(puzzle, budget)


class _Rival:
    """CP-SAT, after the first solutions: in a thread if there is one to spare, or else by turns."""

    answer: list[Values] | None = None
    dismissed = False
    strategies = _STRATEGIES
    turn = HEAD_START

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle, self.budget = puzzle, budget
        self.wanted = 1 if budget.wanted == 1 else 2
        self.next_turn = perf_counter() + HEAD_START

    def has_answer(self) -> bool:
        if self.dismissed:
            return False
        if perf_counter() >= self.next_turn:
            if self.budget.threads > 1:
                self.next_turn = inf
                # The program may end while the thread imports CP-SAT. That imports this module,
                # which raises if it is first imported once Python is shutting down.
                import_module("concurrent.futures.thread")
                Thread(target=self._keep_trying).start()
            else:
                self._take_turn()
                self.next_turn = perf_counter() + 2 * self.turn  # It seldom wins.
        return self.answer is not None

    def _is_over(self) -> bool:
        ended = self.dismissed or self.budget.spent or not main_thread().is_alive()
        return ended or self.answer is not None

    def _keep_trying(self) -> None:
        while self.strategies and not self._is_over():
            self._take_turn()

    def _take_turn(self) -> None:
        for strategy in self.strategies:
            budget = self.budget.within(self.turn / 3)
            budget.threads, budget.wanted, budget.interrupted = 1, self.wanted, self._is_over
            try:
                self.answer = list(islice(strategy(self.puzzle, budget), self.wanted))
            except Unsupported:
                self.strategies = tuple(s for s in self.strategies if s is not strategy)
            except LimitReached:
                pass
        self.turn *= 3  # CP-SAT can't resume, so its turns must grow.
