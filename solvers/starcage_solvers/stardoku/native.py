"""Stardoku in the kernel."""

from collections.abc import Collection, Iterable, Sequence

from starcage_common.messages import say
from starcage_models.core.errors import Unsupported
from starcage_models.core.grid import Cell, cell_name
from starcage_models.core.limits import STARDOKU_SIZE
from starcage_models.core.puzzle import Unit
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.kernel_rules import NO_RULES, translated
from starcage_solvers.engines.settings import Strategy
from starcage_solvers.kernel.stardoku.search import LearningSearch, RowSearch

ROW_SEARCH_SIZE, ROW_SEARCH_STARS = 10, 2
"""The most whose counts fit in a word."""


def search(puzzle: Stardoku, budget: Budget, strategy: Strategy) -> RowSearch | LearningSearch:
    size, stars = puzzle.size, puzzle.stars
    is_small = size <= ROW_SEARCH_SIZE and stars <= ROW_SEARCH_STARS
    if is_small and puzzle._is_plain and strategy["rows"] == "on":
        return RowSearch(size, stars, puzzle.layout, _numbered(puzzle._givens, size))
    return learning_search(puzzle, budget, strategy)


def learning_search(
    puzzle: Stardoku, budget: Budget, strategy: Strategy, units: Collection[Unit] | None = None
) -> LearningSearch:
    """With `units`, only their rules apply."""
    if puzzle.size > STARDOKU_SIZE:  # Only a pickle can hold such a board.
        raise Unsupported(say("solving.past_kernel", most=STARDOKU_SIZE))
    # For each row, column and region of both sets: its stars, or 0 if it may have any.
    stars = [
        [puzzle.stars] * puzzle.height,
        [puzzle.column_stars] * puzzle.width,
        [puzzle.region_stars or 0] * len(puzzle.labels),
        [puzzle.region_stars or 0] * len(puzzle._second_labels),
    ]
    given, added = puzzle._givens, puzzle._added
    if units is not None:
        is_held = (unit in units for unit in puzzle.units)
        stars = [[count * next(is_held) for count in counts] for counts in stars]
        given = tuple(x for x in given if Unit("given", cell_name(x[0]), x[:1]) in units)
        added = tuple(x for x, y in zip(added, puzzle._added_units, strict=True) if y in units)
    rows, columns, first, second = stars
    regions: list[tuple[Sequence[int], Sequence[int]]] = [(puzzle.layout, first or [0])]
    if second:
        regions.append((puzzle._second_layout, second))
    rules = translated(puzzle, added, budget) if added else NO_RULES
    givens = _numbered(given, puzzle.width)
    return LearningSearch(
        rows, columns, regions, givens, rules, strategy.for_kernel, budget.threads
    )


def _numbered(givens: Iterable[tuple[Cell, int]], width: int) -> list[tuple[int, bool]]:
    return [(row * width + column, bool(star)) for (row, column), star in givens]
