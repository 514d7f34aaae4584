"""How far the ladder gets, without its reasons: in the kernel where possible, else in Python."""

from collections.abc import Sequence
from typing import Protocol

from starcage_solvers import kernel
from starcage_solvers.engines.budget import Budget
from starcage_solvers.stardoku.ladder import lookahead
from starcage_solvers.stardoku.ladder.bits import Cells, Grid, each, union
from starcage_solvers.stardoku.ladder.lookahead import Depth
from starcage_solvers.stardoku.ladder.rungs import easiest
from starcage_solvers.stardoku.ladder.sheet import Sheet, numbered

Marks = tuple[Cells, Cells]
"""The open cells and the stars."""


class Reach(Protocol):
    """At first, the regions are the rows."""

    def divide(self, regions: Sequence[Cells]) -> None: ...

    def settle(self, marks: Marks, rung: int) -> Marks | None:
        """Where the rules up to this rung, from 2 to 4, get stuck. None on a contradiction."""

    def failing(self, marks: Marks, suspects: Cells, depth: Depth) -> Cells:
        """The suspects where a star fails within this depth. The marks must be settled."""


def reach(size: int, quota: int, budget: Budget) -> Reach:
    if kernel.usable():
        from starcage_solvers.kernel.stardoku import ladder

        if ladder.takes(size, quota):
            return Compiled(size, quota)
    return Plain(size, quota, budget)


def suppose(reach: Reach, marks: Marks, grid: Grid, depth: Depth, budget: Budget) -> Marks | None:
    """Go on from marks that are settled on rung 4, with the suppositions of this depth too."""
    before = None
    while marks != before:
        before = marks
        for row in grid.rows:
            budget.check()
            if marks[0] & row and (failed := reach.failing(marks, row, depth)):
                settled = reach.settle((marks[0] & ~failed, marks[1]), 4)
                if settled is None:
                    return None
                marks = settled
    return marks


class Plain:
    def __init__(self, size: int, quota: int, budget: Budget) -> None:
        self.sheet = Sheet(numbered("region", Grid(size).rows), quota, budget)

    def divide(self, regions: Sequence[Cells]) -> None:
        self.sheet.regions = numbered("region", regions)

    def settle(self, marks: Marks, rung: int) -> Marks | None:
        sheet = self.sheet
        sheet.open, sheet.stars = marks
        while finding := easiest(sheet, rung):
            if finding.impossible:
                return None
            sheet.budget.check()
            sheet.mark(finding.place, finding.remove)
        return sheet.open, sheet.stars

    def failing(self, marks: Marks, suspects: Cells, depth: Depth) -> Cells:
        self.sheet.open, self.sheet.stars = marks
        return union(
            x for x in each(suspects & marks[0]) if lookahead.failure(self.sheet, x, depth)
        )


class Compiled:
    def __init__(self, size: int, quota: int) -> None:
        from starcage_solvers.kernel.stardoku import ladder

        self.kernel = ladder.reach(size, quota)
        self.length = size * (size + 1) // 8 + 1

    def divide(self, regions: Sequence[Cells]) -> None:
        self.kernel.divide([region.to_bytes(self.length, "little") for region in regions])

    def settle(self, marks: Marks, rung: int) -> Marks | None:
        settled = self.kernel.settle(self._bytes(marks[0]), self._bytes(marks[1]), rung)
        if settled is None:
            return None
        return int.from_bytes(settled[0], "little"), int.from_bytes(settled[1], "little")

    def failing(self, marks: Marks, suspects: Cells, depth: Depth) -> Cells:
        open_cells, stars, suspected = map(self._bytes, (*marks, suspects))
        return union(1 << bit for bit in self.kernel.failing(open_cells, stars, suspected, *depth))

    def _bytes(self, cells: Cells) -> bytes:
        return cells.to_bytes(self.length, "little")
