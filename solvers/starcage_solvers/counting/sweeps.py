"""Running sweeps within a budget.

A sweep that drops states counts only some of the solutions, so it gives a lower bound.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from math import inf
from random import Random
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from starcage_models.core.transitions import Tick
from starcage_solvers import kernel
from starcage_solvers.counting import plain
from starcage_solvers.counting.memory import usable_memory
from starcage_solvers.counting.stages import Stage
from starcage_solvers.engines.budget import SLICE, Budget, LimitReached

if TYPE_CHECKING:
    from starcage_solvers.kernel.counting import sweep

Sweep: TypeAlias = "plain.Sweep | sweep.Sweep"

NARROW, PILOT, WHOLE = (2**8, 2**12, 2**15), 2**11, 2**62
"""Widths: how many states a sweep keeps."""
LONG, BUSY = 2**21, 45 * PILOT
"""A sweep is worth planning from the other sides too if it may have `LONG` states to go, and its
pilot makes `BUSY` states. It then makes some millions."""
RESERVE = 0.15
"""The share of a time limit that is kept for getting a lower bound out of an unfinished sweep."""


class Bound(NamedTuple):
    solutions: int
    exact: bool


def bounds(
    stages: list[Stage],
    budget: Budget,
    tick: Tick,
    enough: int = 0,
    others: Iterable[list[Stage]] = (),
    guessed: Callable[[int], object] = lambda _: None,
) -> Iterator[Bound]:
    """Lower bounds on the number of solutions. The last is exact if the budget suffices.

    Narrow sweeps come first, until one shows that there are `enough` solutions. A long sweep may
    be given up for one of the `others`, which are plans from other sides. `guessed` is told
    roughly how many solutions there are. That may be far off, so it only serves to share out time.
    """
    bound = Bound(0, exact=False)
    for width in NARROW:
        if bound.solutions < enough:
            yield (bound := _Pass(stages, budget, tick, width).finish())
            if bound.exact:
                return

    fewest, guess = _pilot(stages, budget, tick)
    guessed(guess)

    # The other sides' pilots run while this sweep waits.
    aside = budget.changed(memory=min(budget.memory // 16, 2**24))
    budget = budget.changed(memory=budget.memory - aside.memory)
    whole = _Pass(stages, budget, tick, WHOLE)
    while whole.stages_left and whole.sweep.size * whole.stages_left < LONG:
        whole.take_stage()
    if whole.stages_left and whole.exact and fewest > BUSY:
        with suppress(MemoryError):  # From another side, a constraint may have too many states.
            for other in others:
                if (states := _pilot(other, aside, tick)[0]) < fewest:
                    whole, fewest = _Pass(other, budget, tick, WHOLE), states
    yield whole.finish()


def _pilot(stages: list[Stage], budget: Budget, tick: Tick) -> tuple[float, int]:
    """A thinned sweep's states and total. Where it makes fewest, so does a whole one, mostly."""
    counts = budget.statistics.counts
    before = counts.get("states", 0)
    try:
        total = swept(stages, budget, PILOT, Random(0), keeps_layers=False, tick=tick).total
    except LimitReached:
        return inf, 0
    return counts["states"] - before, total


def new_sweep(budget: Budget, keeps_layers: bool = False) -> Sweep:
    memory = usable_memory(budget.memory)
    if not kernel.usable():
        return plain.Sweep(memory, budget.threads, keeps_layers)
    from starcage_solvers.kernel.counting import sweep

    return sweep.Sweep(memory, budget.threads, keeps_layers)


def swept(
    stages: list[Stage],
    budget: Budget,
    width: int,
    rng: Random,
    *,
    keeps_layers: bool,
    tick: Tick | None = None,
) -> Sweep:
    """A sweep that has taken every stage in full. Raises `LimitReached` if memory is short too."""
    sweep = new_sweep(budget, keeps_layers)
    for number, stage in enumerate(stages):
        to_keep = min(sweep.size, width) * ((len(stages) - number) // 2)
        if keeps_layers and to_keep > room(stages, budget):
            raise LimitReached
        sweep.begin(stage, width, rng.getrandbits(64))
        done = False
        while not done:
            (tick or budget.check)()
            done = sweep.advance(2 * SLICE) == 1
            if sweep.full:
                raise LimitReached
        sweep.end()
        budget.statistics.add(states=sweep.size)
    return sweep


def room(stages: list[Stage], budget: Budget) -> int:
    """About how many states fit in memory."""
    return budget.memory // (8 * (stages[-1].words + 2))


class _Pass:
    """One sweep. When memory or time runs short, it hurries to the end with its best states."""

    def __init__(self, stages: list[Stage], budget: Budget, tick: Tick, width: int) -> None:
        self.stages, self.budget, self.tick, self.width = stages, budget, tick, width
        self.stages_left, self.next_width = len(stages), width
        self.sweep = new_sweep(budget)
        self.least_free = min(usable_memory(WHOLE) // 10, 2**28)
        self.started = Budget.clock()
        self.cutoff = self.started + (1 - RESERVE) * (budget.deadline - self.started)
        self.hurry_until = inf
        self.exact = True

    def finish(self) -> Bound:
        while self.stages_left:
            self.take_stage()
        return Bound(self.sweep.total, self.exact)

    def take_stage(self) -> None:
        number, began = len(self.stages) - self.stages_left, Budget.clock()
        self.exact &= self.sweep.size <= self.next_width
        self.sweep.begin(self.stages[number], self.next_width)
        self._advance(began, number, len(self.stages))
        self.sweep.end()
        self.stages_left -= 1
        self.budget.statistics.add(states=self.sweep.size)
        if self.hurry_until < inf:
            self.next_width = self._affordable(began)

    def _advance(self, began: float, number: int, stages: int) -> None:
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

    def _affordable(self, began: float) -> int:
        """How many states the next stage can take, if it goes like the last one."""
        now = Budget.clock()
        allowance = (self.hurry_until - now) / max(self.stages_left, 1)
        factor = min(allowance / max(now - began, 1e-6), 1 if self.sweep.full else 4)
        return min(max(int(self.sweep.expanded * factor), NARROW[0]), self.width)
