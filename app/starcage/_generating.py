"""The public function that makes new puzzles."""

from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines.budget import Budget
from starcage_solvers.generation import generating


def generate(
    kind: str,
    size: int | None = None,
    *,
    stars: int | None = None,
    level: str | None = None,
    grade: int | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
) -> Puzzle:
    """A new `stardoku` or `calcudoku` with one solution. The same seed gives the same puzzle.

    Raises `PuzzleError` for an impossible request, and `LimitReached` at the time limit.
    """
    return generating.generate(
        kind,
        Budget.start(time_limit, threads=1),
        size=generating.generator(kind).USUAL_SIZE if size is None else size,
        stars=stars,
        level=level,
        grade=grade,
        seed=generating.random_seed() if seed is None else seed,
    ).puzzle
