"""`cancel` and `progress`, for long work from Python."""

from collections.abc import Callable
from math import inf
from threading import Event, get_ident
from typing import Any

from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.result import UNKNOWN_COUNTS

Progress = Callable[[dict[str, Any]], object]

PERIOD = 0.1
"""Seconds between two calls of `progress`."""


def watched(budget: Budget, cancel: Event | None, progress: Progress | None) -> Budget:
    """All work looks at its budget often, so that is the moment for both."""
    if cancel is None and progress is None:
        return budget
    caller, started, due, known = get_ident(), Budget.clock(), -inf, budget.statistics

    def cancelled() -> bool:
        nonlocal due
        if progress is not None and Budget.clock() >= due and get_ident() == caller:
            progress(
                {
                    "seconds": Budget.clock() - started,
                    "count": known.found,
                    "estimate": known.estimate,
                    "share": known.progress,
                    "statistics": UNKNOWN_COUNTS | known.counts,
                }
            )
            due = Budget.clock() + PERIOD
        return cancel is not None and cancel.is_set()

    return budget.until(cancelled)
