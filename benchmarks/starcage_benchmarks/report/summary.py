"""From runs to the figures of the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, isfinite
from statistics import median

import numpy as np
from numpy.typing import NDArray

from starcage_benchmarks.harness.benchmark import Benchmark, distinct
from starcage_benchmarks.harness.records import Instance, Measurement, Results, Status
from starcage_benchmarks.report import agreement
from starcage_common.messages import say

RESAMPLES = 2000
OVERALL = "overall"

Interval = tuple[float, float]


@dataclass(frozen=True)
class Score:
    """One contestant on one puzzle."""

    seconds: float
    """The median of the repeats, where a failed one takes for ever."""
    status: str
    peak_memory: int


@dataclass(frozen=True)
class Row:
    """One contestant on one set. Times are in seconds."""

    set: str
    engine: str
    puzzles: int
    solved: int
    total: float
    """An unsolved puzzle counts as the time limit."""
    median: float | None
    par2: float
    ratio: float | None
    """The baseline's total over this one, on the puzzles that both support."""
    interval: Interval | None
    peak_memory: int
    unsolved: dict[str, int]


class Summary:
    """Of the puzzles that every contestant has tried, so that an interrupted run is fair too."""

    def __init__(self, benchmark: Benchmark, results: Results, baseline: str) -> None:
        self.engines, self.settings = benchmark.engines, benchmark.settings
        self.repeats, self.baseline = benchmark.repeats, baseline
        self.faults: list[tuple[str, str]] = []
        """A puzzle's id, and what is amiss."""
        self.crashes: dict[str, str] = {}
        """An example for each contestant that crashed."""
        self._scores: dict[tuple[str, str, str], Score] = {}
        sets: dict[str, list[Instance]] = {}
        for instance in benchmark.instances:
            made = {
                engine: [results[r] for r in benchmark.runs_of(instance, engine) if r in results]
                for engine in self.engines
            }
            self._check(instance, [(engine, m) for engine in made for m in made[engine]])
            if all(made.values()):
                sets.setdefault(instance.set, []).append(instance)
                self._scores |= {(instance.id, instance.digest, e): _score(made[e]) for e in made}
        self.instances = distinct(
            [instance for instances in sets.values() for instance in instances]
        )
        groups = [(name, distinct(instances)) for name, instances in sets.items()]
        groups += [(OVERALL, self.instances)] * (len(groups) > 1)
        self.rows = [self._row(*group, engine) for group in groups for engine in self.engines]

    def score(self, instance: Instance, engine: str) -> Score:
        return self._scores[instance.id, instance.digest, engine]

    def _check(self, instance: Instance, measurements: list[tuple[str, Measurement]]) -> None:
        self.faults += [(instance.id, text) for text in agreement.faults(instance, measurements)]
        for engine, measurement in measurements:
            if measurement.status == Status.CRASHED:
                crash = say("bench.crashed", id=instance.id, engine=engine, cause=measurement.error)
                self.crashes.setdefault(engine, crash)

    def _row(self, name: str, instances: Sequence[Instance], engine: str) -> Row:
        limit = self.settings.time_limit
        scores = [self.score(instance, engine) for instance in instances]
        times = np.array([score.seconds for score in scores])
        ratio, interval = self._ratio(instances, engine)
        middle = float(np.median(times))
        return Row(
            name,
            engine,
            puzzles=len(instances),
            solved=int(np.isfinite(times).sum()),
            total=float(np.minimum(times, limit).sum()),
            median=middle if isfinite(middle) else None,
            par2=float(np.minimum(times, 2 * limit).mean()),
            ratio=ratio,
            interval=interval,
            peak_memory=max(score.peak_memory for score in scores),
            unsolved=dict(Counter(s.status for s in scores if s.status != Status.SOLVED)),
        )

    def _ratio(
        self, instances: Sequence[Instance], engine: str
    ) -> tuple[float | None, Interval | None]:
        both = [
            (self.score(instance, self.baseline), self.score(instance, engine))
            for instance in instances
        ]
        pairs = np.array(
            [
                (a.seconds, b.seconds)
                for a, b in both
                if Status.UNSUPPORTED not in (a.status, b.status)
            ]
        )
        if not len(pairs) or np.isinf(pairs).all(axis=0).any():
            return None, None  # One of the two solved nothing, so only the limit would be measured.
        return compare(np.minimum(pairs, self.settings.time_limit), self.settings.seed)


def compare(pairs: NDArray[np.float64], seed: int) -> tuple[float, Interval | None]:
    """The ratio of the two columns' sums, and its 95% interval from resampling the rows."""
    first, second = pairs.T
    ratio = float(first.sum() / second.sum())
    if len(pairs) < 2:
        return ratio, None
    rng = np.random.default_rng(abs(seed))
    samples = (rng.integers(len(pairs), size=len(pairs)) for _ in range(RESAMPLES))
    ratios = [first[sample].sum() / second[sample].sum() for sample in samples]
    low, high = np.percentile(ratios, [2.5, 97.5])
    return ratio, (float(low), float(high))


def _score(measurements: list[Measurement]) -> Score:
    seconds = median(m.seconds if m.status == Status.SOLVED else inf for m in measurements)
    failures = Counter(m.status for m in measurements if m.status != Status.SOLVED)
    status = Status.SOLVED if isfinite(seconds) else failures.most_common(1)[0][0]
    return Score(seconds, status, max(m.peak_memory or 0 for m in measurements))
