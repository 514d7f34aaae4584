"""New puzzles of any kind, each from a seed of its own."""

from collections.abc import Iterator
from random import Random, SystemRandom

from starcage.models.errors import PuzzleError
from starcage.models.kinds import part
from starcage.models.puzzle import Solution
from starcage.solvers import answers
from starcage.solvers.budget import Budget

LEVELS = ("easy", "medium", "hard", "expert")

USUAL: dict[str, tuple[int, str | None]] = {"stardoku": (10, None), "calcudoku": (6, "medium")}
"""The kinds that have a generator, with the size and the level for a request that names none."""

SEEDS = 10**12
"""Chosen seeds lie below this, so that JavaScript reads them exactly."""


def usual(kind: str) -> tuple[int, str | None]:
    if kind not in USUAL:
        raise PuzzleError(f"there is no generator for {kind!r}: use {' or '.join(USUAL)}.")
    return USUAL[kind]


def validate(
    kind: str, size: int, stars: int | None, level: str | None, grade: int | None
) -> str | None:
    """Refuse an impossible request. Returns the level that the board will have, if any."""
    usual_level = usual(kind)[1]
    for name, number in ("size", size), ("number of stars", stars), ("grade", grade):
        if not isinstance(number, int | None):
            raise PuzzleError(f"the {name} must be a whole number, not {number!r}.")
    level = usual_level if level is None else level
    part("solvers", kind, "generate").validate(size, stars, level, grade)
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
    made = part("solvers", kind, "generate").generate(size, stars, level, grade, rng, budget)
    return answers.checked(made.puzzle, made.values)


def random_seed() -> int:
    return SystemRandom().randrange(SEEDS)


def seeds(first: int) -> Iterator[int]:
    """Seeds for a run of boards. Each board is the first of the run that has its seed."""
    yield first
    rng = Random(str(first))
    while True:
        yield rng.randrange(SEEDS)
