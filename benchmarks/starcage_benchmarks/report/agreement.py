"""Whether the contestants agree with one another, and with what the files record."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from starcage_benchmarks.harness.records import Instance, Measurement, Status


class Claim(NamedTuple):
    """Bounds on the number of solutions. Even a run that timed out has a lower one."""

    source: str
    least: int
    most: float
    solution: str | None = None

    def __str__(self) -> str:
        bound = "exactly" if self.least == self.most else "at least"
        return f"{self.source} says {bound} {self.least:,}"


def faults(instance: Instance, measurements: list[tuple[str, Measurement]]) -> Iterator[str]:
    """What is amiss in these contestants' measurements for one puzzle."""
    wrong = {engine: o.error for engine, o in measurements if o.status == Status.WRONG}
    for engine, cause in wrong.items():
        yield f"{engine} gave a wrong answer: {cause}."
    claims = [
        Claim(name, o.count, o.count if o.exact else inf, o.solution) for name, o in measurements
    ]
    if instance.count is not None:
        claims.append(Claim("the file", instance.count, instance.count))
    claims.append(Claim("the file", instance.at_least, inf))
    lowest = min(claims, key=lambda claim: claim.most)
    found = {claim.solution: claim.source for claim in claims if claim.solution}
    if any(claim.least > lowest.most for claim in claims):
        telling = [c for c in claims if c.most < inf or c.least > lowest.most]
        said = "; ".join(dict.fromkeys(map(str, telling)))
        yield f"they disagree on the number of solutions: {said}."
    elif lowest.most == 1 and len(found) > 1:
        finders = " and ".join(dict.fromkeys(found.values()))
        yield f"they disagree: {lowest}, but {finders} found different solutions."
