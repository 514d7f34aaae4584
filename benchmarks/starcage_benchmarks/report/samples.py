"""One contestant's runs on some puzzles, as arrays, and the factor between two such samples."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf, isfinite, nan
from typing import Literal

import numpy as np

from starcage_benchmarks.harness.records import Measurement, Settings, Status
from starcage_benchmarks.report.resampling import Interval, Numbers, means, medians, ratio

Repeats = Sequence[Measurement | None]
"""None for a run that was not made."""
Bound = Literal["lower", "upper", "neither"]
Search = Literal["same", "same_if_finished", "different"]


class Sample:
    """Its arrays are puzzles × repeats, with NaN for a run that was not made."""

    def __init__(self, puzzles: Sequence[Repeats]) -> None:
        self.puzzles = puzzles
        self.runs = [run for repeats in puzzles for run in repeats if run]

    @cached_property
    def seconds(self) -> Numbers:
        """A failed run takes for ever."""
        return self._array(lambda run: run.seconds if run.status == Status.SOLVED else inf)

    @cached_property
    def times(self) -> Numbers:
        """Each puzzle's time."""
        return medians(self.seconds)

    @cached_property
    def statuses(self) -> list[str]:
        """For an unsolved puzzle, how it failed most often."""
        return [
            Status.SOLVED if isfinite(seconds) else _usual_failure(repeats)
            for seconds, repeats in zip(self.times, self.puzzles, strict=True)
        ]

    @cached_property
    def names(self) -> list[str]:
        """Of the statistics."""
        return list(dict.fromkeys(name for run in self.runs for name in run.statistics or ()))

    def counts(self, name: str) -> Numbers:
        """A statistic, with infinity where a run did not report it."""
        return self._array(lambda run: _number((run.statistics or {}).get(name)))

    def _array(self, value: Callable[[Measurement], float]) -> Numbers:
        return np.array([[value(run) if run else nan for run in row] for row in self.puzzles])


@dataclass(frozen=True)
class Factor:
    """One total over another."""

    ratio: float
    interval: Interval | None
    bound: Bound | None
    """What the ratio is of the true one, if failed runs cut a total short."""


class Pair:
    """Two contestants, on the puzzles that both support."""

    def __init__(self, first: Sample, second: Sample, settings: Settings) -> None:
        both = zip(first.statuses, second.statuses, strict=True)
        shared = [number for number, each in enumerate(both) if Status.UNSUPPORTED not in each]
        self.first, self.second = (
            each if len(shared) == len(each.puzzles) else Sample([each.puzzles[n] for n in shared])
            for each in (first, second)
        )
        self._limit, self._seed = settings.time_limit, settings.seed

    def solving(self) -> int:
        """How many of the two solved a puzzle."""
        return sum(bool(s.puzzles) and bool(np.isfinite(s.times).any()) for s in self._both)

    def time(self) -> Factor | None:
        """Of the totals of the puzzles' times."""
        if not self.solving():
            return None
        first, second = (sample.seconds for sample in self._both)
        return self._factor(first, second, _bound(self.first.times, self.second.times), self._limit)

    def mean_time(self) -> Factor | None:
        """Of the means over all runs."""
        if not self.solving():
            return None
        first, second = (sample.seconds for sample in self._both)
        capped = np.minimum(first, self._limit), np.minimum(second, self._limit)
        return self._factor(*capped, _bound(first, second), average=means)

    def count(self, name: str) -> Factor | None:
        """Of a statistic's totals. A run that was stopped adds what it had counted by then."""
        first, second = (sample.counts(name) for sample in self._both)
        if not self.solving() or np.isinf([first, second]).any():
            return None
        return self._factor(first, second, _bound(self.first.seconds, self.second.seconds))

    def search(self) -> Search | None:
        """Whether every statistic is the same in each run that both finished, if that is known."""
        if not self.solving():
            return None
        finished = np.isfinite(self.first.seconds) & np.isfinite(self.second.seconds)
        compared = False
        for name in self.first.names:
            first, second = (sample.counts(name)[finished] for sample in self._both)
            known = np.isfinite(first) & np.isfinite(second)
            if (first != second)[known].any():
                return "different"
            compared |= bool(known.all())
        if not (compared and finished.any()):
            return None
        return "same_if_finished" if _bound(self.first.seconds, self.second.seconds) else "same"

    @property
    def _both(self) -> tuple[Sample, Sample]:
        return self.first, self.second

    def _factor(
        self,
        first: Numbers,
        second: Numbers,
        bound: Bound | None,
        limit: float = inf,
        average: Callable[[Numbers], Numbers] = medians,
    ) -> Factor | None:
        if min(average(first).sum(), average(second).sum()) <= 0:
            return None
        return Factor(*ratio(first, second, self._seed, limit, average), bound)


def _bound(first: Numbers, second: Numbers) -> Bound | None:
    if np.isinf(first).any():
        return "neither" if np.isinf(second).any() else "lower"
    return "upper" if np.isinf(second).any() else None


def _usual_failure(repeats: Repeats) -> str:
    failures = Counter(run.status for run in repeats if run and run.status != Status.SOLVED)
    return failures.most_common(1)[0][0]


def _number(value: object) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e100:
        return float(value)
    return inf
