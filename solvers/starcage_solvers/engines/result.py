"""The answer to "how many solutions?"."""

from enum import StrEnum
from typing import Any

from starcage_common.frozen import Frozen
from starcage_common.pickling import PickledInOrder
from starcage_models.core.puzzle import Solution

UNKNOWN_COUNTS: dict[str, int | None] = dict.fromkeys(
    ("decisions", "conflicts", "propagations", "restarts")
)


class Verdict(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    SOLVED = "solved"
    """One solution was found; whether it is the only one is not settled."""
    UNKNOWN = "unknown"


class Result(Frozen, PickledInOrder, uncompared=["statistics"], unshown=["statistics"]):
    """How many solutions were found, the first of them, and what that took."""

    count: int
    """A lower bound, unless `exact`."""
    exact: bool
    solutions: list[Solution]
    """Up to two, each of which has passed the rule check."""
    engine: str
    """The engine that gave the answer."""
    seconds: float
    stopped: bool
    """Whether a limit on time or memory ended the work."""
    estimate: int | None
    """From `count` and `estimate`: the exact count, or else a guess that proves nothing."""
    interval: tuple[int, int] | None
    """Holds the true count in 95% of cases. None where `estimate` is."""
    statistics: dict[str, int | None]
    """Counts of the work of that engine. What it doesn't know is None."""

    def __init__(
        self,
        count: int,
        exact: bool,
        solutions: list[Solution],
        engine: str,
        seconds: float,
        stopped: bool = False,
        estimate: int | None = None,
        interval: tuple[int, int] | None = None,
        statistics: dict[str, int | None] | None = None,
    ) -> None:
        own = vars(self)
        own.update(count=count, exact=exact, solutions=solutions, engine=engine, seconds=seconds)
        own.update(stopped=stopped, estimate=estimate, interval=interval)
        own["statistics"] = UNKNOWN_COUNTS.copy() if statistics is None else statistics

    @property
    def verdict(self) -> Verdict:
        if self.count > 1:
            return Verdict.MULTIPLE
        if self.exact:
            return Verdict.UNIQUE if self.count else Verdict.NONE
        return Verdict.SOLVED if self.count else Verdict.UNKNOWN

    def to_json(self) -> dict[str, Any]:
        """What the record of `count --stats` says of a result."""
        return {
            "verdict": self.verdict.value,
            "count": self.count,
            "exact": self.exact,
            "engine": self.engine,
            "seconds": round(self.seconds * 1e6) / 1e6,
            "statistics": dict(self.statistics),
            "estimate": self.estimate,
            "interval": self.interval and list(self.interval),
            "solutions": [solution.to_json() for solution in self.solutions],
        }
