"""Stardoku in the kernel."""

from collections.abc import Collection, Iterable

from starcage_common.messages import say
from starcage_models.core.errors import Unsupported
from starcage_models.core.grid import Cell, cell_name
from starcage_models.core.limits import STARDOKU_SIZE
from starcage_models.core.puzzle import Unit
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.budget import Budget
from starcage_solvers.kernel.stardoku.search import LearningSearch, RowSearch

EVERY = 2**64 - 1
ROW_SEARCH_SIZE, ROW_SEARCH_STARS = 10, 2
"""The most whose counts fit in a word."""


def search(puzzle: Stardoku, budget: Budget) -> RowSearch | LearningSearch:
    size, stars = puzzle.size, puzzle.stars
    if size <= ROW_SEARCH_SIZE and stars <= ROW_SEARCH_STARS:
        return RowSearch(size, stars, puzzle.layout, _numbered(puzzle._givens, size))
    return learning_search(puzzle, budget)


def learning_search(
    puzzle: Stardoku, budget: Budget, units: Collection[Unit] | None = None
) -> LearningSearch:
    """With `units`, only their rules apply."""
    if puzzle.size > STARDOKU_SIZE:  # Only a pickle can hold such a board.
        raise Unsupported(say("solving.past_kernel", most=STARDOKU_SIZE))
    size, given, held = puzzle.size, puzzle._givens, [EVERY] * 3
    if units is not None:
        bits = [(unit in units) << at % size for at, unit in enumerate(puzzle.units)]
        held = [sum(bits[start : start + size]) for start in range(0, 3 * size, size)]
        given = tuple(x for x in given if Unit("given", cell_name(x[0]), x[:1]) in units)
    stars = min(puzzle.stars, size + 1)  # As impossible as any more.
    return LearningSearch(size, stars, puzzle.layout, _numbered(given, size), budget.threads, held)


def _numbered(givens: Iterable[tuple[Cell, int]], size: int) -> list[tuple[int, bool]]:
    return [(row * size + column, bool(star)) for (row, column), star in givens]
