"""The default engine: our own search, with CP-SAT as a rival when that search is slow."""

from collections.abc import Iterator
from itertools import islice
from math import inf
from threading import Thread, main_thread
from time import perf_counter

from starcage.models.errors import Unsupported
from starcage.models.puzzle import Puzzle, Values
from starcage.solvers import backtrack, cpsat, native
from starcage.solvers.budget import Budget, LimitReached

HEAD_START = 0.4
"""Seconds before CP-SAT joins in: about what it takes to import."""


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

    budget.engine = "cpsat"
    yield from (values for values in rival.answer if values not in given)
    if len(rival.answer) == rival.wanted:  # There may be more, and CP-SAT is slow to list them.
        given += rival.answer
        yield from (values for values in _own_search(puzzle, budget) if values not in given)


def _own_search(puzzle: Puzzle, budget: Budget) -> Iterator[Values]:
    try:
        budget.engine = "native"
        return native.solutions(puzzle, budget)
    except Unsupported:
        budget.engine = "backtrack"
        return backtrack.solutions(puzzle, budget)


class _Rival:
    """CP-SAT, looking for the first solutions: in a thread if there is one to spare, or by turns."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle, self.budget = puzzle, budget
        self.wanted = 1 if budget.wanted == 1 else 2
        self.answer: list[Values] | None = None
        self.dismissed = False
        self.turn = HEAD_START
        self.next_turn = perf_counter() + HEAD_START

    def has_answer(self) -> bool:
        if self.dismissed:
            return False
        if perf_counter() >= self.next_turn:
            if self.budget.threads > 1:
                self.next_turn = inf
                Thread(target=self._attempt, args=(inf,)).start()
            else:  # CP-SAT can't resume, so its turns must grow.
                self._attempt(self.turn)
                self.turn *= 3
                self.next_turn = perf_counter() + self.turn
        return self.answer is not None

    def _attempt(self, seconds: float) -> None:
        budget = self.budget.within(seconds)
        budget.threads, budget.wanted = 1, self.wanted
        budget.interrupted = lambda: self.dismissed or not main_thread().is_alive()
        try:
            self.answer = list(islice(cpsat.tuned(self.puzzle, budget), self.wanted))
        except Unsupported:
            self.dismissed = True
        except LimitReached:
            pass
