"""A board with a player's stars and crosses, and what a rule finds on it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Self

from starcage_common.messages import Message
from starcage_models.core.puzzle import Unit
from starcage_solvers.engines.budget import Budget
from starcage_solvers.stardoku.ladder.bits import Cells, Grid, Room, union


class Area(NamedTuple):
    """A row, a column or a region."""

    cells: Cells
    unit: Unit
    """Only for its name."""


class Band(NamedTuple):
    """Adjacent rows, or adjacent columns."""

    cells: Cells
    lines: list[Area]
    across: list[Area]


class Finding(NamedTuple):
    """A deduction in bits. If it neither places nor removes, it is a contradiction."""

    technique: str
    rung: int
    reason: Message
    about: Cells
    place: Cells = 0
    remove: Cells = 0
    sequel: Message | None = None
    """A second sentence for the reason."""
    summary: Message | None = None
    """The conclusion without a list of cells. Such a finding is not cut down in a chain."""

    @property
    def impossible(self) -> bool:
        return not (self.place or self.remove)


class Sheet:
    """An *open* cell has neither a star nor a cross."""

    def __init__(self, regions: Sequence[Area], quota: int, budget: Budget) -> None:
        self.size, self.quota = len(regions), quota
        self.budget = budget
        self.grid = Grid(self.size)
        self.room = Room(self.grid, budget)
        self.rows, self.columns, self.bands = _lines(self.size)
        self.divide(regions)
        self.open = union(region.cells for region in regions)
        self.stars = 0

    def divide(self, regions: Sequence[Area]) -> None:
        self.regions = list(regions)
        self.areas = self.regions + self.rows + self.columns

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def need(self, area: Area) -> int:
        """The stars that it still lacks."""
        return self.quota - (self.stars & area.cells).bit_count()

    def mark(self, place: Cells, remove: Cells) -> None:
        self.stars |= place
        self.open &= ~(place | remove)

    def put(self, place: Cells, remove: Cells = 0) -> Cells:
        """Like `mark`, but new stars empty their neighbours at once. Gives all that is emptied."""
        remove = (remove | self.grid.around(place)) & self.open & ~place
        self.mark(place, remove)
        return remove


def numbered(rule: str, areas: Sequence[Cells]) -> list[Area]:
    return [Area(cells, Unit(rule, str(number), ())) for number, cells in enumerate(areas, 1)]


@cache
def _lines(size: int) -> tuple[list[Area], list[Area], dict[tuple[int, int, int], Band]]:
    """The rows, the columns, and from narrow to wide the bands, by their way and their ends."""
    grid = Grid(size)
    ways = numbered("row", grid.rows), numbered("column", grid.columns)
    bands = {
        (way, first, first + width - 1): Band(union(x.cells for x in lines), lines, ways[1 - way])
        for width in range(1, size)
        for way in (0, 1)
        for first in range(size - width + 1)
        for lines in [ways[way][first : first + width]]
    }
    return *ways, bands
