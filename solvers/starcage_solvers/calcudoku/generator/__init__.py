"""New Calcudokus with one solution.

Cages are drawn on a random Latin square. Where the two simple steps get stuck, the cages there are
drawn again. Both steps only remove digits that can't be right, so a board that they finish from
empty has one solution.
"""

from random import Random

from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Solution
from starcage_solvers.calcudoku.generator.drafts import Draft, Setter, Style
from starcage_solvers.calcudoku.generator.two_steps import digits_left
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.result import Verdict

USUAL_SIZE = 6
USUAL_LEVEL: str | None = "medium"
SIZES = range(3, 13)
STYLES = {
    "easy": Style((2,), "+", 0.16),
    "medium": Style((2, 2, 3), "+-", 0.16),
    # Few cages allow − or ÷, so those are drawn more often.
    "hard": Style((2, 2, 2, 3, 3, 4), "+--*", 0.12),
    "expert": Style((2, 2, 2, 3, 3, 4), "+--*////", 0.10),
}

SMALLEST = {1: 3, 2: 4, 3: 4, 4: 5, 5: 4}
"""For each grade, the smallest board that is made."""
TURNS = 20
"""Changes for each cell, in the search for a grade on one Latin square."""
SQUARES = 40
"""The search for a grade gives up after this many Latin squares."""


def validate(size: int, stars: int | None, level: str | None, grade: int | None) -> None:
    if stars is not None:
        raise PuzzleError("a Calcudoku has no stars: leave them out, or generate a stardoku.")
    if size not in SIZES:
        raise PuzzleError(f"a new Calcudoku has {SIZES[0]} to {SIZES[-1]} rows, not {size}.")
    if level not in STYLES:
        raise PuzzleError(f"there is no level {level!r}: use {', '.join(STYLES)}.")
    if grade is not None and grade not in SMALLEST:
        raise PuzzleError(f"a new Calcudoku has a grade of 1 to {max(SMALLEST)}, not {grade}.")
    if grade is not None and size < SMALLEST[grade]:
        raise PuzzleError(
            f"a Calcudoku of grade {grade} needs a size of {SMALLEST[grade]} or more, not {size}."
        )


def generate(
    size: int, stars: int | None, level: str | None, grade: int | None, rng: Random, budget: Budget
) -> Solution:
    assert level, "the usual one stands in for none"
    for _ in range(SQUARES):
        setter = Setter(size, STYLES[level], rng)
        draft = _mended(setter, budget)
        if draft and grade and grade > 1:
            draft = _deepened(setter, draft, grade, budget)
        if draft:
            return Solution(setter.puzzle(draft), setter.square)
    raise PuzzleError(
        f"found no {level} {size}×{size} Calcudoku of grade {grade}: "
        "try another seed, a larger size or a higher level."
    )


def _mended(setter: Setter, budget: Budget) -> Draft | None:
    """A draft that the two steps finish, unless as many changes as cells bring that no closer."""
    size, cells = setter.size, setter.size**2
    budget.check()
    draft = setter.draft()
    left, idle = digits_left(size, draft), 0
    while sum(left) > cells:
        budget.check()
        if idle == cells:
            return None
        open_cells = [cell for cell, digits in enumerate(left) if digits > 1]
        changed = setter.redraw(draft, setter.rng.choice(open_cells))
        then_left = digits_left(size, changed)
        gain = sum(left) - sum(then_left)
        idle = 0 if gain > 0 else idle + 1
        if gain >= 0:
            draft, left = changed, then_left
    return draft


def _deepened(setter: Setter, draft: Draft, grade: int, budget: Budget) -> Draft | None:
    """Wander among drafts with one solution until one has the grade.

    The ladder is slow, so the two steps steer: the more digits they leave, the harder the board.
    """
    from starcage_solvers.hints import explaining  # Here, as most boards are made without it.

    cells = setter.size**2
    left, reached = cells, 1
    for _ in range(TURNS * cells):
        budget.check()
        changed = setter.redraw(draft, setter.rng.randrange(cells))
        then_left = sum(digits_left(setter.size, changed))
        gain = then_left - left if reached < grade else left - then_left
        if gain < 0 or (then_left > cells and not _is_unique(setter.puzzle(changed), budget)):
            continue
        draft, left = changed, then_left
        if gain and (reached := explaining.grade(setter.puzzle(draft), budget, grade)) == grade:
            return draft
    return None


def _is_unique(puzzle: Calcudoku, budget: Budget) -> bool:
    result = answers.solve(puzzle, budget.within())
    budget.check()
    return result.verdict is Verdict.UNIQUE
