"""Checking boards with two engines that search in different ways."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from starcage_common.messages import say
from starcage_models.core.errors import Unsupported
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget, Engine
from starcage_solvers.engines.result import Result, Verdict
from starcage_solvers.kinds import kind_of

ENGINES = ("native", "cpsat", "backtrack")
"""An audit uses the first two of these that can take the puzzle."""


@dataclass(frozen=True)
class Audit:
    results: tuple[Result, Result]
    statistics: Mapping[str, int | None]

    @property
    def agree(self) -> bool:
        """Whether neither engine found a solution that the other rules out."""
        found = [{solution.values for solution in result.solutions} for result in self.results]
        both = found[0] | found[1]
        return all(own == both for own, r in zip(found, self.results, strict=True) if r.exact)

    @property
    def verdict(self) -> Verdict:
        """`unique` and `none` need both engines. Two checked solutions need no second opinion."""
        found = {solution.values for result in self.results for solution in result.solutions}
        if len(found) > 1:
            return Verdict.MULTIPLE
        if self.agree and all(result.exact for result in self.results):
            return self.results[0].verdict
        return Verdict.SOLVED if found else Verdict.UNKNOWN


def audit(puzzle: Puzzle, budget: Budget, engines: Sequence[str | Engine] = ENGINES) -> Audit:
    results: list[Result] = []
    for engine in engines:
        # The first engine leaves half of the time to the second.
        share = budget.share(1 / (2 - len(results)))
        try:
            results.append(answers.solve(puzzle, share, engine))
        except Unsupported as error:
            refusal = f"{engine}: {error}" if isinstance(engine, str) else str(error)
        if len(results) == 2:
            ladder = kind_of(puzzle).ladder
            statistics = ladder(puzzle, budget).statistics() if ladder else {}
            return Audit((results[0], results[1]), statistics)
    raise Unsupported(say("generating.two_engines", refusal=refusal))
