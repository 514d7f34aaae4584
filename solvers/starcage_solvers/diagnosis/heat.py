"""A heat map: how often each cell holds a star, or its commonest digit."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.counting.sampling import sample
from starcage_solvers.engines import auto
from starcage_solvers.engines.auto import QUICKLY_LISTED
from starcage_solvers.engines.budget import Budget, LimitReached

DRAWN, LEAST_DRAWN = 1000, 30
SECONDS, MEMORY = 3.0, 2**26
"""For drawing. A rough map at once is of more use than a fine one later."""


class Heat(NamedTuple):
    shares: tuple[float, ...]
    """Of the solutions, for each cell in reading order."""
    solutions: int
    """How many it is made from."""
    complete: bool
    """Whether those are all the solutions. Else they were drawn at random."""


def heat_map(puzzle: Puzzle, budget: Budget) -> Heat | None:
    """None if too few solutions could be found in time."""
    try:
        solutions = list(islice(auto.solutions(puzzle, budget.within()), QUICKLY_LISTED + 1))
    except LimitReached:
        return None
    if len(solutions) <= QUICKLY_LISTED:
        return Heat(_shares(puzzle, solutions), len(solutions), complete=True)
    allowed = budget.within(SECONDS).changed(memory=MEMORY)
    solutions = [one.values for one in sample(puzzle, DRAWN, Random(0), allowed).solutions]
    if len(solutions) < LEAST_DRAWN:
        return None
    return Heat(_shares(puzzle, solutions), len(solutions), complete=False)


def _shares(puzzle: Puzzle, solutions: Sequence[Values]) -> tuple[float, ...]:
    tallies = map(Counter, zip(*solutions, strict=True))
    return tuple(
        max((n for value, n in tally.items() if value != puzzle._empty), default=0) / len(solutions)
        for tally in tallies
    )
