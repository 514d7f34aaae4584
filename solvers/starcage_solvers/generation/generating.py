"""New puzzles of any kind, each from a seed of its own."""

from collections.abc import Iterator
from random import Random, SystemRandom
from typing import NamedTuple

from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Solution
from starcage_solvers.contract import Generator
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget
from starcage_solvers.kinds import KINDS

LEVELS = ("easy", "medium", "hard", "expert")

SEEDS = 10**12
"""Chosen seeds lie below this, so that JavaScript reads them exactly."""


def generator(kind: str) -> Generator:
    if kind not in KINDS or not (found := KINDS[kind].generator):
        able = " or ".join(name for name in KINDS if KINDS[name].generator)
        raise PuzzleError(f"there is no generator for {kind!r}: use {able}.")
    return found


class Request(NamedTuple):
    """What a new puzzle must be. None leaves the choice to the generator."""

    kind: str
    size: int
    stars: int | None = None
    level: str | None = None
    grade: int | None = None
    operators: str | None = None
    hide_operators: bool = False
    first_digit: int | None = None


def validated(request: Request) -> Request:
    """With the level that the board will have, if any. Refuses an impossible request."""
    maker = generator(request.kind)
    numbers = {"size": request.size, "number of stars": request.stars, "grade": request.grade}
    for name, number in numbers.items():
        if not isinstance(number, int | None):
            raise PuzzleError(f"the {name} must be a whole number, not {number!r}.")
    if request.level is None:
        request = request._replace(level=maker.USUAL_LEVEL)
    maker.validate(request)
    return request


def generate(request: Request, seed: int, budget: Budget) -> Solution:
    """The only solution of a new puzzle, which is its `.puzzle`."""
    request = validated(request)
    # Boards of other sizes and levels have nothing in common, even with the same seed.
    rng = Random(f"{request.size} {request.level} {seed}")
    made = generator(request.kind).generate(request, rng, budget)
    return answers.checked(made.puzzle, made.values)


def random_seed() -> int:
    return SystemRandom().randrange(SEEDS)


def seeds(first: int) -> Iterator[int]:
    """Seeds for a run of boards. Each board is the first of the run that has its seed."""
    yield first
    rng = Random(str(first))
    while True:
        yield rng.randrange(SEEDS)
