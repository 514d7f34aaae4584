"""New Calcudokus with one solution.

Cages are drawn on a randomly filled board. Where the two simple steps get stuck, the cages there
are drawn again. Both steps only remove digits that can't be right, so a board that they finish
from empty has one solution.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from starcage_common.messages import say
from starcage_models.calcudoku.operators import Operator, hideable
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.calcudoku.signs import operator_of
from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Solution
from starcage_solvers.calcudoku.generator.drafts import Draft, Setter, Style, blank
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.listing import only_solution
from starcage_solvers.engines.result import Verdict
from starcage_solvers.generation.designs import REFUTING_SECONDS, Symmetry
from starcage_solvers.generation.generating import Request, validate_board
from starcage_solvers.hints.scoring import ladder_of

_RULES = "operators", "hide_operators", "first_digit", "digits", "boxes", "no_repeats"
OPTIONS: Collection[str] = ("size", "level", "grade", "template", "symmetry", *_RULES)
DRAFT_OPTIONS: Collection[str] = ("size", "level", "cage_size", "wrong_share", *_RULES)
USUAL_SIZE: int | None = 6
USUAL_LEVEL: str | None = "medium"
SIZES = range(3, 21)
DRAFT_SIZES = range(3, limits.CALCUDOKU_SIZE + 1)
STYLES = {
    "easy": Style((2,), tuple(map(Operator, "+")), 0.16),
    "medium": Style((2, 2, 3), tuple(map(Operator, "+-")), 0.16),
    # Few cages allow − or ÷, so those are drawn more often.
    "hard": Style((2, 2, 2, 3, 3, 4), tuple(map(Operator, "+--*")), 0.12),
    "expert": Style((2, 2, 2, 3, 3, 4), tuple(map(Operator, "+--*////")), 0.10),
}

SMALLEST = {1: 3, 2: 4, 3: 4, 4: 5, 5: 4}
"""For each grade, the smallest board that is made."""
CHANGES = 20
"""For each cell, in the search for a grade on one Latin square."""
SQUARES = 160
"""The search for a grade gives up after this many Latin squares."""
SQUARES_WITHOUT_GIVENS = 20
"""After so many, cells of a template are given where nothing else settles them."""


def validate(request: Request) -> None:
    validate_board(request, DRAFT_SIZES if request.draft else SIZES, SMALLEST)
    design, grade = request.design, request.grade
    size = max(design.sides)
    if grade and size < (needed := SMALLEST[grade]):
        raise PuzzleError(say("generating.small_for_grade", grade=grade, needed=needed, size=size))
    if request.first_digit not in (None, 0, 1):
        raise PuzzleError(say("generating.first_digit", first=request.first_digit))
    if request.first_digit is not None and request.digits is not None:
        raise PuzzleError(say("puzzle.digits_twice_stated"))
    if design.blocked:
        raise PuzzleError(say("generating.blocked_calcudoku"))
    board, style = blank(design.sides, _digits(request), request.boxes, True), _style(request)
    if board.first_digit < 0 and not set(style.operators) <= set(hideable(2)):
        raise PuzzleError(say("generating.not_for_negatives"))
    for label, shape in design.shapes.items():
        if request.no_repeats and len(shape) > size:
            raise PuzzleError(say("generating.must_repeat", label=label, cells=shape, digits=size))
    _filling_with_givens(request, Budget().within(REFUTING_SECONDS))


def _filling_with_givens(request: Request, budget: Budget) -> Solution | None:
    """None without givens, or if the time runs out. Refuses givens that no filling has."""
    if not (design := request.design).givens:
        return None
    board = blank(design.sides, _digits(request), request.boxes, True)
    result = answers.solve(board._changed(givens=design.givens), budget, wanted=1)
    if result.verdict is Verdict.NONE:
        raise PuzzleError(say("workshop.clashing_givens"))
    return next(iter(result.solutions), None)


def validated_draft(request: Request) -> Request:
    validate(request)
    if (cells := request.cage_size) is not None:
        most = max(request.design.sides)
        if not 2 <= cells <= most:
            raise PuzzleError(say("generating.cage_size", most=most, cells=cells))
        if cells > 2 and not _style(request).associative:
            raise PuzzleError(say("generating.only_pairs"))
    return request._replace(wrong_share=request.wrong_share or 0.0)


def _digits(request: Request) -> Sequence[int]:
    first = 1 if request.first_digit is None else request.first_digit
    usual = range(first, first + max(request.design.sides))
    return usual if request.digits is None else request.digits


def grades(request: Request) -> Sequence[int | None]:
    size = max(request.design.sides)
    return [request.grade] if request.grade else [x for x in (1, 2, 3, 5) if size >= SMALLEST[x]]


def _style(request: Request) -> Style:
    style = STYLES[str(request.level)]
    operators = style.operators if request.operators is None else _operators(request.operators)
    if request.hide_operators and not set(operators) <= set(hideable(2)):
        raise PuzzleError(say("generating.not_hideable"))
    if set(operators) <= {Operator.DIVIDE, Operator.POWER}:
        raise PuzzleError(say("generating.rare_operators"))
    if request.cage_size:
        style = replace(style, cage_sizes=(request.cage_size,), singles_share=1)
    return replace(style, operators=operators, hides=request.hide_operators)


def _operators(written: str) -> tuple[Operator, ...]:
    signs = [operator_of(sign) for sign in re.findall(r"(?i)mod|[a-wyz]{2,}|[^\s,]", written)]
    if not signs or not all(signs):
        raise PuzzleError(say("generating.no_operators", written=written))
    return tuple(Operator(str(sign)) for sign in signs)


def generate(request: Request, rng: Random, budget: Budget) -> Solution:
    design, style, grade = request.design, _style(request), request.grade
    digits, boxes, repeats = _digits(request), request.boxes, not request.no_repeats
    symmetry = Symmetry(request.symmetry) if request.symmetry else None
    start = _filling_with_givens(request, budget.within())
    budget.check()
    for attempt in range(SQUARES):
        setter = Setter(digits, style, design, symmetry, rng, boxes, repeats, start)
        if not all(map(setter.is_allowed, setter.drawn)):
            continue
        draft = _simple_draft(setter, budget, may_give=attempt >= SQUARES_WITHOUT_GIVENS)
        if draft and grade and grade > 1:
            draft = _with_grade(setter, draft, grade, budget)
        if draft:
            return Solution(setter.puzzle(draft), setter.board._packed(setter.square))
    cause = "generating.no_calcudoku_of_grade" if grade else "generating.no_calcudoku"
    size = "{}×{}".format(*design.sides)
    raise PuzzleError(say(cause, level=request.level, size=size, grade=grade))


def draft(request: Request, rng: Random, budget: Budget) -> Calcudoku:
    budget.check()
    style, repeats = _style(request), not request.no_repeats
    setter = Setter(_digits(request), style, request.design, None, rng, request.boxes, repeats)
    chance = request.wrong_share or 0
    clues = [setter.wrong_clue(x) if rng.random() < chance else x for x in setter.draft()]
    return setter.puzzle(clues)


def _simple_draft(setter: Setter, budget: Budget, may_give: bool) -> Draft | None:
    """A draft that the two steps finish, unless as many changes as cells bring that no closer."""
    cells = len(setter.square)
    budget.check()
    draft = setter.draft()
    left, idle = setter.digits_left(draft, budget), 0
    while sum(left) > cells:
        budget.check()
        open_cells = [cell for cell, digits in enumerate(left) if digits > 1]
        if idle == cells:
            drawn = [cell for cage in setter.drawn for cell in cage if cell in open_cells]
            if may_give and drawn:
                cell = setter.rng.choice(drawn)
                setter.givens[cell] = setter.square[cell]
            elif setter.board.height != setter.board.width:  # A short line rules out little.
                draft = setter.with_single(draft, setter.rng.choice(open_cells))
            else:
                return None
            left, idle = setter.digits_left(draft, budget), cells - setter.board.size
            continue
        changed = setter.redraw(draft, setter.rng.choice(open_cells))
        then_left = setter.digits_left(changed, budget)
        gain = sum(left) - sum(then_left)
        idle = 0 if gain > 0 else idle + 1
        if gain >= 0:
            draft, left = changed, then_left
    return draft


def _with_grade(setter: Setter, draft: Draft, grade: int, budget: Budget) -> Draft | None:
    """Wander among drafts with one solution until one has the grade.

    The ladder is slow, so the two steps steer: the more digits they leave, the harder the board.
    """
    cells = len(setter.square)
    left, reached = cells, 1
    for _ in range(CHANGES * cells):
        budget.check()
        changed = setter.redraw(draft, setter.rng.randrange(cells))
        then_left = sum(setter.digits_left(changed, budget))
        gain = then_left - left if reached < grade else left - then_left
        if gain < 0 or (then_left > cells and not only_solution(setter.puzzle(changed), budget)):
            continue
        draft, left = changed, then_left
        if gain and (reached := ladder_of(setter.puzzle(draft), budget).grade(grade)) == grade:
            return draft
    return None
