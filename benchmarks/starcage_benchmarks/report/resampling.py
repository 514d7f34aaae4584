"""The ratio of two contestants' totals, with an interval from a paired bootstrap."""

from collections.abc import Callable
from math import inf, sqrt

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 2000
AT_ONCE = 1_000_000
"""About how many numbers are drawn into one array."""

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
    samples = len(first) if len(first) > 1 else int((~np.isnan(runs)).sum(axis=-1).min())
    if samples < 2:
        return estimate, None
    rng = np.random.default_rng(abs(seed))
    _, puzzles, repeats = runs.shape
    # Resample each puzzle's repeats many times. A draw from all of those then picks a puzzle too.
    copies = 1 if repeats == 1 else int(np.clip(AT_ONCE // first.size, 10, RESAMPLES))
    chosen = rng.integers(repeats, size=(copies, puzzles, repeats))
    pool = np.minimum(average(runs[:, np.arange(puzzles)[:, None], chosen]), limit)
    pool = np.where(np.isnan(pool), scores[:, None], pool).reshape(2, -1)
    batches = np.array_split(range(RESAMPLES), min(RESAMPLES, 1 + RESAMPLES * puzzles // AT_ONCE))
    draws = (rng.integers(pool.shape[1], size=(len(batch), puzzles)) for batch in batches)
    totals = np.hstack([pool.take(draw, axis=1).sum(axis=-1) for draw in draws])
    with np.errstate(divide="ignore", invalid="ignore"):
        errors = np.log(totals[0] / totals[1] / estimate)
    if not np.isfinite(errors).all():
        return estimate, None
    reach = _students_t(samples - 1) * sqrt(samples / (samples - 1) * np.mean(errors**2))
    return estimate, (estimate * float(np.exp(-reach)), estimate * float(np.exp(reach)))


def _students_t(freedom: int) -> float:
    """The 97.5% point, to within 1%."""
    return {1: 12.71, 2: 4.3, 3: 3.18}.get(freedom, 1.96 + 2.37 / freedom + 3.5 / freedom**2)
