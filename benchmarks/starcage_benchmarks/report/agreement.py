"""Whether the contestants agree with one another, and with what the files record."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from starcage_benchmarks.harness.records import Instance, Measurement, Status
from starcage_common.messages import say
from starcage_solvers.engines.result import Result, Verdict


class Claim(NamedTuple):
    """Bounds on the number of solutions. Even a run that timed out has a lower one."""

    source: str
    least: int
    most: float
    solution: str | None = None

    @classmethod
    def of(cls, source: str, run: Measurement) -> "Claim":
        return cls(source, run.count, run.count if run.exact else inf, run.solution)

    def __str__(self) -> str:
        code = "bench.says_exactly" if self.least == self.most else "bench.says_at_least"
        return say(code, source=self.source, count=self.least)


class Claims(list[Claim]):
    """All that is said of one puzzle."""

    @property
    def lowest(self) -> Claim:
        return min(self, key=lambda claim: claim.most)

    @property
    def highest(self) -> Claim:
        return max(self, key=lambda claim: claim.least)

    @property
    def counts_differ(self) -> bool:
        return self.highest.least > self.lowest.most

    @property
    def solutions_differ(self) -> bool:
        """Although one claim is that there is only one."""
        return self.lowest.most == 1 and len({x.solution for x in self if x.solution}) > 1


def faults(instance: Instance, measurements: list[tuple[str, Measurement]]) -> Iterator[str]:
    """What is amiss in these contestants' measurements for one puzzle."""
    wrong = {engine: m.error for engine, m in measurements if m.status == Status.WRONG}
    for engine, cause in wrong.items():
        yield say("bench.wrong_answer", engine=engine, cause=cause)
    claims = _claims(instance, measurements)
    lowest = claims.lowest
    if claims.counts_differ:
        telling = [c for c in claims if c.most < inf or c.least > lowest.most]
        said = "; ".join(dict.fromkeys(map(str, telling)))
        yield say("bench.counts_differ", claims=said)
    elif claims.solutions_differ:
        found = {claim.solution: claim.source for claim in claims if claim.solution}
        finders = list(dict.fromkeys(found.values()))
        yield say("bench.solutions_differ", claim=lowest, finders=finders)


def verdict(instance: Instance, measurements: list[tuple[str, Measurement]]) -> Verdict:
    """What all runs and the file say together. It is unknown if they contradict one another."""
    claims = _claims(instance, [each for each in measurements if each[1].status != Status.WRONG])
    if claims.counts_differ or claims.solutions_differ:
        return Verdict.UNKNOWN
    least, most = claims.highest.least, claims.lowest.most
    return Result(least, least == most, [], "", 0).verdict


def _claims(instance: Instance, measurements: list[tuple[str, Measurement]]) -> Claims:
    claims = Claims(Claim.of(name, run) for name, run in measurements)
    if instance.count is not None:
        claims.append(Claim(say("bench.the_file"), instance.count, instance.count))
    claims.append(Claim(say("bench.the_file"), instance.at_least, inf))
    return claims
