"""New Stardokus. The ladder shapes their regions, and a solver confirms that they are unique."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from random import Random

from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Solution
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.engines.result import Verdict
from starcage_solvers.generation.generating import Request
from starcage_solvers.hints.steps import SUPPOSITION
from starcage_solvers.stardoku import ladder
from starcage_solvers.stardoku.generator import skeleton
from starcage_solvers.stardoku.generator.plan import Plan
from starcage_solvers.stardoku.generator.shaping import Draft, harden, spread

OPTIONS: Collection[str] = ("size", "stars", "level", "grade", "template", "symmetry")
USUAL_SIZE: int | None = 10
USUAL_LEVEL: str | None = None
SIZES = range(5, 41)
GRADES = {"easy": 2, "medium": 3, "hard": 4, "expert": 5}
MORE_STARS_FROM = (10, 14, 17, 21, 25, 29, 33, 37)  # As on published boards.
QUICK_LADDER = 26
"""On a larger board the higher rungs are too slow to be asked after each move."""
SKELETONS_A_ROW = 100
DRAFTS = 100
CHOOSY_DRAFTS = 6


def validate(request: Request) -> None:
    size, stars, level, grade = request.size, request.stars, request.level, request.grade
    if size not in SIZES:
        raise PuzzleError(f"a new Stardoku has {SIZES[0]} to {SIZES[-1]} rows, not {size}.")
    if stars is not None and stars < 1:
        raise PuzzleError(f"the number of stars must be positive, not {stars}.")
    assert size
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
    if request.symmetry == "mirror":
        raise PuzzleError(
            "a Stardoku with mirrored walls is never unique. Its one solution would have to be "
            "mirrored too, but then the stars in the middle columns would touch: use rotate."
        )
    if request.template:
        _plan(request, Budget()).check()


def grades(request: Request) -> Sequence[int | None]:
    return [request.grade] if request.grade or request.level else list(GRADES.values())


def generate(request: Request, rng: Random, budget: Budget) -> Solution:
    plan, grade = _plan(request, budget), request.grade
    for draft in _drafts(plan, GRADES[request.level] if request.level else grade, rng):
        puzzle = plan.puzzle(draft.regions)
        if grade != 2 or ladder.grade(puzzle, budget, 1) > 1:  # `easy` may be 1, but this not.
            return _confirmed(puzzle, budget)
    other = "template" if request.template else "number of stars"
    raise PuzzleError(f"no such board turned up: try another seed, level or {other}.")


def _plan(request: Request, budget: Budget) -> Plan:
    design = request.design
    quota = request.stars or 1 + bisect_right(MORE_STARS_FROM, design.size)
    return Plan(design, quota, bool(request.symmetry), budget)


def _drafts(plan: Plan, grade: int | None, rng: Random) -> Iterator[Draft]:
    """Finished drafts. After failures it is less choosy about looks."""
    highest = min(grade or SUPPOSITION, SUPPOSITION if plan.drawn else 4)
    rung = 2 if plan.grid.size > QUICK_LADDER else min(highest, 4)
    skeletons = islice(skeleton.skeletons(plan, rng), SKELETONS_A_ROW * plan.grid.size)
    drafts = (Draft(plan, stars, regions, rng) for stars, regions in skeletons)
    solved = (draft for draft in drafts if not draft.stuck(highest)[0])
    for number, draft in enumerate(islice(solved, DRAFTS)):
        if number >= CHOOSY_DRAFTS:
            draft.smallest = 1
        if plan.drawn and number >= 2 * CHOOSY_DRAFTS:
            draft.largest = plan.free.bit_count()
        spread(draft, highest if draft.stuck(rung)[0] else rung)
        if not all(draft.smallest <= size <= draft.largest for size in draft.sizes):
            continue
        if grade is None or grade == 2 or harden(draft, grade):
            yield draft


def _confirmed(puzzle: Stardoku, budget: Budget) -> Solution:
    result = answers.solve(puzzle, budget.within())
    if result.stopped:
        raise LimitReached
    if result.verdict is not Verdict.UNIQUE:
        raise RuntimeError(f"the ladder solved a board whose verdict is {result.verdict}")
    return result.solutions[0]
