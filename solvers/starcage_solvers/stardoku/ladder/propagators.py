"""How far the ladder gets, and by which probes: in the kernel where possible, else in Python."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Protocol

from starcage_solvers import kernel
from starcage_solvers.engines.budget import Budget
from starcage_solvers.stardoku.ladder import lookahead
from starcage_solvers.stardoku.ladder.bits import Cells, Grid, each, union
from starcage_solvers.stardoku.ladder.lookahead import Depth, Link
from starcage_solvers.stardoku.ladder.rungs import Probe, easiest, probes
from starcage_solvers.stardoku.ladder.sheet import Sheet, numbered

BitPosition = tuple[Cells, Cells]
"""The open cells and the stars."""


class Propagator(Protocol):
    """At first, the regions are the rows."""

    def divide(self, regions: Sequence[Cells]) -> None: ...

    def settle(self, position: BitPosition, rung: int) -> BitPosition | None:
        """Where the rules up to this rung, from 2 to 4, get stuck. None on a contradiction."""

    def failing(self, position: BitPosition, suspects: Cells, depth: Depth) -> Cells:
        """The suspects where a star fails within this depth. The position must be settled."""

    def leads(self, position: BitPosition, rung: int) -> Iterable[Probe]:
        """Probes of rungs 2 and up, among which the first with an answer is the easiest."""

    def lengths(
        self, position: BitPosition, suspects: Cells, depth: Depth, most: int
    ) -> dict[Cells, int]:
        """For the first few suspects that fail, about how many words it takes to tell why."""

    def proof(self, position: BitPosition, star: Cells, depth: Depth) -> list[Link]:
        """As `lookahead.proof`."""


def new_propagator(size: int, quota: int, budget: Budget) -> Propagator:
    if kernel.usable():
        from starcage_solvers.kernel.stardoku import ladder

        if ladder.takes(size, quota):
            return KernelPropagator(size, quota)
    return PythonPropagator(size, quota, budget)


def suppose(
    propagator: Propagator, position: BitPosition, grid: Grid, depth: Depth, budget: Budget
) -> BitPosition | None:
    """Go on from a position that is settled on rung 4, with the suppositions of this depth too."""
    before = None
    while position != before:
        before = position
        for row in grid.rows:
            budget.check()
            if position[0] & row and (failed := propagator.failing(position, row, depth)):
                settled = propagator.settle((position[0] & ~failed, position[1]), 4)
                if settled is None:
                    return None
                position = settled
    return position


class PythonPropagator:
    def __init__(self, size: int, quota: int, budget: Budget) -> None:
        self.sheet = Sheet(numbered("region", Grid(size).rows), quota, budget)

    def divide(self, regions: Sequence[Cells]) -> None:
        self.sheet.regions = numbered("region", regions)

    def settle(self, position: BitPosition, rung: int) -> BitPosition | None:
        sheet = self.sheet
        sheet.open, sheet.stars = position
        while finding := easiest(sheet, probes(sheet, rung)):
            if finding.impossible:
                return None
            sheet.budget.check()
            sheet.mark(finding.place, finding.remove)
        return sheet.open, sheet.stars

    def failing(self, position: BitPosition, suspects: Cells, depth: Depth) -> Cells:
        self.sheet.open, self.sheet.stars = position
        return union(
            x for x in each(suspects & position[0]) if lookahead.fails(self.sheet, x, depth)
        )

    def leads(self, position: BitPosition, rung: int) -> Iterable[Probe]:
        self.sheet.open, self.sheet.stars = position
        return probes(self.sheet, rung)

    def lengths(
        self, position: BitPosition, suspects: Cells, depth: Depth, most: int
    ) -> dict[Cells, int]:
        proofs = ((x, self.proof(position, x, depth)) for x in each(suspects & position[0]))
        words = (
            (x, sum(16 + 5 * y.probe.technique for y in links)) for x, links in proofs if links
        )
        return dict(islice(words, most // 8 + 1))  # Each takes far longer here.

    def proof(self, position: BitPosition, star: Cells, depth: Depth) -> list[Link]:
        self.sheet.open, self.sheet.stars = position
        return lookahead.proof(self.sheet, star, depth)


class KernelPropagator:
    def __init__(self, size: int, quota: int) -> None:
        from starcage_solvers.kernel.stardoku import ladder

        self.kernel = ladder.new_propagator(size, quota)
        self.length = size * (size + 1) // 8 + 1

    def divide(self, regions: Sequence[Cells]) -> None:
        self.kernel.divide([region.to_bytes(self.length, "little") for region in regions])

    def settle(self, position: BitPosition, rung: int) -> BitPosition | None:
        settled = self.kernel.settle(self._bytes(position[0]), self._bytes(position[1]), rung)
        if settled is None:
            return None
        return int.from_bytes(settled[0], "little"), int.from_bytes(settled[1], "little")

    def failing(self, position: BitPosition, suspects: Cells, depth: Depth) -> Cells:
        open_cells, stars, suspected = map(self._bytes, (*position, suspects))
        return union(
            1 << bit
            for bit in self.kernel.failing(open_cells, stars, suspected, depth.rounds, depth.bands)
        )

    def leads(self, position: BitPosition, rung: int) -> Iterable[Probe]:
        if rung >= 2 and (
            lead := self.kernel.lead(self._bytes(position[0]), self._bytes(position[1]), rung)
        ):
            yield Probe(*lead)

    def lengths(
        self, position: BitPosition, suspects: Cells, depth: Depth, most: int
    ) -> dict[Cells, int]:
        open_cells, stars, suspected = map(self._bytes, (*position, suspects))
        found = self.kernel.lengths(open_cells, stars, suspected, *depth, most)
        return {1 << bit: words for words, bit in found}

    def proof(self, position: BitPosition, star: Cells, depth: Depth) -> list[Link]:
        open_cells, stars = map(self._bytes, position)
        return [
            Link(Probe(*asked), int.from_bytes(place, "little"), int.from_bytes(gone, "little"))
            for asked, place, gone in self.kernel.proof(
                open_cells, stars, star.bit_length() - 1, *depth
            )
        ]

    def _bytes(self, cells: Cells) -> bytes:
        return cells.to_bytes(self.length, "little")
