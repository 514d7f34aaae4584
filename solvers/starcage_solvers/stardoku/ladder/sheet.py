"""A board with a player's stars and crosses."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, Self

from starcage_models.core.puzzle import Unit
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.budget import Budget
from starcage_solvers.stardoku.ladder.added import AddedRules
from starcage_solvers.stardoku.ladder.bits import Cells, Grid, Room, union
from starcage_solvers.stardoku.ladder.finding import NewStars


class Area(NamedTuple):
    """A row, a column or a region."""

    cells: Cells
    unit: Unit
    """Only for its name."""
    quota: int


class Band(NamedTuple):
    """Adjacent rows, or adjacent columns."""

    cells: Cells
    lines: list[Area]
    across: list[Area]


class Sheet:
    """An *open* cell has neither a star nor a cross."""

    def __init__(self, puzzle: Stardoku, budget: Budget) -> None:
        self.puzzle, self.budget = puzzle, budget
        self.grid = grid = Grid(puzzle.height, puzzle.width)
        self.room = Room(grid, budget)
        quotas = puzzle.row_stars, puzzle.column_stars
        self.rows, self.columns, self.bands = _lines(grid.height, grid.width, *quotas)
        units = puzzle.units[grid.height + grid.width :]
        regions = [Area(grid.pack(unit.cells), unit, puzzle._stars_in(unit)) for unit in units]
        self.divide(regions[: len(puzzle.labels)], regions[len(puzzle.labels) :])
        self.rules = AddedRules(puzzle, grid, budget)
        self.blocked = grid.pack(puzzle.blocked)
        self.open = grid.all & ~self.blocked
        self.stars = 0

    def divide(self, *region_sets: list[Area]) -> None:
        """Each set covers the board once. Regions of different sets overlap, and don't add up."""
        self.region_sets = [regions for regions in region_sets if regions]
        self.regions = [*chain(*region_sets)]
        self.areas = self.regions + self.rows + self.columns

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def need(self, area: Area) -> int:
        """The stars that it still lacks."""
        return area.quota - (self.stars & area.cells).bit_count()

    def to_come(self, count: int, cells: Cells) -> NewStars:
        """For a sentence, which a published file must be able to tell of later positions too."""
        return NewStars.of(count, cells & self.open)

    def mark(self, place: Cells, remove: Cells) -> None:
        self.stars |= place
        self.open &= ~(place | remove)

    def put(self, place: Cells, remove: Cells = 0) -> Cells:
        """Like `mark`, but new stars empty their neighbours at once. Gives all that is emptied."""
        remove = (remove | self.grid.around(place)) & self.open & ~place
        self.mark(place, remove)
        return remove


def numbered(rule: str, areas: Sequence[Cells], quota: int) -> list[Area]:
    return [Area(cells, Unit(rule, str(n), ()), quota) for n, cells in enumerate(areas, 1)]


@lru_cache(maxsize=64)
def _lines(
    height: int, width: int, in_row: int, in_column: int
) -> tuple[list[Area], list[Area], dict[tuple[int, int, int], Band]]:
    """The rows, the columns, and from narrow to wide the bands, by their way and their ends."""
    grid = Grid(height, width)
    ways = numbered("row", grid.rows, in_row), numbered("column", grid.columns, in_column)
    bands = {
        (way, first, first + count - 1): Band(union(x.cells for x in lines), lines, ways[1 - way])
        for count in range(1, max(grid.size, 3))
        for way in (0, 1)
        if count < max(len(ways[way]), 3)  # Only a squeeze has use for the whole board.
        for first in range(len(ways[way]) - count + 1)
        for lines in [ways[way][first : first + count]]
    }
    return *ways, bands
