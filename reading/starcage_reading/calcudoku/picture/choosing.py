"""One guess for each clue, so that the puzzle has a solution. Being unique earns a reading nothing.

The search is best first, after Lawler. A node fixes the guesses of the first few cages, and stands
for the reading that takes the best guess for the rest. If that has no solution, bisection finds the
first cage at which it fails, and only changes up to there are worth trying.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from starcage_models.calcudoku.bounds import within_bounds
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.operators import Operator
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_reading.calcudoku.picture.transcripts import Guess, Transcript
from starcage_reading.pictures.doubt import CORRECTION, RIVAL
from starcage_reading.trials import may_have_solution
from starcage_solvers.engines.budget import Budget, LimitReached

FROM_ZERO = 4.0
"""The cost of digits from 0, where the picture doesn't say so."""
RIVALS = 12
"""With more, the picture is too unclear."""


class Choice(NamedTuple):
    cost: float
    """More than the likeliest reading."""
    transcript: Transcript
    puzzle: Calcudoku


def solvable_choices(
    transcripts: Sequence[Transcript], digits: range, budget: Budget
) -> list[Choice]:
    """The likeliest, and then its rivals. Raises `LimitReached` if they can't all be found."""
    starts = [
        (transcript.cost - transcripts[0].cost + cost, transcript, tried)
        for transcript in transcripts
        for tried, cost in ({range(len(digits)): FROM_ZERO} | {digits: 0.0}).items()
        if not transcript.illegible
    ]
    searches = [_Search(*start) for start in starts]
    queue = [(x.least, at, tuple[int, ...]()) for at, x in enumerate(searches) if x.least < inf]
    queue.sort()
    found: list[Choice] = []
    while queue and queue[0][0] < (found[0].cost + RIVAL if found else CORRECTION):
        budget.check()
        cost, at, fixed = heappop(queue)
        choice, branches = searches[at].tried(cost, fixed)
        found += [choice] if choice else []
        if len(found) > RIVALS:
            raise LimitReached
        for more, picks in branches:
            heappush(queue, (cost + more, at, picks))
    return found


class _Search:
    """Among the guesses of one transcript, with one range of digits."""

    def __init__(self, cost: float, transcript: Transcript, digits: range) -> None:
        self._transcript, self._digits = transcript, digits
        options = [list(_options(digits, guesses)) for guesses in transcript.clues.values()]
        self._options = sorted(options, key=_margin, reverse=True)
        self.least = cost + sum(x[0][0] if x else inf for x in options)

    def tried(
        self, cost: float, fixed: tuple[int, ...]
    ) -> tuple[Choice | None, list[tuple[float, tuple[int, ...]]]]:
        """This node's reading if it has a solution, and the nodes below, with what each adds."""
        picks = fixed + (0,) * (len(self._options) - len(fixed))
        costs, cages = zip(*map(list.__getitem__, self._options, picks), strict=True)
        open_cages, choice = range(len(fixed), len(cages)), None
        if not self._fails(cages, len(cages)):
            in_order = sorted(cages, key=lambda cage: cage.cells)
            puzzle = Calcudoku(len(self._digits), in_order, digits=self._digits)
            choice = Choice(cost, self._transcript, puzzle)
        elif self._fails(cages, len(fixed)):
            return None, []
        else:
            fitting = bisect(open_cages, False, key=lambda at: self._fails(cages, at + 1))
            open_cages = open_cages[: fitting + 1]
        return choice, [
            (more - costs[at], (*picks[:at], pick))
            for at in open_cages
            for pick, (more, _) in enumerate(self._options[at][1:], 1)
        ]

    def _fails(self, cages: Sequence[Cage], with_clues: int) -> bool:
        blanks = [Cage(cage.cells, Operator.NO_CLUE, None) for cage in cages[with_clues:]]
        puzzle = Calcudoku(len(self._digits), [*cages[:with_clues], *blanks], digits=self._digits)
        return not may_have_solution(puzzle, 0.05 if blanks else 1.0)


def _options(digits: range, guesses: Sequence[Guess]) -> Iterator[Guess]:
    """Those that some digits can meet, each with what it costs more than the best guess."""
    least = guesses[0][0]
    for cost, cage in guesses:
        is_near = cost < least + CORRECTION + RIVAL
        if is_near and all(within_bounds(cage, [digits] * len(cage.cells))):
            yield cost - least, cage


def _margin(options: Sequence[Guess]) -> float:
    return options[1][0] - options[0][0] if options[1:] else inf
