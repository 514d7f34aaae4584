"""New Stardokus. The ladder shapes their regions, and a solver confirms that they are unique."""

from random import Random

from starcage.models.errors import PuzzleError
from starcage.models.grid import group_labels
from starcage.models.puzzle import Solution
from starcage.models.stardoku.puzzle import Stardoku
from starcage.solvers import answers
from starcage.solvers.budget import Budget, LimitReached
from starcage.solvers.result import Verdict
from starcage.solvers.stardoku import skeleton
from starcage.solvers.stardoku.growing import Draft, Growth, harden
from starcage.solvers.stardoku.ladder.bits import Cells, Grid, each
from starcage.solvers.stardoku.ladder.reach import reach

SIZES = range(5, 26)
GRADES = {"easy": 2, "medium": 3, "hard": 4, "expert": 5}
USUAL_FROM = (5, 10, 14, 17, 21, 25)
"""The size from which published boards have one star, two stars, and so on."""
ATTEMPTS = 2000


def validate(size: int, stars: int | None, level: str | None, grade: int | None) -> None:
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


def generate(
    size: int, stars: int | None, level: str | None, grade: int | None, rng: Random, budget: Budget
) -> Solution:
    quota = stars or sum(size >= first for first in USUAL_FROM)
    grade = GRADES[level] if level else grade
    grid, ladder = Grid(size), reach(size, quota, budget)
    for _ in range(ATTEMPTS):
        placed = skeleton.scatter(grid, quota, ladder, rng, budget)
        if regions := skeleton.join(grid, quota, placed, rng):
            draft = Draft(grid, placed, regions, ladder, rng, budget)
            if _grown(draft, grade):
                return _confirmed(_puzzle(grid, quota, draft.regions), budget)
    raise PuzzleError(
        f"no {size}×{size} board of that level turned up: ask for another level or a larger size."
    )


def _grown(draft: Draft, grade: int | None) -> bool:
    # Rung 1 can't start, as no region has just one cell. So the least grade is 2.
    if grade is None or grade == 2:
        return Growth(draft, grade or 4).fill()
    return Growth(draft, min(grade, 4)).fill() and harden(draft, grade)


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
