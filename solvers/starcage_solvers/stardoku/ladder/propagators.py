"""How far the ladder gets, and by which probes: in the kernel where possible, else in Python."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Protocol

from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers import kernel
from starcage_solvers.engines.budget import Budget
from starcage_solvers.stardoku.ladder import lookahead
from starcage_solvers.stardoku.ladder.added import AddedRules
from starcage_solvers.stardoku.ladder.bits import Cells, Grid, each, union
from starcage_solvers.stardoku.ladder.lookahead import Depth, Link
from starcage_solvers.stardoku.ladder.proofs import refute
from starcage_solvers.stardoku.ladder.rungs import Probe, easiest, probes
from starcage_solvers.stardoku.ladder.sheet import Sheet, numbered

BitPosition = tuple[Cells, Cells]
"""The open cells and the stars."""


class Propagator(Protocol):
    """Of one board."""

    def divide(self, regions: Sequence[Cells]) -> None:
        """Give the board as many other regions, or none."""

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
        """Links from a star, if there is one, to a contradiction. Empty if none is found."""


def propagator_for(sheet: Sheet) -> Propagator:
    """The kernel's rules count on totals that agree."""
    if kernel.usable() and not sheet.puzzle._surplus:
        from starcage_solvers.kernel.stardoku import ladder

        if ladder.takes(*_shape(sheet.puzzle)):
            return KernelPropagator(sheet)
    return PythonPropagator(sheet)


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
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet.copy()

    def divide(self, regions: Sequence[Cells]) -> None:
        self.sheet.divide(numbered("region", regions, self.sheet.puzzle.region_stars or 0))

    def settle(self, position: BitPosition, rung: int) -> BitPosition | None:
        sheet = self._at(position)
        while finding := easiest(sheet, probes(sheet, rung)):
            if finding.impossible:
                return None
            sheet.budget.check()
            sheet.mark(finding.place, finding.remove)
        return sheet.open, sheet.stars

    def failing(self, position: BitPosition, suspects: Cells, depth: Depth) -> Cells:
        sheet = self._at(position)
        return union(x for x in each(suspects & sheet.open) if lookahead.fails(sheet, x, depth))

    def leads(self, position: BitPosition, rung: int) -> Iterable[Probe]:
        return probes(self._at(position), rung)

    def lengths(
        self, position: BitPosition, suspects: Cells, depth: Depth, most: int
    ) -> dict[Cells, int]:
        sheet = self._at(position)
        proofs = ((star, refute(sheet, star, depth)) for star in each(suspects & sheet.open))
        return dict(islice(((star, proof.words) for star, proof in proofs if proof), most))

    def proof(self, position: BitPosition, star: Cells, depth: Depth) -> list[Link]:
        found = refute(self._at(position), star, depth)
        return found.links if found else []

    def _at(self, position: BitPosition) -> Sheet:
        self.sheet.open, self.sheet.stars = position
        return self.sheet


class KernelPropagator:
    def __init__(self, sheet: Sheet) -> None:
        from starcage_solvers.kernel.stardoku import ladder

        self.kernel = ladder.new_propagator(*_shape(sheet.puzzle))
        self.length = sheet.grid.all.bit_length() // 8 + 1
        self.divide([region.cells for region in sheet.regions])
        ask = partial(_packed_news, sheet.rules)
        self.kernel.add_rules([*map(self._bytes, sheet.rules.cells)], ask)

    def divide(self, regions: Sequence[Cells]) -> None:
        self.kernel.divide([region.to_bytes(self.length, "little") for region in regions])

    def settle(self, position: BitPosition, rung: int) -> BitPosition | None:
        settled = self.kernel.settle(self._bytes(position[0]), self._bytes(position[1]), rung)
        return settled and (_cells(settled[0]), _cells(settled[1]))

    def failing(self, position: BitPosition, suspects: Cells, depth: Depth) -> Cells:
        open_cells, stars, suspected = map(self._bytes, (*position, suspects))
        bits = self.kernel.failing(open_cells, stars, suspected, depth.rounds, depth.bands)
        return union(1 << bit for bit in bits)

    def leads(self, position: BitPosition, rung: int) -> Iterable[Probe]:
        open_cells, stars = map(self._bytes, position)
        if rung >= 2 and (lead := self.kernel.lead(open_cells, stars, rung)):
            yield Probe(*lead)

    def lengths(
        self, position: BitPosition, suspects: Cells, depth: Depth, most: int
    ) -> dict[Cells, int]:
        open_cells, stars, suspected = map(self._bytes, (*position, suspects))
        found = self.kernel.lengths(open_cells, stars, suspected, *depth, most)
        return {1 << bit: words for words, bit in found}

    def proof(self, position: BitPosition, star: Cells, depth: Depth) -> list[Link]:
        open_cells, stars = map(self._bytes, position)
        links = self.kernel.proof(open_cells, stars, star.bit_length() - 1, *depth)
        return [Link(Probe(*probe), _cells(place), _cells(gone)) for probe, place, gone in links]

    def _bytes(self, cells: Cells) -> bytes:
        return cells.to_bytes(self.length, "little")


def _shape(puzzle: Stardoku) -> tuple[tuple[int, int], tuple[int, int], tuple[int, int], int]:
    lines, quotas = (puzzle.height, puzzle.width), (puzzle.row_stars, puzzle.column_stars)
    return lines, quotas, (len(puzzle.labels), len(puzzle._second_labels)), puzzle.region_stars or 1


def _packed_news(
    rules: AddedRules, number: int, left: bytes, stars: bytes
) -> tuple[bytes, bytes] | None:
    news = rules.news(number, _cells(left), _cells(stars))
    return news and (news[0].to_bytes(len(left), "little"), news[1].to_bytes(len(left), "little"))


def _cells(packed: bytes) -> Cells:
    return int.from_bytes(packed, "little")
