"""The public function that makes new puzzles."""

from collections.abc import Iterable

from starcage._arguments import asked_words, in_language, word_list
from starcage_models.core.puzzle import Puzzle
from starcage_reading.templates import read_template
from starcage_solvers.engines.budget import Budget
from starcage_solvers.generation import generating
from starcage_solvers.generation.generating import Request


def generate(
    kind: str,
    size: int | None = None,
    *,
    stars: int | None = None,
    level: str | None = None,
    grade: int | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    operators: str | None = None,
    hide_operators: bool = False,
    first_digit: int | None = None,
    template: str | None = None,
    symmetry: str | None = None,
    score: tuple[int, int] | None = None,
    words: Iterable[str] | None = None,
    with_words: Iterable[str] | None = None,
    language: str | None = None,
) -> Puzzle:
    """A new `stardoku`, `calcudoku` or `words` with one solution. A seed gives the same again.

    A Calcudoku's `operators` are signs such as `"+-mod"`, and its `first_digit` is 0 or 1.
    A `template` is the text of a grid with dots, `symmetry` is `rotate` or `mirror`, and `score`
    is the lowest and the highest. A sentence has all of `with_words`, and some of `words` or of
    the `language`'s common ones. Errors are in that language too.
    Raises `PuzzleError` for an impossible request, and `LimitReached` at the time limit.
    """
    with in_language("en" if language is None else language):
        request = Request(
            *(kind, size, stars, level, grade, operators, hide_operators, first_digit),
            template=None if template is None else read_template(template),
            symmetry=symmetry,
            score=score,
            words=word_list(words),
            with_words=asked_words(with_words),
            language=language,
        )
        seed = generating.random_seed() if seed is None else seed
        return generating.generate(request, seed, Budget.start(time_limit, threads=1)).puzzle
