"""Solutions drawn at random: from a listing, from a sweep, or else from an estimator's runs."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from heapq import nsmallest
from itertools import count, islice
from math import exp, inf, log
from random import Random

from starcage_models.core.puzzle import Puzzle, Solution, Values, as_bytes
from starcage_solvers import kernel
from starcage_solvers.counting.estimation import Estimation
from starcage_solvers.counting.plan import plan
from starcage_solvers.counting.runs import runs
from starcage_solvers.counting.sweeps import WHOLE, swept
from starcage_solvers.counting.thinning import draw
from starcage_solvers.engines import answers, auto
from starcage_solvers.engines.auto import LISTED_IN_KERNEL, QUICKLY_LISTED
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.kinds import kind_of

LISTABLE = 2_000_000 if kernel.AVAILABLE else 20_000
PILOT_RUNS = 40
"""After so many, an estimation that has met little is taken to mean that there is little."""
SETTLED_RUNS = 10
"""When so many runs share an estimation's total, they are long enough to draw from."""
CEILING = 1.5
"""Of the mean. A run that counts more is underrated, so samples from runs are not quite uniform."""


@dataclass(frozen=True)
class Sample:
    solutions: list[Solution]
    """Drawn independently, so one may come twice. Each has passed the rule check."""
    uniform: bool
    """Whether every solution had exactly the same chance. Else it had nearly the same."""
    stopped: bool = False
    """Whether a limit ended the work before there were as many as were asked."""

    @property
    def impossible(self) -> bool:
        """Whether the puzzle is proved to have no solution."""
        return not (self.solutions or self.stopped)


def sample(puzzle: Puzzle, number: int, rng: Random, budget: Budget) -> Sample:
    """Never raises `LimitReached`."""
    solutions: list[Solution] = []
    uniform = False
    try:
        drawn, uniform = _drawn(puzzle, number, rng, budget)
        for values in drawn:
            solutions.append(answers.checked(puzzle, values))
    except LimitReached:
        return Sample(solutions, uniform, stopped=True)
    return Sample(solutions, uniform)


def _drawn(
    puzzle: Puzzle, number: int, rng: Random, budget: Budget
) -> tuple[Iterable[Values], bool]:
    """The solutions, and whether they are exactly uniform."""
    # A way that is given up must not change what a later one draws.
    listing = partial(_from_listing, puzzle, number, rng.getrandbits(64), budget)
    for_sweep, for_runs = (Random(rng.getrandbits(64)) for _ in range(2))
    drawn = listing(None if kind_of(puzzle).can_list_all else QUICKLY_LISTED)
    if drawn is None:
        drawn = _from_sweep(puzzle, number, for_sweep, budget, listing)
    if drawn is None:
        with closing(Estimation(puzzle, budget, for_runs)) as estimation:
            _settle(estimation, PILOT_RUNS)
            if estimation.evidence.log_mean < log(LISTABLE):
                drawn = listing(2 * LISTABLE)
            if drawn is None:
                _settle(estimation, inf)
    if drawn is None:
        return _from_runs(estimation, number, for_runs, budget), False
    return drawn, True


def _from_listing(
    puzzle: Puzzle, number: int, seed: int, budget: Budget, most: int | None
) -> list[Values] | None:
    """None if there are more than `most`.

    Each engine lists in an order of its own, so a salted hash shuffles the solutions. No more than
    `number` different ones are drawn, and those may as well be the first in that shuffle.
    """
    rng, tally = Random(seed), count()
    salt = rng.randbytes(16)
    listed = islice(auto.solutions(puzzle, budget.within()), most and most + 1)
    tallied = (values for values, _ in zip(listed, tally, strict=False))
    first = nsmallest(number, tallied, key=lambda values: blake2b(salt + as_bytes(values)).digest())
    total = next(tally)
    if most and total > most:
        return None
    draws = [rng.randrange(total) for _ in range(number)] if total else []
    solution_of = dict(zip(dict.fromkeys(draws), first, strict=False))
    return [solution_of[drawn] for drawn in draws]


def _from_sweep(
    puzzle: Puzzle,
    number: int,
    rng: Random,
    budget: Budget,
    listing: Callable[[int], list[Values] | None],
) -> list[Values] | None:
    """None if its layers don't fit in memory, or it needs more than half of the time."""
    allowed = budget.share(1 / 2)
    with suppress(LimitReached, MemoryError):
        stages = plan(puzzle, allowed.check)
        sweep = swept(stages, allowed, WHOLE, rng, keeps_layers=True)
        if sweep.total <= LISTED_IN_KERNEL:  # A seed must draw here what it draws with the kernel.
            return listing(LISTED_IN_KERNEL)
        return [*map(puzzle._packed, draw(sweep, stages, number, rng, budget))]
    return None


def _settle(estimation: Estimation, most_runs: float) -> None:
    while estimation.evidence.effective_runs < SETTLED_RUNS and len(estimation.runs) < most_runs:
        estimation.advance()
        if estimation.ended:
            raise LimitReached


def _from_runs(
    estimation: Estimation, number: int, rng: Random, budget: Budget
) -> Iterator[Values]:
    """A run's solution is kept with a chance in proportion to the run's count."""
    ceiling = estimation.evidence.log_mean + log(CEILING)
    effort = estimation.runs[-1].effort
    with closing(runs(estimation.estimator, rng, budget, draw_with=effort)) as made:
        while number:
            run = next(made)
            if run.solution and rng.random() < exp(min(run.log_count - ceiling, 0)):
                number -= 1
                yield run.solution
