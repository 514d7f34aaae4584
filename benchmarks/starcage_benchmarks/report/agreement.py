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

    def __str__(self) -> str:
        code = "bench.says_exactly" if self.least == self.most else "bench.says_at_least"
        return say(code, source=self.source, count=self.least)


def faults(instance: Instance, measurements: list[tuple[str, Measurement]]) -> Iterator[str]:
    """What is amiss in these contestants' measurements for one puzzle."""
    wrong = {engine: m.error for engine, m in measurements if m.status == Status.WRONG}
    for engine, cause in wrong.items():
        yield say("bench.wrong_answer", engine=engine, cause=cause)
    claims = _claims(instance, measurements)
    lowest = min(claims, key=lambda claim: claim.most)
    found = {claim.solution: claim.source for claim in claims if claim.solution}
    if any(claim.least > lowest.most for claim in claims):
        telling = [c for c in claims if c.most < inf or c.least > lowest.most]
        said = "; ".join(dict.fromkeys(map(str, telling)))
        yield say("bench.counts_differ", claims=said)
    elif lowest.most == 1 and len(found) > 1:
        finders = list(dict.fromkeys(found.values()))
        yield say("bench.solutions_differ", claim=lowest, finders=finders)


def verdict(instance: Instance, measurements: list[tuple[str, Measurement]]) -> Verdict:
    """What all runs and the file say together. It is unknown if they contradict one another."""
    claims = _claims(instance, [each for each in measurements if each[1].status != Status.WRONG])
    least, most = max(claim.least for claim in claims), min(claim.most for claim in claims)
    if least > most or (most == 1 and len({c.solution for c in claims if c.solution}) > 1):
        return Verdict.UNKNOWN
    return Result(least, least == most, [], "", 0).verdict


def _claims(instance: Instance, measurements: list[tuple[str, Measurement]]) -> list[Claim]:
    claims = [
        Claim(name, m.count, m.count if m.exact else inf, m.solution) for name, m in measurements
    ]
    if instance.count is not None:
        claims.append(Claim(say("bench.the_file"), instance.count, instance.count))
    claims.append(Claim(say("bench.the_file"), instance.at_least, inf))
    return claims
