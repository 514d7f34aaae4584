"""What a new Stardoku must keep to, as sets of cells: the template, and the symmetry."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from starcage_common.messages import say
from starcage_models.core.board import NO_REGION
from starcage_models.core.grid import group_labels
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.generation.designs import REFUTING_SECONDS, Template
from starcage_solvers.stardoku.ladder.bits import Cells, Grid, Room, each, union
from starcage_solvers.stardoku.ladder.propagators import BitPosition, Propagator, propagator_for
from starcage_solvers.stardoku.ladder.sheet import Sheet

HUGE_FROM = 41
"""From this size up only plain boards are made, and by some means of their own."""


class Counts(NamedTuple):
    """The stars in each unit."""

    row: int
    column: int
    region: int | None


class Plan:
    def __init__(
        self, template: Template, counts: Counts, is_symmetric: bool, budget: Budget
    ) -> None:
        self.grid = grid = Grid(*template.sides)
        self.counts, self.is_symmetric, self.budget = counts, is_symmetric, budget
        self.quota = counts.region or counts.row
        """The stars of a region. If there are none, the rows stand in for them."""
        self.total = grid.height * counts.row
        self.region_count = self.total // self.quota
        self.lines = dict.fromkeys(grid.rows, counts.row) | dict.fromkeys(
            grid.columns, counts.column
        )
        self.is_plain = counts.row == counts.column == counts.region
        self.is_huge = grid.size >= HUGE_FROM
        self.labels = list(template.shapes)
        self.cells = grid.all ^ grid.pack(template.blocked)
        self.givens = template.givens
        given_stars = grid.pack(cell for cell, is_star in self.givens.items() if is_star)
        self.start: BitPosition = self.cells & ~grid.pack(self.givens), given_stars
        """The open cells and the stars, before the first step."""
        self._draw([grid.pack(cells) for cells in template.shapes.values()])
        self._bits = grid.all.bit_length()

    @cached_property
    def propagator(self) -> Propagator:
        return propagator_for(Sheet(self._striped(), self.budget))

    def _striped(self) -> Stardoku:
        """With as many regions as the board will have. They stand in until it is divided."""
        if not self.counts.region:
            return self.without_regions(self.grid.all)
        cells = list(each(self.grid.all))
        ends = (len(cells) * n // self.region_count for n in range(self.region_count + 1))
        return self.puzzle([union(cells[start:end]) for start, end in pairwise(ends)])

    def _draw(self, regions: list[Cells]) -> None:
        self.drawn, self.free = regions, self.cells ^ union(regions)
        self.pieces = list(self.pieces_of(self.free)) if self.counts.region else [self.free]
        self.wanted = self.region_count - len(regions)
        """The regions that are left to the generator."""

    def with_regions(self, regions: list[Cells]) -> "Plan":
        """As if the template had these too."""
        plan = copy(self)
        plan.propagator = self.propagator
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
        """Rows or copies stand in for missing regions. That suits rungs 1 and 2 only."""
        spare = self.grid.rows if self.is_plain else regions[:1] * self.region_count
        self.propagator.divide([*regions, *spare[len(regions) :]])

    def settle(self, position: BitPosition, rung: int = 2) -> BitPosition | None:
        self.budget.check()
        return self.propagator.settle(position, rung)

    def faults(self) -> Iterator[str]:
        """Why the template plainly can't be finished. Each test assumes that those before pass."""
        grid, stars, room = self.grid, self.quota, Room(self.grid, self.budget)
        if not self.counts.region:
            if self._is_refuted():
                yield say("generating.no_lines", stars=stars)
            return
        if self.wanted < bool(self.free) or (self.wanted and not self.free):
            left = {"drawn": len(self.drawn), "free": self.free.bit_count()}
            yield say("generating.region_count", size=grid.size, regions=self.region_count, **left)
        for label, region in zip(self.labels, self.drawn, strict=True):
            if room.placement(region, stars) is None:
                yield say("generating.small_region", label=label, stars=stars)
        for piece in self.pieces:
            if room.placement(piece, stars) is None:
                yield say("generating.shut_in", cell=grid.unpack(piece)[0], stars=stars)
        if len(self.pieces) > self.wanted:
            yield say("generating.too_many_pieces", pieces=self.pieces, left=self.wanted)
        if len(grid.blocks(self.free)) < self.wanted * stars or self._is_refuted():
            code = "generating.no_placement" if self.is_plain else "generating.no_own_counts"
            yield say(code, stars=stars)

    def puzzle(self, regions: list[Cells]) -> Stardoku:
        in_order = sorted(regions, key=lambda region: region & -region)
        return self._labelled(dict(zip(group_labels(self.region_count), in_order, strict=True)))

    def without_regions(self, open_cells: Cells) -> Stardoku:
        return self._labelled({NO_REGION: open_cells})

    def _labelled(self, areas: dict[str, Cells]) -> Stardoku:
        grid, counts = self.grid, self.counts
        rows: list[list[str | None]] = [[None] * grid.width for _ in range(grid.height)]
        for label, area in areas.items():
            for row, column in grid.unpack(area):
                rows[row][column] = label
        return Stardoku(counts.row, rows, column_stars=counts.column, region_stars=counts.region)

    def _is_refuted(self) -> bool:
        """Whether a short search shows that no stars fit the lines and the template."""
        from starcage_solvers.diagnosis.conflicts import core

        free = list(each(self.free))
        any_regions = [union(free[start :: self.wanted]) for start in range(self.wanted)]
        regions = [*self.drawn, *any_regions]
        puzzle = self.puzzle(regions) if self.counts.region else self.without_regions(self.cells)
        puzzle = puzzle._changed(givens=self.givens)
        made_up = [x for x in puzzle._groups if self.grid.pack(x.cells) in any_regions]
        units = [unit for unit in puzzle._conditions if unit not in made_up]
        with suppress(LimitReached):
            return bool(core(puzzle, units, self.budget.within(REFUTING_SECONDS)))
        return False
