"""The public function that draws solutions at random."""

from random import Random

from starcage._arguments import PuzzleLike, puzzle_of
from starcage._pickles import publish
from starcage._solving import warn_if_none
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.limits import SAMPLE_SIZE
from starcage_solvers.counting import sampling
from starcage_solvers.counting.sampling import Sample
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.result import Verdict

publish(Sample)


def sample(
    puzzle: PuzzleLike,
    number: int = 1,
    seed: int | None = None,
    *,
    time_limit: float | None = None,
    threads: int | None = None,
    memory_limit: int | None = None,
) -> Sample:
    """Solutions drawn at random. At the time limit, it gives those that it has."""
    puzzle = puzzle_of(puzzle)
    if not 1 <= number <= SAMPLE_SIZE:
        raise PuzzleError(say("commands.sample_size", most=SAMPLE_SIZE, number=number))
    budget = Budget.start(time_limit, threads, memory_limit)
    drawn = sampling.sample(puzzle, number, Random(seed), budget)
    if drawn.impossible:
        warn_if_none(puzzle, Verdict.NONE, budget)
    return drawn
