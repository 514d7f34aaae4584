"""New Stardokus. The ladder shapes their regions, and a solver confirms that they are unique."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from random import Random

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Solution
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.listing import only_solution
from starcage_solvers.generation.generating import Request, validate_board
from starcage_solvers.hints.steps import SUPPOSITION
from starcage_solvers.stardoku import ladder
from starcage_solvers.stardoku.generator import skeleton
from starcage_solvers.stardoku.generator.plan import Plan
from starcage_solvers.stardoku.generator.shaping import Draft, balance, harden

OPTIONS: Collection[str] = ("size", "stars", "level", "grade", "template", "symmetry")
USUAL_SIZE: int | None = 10
USUAL_LEVEL: str | None = None
SIZES = range(5, 41)
GRADES = {"easy": 2, "medium": 3, "hard": 4, "expert": 5}
MORE_STARS_FROM = (10, 14, 17, 21, 25, 29, 33, 37)  # As on published boards.
LARGE_SIZE = 26
"""On a larger board the higher rungs are too slow to be asked after each move."""
SKELETONS_PER_ROW = 100
DRAFTS = 100
STRICT_DRAFTS = 6
"""After so many have failed, the limits on the sizes of regions are eased."""


def validate(request: Request) -> None:
    size = validate_board(request, SIZES, GRADES.values())
    stars, level, grade = request.stars, request.level, request.grade
    if stars is not None and stars < 1:
        raise PuzzleError(say("generating.stars_not_positive", stars=stars))
    if stars and size < 4 * stars:
        raise PuzzleError(
            say("generating.crowded", stars=stars, size=size, needed=4 * stars, most=size // 4)
        )
    if level and grade and (meant := GRADES[level]) != grade:
        raise PuzzleError(say("generating.level_and_grade", level=level, meant=meant, grade=grade))
    if request.symmetry == "mirror":
        raise PuzzleError(say("generating.mirrored_stardoku"))
    if request.template and (fault := next(_plan(request, Budget()).faults(), None)):
        raise PuzzleError(fault)


def grades(request: Request) -> Sequence[int | None]:
    return [request.grade] if request.grade or request.level else list(GRADES.values())


def generate(request: Request, rng: Random, budget: Budget) -> Solution:
    plan, grade = _plan(request, budget), request.grade
    for draft in _drafts(plan, GRADES[request.level] if request.level else grade, rng):
        puzzle = plan.puzzle(draft.regions)
        # `easy` may be 1, but this not.
        if grade != 2 or ladder.StardokuLadder(puzzle, budget).grade(1) > 1:
            if not (solution := only_solution(puzzle, budget)):
                raise RuntimeError("the ladder solved a board that is not unique")
            return solution
    cause = "generating.no_stardoku_for_template" if request.template else "generating.no_stardoku"
    raise PuzzleError(say(cause))


def _plan(request: Request, budget: Budget) -> Plan:
    design = request.design
    quota = request.stars or 1 + bisect_right(MORE_STARS_FROM, design.size)
    return Plan(design, quota, bool(request.symmetry), budget)


def _drafts(plan: Plan, grade: int | None, rng: Random) -> Iterator[Draft]:
    """Finished drafts, of this grade if one is given."""
    highest = min(grade or SUPPOSITION, SUPPOSITION if plan.drawn else 4)
    rung = 2 if plan.grid.size > LARGE_SIZE else min(highest, 4)
    skeletons = islice(skeleton.skeletons(plan, rng), SKELETONS_PER_ROW * plan.grid.size)
    drafts = (Draft(plan, stars, regions, rng) for stars, regions in skeletons)
    solved = (draft for draft in drafts if not draft.stuck(highest)[0])
    for number, draft in enumerate(islice(solved, DRAFTS)):
        if number >= STRICT_DRAFTS:
            draft.smallest = 1
        if plan.drawn and number >= 2 * STRICT_DRAFTS:
            draft.largest = plan.free.bit_count()
        balance(draft, highest if draft.stuck(rung)[0] else rung)
        if not all(draft.smallest <= size <= draft.largest for size in draft.sizes):
            continue
        if grade is None or grade == 2 or harden(draft, grade):
            yield draft
