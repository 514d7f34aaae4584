"""Running sweeps within a budget.

A sweep that drops states counts only some of the solutions, so it gives a lower bound.
"""

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from starcage_models.core.transitions import Tick
from starcage_solvers import kernel
from starcage_solvers.counting import plain
from starcage_solvers.counting.memory import usable_memory
from starcage_solvers.counting.stages import Stage
from starcage_solvers.engines.budget import SLICE, Budget

if TYPE_CHECKING:
    from starcage_solvers.kernel.counting import sweep

Sweep: TypeAlias = "plain.Sweep | sweep.Sweep"

NARROW, WHOLE = (2**8, 2**12, 2**15), 2**62
"""Widths: how many states a sweep keeps."""
RESERVE = 0.15
"""The share of a time limit that is kept for getting a lower bound out of an unfinished sweep."""


class Bound(NamedTuple):
    solutions: int
    exact: bool


def bounds(stages: list[Stage], budget: Budget, tick: Tick, enough: int = 0) -> Iterator[Bound]:
    """Lower bounds on the number of solutions. The last is exact if the budget suffices.

    Narrow sweeps come first, until one shows that there are `enough` solutions.
    """
    bound = Bound(0, exact=False)
    for width in *NARROW, WHOLE:
        if not bound.exact and (bound.solutions < enough or width == WHOLE):
            yield (bound := _Pass(budget, tick, width).through(stages))


def new_sweep(budget: Budget, keeps_layers: bool = False) -> Sweep:
    memory = usable_memory(budget.memory)
    if not kernel.usable():
        return plain.Sweep(memory, budget.threads, keeps_layers)
    from starcage_solvers.kernel.counting import sweep

    return sweep.Sweep(memory, budget.threads, keeps_layers)


class _Pass:
    """One sweep. When memory or time runs short, it hurries to the end with its best states."""

    def __init__(self, budget: Budget, tick: Tick, width: int) -> None:
        self.budget, self.tick, self.width = budget, tick, width
        self.sweep = new_sweep(budget)
        self.least_free = min(usable_memory(WHOLE) // 10, 2**28)
        self.started = Budget.clock()
        self.cutoff = self.started + (1 - RESERVE) * (budget.deadline - self.started)
        self.hurry_until = inf
        self.exact = True

    def through(self, stages: list[Stage]) -> Bound:
        width = self.width
        for number, stage in enumerate(stages):
            self.exact &= self.sweep.size <= width
            began = Budget.clock()
            self.sweep.begin(stage, width)
            self._take_stage(began, number, len(stages))
            self.sweep.end()
            self.budget.statistics.add(states=self.sweep.size)
            if self.hurry_until < inf:
                width = self._affordable(began, len(stages) - number - 1)
        return Bound(self.sweep.total, self.exact)

    def _take_stage(self, began: float, number: int, stages: int) -> None:
        end = began + 2 * (self.hurry_until - began) / (stages - number + 1)
        while True:
            self.tick()
            share = self.sweep.advance(min(2 * SLICE, end - Budget.clock()))
            now = Budget.clock()
            if self.width == WHOLE:
                to_go = (now - began) / max(share, 0.01) * (stages - number - share)
                self.budget.statistics.progress = (number + share) / stages
                self.budget.statistics.seconds_to_go = to_go if self.exact else None
            if share == 1 and not self.sweep.full:
                return
            late = now >= (end if self.hurry_until < inf else self.cutoff)
            # Other processes, such as those of `--jobs`, may have taken what was free.
            if late or self.sweep.full or usable_memory(WHOLE) < self.least_free:
                break
        self.exact = False
        if self.hurry_until == inf:
            self.hurry_until = now + min(now - self.started + 1, 0.8 * (self.budget.deadline - now))

    def _affordable(self, began: float, stages_left: int) -> int:
        """How many states the next stage can take, if it goes like the last one."""
        now = Budget.clock()
        allowance = (self.hurry_until - now) / max(stages_left, 1)
        factor = min(allowance / max(now - began, 1e-6), 1 if self.sweep.full else 4)
        return min(max(int(self.sweep.expanded * factor), NARROW[0]), self.width)
