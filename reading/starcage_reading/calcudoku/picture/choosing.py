"""One guess for each clue, so that the puzzle has a solution. Being unique earns a reading nothing.

The search is best first, after Lawler. A node fixes the guesses of the first few cages, and stands
for the reading that takes the best guess for the rest. If that has no solution, bisection finds the
first cage at which it fails, and only changes up to there are worth trying.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from math import inf
from time import perf_counter
from typing import NamedTuple

from starcage_models.calcudoku.bounds import within_bounds
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.operators import Operator
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_reading.trials import may_have_solution

Guess = tuple[float, Cage]
"""With its cost in nats."""

FAR_FETCHED = 9.0
"""A guess that costs so much more than the best is not what the picture shows."""
RIVAL = 3.0
"""A reading that costs less than this more than the best is worth telling of."""
RIVALS = 12


class Choice(NamedTuple):
    cost: float
    """More than that of the best guesses that digits can meet."""
    cages: list[Cage]


def solvable_choices(
    digits: range, guesses: Sequence[Sequence[Guess]], most: float, deadline: float
) -> list[Choice]:
    """The best, and its rivals. Each cage's guesses come best first."""
    options = sorted((list(_options(digits, x)) for x in guesses), key=_margin, reverse=True)
    if not all(options):
        return []
    best = [of_cage[0][1] for of_cage in options]
    blanks = [Cage(cage.cells, Operator.NO_CLUE, None) for cage in best]

    def fails(cages: list[Cage]) -> bool:
        seconds = 1.0 if len(cages) == len(best) else 0.05
        puzzle = Calcudoku(len(digits), cages + blanks[len(cages) :], digits=digits)
        return not may_have_solution(puzzle, seconds)

    found: list[Choice] = []
    queue: list[tuple[float, tuple[int, ...]]] = [(0, ())]
    while queue and queue[0][0] < most and len(found) <= RIVALS and perf_counter() < deadline:
        cost, fixed = heappop(queue)
        cages = [options[at][x][1] for at, x in enumerate(fixed)] + best[len(fixed) :]
        open_cages = range(len(fixed), len(cages))
        if not fails(cages):
            found.append(Choice(cost, cages))
            most = min(most, cost + RIVAL) if found[1:] else cost + RIVAL
        elif fails(cages[: len(fixed)]):
            continue
        else:
            fitting = bisect(open_cages, False, key=lambda at: fails(cages[: at + 1]))
            open_cages = open_cages[: fitting + 1]
        for at in open_cages:
            for pick, (more, _) in enumerate(options[at][1:], 1):
                start = fixed + (0,) * (at - len(fixed))
                heappush(queue, (cost + more - options[at][0][0], (*start, pick)))
    return found


def _options(digits: range, guesses: Sequence[Guess]) -> Iterator[Guess]:
    """Those that some digits can meet."""
    least = guesses[0][0]
    for cost, cage in guesses:
        if cost < least + FAR_FETCHED and all(within_bounds(cage, [digits] * len(cage.cells))):
            yield cost - least, cage


def _margin(options: Sequence[Guess]) -> float:
    return options[1][0] - options[0][0] if options[1:] else inf
