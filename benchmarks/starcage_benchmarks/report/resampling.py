"""The ratio of two contestants' totals, with an interval from resampling puzzles and repeats."""

from collections.abc import Callable
from functools import cache
from math import inf, pi, sqrt

import numpy as np
from numpy.typing import NDArray

RESAMPLES, FEWEST_RESAMPLES = 2000, 200
MOST_DRAWS = 2_000_000
"""A benchmark of many runs makes do with fewer resamples."""
DRAWS_AT_ONCE = 500_000

Numbers = NDArray[np.float64]
Interval = tuple[float, float]


def medians(runs: Numbers) -> Numbers:
    """Along the last axis. As `nanmedian`, which is slow on short rows and warns of infinity."""
    ordered, made = np.sort(runs), (~np.isnan(runs)).sum(axis=-1, keepdims=True)
    middle = np.concatenate([(made - 1) // 2, made // 2], axis=-1)
    return np.asarray(np.take_along_axis(ordered, middle, axis=-1).mean(axis=-1))


def means(runs: Numbers) -> Numbers:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nansum(runs, axis=-1) / (~np.isnan(runs)).sum(axis=-1))


def ratio(
    first: Numbers,
    second: Numbers,
    seed: int = 0,
    limit: float = inf,
    average: Callable[[Numbers], Numbers] = medians,
) -> tuple[float, Interval | None]:
    """The first's total over the second's, and its 95% interval.

    Both arrays are puzzles × repeats, with infinity for a run that failed and NaN for one that was
    not made. A puzzle adds the average of its repeats to a total, but at most `limit`. There is no
    interval for a single run, nor where a total may well be 0.
    """
    runs = np.stack([first, second]).astype(float)
    scores = np.minimum(average(runs), limit)
    estimate = float(scores[0].sum() / scores[1].sum())
    _, puzzles, repeats = runs.shape
    made = int((~np.isnan(runs)).sum(axis=-1).min(axis=0).sum())
    rng = np.random.default_rng(abs(seed))

    def other_puzzles(count: int) -> Numbers:
        return scores.take(rng.integers(puzzles, size=(count, puzzles)), axis=1)

    def other_repeats(count: int) -> Numbers:
        chosen = rng.integers(repeats, size=(count, puzzles, repeats))
        drawn = np.minimum(average(runs[:, np.arange(puzzles)[:, None], chosen]), limit)
        return np.where(np.isnan(drawn), scores[:, None], drawn)

    # The puzzles' scores vary with the luck of their repeats too. To resample both at once would
    # count that twice, so each is resampled alone, and the interval holds both outcomes.
    ends: list[float] = []
    count = int(np.clip(MOST_DRAWS // first.size, FEWEST_RESAMPLES, RESAMPLES))
    batches = np.array_split(range(count), min(count, 1 + count * first.size // DRAWS_AT_ONCE))
    for draw, values, freedom in (
        (other_puzzles, puzzles, puzzles - 1),
        (other_repeats, made, made - puzzles),
    ):
        if freedom:
            totals = np.hstack([draw(len(batch)).sum(axis=-1) for batch in batches])
            with np.errstate(divide="ignore", invalid="ignore"):
                errors = np.percentile(np.log(totals[0] / totals[1] / estimate), [2.5, 97.5])
            if freedom < 3:  # So few values say nothing about the side on which a tail lies.
                errors = np.concatenate([errors, -errors])
            # A plain bootstrap is too sure of itself on few values.
            ends += list(errors * sqrt(values / freedom) * students_t(freedom, 0.025) / 1.96)
    if not ends or not np.isfinite(ends).all():
        return estimate, None
    low, high = estimate * np.exp(np.clip([min(0, *ends), max(0, *ends)], -100, 100))
    return estimate, (float(low), float(high))


@cache
def students_t(freedom: int, tail: float) -> float:
    """The point with that chance above it. With t = √ν tan θ, θ has the density cos^(ν−1) θ."""
    edges = np.linspace(pi / 2, 0, 20_001)
    mass = np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (freedom - 1))
    angle = np.interp(2 * tail * mass[-1], np.append(0, mass), edges)
    return sqrt(freedom) * float(np.tan(angle))
