"""Sweeps that keep the total right: to estimate a count, and to draw solutions.

A *thinned* sweep keeps only some states, drawn in proportion to their ways, and gives them the ways
of those that it drops (Fearnhead and Clifford, 2003).
"""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import inf, log
from random import Random

from starcage_models.core.puzzle import Puzzle
from starcage_solvers.counting.plan import plan
from starcage_solvers.counting.runs import Run
from starcage_solvers.counting.stages import Stage
from starcage_solvers.counting.sweeps import Sweep, room, swept
from starcage_solvers.engines.budget import Budget

MOVES = 24
"""In a stage of a thinned sweep. More would mostly lead to states that are dropped."""
BRANCHING = 8
"""About how many states follow one, in such a stage."""
WIDTH = 500
"""Of a run of effort 1."""


class Thinning:
    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle = puzzle
        self.stages = plan(puzzle, budget.check, max(MOVES, len(puzzle.domain)))

    def run(self, effort: float, seed: int, budget: Budget, drawing: bool) -> Run:
        rng = Random(seed)
        layers = BRANCHING * (4 + len(self.stages) * drawing)
        width = max(1, min(round(effort * WIDTH), room(self.stages, budget) // layers))
        sweep = swept(self.stages, budget, width, rng, keeps_layers=drawing)
        if not sweep.total:
            return Run(effort, -inf, None)
        drawn = draw(sweep, self.stages, 1, rng, budget) if drawing else []
        return Run(effort, log(sweep.total), next(map(self.puzzle._packed, drawn), None))


def draw(
    sweep: Sweep, stages: list[Stage], number: int, rng: Random, budget: Budget
) -> Iterable[Sequence[int]]:
    """Independent solutions: from the end, each takes a step back in proportion to its ways."""
    boards = [array("h", [0]) * sum(len(stage.cells) for stage in stages) for _ in range(number)]
    states = [0] * number  # In the end, no constraint remembers anything.
    for turn, stage in reversed([*enumerate(stages)]):
        budget.check()
        steps, shares = defaultdict(list), defaultdict(list)
        for source, move, target, ways in sorted(sweep.steps_into(turn, stage, set(states))):
            steps[target].append((source, move))
            shares[target].append(ways)
        ends = {target: list(accumulate(ways)) for target, ways in shares.items()}
        for which, target in enumerate(states):
            chosen = bisect_right(ends[target], rng.randrange(ends[target][-1]))
            states[which], move = steps[target][chosen]
            for cell, value in zip(stage.cells, stage.values(move), strict=True):
                boards[which][cell] = value
    return map(array.tolist, boards)
