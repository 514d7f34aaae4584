"""Telling a slowdown from noise. `docs/regressions.md` has the method and its error rates."""

from enum import StrEnum
from math import exp, lgamma, log, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from starcage_benchmarks.report.resampling import Interval, Numbers, medians, students_t

RISK = 0.01
"""That chance alone passes a test in any row of a comparison."""
LEAST_NOISE = 0.05
"""In the logarithm of a pair's ratio. A few pairs may agree better than that by luck."""
TICK = 1e-7
"""Results are rounded to this many seconds, and so may be 0."""
JUMP, LEAST_JUMP = 2, 0.01
"""A pair jumps if its time changes by this factor, and by this many seconds."""
LONE_JUMP = 20
"""For a new time-out that no repeat of the same search confirms."""


class Outcome(StrEnum):
    SLOWER = "slower"
    SOME_SLOWER = "some_slower"
    NEW_TIMEOUTS = "new_timeouts"
    FASTER = "faster"
    SAME = "same"
    UNCLEAR = "unclear"


REGRESSIONS = Outcome.SLOWER, Outcome.SOME_SLOWER, Outcome.NEW_TIMEOUTS


class Times(NamedTuple):
    """Puzzles × pairs of runs, with infinity for a run that ran out, and NaN for no run."""

    old: Numbers
    new: Numbers
    same_search: NDArray[np.bool_]
    """For each puzzle, whether its pairs share an orientation and a seed."""
    limit: float

    @property
    def pairs(self) -> NDArray[np.int_]:
        return np.asarray((~np.isnan(self.old)).sum(axis=1))

    def capped(self) -> tuple[Numbers, Numbers]:
        return np.clip(self.old, TICK, self.limit), np.clip(self.new, TICK, self.limit)

    def totals(self) -> tuple[float, float]:
        old, new = (np.clip(medians(x), TICK, self.limit).sum() for x in (self.old, self.new))
        return float(old), float(new)


class Judgement(NamedTuple):
    outcome: Outcome
    ratio: float | None = None
    """The geometric mean of the new time over the old."""
    interval: Interval | None = None


def judge(times: Times, threshold: float, rows: int) -> Judgement:
    """For one of so many rows, which share the risk."""
    old, new = times.capped()
    logs = np.log(new / old)[np.isfinite(times.old) | np.isfinite(times.new)]
    if not len(logs):
        return Judgement(Outcome.UNCLEAR)
    ratio, interval = exp(logs.mean()), _interval(logs, RISK / rows)
    low, high = interval or (0, np.inf)
    drift = sqrt(threshold)  # No test sees what slows a whole benchmark alike.
    usual, (old_total, new_total) = min(exp(np.median(logs)), 1), times.totals()
    if ratio > threshold and low > drift:
        outcome = Outcome.SLOWER
    elif _has_new_timeouts(times, usual):
        outcome = Outcome.NEW_TIMEOUTS
    elif new_total > threshold * old_total and _some_are_slower(times, usual, RISK / rows):
        outcome = Outcome.SOME_SLOWER
    elif ratio < 1 / threshold and high < 1 / drift:
        outcome = Outcome.FASTER
    else:
        outcome = Outcome.SAME if high < threshold * drift else Outcome.UNCLEAR
    return Judgement(outcome, ratio, interval)


def _interval(logs: Numbers, risk: float) -> Interval | None:
    """Of the geometric mean, with that risk on each side. None if it would say nothing."""
    if len(logs) < 2:
        return None
    error = max(float(logs.std(ddof=1)), LEAST_NOISE) / sqrt(len(logs))
    reach = students_t(len(logs) - 1, risk) * error
    return (exp(logs.mean() - reach), exp(logs.mean() + reach)) if reach < log(100) else None


def _has_new_timeouts(times: Times, usual: float) -> bool:
    """Luck goes both ways. So a puzzle must lose far more than any other gains beyond the usual."""
    old, new = map(medians, times.capped())
    gain = (usual * old / new)[usual * old - new >= LEAST_JUMP].max(initial=1)
    is_repeated = times.same_search & (times.pairs > 1)
    needed = np.maximum(np.where(is_repeated, JUMP, LONE_JUMP), gain**2)
    lost = np.isinf(times.new) & (times.limit >= needed[:, None] * times.old)
    return bool((2 * lost.sum(axis=1) > times.pairs).any())


def _some_are_slower(times: Times, usual: float, risk: float) -> bool:
    """A few puzzles hardly move a mean. The other puzzles' jumps show what luck can do."""
    (old, new), pairs = times.capped(), times.pairs
    up = (new >= JUMP * old) & (new - old >= LEAST_JUMP)
    down = (usual * old >= JUMP * new) & (usual * old - new >= LEAST_JUMP)
    # Where the searches differ, a puzzle's own spread shows it too.
    apart = np.nanmin(new, axis=1) >= JUMP * np.nanmax(old, axis=1)
    slowed = (up.sum(axis=1) == pairs) & (times.same_search | apart)
    luck = (max(down.sum(), up[~slowed].sum()) + 1) / (pairs.sum() + 2)
    # Luck gathers on the puzzles that have heavy tails, so one such puzzle proves nothing.
    cases = int(slowed.sum()) - int(down.any() or not times.same_search.all())
    return _poisson_tail(float((luck**pairs).sum()), cases) < risk


def _poisson_tail(mean: float, least: int) -> float:
    logarithm = log(max(mean, 1e-300))
    return 1 - sum(exp(n * logarithm - mean - lgamma(n + 1)) for n in range(least))
