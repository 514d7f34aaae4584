"""The figures of a comparison: a row for each contestant and set."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from math import isfinite, log, nan

import numpy as np

from starcage_benchmarks.comparison.matching import Contest, Match
from starcage_benchmarks.comparison.pairs import Pair, faults, pairs_of
from starcage_benchmarks.comparison.timing import TICK, Outcome, Times, judge
from starcage_benchmarks.harness.records import Settings
from starcage_benchmarks.report import resampling
from starcage_benchmarks.report.resampling import Interval
from starcage_benchmarks.report.summary import OVERALL


@dataclass(frozen=True)
class Change:
    """One puzzle. A time is the median of its paired runs, or None if that ran out."""

    id: str
    digest: str
    old_seconds: float | None
    new_seconds: float | None
    new_over_old: float
    """Of those two times, with the time limit for None."""


@dataclass(frozen=True)
class Row:
    set: str
    engine: str
    old_engine: str
    settings: Settings
    outcome: Outcome
    puzzles: int
    pairs: int
    new_over_old: float | None
    interval: Interval | None
    old_solved: int
    new_solved: int
    old_total: float
    new_total: float
    total_interval: Interval | None
    same_work: int
    other_work: int
    faults: list[dict[str, str]]
    changes: list[Change]
    """The largest first."""


def rows_of(contests: list[Contest], threshold: float) -> list[Row]:
    groups = [(contest, *group) for contest in contests for group in _sets(contest)]
    return [_row(*group, threshold, len(groups)) for group in groups]


def _sets(contest: Contest) -> Iterator[tuple[str, list[Match]]]:
    for name, matches in groupby(contest.matches, lambda match: match.set):
        yield name, list(matches)
    if contest.matches[0].set != contest.matches[-1].set:
        yield OVERALL, contest.matches


def _row(contest: Contest, name: str, matches: list[Match], threshold: float, rows: int) -> Row:
    timed = [(match, pairs) for match in matches if (pairs := pairs_of(match))]
    times = _times([pairs for _, pairs in timed], contest.settings.time_limit)
    judgement = judge(times, threshold, rows)
    changes = list(_changes([match for match, _ in timed], times))
    work = [pair.same_work() for _, pairs in timed for pair in pairs]
    return Row(
        *(name, contest.engine, contest.old_engine, contest.settings, judgement.outcome),
        puzzles=len(timed),
        pairs=len(work),
        new_over_old=judgement.ratio,
        interval=judgement.interval,
        old_solved=sum(change.old_seconds is not None for change in changes),
        new_solved=sum(change.new_seconds is not None for change in changes),
        old_total=times.totals()[0],
        new_total=times.totals()[1],
        total_interval=_total_interval(times) if judgement.ratio else None,
        same_work=work.count(True),
        other_work=work.count(False),
        faults=[{"id": match.id, "fault": fault} for match in matches for fault in faults(match)],
        changes=sorted(changes, key=lambda change: -abs(log(change.new_over_old))),
    )


def _times(puzzles: list[list[Pair]], limit: float) -> Times:
    seconds = np.full((2, len(puzzles), max(map(len, puzzles), default=1)), nan)
    for number, pairs in enumerate(puzzles):
        seconds[:, number, : len(pairs)] = np.transpose([pair.seconds for pair in pairs])
    same_search = np.array([pairs[0].same_search for pairs in puzzles], bool)
    return Times(seconds[0], seconds[1], same_search, limit)


def _total_interval(times: Times) -> Interval | None:
    old, new = np.maximum(times.old, TICK), np.maximum(times.new, TICK)
    return resampling.ratio(new, old, limit=times.limit)[1]


def _changes(matches: list[Match], times: Times) -> Iterator[Change]:
    medians = (resampling.medians(side).tolist() for side in (times.old, times.new))
    for match, old, new in zip(matches, *medians, strict=True):
        ratio = min(max(new, TICK), times.limit) / min(max(old, TICK), times.limit)
        shown = (seconds if isfinite(seconds) else None for seconds in (old, new))
        yield Change(match.id, match.digest, next(shown), next(shown), ratio)
