"""From runs to the figures of the tables."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf, isfinite
from typing import NamedTuple

import numpy as np

from starcage_benchmarks.harness.benchmark import Benchmark, distinct
from starcage_benchmarks.harness.records import Instance, Measurement, Results, Scalar, Status
from starcage_benchmarks.report import agreement
from starcage_benchmarks.report.ablation import Worth, techniques
from starcage_benchmarks.report.grouping import grouped
from starcage_benchmarks.report.resampling import Interval, Numbers, medians
from starcage_benchmarks.report.samples import Pair, Repeats, Sample
from starcage_common.messages import say
from starcage_solvers.engines.result import UNKNOWN_COUNTS, Verdict

OVERALL = "overall"


@dataclass(frozen=True)
class Row:
    """One contestant on one set. Times are in seconds. docs/reports.md has all the meanings."""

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
    runs: int
    failed_runs: int
    hidden_failures: int
    """Failed runs on puzzles that count as solved."""
    mean: float
    slowest: float | None
    mean_ratio: float | None
    mean_interval: Interval | None
    statistics: dict[str, float | None]
    statistics_total: dict[str, float | None]
    solvable: int
    undecided: int
    key: str | None
    value: Scalar
    worth: Worth | None


class Group(NamedTuple):
    """A set, all sets together, or the puzzles with one value of a key."""

    name: str
    instances: list[Instance]
    key: str | None = None
    value: Scalar = None


class Summary:
    """Of the puzzles that every contestant has tried, so that an interrupted run is fair too."""

    def __init__(
        self,
        benchmark: Benchmark,
        results: Results,
        baseline: str,
        by: str | None = None,
        ablated: str | None = None,
    ) -> None:
        self.engines, self.settings = benchmark.engines, benchmark.settings
        self.repeats, self.baseline = benchmark.repeats, baseline
        self.by, self.ablated = by, ablated
        self.faults: list[tuple[str, str]] = []
        """A puzzle's id, and what is amiss."""
        self.crashes: dict[str, str] = {}
        """An example for each contestant that crashed."""
        self._techniques = techniques(ablated, self.engines) if ablated else {}
        self._runs: dict[tuple[str, str], dict[str, Repeats]] = {}
        self._verdicts: dict[tuple[str, str], Verdict] = {}
        sets: dict[str, list[Instance]] = {}
        for instance in benchmark.instances:
            runs: dict[str, Repeats] = {
                engine: [results.get(run) for run in benchmark.runs_of(instance, engine)]
                for engine in self.engines
            }
            self._check(instance, [(engine, m) for engine in runs for m in runs[engine] if m])
            if all(map(any, runs.values())):
                sets.setdefault(instance.set, []).append(instance)
                self._runs[instance.id, instance.digest] = runs
        self.instances = distinct(
            [instance for instances in sets.values() for instance in instances]
        )
        groups = [Group(name, distinct(instances)) for name, instances in sets.items()]
        groups += [Group(OVERALL, self.instances)] * (len(groups) > 1)
        if by is not None:
            groups += [
                Group(f"{by}={json.dumps(value, ensure_ascii=False)}", instances, by, value)
                for value, instances in grouped(by, self.instances, self.verdict)
            ]
        self.tables = [self._table(group) for group in groups]
        """For each group, a row for each contestant."""
        self.rows = [row for rows in self.tables for row in rows]

    def sample(self, instances: Sequence[Instance], engine: str) -> Sample:
        return Sample([self._runs[each.id, each.digest][engine] for each in instances])

    def verdict(self, instance: Instance) -> Verdict:
        return self._verdicts[instance.id, instance.digest]

    def _check(self, instance: Instance, measurements: list[tuple[str, Measurement]]) -> None:
        self.faults += [(instance.id, text) for text in agreement.faults(instance, measurements)]
        self._verdicts[instance.id, instance.digest] = agreement.verdict(instance, measurements)
        for engine, measurement in measurements:
            if measurement.status == Status.CRASHED:
                crash = say("bench.crashed", id=instance.id, engine=engine, cause=measurement.error)
                self.crashes.setdefault(engine, crash)

    def _table(self, group: Group) -> list[Row]:
        samples = {engine: self.sample(group.instances, engine) for engine in self.engines}
        return [self._row(group, engine, samples) for engine in self.engines]

    def _row(self, group: Group, engine: str, samples: dict[str, Sample]) -> Row:
        limit, sample = self.settings.time_limit, samples[engine]
        times, seconds = sample.times, sample.seconds
        pair = Pair(samples[self.baseline], sample, self.settings)
        # If one of the two solved nothing, only the limit would be measured.
        ratio, mean_ratio = (pair.time(), pair.mean_time()) if pair.solving() == 2 else (None, None)
        verdicts = Counter(map(self.verdict, group.instances))
        counts = {name: _puzzle_counts(sample, name) for name in (*UNKNOWN_COUNTS, *sample.names)}
        worth = None
        if self.ablated and engine in self._techniques:
            against = Pair(sample, samples[self.ablated], self.settings)
            worth = Worth.of(self._techniques[engine], against)
        return Row(
            group.name,
            engine,
            puzzles=len(times),
            solved=int(np.isfinite(times).sum()),
            total=float(np.minimum(times, limit).sum()),
            median=_known(np.median, times),
            par2=float(np.minimum(times, 2 * limit).mean()),
            ratio=ratio.ratio if ratio else None,
            interval=ratio.interval if ratio else None,
            peak_memory=max(run.peak_memory or 0 for run in sample.runs),
            unsolved=dict(Counter(s for s in sample.statuses if s != Status.SOLVED)),
            runs=len(sample.runs),
            failed_runs=int(np.isinf(seconds).sum()),
            hidden_failures=int(np.isinf(seconds[np.isfinite(times)]).sum()),
            mean=float(np.nanmean(np.minimum(seconds, limit))),
            slowest=_known(np.max, seconds[np.isfinite(seconds)]),
            mean_ratio=mean_ratio.ratio if mean_ratio else None,
            mean_interval=mean_ratio.interval if mean_ratio else None,
            statistics={name: _known(np.median, each) for name, each in counts.items()},
            statistics_total={name: _known(np.sum, each) for name, each in counts.items()},
            solvable=len(times) - verdicts[Verdict.NONE] - verdicts[Verdict.UNKNOWN],
            undecided=verdicts[Verdict.UNKNOWN],
            key=group.key,
            value=group.value,
            worth=worth,
        )


def _puzzle_counts(sample: Sample, name: str) -> Numbers:
    """A failed run counts as more than any other. Empty if a finished run has no such count."""
    counts = sample.counts(name)
    if np.isinf(counts[np.isfinite(sample.seconds)]).any():
        return np.empty(0)
    return medians(np.where(np.isinf(sample.seconds), inf, counts))


def _known(figure: Callable[[Numbers], np.floating], values: Numbers) -> float | None:
    return found if len(values) and isfinite(found := float(figure(values))) else None
