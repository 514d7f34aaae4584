"""New puzzles of any kind, each from a seed of its own."""

from collections.abc import Collection, Iterator
from math import prod
from random import Random, SystemRandom
from typing import NamedTuple, Protocol, runtime_checkable

from starcage_common.messages import Series, either, say
from starcage_models.core.errors import PuzzleError, check_language
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_solvers.contract import Generator
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget
from starcage_solvers.generation.designs import Size, Symmetry, Template, sides_of, size_text
from starcage_solvers.hints import scoring
from starcage_solvers.kinds import KINDS

LEVELS = ("easy", "medium", "hard", "expert")

SEEDS = 10**12
"""Chosen seeds lie below this, so that JavaScript reads them exactly."""
SCORE_TRIES = 120
"""The most puzzles that are made in the search for a score."""
SHARES = "uneven", "blocked_share", "wrong_share"
DRAFT_PARAMETERS = *SHARES, "cage_size"


def generator(kind: str) -> Generator:
    if kind not in KINDS or not (found := KINDS[kind].generator):
        able = either(name for name in KINDS if KINDS[name].generator)
        raise PuzzleError(say("generating.no_generator", kind=kind, known=able))
    return found


class Request(NamedTuple):
    """What a new puzzle must be. None leaves the choice to the generator."""

    kind: str
    size: Size | None = None
    stars: int | None = None
    level: str | None = None
    grade: int | None = None
    operators: str | None = None
    hide_operators: bool = False
    first_digit: int | None = None
    template: Template | None = None
    symmetry: str | None = None
    score: tuple[int, int] | None = None
    """The lowest and the highest."""
    words: tuple[str, ...] | None = None
    """To choose from."""
    with_words: tuple[str, ...] | None = None
    language: str | None = None
    """Of a sentence's words. A board is the same in each language."""
    digits: tuple[int, ...] | None = None
    boxes: tuple[int, int] | None = None
    no_repeats: bool = False
    region_stars: int | None = None
    no_regions: bool = False
    draft: bool = False
    """A random board, with any number of solutions. The rest is for drafts only."""
    uneven: float | None = None
    blocked_share: float | None = None
    cage_size: int | None = None
    wrong_share: float | None = None

    @property
    def asked(self) -> dict[str, object]:
        options = self._asdict().items()
        return {name: x for name, x in options if x is not None and x is not False}

    @property
    def design(self) -> Template:
        """Of a board: the template, complete with the images of its shapes, or an empty one."""
        template = self.template or Template(self.size or 0, {})
        if self.no_regions and set(template.shapes) == {"#"}:  # As such a board is written.
            template = template._replace(shapes={}, blocked=template.blocked | template.shapes["#"])
        return template.with_images(Symmetry(self.symmetry)) if self.symmetry else template


@runtime_checkable
class Drafter(Protocol):
    """A generator that also makes drafts."""

    DRAFT_OPTIONS: Collection[str]

    def validated_draft(self, request: Request, /) -> Request:
        """With the parameters that the draft will have. Refuses an impossible request."""

    def draft(self, request: Request, rng: Random, budget: Budget, /) -> Puzzle: ...


def drafter(kind: str) -> Drafter:
    if not isinstance(found := generator(kind), Drafter):
        able = either(name for name in KINDS if isinstance(KINDS[name].generator, Drafter))
        raise PuzzleError(say("generating.no_drafts", kind=kind, known=able))
    return found


def validated(request: Request) -> Request:
    """With the size and the level that the puzzle will have. Refuses an impossible request."""
    maker = generator(request.kind)
    request = request._replace(size=_size(request.size))
    for name in "stars", "region_stars", "grade", "cage_size":
        if not isinstance(number := getattr(request, name), int | None):
            raise PuzzleError(say(f"generating.not_whole_{name}", value=number))
    if request.language is not None and "language" not in maker.OPTIONS:
        check_language(request.language)
        request = request._replace(language=None)
    _check_options(request, maker)
    for name in SHARES:
        _check_share(name, getattr(request, name))
    if request.symmetry not in (None, *Symmetry):
        raise PuzzleError(say("generating.no_symmetry", symmetry=request.symmetry))
    if request.score and not 0 <= request.score[0] <= request.score[1]:
        raise PuzzleError(say("generating.score_range"))
    if drawn := request.template:
        if request.size not in (None, drawn.size):
            size = size_text(request.size or 0)
            raise PuzzleError(say("generating.template_size", rows=drawn.size, size=size))
        request = request._replace(size=drawn.size, stars=request.stars or drawn.stars)
    if request.size is None:
        implied = len(request.digits or ()) or (request.boxes and prod(request.boxes))
        request = request._replace(size=implied or maker.USUAL_SIZE)
    if request.level is None:
        request = request._replace(level=maker.USUAL_LEVEL)
    if request.draft:
        return drafter(request.kind).validated_draft(request)
    maker.validate(request)
    return request


def _check_options(request: Request, maker: Generator) -> None:
    of_unique = "score", *maker.OPTIONS
    of_draft = drafter(request.kind).DRAFT_OPTIONS if request.draft else ()
    for name in request.asked:
        if name in ("kind", "draft", *(of_draft if request.draft else of_unique)):
            continue
        code = "generating.foreign_option"
        if name in of_unique:
            code = "generating.not_for_draft"
        elif isinstance(maker, Drafter) and name in maker.DRAFT_OPTIONS:
            code = "generating.only_for_draft"
        raise PuzzleError(say(code, kind=request.kind, option=say(f"generating.option_{name}")))


def _check_share(name: str, share: object) -> None:
    if share is not None and not (isinstance(share, int | float) and 0 <= share <= 1):
        option = say(f"generating.option_{name}")
        raise PuzzleError(say("generating.not_a_share", option=option, value=share))


def _size(size: object) -> Size | None:
    """A square has one number, however it is asked for."""
    match size:
        case int() | None:
            return size
        case (int(rows), int(columns)):
            return rows if rows == columns else (rows, columns)
    raise PuzzleError(say("generating.not_whole_size", value=size))


def validate_board(request: Request, sizes: range, grades: Collection[int]) -> None:
    """What the generators of boards have in common."""
    name, level, grade = request.kind.title(), request.level, request.grade
    codes = "generating.size", "generating.width"
    for code, size in zip(codes, sides_of(request.size or 0), strict=True):
        if size not in sizes:
            raise PuzzleError(say(code, name=name, low=min(sizes), high=max(sizes), size=size))
    if level not in (None, *LEVELS):
        raise PuzzleError(say("generating.no_level", level=level, known=Series(LEVELS, ", ")))
    if grade not in (None, *grades):
        low, high = min(grades), max(grades)
        raise PuzzleError(say("generating.grade", name=name, low=low, high=high, grade=grade))


def generate(request: Request, seed: int, budget: Budget) -> Solution:
    """The only solution of a new puzzle, which is its `.puzzle`."""
    request = validated(request)
    rng = _rng(request, seed)
    if request.score:
        made = _with_score(request, *request.score, rng, budget)
    else:
        made = generator(request.kind).generate(request, rng, budget)
    return answers.checked(made.puzzle, made.values)


def draft(request: Request, seed: int, budget: Budget) -> Puzzle:
    """A random board, of which nobody has asked how many solutions it has."""
    request = validated(request)
    return drafter(request.kind).draft(request, _rng(request, seed), budget)


def _rng(request: Request, seed: int) -> Random:
    """Boards of other sizes and levels have nothing in common, even with the same seed."""
    return Random(f"{request.size} {request.level} {seed}")


def _with_score(request: Request, low: int, high: int, rng: Random, budget: Budget) -> Solution:
    """After a puzzle that is too easy, go up a grade; after one that is too hard, go down."""
    maker = generator(request.kind)
    grades, step, scores = maker.grades(request), 0, []
    for _ in range(SCORE_TRIES):
        made = maker.generate(request._replace(grade=grades[step]), rng, budget)
        scores.append(scoring.score(made.puzzle, budget))
        if low <= scores[-1] <= high:
            return made
        step = min(step + 1, len(grades) - 1) if scores[-1] < low else max(step - 1, 0)
    raise PuzzleError(say("generating.no_score", tries=scores, low=min(scores), high=max(scores)))


def random_seed() -> int:
    return SystemRandom().randrange(SEEDS)


def seeds(first: int) -> Iterator[int]:
    """Seeds for a run of boards. Each board is the first of the run that has its seed."""
    yield first
    rng = Random(str(first))
    while True:
        yield rng.randrange(SEEDS)
