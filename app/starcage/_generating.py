"""The public function that makes new puzzles."""

import re
from collections.abc import Iterable
from itertools import islice
from operator import index
from threading import Event
from typing import Literal, TypedDict, Unpack, overload

from starcage._arguments import asked_words, in_language, word_list
from starcage._watching import Progress, watched
from starcage_common.messages import say
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle
from starcage_models.stardoku.puzzle import Stardoku
from starcage_models.words.puzzle import Words
from starcage_reading.templates import read_template
from starcage_solvers.engines.budget import Budget
from starcage_solvers.generation import generating, numbering
from starcage_solvers.generation.designs import Size, Template
from starcage_solvers.generation.generating import Request

_RULE_LINE = re.compile(r"\s*(sum|different|table|given|digits|boxes|no repeats|stars|regions)\b")


class _Options(TypedDict, total=False):
    """The keywords of `generate`, for its overloads."""

    stars: int | None
    level: str | None
    grade: int | None
    seed: int | None
    time_limit: float | None
    operators: str | None
    hide_operators: bool
    first_digit: int | None
    digits: Iterable[int] | None
    boxes: tuple[int, int] | None
    repeats: bool
    region_stars: int | None
    regions: bool
    template: str | None
    symmetry: str | None
    score: tuple[int, int] | None
    words: Iterable[str] | None
    with_words: Iterable[str] | None
    language: str | None
    draft: bool
    uneven: float | None
    blocked_share: float | None
    cage_size: int | None
    wrong_share: float | None
    cancel: Event | None
    progress: Progress | None


@overload
def generate(
    kind: Literal["stardoku"], size: Size | None = None, **options: Unpack[_Options]
) -> Stardoku: ...
@overload
def generate(
    kind: Literal["calcudoku"], size: Size | None = None, **options: Unpack[_Options]
) -> Calcudoku: ...
@overload
def generate(
    kind: Literal["words"], size: Size | None = None, **options: Unpack[_Options]
) -> Words: ...
@overload
def generate(kind: str, size: Size | None = None, **options: Unpack[_Options]) -> Puzzle: ...
def generate(
    kind: str,
    size: Size | None = None,
    *,
    stars: int | None = None,
    level: str | None = None,
    grade: int | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    operators: str | None = None,
    hide_operators: bool = False,
    first_digit: int | None = None,
    digits: Iterable[int] | None = None,
    boxes: tuple[int, int] | None = None,
    repeats: bool = True,
    region_stars: int | None = None,
    regions: bool = True,
    template: str | None = None,
    symmetry: str | None = None,
    score: tuple[int, int] | None = None,
    words: Iterable[str] | None = None,
    with_words: Iterable[str] | None = None,
    language: str | None = None,
    draft: bool = False,
    uneven: float | None = None,
    blocked_share: float | None = None,
    cage_size: int | None = None,
    wrong_share: float | None = None,
    cancel: Event | None = None,
    progress: Progress | None = None,
) -> Puzzle:
    """A new `stardoku`, `calcudoku` or `words` with one solution. A seed gives the same again.

    A Calcudoku's `operators` are signs such as `"+-mod"`, and its `first_digit` is 0 or 1.
    A variant has a `size` of (rows, columns), or `digits`, `boxes`, `repeats` or `region_stars` as
    in the constructors. With `regions=False`, a Stardoku has blocked cells instead.
    A `template` is the text of a grid with dots, `symmetry` is `rotate` or `mirror`, and `score`
    is the lowest and the highest. A sentence has all of `with_words`, and some of `words` or of
    the `language`'s common ones. Errors are in that language too.
    A `draft` is a random board with any number of solutions, or none. A Stardoku's takes `uneven`
    and `blocked_share`, and a Calcudoku's `cage_size` and `wrong_share`; shares are from 0 to 1.
    Raises `PuzzleError` for an impossible request, and `LimitReached` at the time limit.
    """
    with in_language("en" if language is None else language):
        request = Request(
            *(kind, size, stars, level, grade, operators, hide_operators, first_digit),
            template=None if template is None else template_of(template),
            symmetry=symmetry,
            score=score,
            words=word_list(words),
            with_words=asked_words(with_words),
            language=language,
            digits=None if digits is None else _numbers(digits, "generating.not_digits"),
            boxes=None if boxes is None else _box(boxes),
            no_repeats=not repeats,
            region_stars=region_stars,
            no_regions=not regions,
            draft=bool(draft),
            uneven=uneven,
            blocked_share=blocked_share,
            cage_size=cage_size,
            wrong_share=wrong_share,
        )
        seed = generating.random_seed() if seed is None else seed
        budget = watched(Budget.start(time_limit, threads=1), cancel, progress)
        if draft:
            return generating.draft(request, seed, budget)
        return numbering.of_seed(request, seed, budget).puzzle


def template_of(text: str) -> Template:
    """Below its grid a template has nothing, and a rule there deserves a better error."""
    try:
        return read_template(text)
    except PuzzleError:
        for number, line in enumerate(text.splitlines(), 1):
            if _RULE_LINE.match(line):
                raise PuzzleError(say("generating.template_with_rules", number=number)) from None
        raise


def _numbers(numbers: Iterable[int], complaint: str) -> tuple[int, ...]:
    try:
        listed = tuple(map(index, islice(numbers, 2 * limits.DIGIT + 2)))
    except TypeError:
        raise PuzzleError(say(complaint, value=numbers)) from None
    if len(listed) > 2 * limits.DIGIT + 1:
        raise PuzzleError(say("puzzle.digit_too_large", most=limits.DIGIT))
    return listed


def _box(sides: Iterable[int]) -> tuple[int, int]:
    match _numbers(sides, "generating.not_boxes"):
        case rows, columns:
            return rows, columns
    raise PuzzleError(say("generating.not_boxes", value=sides))
