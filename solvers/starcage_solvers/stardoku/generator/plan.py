"""What a new Stardoku must keep to, as sets of cells: the template, and the symmetry."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy

from starcage_common.messages import say
from starcage_models.core.grid import group_labels
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.generation.designs import Template
from starcage_solvers.stardoku.ladder.bits import Cells, Grid, Room, each, union
from starcage_solvers.stardoku.ladder.propagators import BitPosition, new_propagator

REFUTING_SECONDS = 1.0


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

    def faults(self) -> Iterator[str]:
        """Why the template plainly can't be finished. Each test assumes that those before pass."""
        grid, stars, room = self.grid, self.quota, Room(self.grid, self.budget)
        if self.wanted < bool(self.free) or (self.wanted and not self.free):
            free = self.free.bit_count()
            yield say("generating.region_count", size=grid.size, drawn=len(self.drawn), free=free)
        for label, region in zip(self.labels, self.drawn, strict=True):
            if room.placement(region, stars) is None:
                yield say("generating.small_region", label=label, stars=stars)
        for piece in self.pieces:
            if room.placement(piece, stars) is None:
                yield say("generating.shut_in", cell=grid.unpack(piece)[0], stars=stars)
        if len(self.pieces) > self.wanted:
            yield say("generating.too_many_pieces", pieces=self.pieces, left=self.wanted)
        if len(grid.blocks(self.free)) < self.wanted * stars or self._is_refuted():
            yield say("generating.no_placement", stars=stars)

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
        made_up = [x for x in puzzle._groups if self.grid.pack(x.cells) in any_regions]
        units = [unit for unit in puzzle.units if unit not in made_up]
        with suppress(LimitReached):
            return bool(core(puzzle, units, self.budget.within(REFUTING_SECONDS)))
        return False
