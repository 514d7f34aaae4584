"""Estimating a Stardoku's count by annealed importance sampling (Neal, 2001).

Stars never touch, but the units' counts are soft: each star that a unit lacks or has too many has a
cost. A run starts with costs that keep the board empty, and changes them slowly while the stars
wander, until the board is often solved. Its *weight* follows what each change costs. A solution
costs nothing, so the mean weight with which solutions are seen is their number, on average.
"""

from collections.abc import Iterator
from itertools import product
from math import ceil, log
from random import Random
from typing import NamedTuple

from starcage_models.core.errors import Unsupported
from starcage_models.core.grid import Cell
from starcage_models.core.rules import Rule, Sum
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.counting.runs import Run
from starcage_solvers.engines.budget import Budget
from starcage_solvers.kernel.stardoku.annealing import Chain, TwoSetChain

ROUNDS = 1000
"""In a run of effort 1."""
MOST_ROUNDS = 500
"""Between two looks at the budget."""
TUNING_STEPS, TUNING_ROUNDS = 120, 60
FILLING_PHASES, TIGHTENING_PHASES, MEASURED_PHASES = 16, 24, 11
PROHIBITIVE = 12.0
"""At this cost in each unit, the chance of any star is below one in 10¹²."""
LEAST_GAP = 1.5
"""Between the cost of a unit's last star and that of one more."""
LAST_MISSES = 5.5
"""About so many stars are amiss in the end. With fewer, the stars could hardly move."""
MOST_RULES = 6
"""Added ones, not counting those that only keep cells empty."""

Costs = list[float]
"""For each unit in turn: of a star that it needs, and of one too many."""


class Phase(NamedTuple):
    """A part of the schedule, in which the costs move evenly to a goal."""

    goal: Costs
    shifts: int
    """How often each star tries to shift, in one round."""
    measured: bool
    """Whether the solutions that are seen in it count."""


class Annealing:
    """For a board that has a solution. Of the added rules, it knows those that keep cells empty."""

    def __init__(self, puzzle: Stardoku, rng: Random, budget: Budget) -> None:
        self.puzzle, closed = puzzle, {*puzzle.givens, *puzzle.blocked}
        if sum(not _is_empty(rule) for rule in puzzle._added) > MOST_RULES:
            raise Unsupported("few solutions of the board itself would keep so many rules")
        closed.update(cell for rule in puzzle._added if _is_empty(rule) for cell in rule.cells)
        given = [cell for cell, star in puzzle.givens.items() if star]
        for row, column in given:
            closed.update(product(range(row - 1, row + 2), range(column - 1, column + 2)))
        self.given = puzzle._places(given)
        # Without regions, the rows stand in for them.
        units = puzzle.units if puzzle.labels else puzzle.units + puzzle.units[: puzzle.height]
        self.needs = [puzzle._stars_in(x) - len({*given}.intersection(x.cells)) for x in units]
        units_of: dict[Cell, list[int]] = {cell: [] for cell in puzzle.cells}
        for number, (unit, need) in enumerate(zip(units, self.needs, strict=True)):
            closed.update(() if need else unit.cells)
            for cell in unit.cells:
                units_of[cell].append(number)
        self.cells = [None if cell in closed else units_of[cell] for cell in puzzle.cells]
        misses = 0.3 * (puzzle.stars / 5) ** 0.3
        self.schedule = list(self._schedule(self._balanced_costs(misses, rng, budget), misses))

    def run(self, effort: float, seed: int, budget: Budget, drawing: bool) -> Run:
        chain = self._chain(PROHIBITIVE, seed)
        rounds = ceil(effort * ROUNDS / len(self.schedule))
        costs = [PROHIBITIVE] * len(self.schedule[0].goal)
        for goal, shifts, measured in self.schedule:
            for left in range(rounds, 0, -MOST_ROUNDS):
                budget.check()
                now = min(left, MOST_ROUNDS)
                costs = goal if now == left else _between(costs, goal, now / left)
                chain.move(costs, now, shifts, measured)
        stars = {*chain.solution, *self.given}
        values = bytes(place in stars for place in range(len(self.cells)))
        log_count = chain.log_visits - log(rounds * MEASURED_PHASES)
        return Run(effort, log_count, values if chain.solution else None)

    def _chain(self, cost: float, seed: int) -> Chain:
        start = TwoSetChain if self.puzzle.second_regions else Chain
        return start(self.puzzle.width, self.cells, self.needs, [cost] * 2 * len(self.needs), seed)

    def _balanced_costs(self, misses: float, rng: Random, budget: Budget) -> Costs:
        """Those at which every unit, small or large, misses by so much on each side."""
        chain = self._chain(0, rng.getrandbits(64))
        costs = [0.0] * 2 * len(self.needs)
        history = []
        for step in range(TUNING_STEPS):
            budget.check()
            chain.move(costs, TUNING_ROUNDS, 4, False)
            pace = (0.5 if 2 * step < TUNING_STEPS else 0.125) / misses
            seen, costs = chain.misses, costs.copy()
            for low in (2 * unit for unit, need in enumerate(self.needs) if need):
                costs[low] += pace * (misses - min(seen[low], 3 * misses))
                costs[low + 1] += pace * (min(seen[low + 1], 3 * misses) - misses)
                costs[low + 1] = max(costs[low + 1], costs[low] + LEAST_GAP)
            history.append(costs)
        late = history[TUNING_STEPS // 2 :]
        return [sum(each) / len(late) for each in zip(*late, strict=True)]

    def _schedule(self, balanced: Costs, misses: float) -> Iterator[Phase]:
        """The board fills up to the balanced costs, and then every miss gets dearer."""
        for number in range(1, FILLING_PHASES + 1):
            done = number / FILLING_PHASES
            fill = 1 - (1 - done) ** 1.2
            extra = (1 - fill) / 2 - 2 / 3 * log(fill)
            goal = [cost * fill**1.5 + extra for cost in balanced]
            yield Phase(goal, round(3 * done), False)
        rise = max(log(misses * 2 * sum(map(bool, self.needs)) / LAST_MISSES), 1)
        for number in range(1, TIGHTENING_PHASES + 1):
            left = 1 - number / TIGHTENING_PHASES
            extra = rise * (1 - left**2)
            goal = [cost + (extra if side % 2 else -extra) for side, cost in enumerate(balanced)]
            measured = TIGHTENING_PHASES - number < MEASURED_PHASES
            yield Phase(goal, round(16 - 13 * left), measured)


def _is_empty(rule: Rule) -> bool:
    return isinstance(rule, Sum) and rule.at_most == 0 and min(rule.weights) > 0


def _between(start: Costs, goal: Costs, share: float) -> Costs:
    return [old + share * (new - old) for old, new in zip(start, goal, strict=True)]
