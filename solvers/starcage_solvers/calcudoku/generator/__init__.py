"""New Calcudokus with one solution.

Cages are drawn on a random Latin square. Where the two simple steps get stuck, the cages there are
drawn again. Both steps only remove digits that can't be right, so a board that they finish from
empty has one solution.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from starcage_models.calcudoku.operators import Operator, hideable
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.calcudoku.signs import operator_of
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Solution
from starcage_solvers.calcudoku.generator.drafts import Draft, Setter, Style
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.result import Verdict
from starcage_solvers.generation.designs import Symmetry
from starcage_solvers.generation.generating import Request

OPTIONS: Collection[str] = (
    *("size", "level", "grade", "template", "symmetry"),
    *("operators", "hide_operators", "first_digit"),
)
USUAL_SIZE: int | None = 6
USUAL_LEVEL: str | None = "medium"
SIZES = range(3, 21)
STYLES = {
    "easy": Style((2,), tuple(map(Operator, "+")), 0.16),
    "medium": Style((2, 2, 3), tuple(map(Operator, "+-")), 0.16),
    # Few cages allow − or ÷, so those are drawn more often.
    "hard": Style((2, 2, 2, 3, 3, 4), tuple(map(Operator, "+--*")), 0.12),
    "expert": Style((2, 2, 2, 3, 3, 4), tuple(map(Operator, "+--*////")), 0.10),
}

SMALLEST = {1: 3, 2: 4, 3: 4, 4: 5, 5: 4}
"""For each grade, the smallest board that is made."""
TURNS = 20
"""Changes for each cell, in the search for a grade on one Latin square."""
SQUARES = 160
"""The search for a grade gives up after this many Latin squares."""
PLAIN_SQUARES = 20
"""After so many, cells of a template are given where nothing else settles them."""


def validate(request: Request) -> None:
    size, level, grade = request.size, request.level, request.grade
    if size not in SIZES:
        raise PuzzleError(f"a new Calcudoku has {SIZES[0]} to {SIZES[-1]} rows, not {size}.")
    assert size
    if level not in STYLES:
        raise PuzzleError(f"there is no level {level!r}: use {', '.join(STYLES)}.")
    if grade is not None and grade not in SMALLEST:
        raise PuzzleError(f"a new Calcudoku has a grade of 1 to {max(SMALLEST)}, not {grade}.")
    if grade is not None and size < SMALLEST[grade]:
        raise PuzzleError(
            f"a Calcudoku of grade {grade} needs a size of {SMALLEST[grade]} or more, not {size}."
        )
    if request.first_digit not in (None, 0, 1):
        raise PuzzleError(f"the first digit is 0 or 1, not {request.first_digit}.")
    if request.design.blocked:
        raise PuzzleError("a Calcudoku has no blocked cells: take the @ out of the template.")
    _style(request)


def grades(request: Request) -> Sequence[int | None]:
    size = request.size or 0
    return [request.grade] if request.grade else [x for x in (1, 2, 3, 5) if size >= SMALLEST[x]]


def _style(request: Request) -> Style:
    style = STYLES[str(request.level)]
    operators = style.operators if request.operators is None else _operators(request.operators)
    if request.hide_operators and not set(operators) <= set(hideable(2)):
        raise PuzzleError("only + - * / can be hidden.")
    if set(operators) <= {Operator.DIVIDE, Operator.POWER}:
        raise PuzzleError("/ and ^ fit too few cages: choose another operator beside them.")
    return replace(style, operators=operators, hides=request.hide_operators)


def _operators(written: str) -> tuple[Operator, ...]:
    signs = [operator_of(sign) for sign in re.findall(r"(?i)mod|[a-wyz]{2,}|[^\s,]", written)]
    if not signs or not all(signs):
        raise PuzzleError(f"{written!r} is not a choice of operators: use some of + - * / mod ^ |.")
    return tuple(Operator(str(sign)) for sign in signs)


def generate(request: Request, rng: Random, budget: Budget) -> Solution:
    size, level, grade = request.size, request.level, request.grade
    first, design = 1 if request.first_digit is None else request.first_digit, request.design
    symmetry = Symmetry(request.symmetry) if request.symmetry else None
    for attempt in range(SQUARES):
        setter = Setter(range(first, first + design.size), _style(request), design, symmetry, rng)
        draft = _mended(setter, budget, may_give=bool(design.shapes) and attempt >= PLAIN_SQUARES)
        if draft and grade and grade > 1:
            draft = _deepened(setter, draft, grade, budget)
        if draft:
            return Solution(setter.puzzle(draft), setter.square)
    raise PuzzleError(
        f"found no {level} {size}×{size} Calcudoku{f' of grade {grade}' * bool(grade)}: "
        "try another seed, a larger size, a higher level or more operators."
    )


def _mended(setter: Setter, budget: Budget, may_give: bool) -> Draft | None:
    """A draft that the two steps finish, unless as many changes as cells bring that no closer."""
    cells = setter.size**2
    budget.check()
    draft = setter.draft()
    left, idle = setter.digits_left(draft, budget), 0
    while sum(left) > cells:
        budget.check()
        open_cells = [cell for cell, digits in enumerate(left) if digits > 1]
        if idle == cells:
            drawn = [cell for cage in setter.drawn for cell in cage if cell in open_cells]
            if not (may_give and drawn):
                return None
            cell = setter.rng.choice(drawn)
            setter.givens[cell] = setter.square[cell]
            left, idle = setter.digits_left(draft, budget), cells - setter.size
            continue
        changed = setter.redraw(draft, setter.rng.choice(open_cells))
        then_left = setter.digits_left(changed, budget)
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
        then_left = sum(setter.digits_left(changed, budget))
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
