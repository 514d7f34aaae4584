"""Runs: independent estimates of a count, each of which is right on average."""

import time
from collections.abc import Generator
from contextlib import closing
from functools import partial
from itertools import count
from random import Random
from threading import Event
from typing import NamedTuple, Protocol

from starcage_models.core.puzzle import Values
from starcage_solvers.engines.budget import Budget
from starcage_solvers.parallel import HERE, Workers, ordered_map


class Run(NamedTuple):
    effort: float
    log_count: float
    """Minus infinity if it met no solution."""
    solution: Values | None
    """One that it met. Weighed by the runs' counts, every solution is equally likely."""


class Estimator(Protocol):
    """It can be pickled, and run in several threads at once."""

    def run(self, effort: float, seed: int, budget: Budget, drawing: bool) -> Run:
        """Effort 1 takes some milliseconds. Unless `drawing`, it need not give a solution."""


def runs(
    estimator: Estimator,
    rng: Random,
    budget: Budget,
    workers: Workers = HERE,
    draw_with: float | None = None,
) -> Generator[Run, None, None]:
    """Runs of rising effort, or with a solution each and of the effort `draw_with`.

    The `rng` settles them all, wherever they are made. It ends by raising `LimitReached`.
    """
    closed = Event()
    each = Budget(memory=budget.memory)
    if workers == HERE:
        each.memory //= budget.threads
        each.cancelled = lambda: closed.is_set() or budget.cancelled()
    ends_at = time.time() + budget.seconds_left
    job = partial(_make, estimator, each, ends_at, draw_with is not None)
    seeds = Random(rng.getrandbits(64))
    orders = ((draw_with or _effort(number), seeds.getrandbits(64)) for number in count())
    made = ordered_map(
        job, orders, threads=budget.threads, waiting=budget.cancelled, **workers._asdict()
    )
    with closing(made):
        try:
            for run in made:
                budget.check()
                yield run
        finally:
            closed.set()


def _effort(number: int) -> float:
    """Long runs are worth more than their time, but an interval needs a few dozen."""
    return 2 ** (number / 10) if number < 72 else 2.0 * number + 3


def _make(
    estimator: Estimator, each: Budget, ends_at: float, drawing: bool, order: tuple[float, int]
) -> Run:
    # Only the time of day means the same on another machine.
    budget = each.changed(deadline=Budget.clock() + ends_at - time.time())
    return estimator.run(*order, budget, drawing)
