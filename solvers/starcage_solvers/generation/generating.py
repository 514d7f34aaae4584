"""New puzzles of any kind, each from a seed of its own."""

from collections.abc import Iterator
from random import Random, SystemRandom
from typing import TYPE_CHECKING, NamedTuple

from starcage_models.core.errors import PuzzleError, check_language
from starcage_models.core.puzzle import Solution
from starcage_solvers.contract import Generator
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints import scoring
from starcage_solvers.kinds import KINDS

if TYPE_CHECKING:
    from starcage_solvers.generation.designs import Template

LEVELS = ("easy", "medium", "hard", "expert")
SYMMETRIES = ("rotate", "mirror")

SEEDS = 10**12
"""Chosen seeds lie below this, so that JavaScript reads them exactly."""
SCORED = 120
"""The most puzzles that are made in the search for a score."""


def generator(kind: str) -> Generator:
    if kind not in KINDS or not (found := KINDS[kind].generator):
        able = " or ".join(name for name in KINDS if KINDS[name].generator)
        raise PuzzleError(f"there is no generator for {kind!r}: use {able}.")
    return found


class Request(NamedTuple):
    """What a new puzzle must be. None leaves the choice to the generator."""

    kind: str
    size: int | None = None
    stars: int | None = None
    level: str | None = None
    grade: int | None = None
    operators: str | None = None
    hide_operators: bool = False
    first_digit: int | None = None
    template: "Template | None" = None
    symmetry: str | None = None
    score: tuple[int, int] | None = None
    """The lowest and the highest."""
    words: tuple[str, ...] | None = None
    """To choose from."""
    with_words: tuple[str, ...] | None = None
    language: str | None = None
    """Of a sentence's words. A board is the same in each language."""

    @property
    def asked(self) -> dict[str, object]:
        options = self._asdict().items()
        return {name: x for name, x in options if x is not None and x is not False}

    @property
    def design(self) -> "Template":
        """Of a board: the template, complete with the images of its shapes, or an empty one."""
        from starcage_solvers.generation.designs import Symmetry, Template

        template = self.template or Template(self.size or 0, {})
        return template.with_images(Symmetry(self.symmetry)) if self.symmetry else template


def validated(request: Request) -> Request:
    """With the size and the level that the puzzle will have. Refuses an impossible request."""
    maker = generator(request.kind)
    numbers = {"size": request.size, "number of stars": request.stars, "grade": request.grade}
    for name, number in numbers.items():
        if not isinstance(number, int | None):
            raise PuzzleError(f"the {name} must be a whole number, not {number!r}.")
    if request.language is not None and "language" not in maker.OPTIONS:
        check_language(request.language)
        request = request._replace(language=None)
    if foreign := [name for name in request.asked if name not in ("kind", "score", *maker.OPTIONS)]:
        name = foreign[0].replace("_", " ")
        raise PuzzleError(f"a puzzle of the kind {request.kind} has no {name}: leave that out.")
    if request.symmetry not in (None, *SYMMETRIES):
        raise PuzzleError(f"there is no symmetry {request.symmetry!r}: use rotate or mirror.")
    if request.score and not 0 <= request.score[0] <= request.score[1]:
        raise PuzzleError("a score is a range from 0 or more upwards, such as 40-80.")
    if drawn := request.template:
        if request.size not in (None, drawn.size):
            raise PuzzleError(f"the template has {drawn.size} rows, not {request.size}.")
        request = request._replace(size=drawn.size, stars=request.stars or drawn.stars)
    if request.size is None:
        request = request._replace(size=maker.USUAL_SIZE)
    if request.level is None:
        request = request._replace(level=maker.USUAL_LEVEL)
    maker.validate(request)
    return request


def generate(request: Request, seed: int, budget: Budget) -> Solution:
    """The only solution of a new puzzle, which is its `.puzzle`."""
    request = validated(request)
    # Boards of other sizes and levels have nothing in common, even with the same seed.
    rng = Random(f"{request.size} {request.level} {seed}")
    if request.score:
        made = _with_score(request, range(request.score[0], request.score[1] + 1), rng, budget)
    else:
        made = generator(request.kind).generate(request, rng, budget)
    return answers.checked(made.puzzle, made.values)


def _with_score(request: Request, wanted: range, rng: Random, budget: Budget) -> Solution:
    """After a puzzle that is too easy, go up a grade; after one that is too hard, go down."""
    maker = generator(request.kind)
    grades, step, scores = maker.grades(request), 0, []
    for _ in range(SCORED):
        made = maker.generate(request._replace(grade=grades[step]), rng, budget)
        scores.append(scoring.score(made.puzzle, budget))
        if scores[-1] in wanted:
            return made
        step = min(step + 1, len(grades) - 1) if scores[-1] < wanted.start else max(step - 1, 0)
    raise PuzzleError(
        f"none of {SCORED} puzzles had such a score; theirs ran from {min(scores)} to "
        f"{max(scores)}. Try a wider range, or another size."
    )


def random_seed() -> int:
    return SystemRandom().randrange(SEEDS)


def seeds(first: int) -> Iterator[int]:
    """Seeds for a run of boards. Each board is the first of the run that has its seed."""
    yield first
    rng = Random(str(first))
    while True:
        yield rng.randrange(SEEDS)
