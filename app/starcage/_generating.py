"""The public function that makes new puzzles."""

from starcage_models.core.puzzle import Puzzle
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
) -> Puzzle:
    """A new `stardoku` or `calcudoku` with one solution. The same seed gives the same puzzle.

    A Calcudoku's `operators` are signs such as `"+-mod"`, and its `first_digit` is 0 or 1.
    Raises `PuzzleError` for an impossible request, and `LimitReached` at the time limit.
    """
    size = generating.generator(kind).USUAL_SIZE if size is None else size
    request = Request(kind, size, stars, level, grade, operators, hide_operators, first_digit)
    seed = generating.random_seed() if seed is None else seed
    return generating.generate(request, seed, Budget.start(time_limit, threads=1)).puzzle
