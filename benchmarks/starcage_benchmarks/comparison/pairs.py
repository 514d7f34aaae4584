"""One puzzle's old and new runs, side by side: their times, their searches and their answers."""

from collections.abc import Iterator
from math import inf
from statistics import median
from typing import NamedTuple

from starcage_benchmarks.comparison.matching import Match
from starcage_benchmarks.harness.records import Measurement, Status
from starcage_benchmarks.report.agreement import Claim, Claims
from starcage_common.messages import say
from starcage_solvers.engines.result import Verdict

TIMED = Status.SOLVED, Status.TIMEOUT, Status.MEMORY
SETTLED = Verdict.NONE, Verdict.UNIQUE, Verdict.MULTIPLE


class Pair(NamedTuple):
    """Each side has the runs of one search, which count as one: they share their luck."""

    old: list[Measurement]
    new: list[Measurement]

    @property
    def same_search(self) -> bool:
        return _search(self.old[0]) == _search(self.new[0])

    @property
    def seconds(self) -> tuple[float, float]:
        old, new = (
            median(m.seconds if m.status == Status.SOLVED else inf for m in x) for x in self
        )
        return old, new

    def same_work(self) -> bool | None:
        """Whether all counts that both report are equal. None if that can't be told."""
        old, new = self.old[0], self.new[0]
        if not self.same_search or not old.status == new.status == Status.SOLVED:
            return None
        before, after = _counts(old), _counts(new)
        equal = [before[name] == after[name] for name in before if name in after]
        return all(equal) if equal else None


def pairs_of(match: Match) -> list[Pair]:
    """Those with the same orientation and seed; if there are none, the runs in turn."""
    old, new = _by_search(match.old), _by_search(match.new)
    same = [Pair(old[search], new[search]) for search in old if search in new]
    return same or list(map(Pair, old.values(), new.values()))


def _search(run: Measurement) -> tuple[int, int]:
    return run.orientation, run.engine_seed


def _by_search(runs: list[Measurement]) -> dict[tuple[int, int], list[Measurement]]:
    found: dict[tuple[int, int], list[Measurement]] = {}
    for run in runs:
        if run.status in TIMED:
            found.setdefault(_search(run), []).append(run)
    return found


def _counts(run: Measurement) -> dict[str, int]:
    """Older files have only `nodes`, which is 0 where it was not known."""
    counts = {"nodes": run.nodes or None} if run.statistics is None else run.statistics
    return {name: count for name, count in counts.items() if isinstance(count, int)}


def faults(match: Match) -> Iterator[str]:
    """How the new answers differ. Even a run that timed out claims a lower bound."""
    before = {run.status for run in match.old}
    causes = {run.status: run.error for run in match.new if run.status not in before}
    for status in Status.WRONG, Status.CRASHED, Status.UNSUPPORTED:
        if status in causes and (status == Status.WRONG or before & {*TIMED}):
            yield say(f"compare.new_{status}", cause=causes[status] or "?")
    runs = [*(("OLD", run) for run in match.old), *(("NEW", run) for run in match.new)]
    claims = Claims(Claim.of(side, run) for side, run in runs)
    verdicts = {m.verdict: side for side, m in runs if m.verdict in SETTLED}
    if claims.counts_differ:
        yield say("bench.counts_differ", claims=f"{claims.lowest}; {claims.highest}")
    elif len(verdicts) > 1:
        yield say("compare.verdicts_differ", verdicts=[f"{verdicts[x]}: {x}" for x in verdicts])
    elif claims.solutions_differ:
        yield say("compare.solutions_differ")
