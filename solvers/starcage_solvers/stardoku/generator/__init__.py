"""New Stardokus. The ladder shapes their regions, and a solver confirms that they are unique."""

from bisect import bisect_right
from collections.abc import Iterator
from random import Random

from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import group_labels
from starcage_models.core.puzzle import Solution
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.engines.result import Verdict
from starcage_solvers.generation.generating import Request
from starcage_solvers.stardoku import ladder
from starcage_solvers.stardoku.generator import skeleton
from starcage_solvers.stardoku.generator.growing import Draft, Growth, harden
from starcage_solvers.stardoku.ladder.bits import Cells, Grid, each
from starcage_solvers.stardoku.ladder.propagators import new_propagator

USUAL_SIZE = 10
USUAL_LEVEL: str | None = None
SIZES = range(5, 26)
GRADES = {"easy": 2, "medium": 3, "hard": 4, "expert": 5}
MORE_STARS_FROM = (10, 14, 17, 21, 25)  # As on published boards.
ATTEMPTS = 2000
CHOOSY_ATTEMPTS = 6


def validate(request: Request) -> None:
    size, stars, level, grade = request.size, request.stars, request.level, request.grade
    if request.operators or request.hide_operators or request.first_digit is not None:
        raise PuzzleError("a Stardoku has no operators or digits: generate a calcudoku.")
    if size not in SIZES:
        raise PuzzleError(f"a new Stardoku has {SIZES[0]} to {SIZES[-1]} rows, not {size}.")
    if stars is not None and stars < 1:
        raise PuzzleError(f"the number of stars must be positive, not {stars}.")
    if stars is not None and size < 4 * stars:
        raise PuzzleError(
            f"{stars} stars a row don't fit on a {size}×{size} board without touching: "
            f"they need a size of {4 * stars}. Use at most {size // 4} here."
        )
    if level is not None and level not in GRADES:
        raise PuzzleError(f"there is no level {level!r}: use {', '.join(GRADES)}.")
    if grade is not None and grade not in GRADES.values():
        raise PuzzleError(f"a new Stardoku has a grade of 2 to 5, not {grade}.")
    if level and grade and GRADES[level] != grade:
        raise PuzzleError(f"{level} means grade {GRADES[level]}, not {grade}: ask for just one.")


def generate(request: Request, rng: Random, budget: Budget) -> Solution:
    size, stars, level, grade = request.size, request.stars, request.level, request.grade
    quota = stars or 1 + bisect_right(MORE_STARS_FROM, size)
    wanted = GRADES[level] if level else grade
    for draft in _drafts(size, quota, wanted, rng, budget):
        puzzle = _puzzle(draft.grid, quota, draft.regions)
        if grade != 2 or ladder.grade(puzzle, budget, 1) > 1:  # `easy` may be 1, but this not.
            return _confirmed(puzzle, budget)
    raise PuzzleError(
        f"no such {size}×{size} board turned up: try another seed, level or number of stars."
    )


def _drafts(
    size: int, quota: int, grade: int | None, rng: Random, budget: Budget
) -> Iterator[Draft]:
    """Finished drafts. After failures it is less choosy about looks, and then starts over."""
    grid, propagator = Grid(size), new_propagator(size, quota, budget)
    room = size - 4 * quota  # The roomier the board, the more it needs a few large regions.
    for attempt in range(ATTEMPTS):
        stars = skeleton.scatter(grid, quota, propagator, rng, budget)
        if not (regions := skeleton.join(grid, quota, stars, rng)):
            continue
        draft = Draft(grid, stars, regions, propagator, rng, budget)
        if grade == 2 and attempt >= CHOOSY_ATTEMPTS:
            draft.smallest = 1
        if not Growth(draft, min(grade or 4, 4), greed=(attempt % 12 * room) ** 2).fill():
            continue
        if grade is None or grade == 2 or harden(draft, grade):
            yield draft


def _puzzle(grid: Grid, quota: int, regions: list[Cells]) -> Stardoku:
    rows = [[""] * grid.size for _ in grid.rows]
    in_order = sorted(regions, key=lambda region: next(each(region)))
    for label, region in zip(group_labels(grid.size), in_order, strict=True):
        for row, column in grid.unpack(region):
            rows[row][column] = label
    return Stardoku(quota, rows)


def _confirmed(puzzle: Stardoku, budget: Budget) -> Solution:
    result = answers.solve(puzzle, budget.within())
    if result.stopped:
        raise LimitReached
    if result.verdict is not Verdict.UNIQUE:
        raise RuntimeError(f"the ladder solved a board whose verdict is {result.verdict}")
    return result.solutions[0]
