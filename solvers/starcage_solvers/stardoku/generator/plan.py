"""What a new Stardoku must keep to, as sets of cells: the template, and the symmetry."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy

from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import cell_name, group_labels
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.generation.designs import Template
from starcage_solvers.stardoku.ladder.bits import Cells, Grid, Room, each, union
from starcage_solvers.stardoku.ladder.propagators import BitPosition, new_propagator

REFUTING = 1.0
"""Seconds."""


class Plan:
    def __init__(self, template: Template, quota: int, is_symmetric: bool, budget: Budget) -> None:
        self.grid = grid = Grid(template.size)
        self.quota, self.is_symmetric, self.budget = quota, is_symmetric, budget
        self.propagator = new_propagator(grid.size, quota, budget)
        self.labels = list(template.shapes)
        self.cells = grid.all ^ grid.pack(template.blocked)
        self._draw([grid.pack(cells) for cells in template.shapes.values()])
        self._bits = grid.all.bit_length()

    def _draw(self, regions: list[Cells]) -> None:
        self.drawn, self.free = regions, self.cells ^ union(regions)
        self.pieces = list(self.pieces_of(self.free))
        self.wanted = self.grid.size - len(regions)
        """The regions that are left to the generator."""

    def with_regions(self, regions: list[Cells]) -> "Plan":
        """As if the template had these too."""
        plan = copy(self)
        plan._draw([*self.drawn, *regions])
        return plan

    def image(self, cells: Cells) -> Cells:
        """After half a turn. On a board without symmetry, a cell has none."""
        return int(f"{cells:0{self._bits}b}"[::-1], 2) if self.is_symmetric else 0

    def pieces_of(self, cells: Cells) -> Iterator[Cells]:
        while cells:
            yield (piece := self.grid.flood(cells & -cells, cells))
            cells ^= piece

    def divide(self, regions: list[Cells]) -> None:
        """Rows stand in for the regions that are missing. That suits rungs 1 and 2 only."""
        self.propagator.divide([*regions, *self.grid.rows[len(regions) :]])

    def settle(self, position: BitPosition, rung: int = 2) -> BitPosition | None:
        self.budget.check()
        return self.propagator.settle(position, rung)

    def check(self) -> None:
        """Raises `PuzzleError` for a template that plainly can't be finished."""
        size, room = self.grid.size, Room(self.grid, self.budget)
        stars = f"{self.quota} star{'s' * (self.quota > 1)}"
        if self.wanted < bool(self.free) or (self.wanted and not self.free):
            raise PuzzleError(
                f"a {size}×{size} board has {size} regions, but the template draws "
                f"{len(self.drawn)} and leaves {self.free.bit_count()} cells free."
            )
        for label, region in zip(self.labels, self.drawn, strict=True):
            if room.placement(region, self.quota) is None:
                raise PuzzleError(f"region {label} of the template has no room for {stars}.")
        for piece in self.pieces:
            if room.placement(piece, self.quota) is None:
                raise PuzzleError(
                    f"the free cells at {cell_name(self.grid.unpack(piece)[0])} are shut in, with "
                    f"no room for a region of {stars}: add them to a shape, or open a way."
                )
        if len(self.pieces) > self.wanted:
            raise PuzzleError(
                f"the template's free cells lie in {len(self.pieces)} pieces, which is more than "
                f"the regions that are left: {self.wanted}."
            )
        has_room = len(self.grid.blocks(self.free)) >= self.wanted * self.quota
        if not has_room or self._is_refuted():
            raise PuzzleError(
                f"with this template, the rows, columns and regions can't all have {stars}."
            )

    def puzzle(self, regions: list[Cells]) -> Stardoku:
        size = self.grid.size
        rows: list[list[str | None]] = [[None] * size for _ in range(size)]
        in_order = sorted(regions, key=lambda region: region & -region)
        for label, region in zip(group_labels(size), in_order, strict=True):
            for row, column in self.grid.unpack(region):
                rows[row][column] = label
        return Stardoku(self.quota, rows)

    def _is_refuted(self) -> bool:
        """Whether a short search shows that no stars fit the lines and the drawn regions."""
        from starcage_solvers.diagnosis.conflicts import core

        free = list(each(self.free))
        any_regions = [union(free[start :: self.wanted]) for start in range(self.wanted)]
        puzzle = self.puzzle([*self.drawn, *any_regions])
        units = [
            x
            for x in puzzle.units
            if self.grid.pack(x.cells) not in any_regions or x.rule != "region"
        ]
        with suppress(LimitReached):
            return bool(core(puzzle, units, self.budget.within(REFUTING)))
        return False
