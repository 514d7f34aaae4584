"""A board with a player's stars and crosses, and what a rule finds on it."""

from typing import NamedTuple, Self

from starcage.models.puzzle import Unit
from starcage.models.stardoku.puzzle import Stardoku
from starcage.solvers.budget import Budget
from starcage.solvers.stardoku.ladder.bits import Cells, Grid, Room, union
from starcage.solvers.wording import Phrase


class Area(NamedTuple):
    """A row, a column or a region."""

    cells: Cells
    unit: Unit


class Finding(NamedTuple):
    """A deduction in bits. If it neither places nor removes, it is a contradiction."""

    technique: str
    rung: int
    reason: Phrase
    """Without the conclusion, which follows from `place` and `remove`."""
    read: Cells
    place: Cells = 0
    remove: Cells = 0

    @property
    def impossible(self) -> bool:
        return not (self.place or self.remove)


class Sheet:
    """An *open* cell has neither a star nor a cross."""

    def __init__(self, puzzle: Stardoku, budget: Budget) -> None:
        self.size, self.quota = puzzle.size, puzzle.stars
        self.budget = budget
        self.grid = Grid(puzzle.size)
        self.room = Room(self.grid, budget)
        areas = [Area(self.grid.pack(unit.cells), unit) for unit in puzzle.units]
        self.rows, self.columns = areas[: self.size], areas[self.size : 2 * self.size]
        self.regions = areas[2 * self.size :]
        self.areas = self.regions + self.rows + self.columns
        self.open = union(region.cells for region in self.regions)
        self.stars = 0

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
