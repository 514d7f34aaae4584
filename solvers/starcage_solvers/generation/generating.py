"""New puzzles of any kind, each from a seed of its own."""

from collections.abc import Iterator
from random import Random, SystemRandom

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


def validate(
    kind: str, size: int, stars: int | None, level: str | None, grade: int | None
) -> str | None:
    """Refuse an impossible request. Returns the level that the board will have, if any."""
    usual_level = generator(kind).USUAL_LEVEL
    for name, number in ("size", size), ("number of stars", stars), ("grade", grade):
        if not isinstance(number, int | None):
            raise PuzzleError(f"the {name} must be a whole number, not {number!r}.")
    level = usual_level if level is None else level
    generator(kind).validate(size, stars, level, grade)
    return level


def generate(
    kind: str,
    budget: Budget,
    *,
    size: int,
    stars: int | None = None,
    level: str | None = None,
    grade: int | None = None,
    seed: int,
) -> Solution:
    """The only solution of a new puzzle, which is its `.puzzle`."""
    level = validate(kind, size, stars, level, grade)
    # Boards of other sizes and levels have nothing in common, even with the same seed.
    rng = Random(f"{size} {level} {seed}")
    made = generator(kind).generate(size, stars, level, grade, rng, budget)
    return answers.checked(made.puzzle, made.values)


def random_seed() -> int:
    return SystemRandom().randrange(SEEDS)


def seeds(first: int) -> Iterator[int]:
    """Seeds for a run of boards. Each board is the first of the run that has its seed."""
    yield first
    rng = Random(str(first))
    while True:
        yield rng.randrange(SEEDS)
