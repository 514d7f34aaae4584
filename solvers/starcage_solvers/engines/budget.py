"""The limits on the work for one puzzle, and the statistics of that work."""

import os
from collections.abc import Callable, Iterator
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING, Any

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle, Values

if TYPE_CHECKING:
    from starcage_solvers.engines.steps import Trace

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
DEFAULT_MEMORY = 2 * 2**30

SLICE = 0.02
"""Seconds that an engine may go without a look at its budget."""


class LimitReached(Exception):
    """A limit ended the work before it was complete."""

    def __init__(self, *args: object) -> None:
        super().__init__(*args or [say("solving.limit_reached")])


def _never() -> bool:
    return False


class Statistics:
    """What the work has come to. Another thread may read it, to show progress."""

    def __init__(self) -> None:
        self.engine: str | None = None
        """Set by an engine that passes the work on to another."""
        self.found = 0
        """Solutions known so far."""
        self.counts: dict[str, int] = {}
        """`decisions`, `conflicts`, `propagations`, `restarts` and more, if they are known."""
        self.build_seconds = 0.0
        self.progress: float | None = None
        """The share of the work that is done, where that is known."""
        self.estimate: int | None = None
        """Of the number of solutions."""
        self.seconds_to_go: float | None = None
        """Until the count is exact, at the present pace."""

    def add(self, **counts: int) -> None:
        for name, count in counts.items():
            self.counts[name] = self.counts.get(name, 0) + count


class Budget:
    """What the work on one puzzle may take."""

    clock = perf_counter
    """For deadlines and shares of time. A test may replace it."""

    def __init__(
        self,
        deadline: float = inf,
        threads: int = 1,
        memory: int = DEFAULT_MEMORY,
        cancelled: Callable[[], bool] = _never,
        wanted: int | None = None,
        statistics: Statistics | None = None,
        trace: "Trace | None" = None,
    ) -> None:
        self.deadline, self.threads = deadline, threads
        self.memory = memory
        """Bytes for the tables of a count."""
        self.cancelled = cancelled
        """Whether the work is no longer wanted, as when the user has given up."""
        self.wanted = wanted
        """The caller will take at most this many solutions, so an engine need not look further."""
        self.statistics = statistics or Statistics()
        self.trace = trace
        """Is told of each node of the search tree."""

    @classmethod
    def start(
        cls, time_limit: float | None = None, threads: int | None = None, memory: int | None = None
    ) -> "Budget":
        """A budget from now on. By default it has no time limit, and all cores."""
        if time_limit is not None and not time_limit >= 0:
            raise PuzzleError(say("engines.negative_time_limit", given=time_limit))
        if threads is not None and threads < 1:
            raise PuzzleError(say("engines.no_threads", given=threads))
        deadline = inf if time_limit is None else Budget.clock() + time_limit
        return cls(
            deadline, min(threads or CORES, 64), DEFAULT_MEMORY if memory is None else memory
        )

    def changed(self, **parts: Any) -> "Budget":
        """With the same statistics."""
        return Budget(**vars(self) | parts)

    def within(self, seconds: float = inf) -> "Budget":
        """A budget for part of the work, with fresh statistics. It ends no later than this one."""
        deadline = min(self.deadline, Budget.clock() + seconds)
        return Budget(deadline, self.threads, self.memory, self.cancelled)

    def share(self, fraction: float) -> "Budget":
        """Like `within`, for this fraction of the time that is left."""
        return self.within(fraction * self.seconds_left)

    def until(self, cancelled: Callable[[], bool]) -> "Budget":
        """This budget and its statistics, with another test for `cancelled`."""
        return Budget(
            self.deadline, self.threads, self.memory, cancelled, self.wanted, self.statistics
        )

    @property
    def seconds_left(self) -> float:
        return self.deadline - Budget.clock()

    @property
    def spent(self) -> bool:
        return Budget.clock() >= self.deadline or self.cancelled()

    def check(self) -> None:
        if self.spent:
            raise LimitReached


Engine = Callable[[Puzzle, Budget], Iterator[Values]]
"""Yields each solution once, and ends only when there are no more.

It raises `LimitReached` when the budget is spent, and `Unsupported` if it can't hold the puzzle.
"""
