"""From runs to an estimate with an interval, or to the finding that they don't support one."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from math import exp, inf, log, sqrt
from typing import NamedTuple

from starcage_solvers.counting.runs import Run

SHORTEST = 1 / 6
"""Of the latest run's effort. Shorter runs are mostly too low, and rarely far too high."""
LEAST_RUNS = 8
"""That must share the total. If a few runs have most of it, a larger one may be yet to come."""
LEAST_ERROR = 1e-4


class Estimate(NamedTuple):
    value: int
    low: int
    high: int


class Evidence(NamedTuple):
    log_mean: float = -inf
    error: float = inf
    """The standard error, as a share of the mean."""
    effective_runs: float = 0

    @classmethod
    def of(cls, runs: Sequence[Run]) -> "Evidence":
        """The runs count in proportion to their efforts, which were fixed beforehand."""
        runs = [run for run in runs if run.effort >= SHORTEST * runs[-1].effort]
        if len(runs) < 2 or (unit := max(run.log_count for run in runs)) == -inf:
            return cls()
        effort = sum(run.effort for run in runs)
        shares = [run.effort / effort for run in runs]
        terms = [s * exp(run.log_count - unit) for s, run in zip(shares, runs, strict=True)]
        mean = sum(terms)
        squares = sum((term - s * mean) ** 2 for s, term in zip(shares, terms, strict=True))
        error = sqrt(squares / (1 - sum(share**2 for share in shares))) / mean
        return cls(unit + log(mean), error, mean**2 / sum(term**2 for term in terms))

    def estimate(self, at_least: int) -> Estimate | None:
        """With a 95% interval. None if there are too few runs, or the lower bound refutes them."""
        if self.effective_runs < LEAST_RUNS:
            return None
        student = 2 + 3 / (self.effective_runs - 1)  # A little more than his t, at 95%.
        error = max(self.error, LEAST_ERROR)
        # The runs are skewed, so a low mean tends to come with a small spread.
        low = _whole(self.log_mean - student * error, ROUND_FLOOR)
        high = _whole(self.log_mean + student * error * (1.1 + 1.5 * error), ROUND_CEILING)
        if high <= at_least:
            return None
        value = _whole(self.log_mean, ROUND_HALF_EVEN)
        return Estimate(max(value, at_least), max(low, at_least), high)


def _whole(logarithm: float, rounding: str) -> int:
    """With no more digits than may mean something."""
    number = Context(prec=5, rounding=rounding).plus(Decimal(logarithm).exp(Context()))
    return int(number.to_integral_value(rounding))
