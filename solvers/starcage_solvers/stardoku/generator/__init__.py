"""New Stardokus. The ladder shapes their regions, and a solver confirms that they are unique."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from math import gcd
from random import Random

from starcage_common.messages import say
from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Solution
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers import kernel
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.listing import only_solution
from starcage_solvers.generation.generating import Request, validate_board
from starcage_solvers.hints.steps import SUPPOSITION
from starcage_solvers.stardoku import ladder
from starcage_solvers.stardoku.generator import blocking, skeleton
from starcage_solvers.stardoku.generator.plan import HUGE_FROM, Counts, Plan
from starcage_solvers.stardoku.generator.random_boards import random_board
from starcage_solvers.stardoku.generator.shaping import Draft, balance, harden

OPTIONS: Collection[str] = (
    *("size", "stars", "level", "grade", "template", "symmetry"),
    *("region_stars", "no_regions"),
)
DRAFT_OPTIONS: Collection[str] = (
    *("size", "stars", "region_stars", "no_regions"),
    *("uneven", "blocked_share"),
)
USUAL_SIZE: int | None = 10
USUAL_LEVEL: str | None = None
SIZES = range(5, limits.STARDOKU_SIZE + 1)
BLOCKED_SHARE = 0.5
"""The usual one, of a draft without regions."""
GRADES = {"easy": 2, "medium": 3, "hard": 4, "expert": 5}
MORE_STARS_FROM = (10, 14, *range(17, limits.STARDOKU_SIZE, 4))  # As on published boards.
LARGE_SIZE = 26
"""On a larger board the higher rungs are too slow to be asked after each move."""
SKELETONS_PER_ROW = 100
DRAFTS = 100
STRICT_DRAFTS = 6
"""After so many have failed, the limits on the sizes of regions are eased."""


def validate(request: Request) -> None:
    validate_board(request, SIZES, GRADES.values())
    level, grade = request.level, request.grade
    _validate_counts(request)
    if max(request.design.sides) >= HUGE_FROM:
        _validate_huge(request)
    if level and grade and (meant := GRADES[level]) != grade:
        raise PuzzleError(say("generating.level_and_grade", level=level, meant=meant, grade=grade))
    if request.symmetry == "mirror":
        raise PuzzleError(say("generating.mirrored_stardoku"))
    if request.template and (fault := next(_plan(request, Budget()).faults(), None)):
        raise PuzzleError(fault)


def _validate_huge(request: Request) -> None:
    """Anything but a plain board of the lowest level would take far more than minutes."""
    (height, width), most = request.design.sides, HUGE_FROM - 1
    usual = _counts(Request(request.kind, width)).row
    is_plain = height == width and request.level in (None, "easy")
    is_plain &= set(request.asked) <= {"kind", "size", "stars", "level"}
    if not is_plain or _counts(request).row < usual:
        raise PuzzleError(say("generating.huge", most=most, stars=usual))
    if not kernel.usable():
        raise PuzzleError(say("generating.huge_without_kernel", most=most))


def validated_draft(request: Request) -> Request:
    validate_board(request, SIZES, GRADES.values())
    _validate_counts(request)
    if request.no_regions and request.uneven is not None:
        raise PuzzleError(say("generating.uneven_without_regions"))
    uneven, blocked = (None, BLOCKED_SHARE) if request.no_regions else (0.0, 0.0)
    return request._replace(
        stars=_counts(request).row,
        uneven=uneven if request.uneven is None else request.uneven,
        blocked_share=blocked if request.blocked_share is None else request.blocked_share,
    )


def _validate_counts(request: Request) -> None:
    for stars in request.stars, request.region_stars:
        if stars is not None and stars < 1:
            raise PuzzleError(say("generating.stars_not_positive", stars=stars))
    if fault := next(_count_faults(request), None):
        raise PuzzleError(fault)


def _counts(request: Request) -> Counts:
    height, width = request.design.sides
    usual = (
        1 + bisect_right(MORE_STARS_FROM, width) if height == width else width // gcd(height, width)
    )
    row = request.stars or usual
    column = height * row // width
    return Counts(
        row, column, None if request.no_regions else request.region_stars or min(row, column)
    )


def _count_faults(request: Request) -> Iterator[str]:
    """Why there is no board with these counts. Each test assumes that those before pass."""
    (height, width), (row, _, region) = request.design.sides, _counts(request)
    total, shape = height * row, {"height": height, "width": width}
    if height != width and gcd(height, width) < 4:
        yield say("generating.no_rectangle", **shape)
    if request.draft:  # It may be too crowded to have a solution.
        if width < 2 * row:
            yield say("generating.crowded_draft", size=width, most=width // 2, stars=row)
    elif width < 4 * row:
        code = "generating.crowded" if height == width else "generating.crowded_rectangle"
        yield say(code, stars=row, size=width, needed=4 * row, most=width // 4)
    if total % width:
        yield say("generating.uneven_columns", total=total, columns=width)
    if not region:
        if request.region_stars or request.design.shapes:
            yield say("generating.regions_and_none")
    elif total % region or total == region:
        yield say("generating.uneven_regions", total=total, stars=region)
    elif request.symmetry and total // region % 2 != height * width % 2:
        yield say("generating.unpaired_regions", regions=total // region, **shape)


def grades(request: Request) -> Sequence[int | None]:
    return [request.grade] if request.grade or request.level else list(GRADES.values())


def generate(request: Request, rng: Random, budget: Budget) -> Solution:
    plan = _plan(request, budget)
    grade = GRADES[request.level] if request.level else request.grade
    puzzles: Iterator[Stardoku]
    if plan.counts.region:
        puzzles = (plan.puzzle(draft.regions) for draft in _drafts(plan, grade, rng))
    else:
        puzzles = map(plan.without_regions, blocking.openings(plan, grade or 2, rng))
    # `easy` may be grade 1, and shaping has seen to a higher grade, where there are regions.
    lowest = grade if request.grade == 2 or (grade != 2 and request.no_regions) else None
    for puzzle in (one._changed(givens=plan.givens) for one in puzzles):
        if not lowest or ladder.StardokuLadder(puzzle, budget).grade(lowest - 1) == lowest:
            if not (solution := only_solution(puzzle, budget)):
                raise RuntimeError("the ladder solved a board that is not unique")
            return solution
    cause = "generating.no_stardoku_for_template" if request.template else "generating.no_stardoku"
    raise PuzzleError(say(cause))


def draft(request: Request, rng: Random, budget: Budget) -> Stardoku:
    return random_board(
        _plan(request, budget), request.uneven or 0, request.blocked_share or 0, rng
    )


def _plan(request: Request, budget: Budget) -> Plan:
    return Plan(request.design, _counts(request), bool(request.symmetry), budget)


def _drafts(plan: Plan, grade: int | None, rng: Random) -> Iterator[Draft]:
    """Finished drafts, of this grade if one is given."""
    highest = min(grade or SUPPOSITION, 2 if plan.is_huge else SUPPOSITION if plan.drawn else 4)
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
        # Givens may leave every board easier than that.
        will_do = plan.givens and number >= STRICT_DRAFTS
        if grade is None or grade == 2 or harden(draft, grade) or will_do:
            yield draft
