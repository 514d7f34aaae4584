"""Shaping regions round their stars, with the ladder as the judge.

A cell in no region is *free*, and counts as crossed out. Thin regions are easy to solve. Each cell
that a region takes makes the board harder, and each that it gives up makes it easier.
"""

from random import Random

from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints.steps import SUPPOSITION
from starcage_solvers.stardoku.generator.skeleton import pick
from starcage_solvers.stardoku.ladder.bits import Cells, Grid, each, union
from starcage_solvers.stardoku.ladder.lookahead import Depth
from starcage_solvers.stardoku.ladder.propagators import BitPosition, Propagator, suppose

LOOKAHEAD = Depth(3, False)
"""Quick, and less than `explain` allows on rung 5: what this solves, that solves too."""
FILLING_TRIES = 4
HARDENING_TRIES = 20
"""For each cell of the board. After that, other stars are given a chance."""
SETBACK = 2
"""Rows' worth of cells that may have to be freed again before growth is given up."""
ROUGHNESS = 0.6
"""The chance of a move that makes the walls one side longer."""


class Draft:
    """Regions that each hold their share of the stars, and are each in one piece."""

    def __init__(
        self,
        grid: Grid,
        stars: Cells,
        regions: list[Cells],
        propagator: Propagator,
        rng: Random,
        budget: Budget,
    ) -> None:
        self.grid, self.stars, self.regions = grid, stars, regions
        self.propagator, self.rng, self.budget = propagator, rng, budget
        self.free = grid.all ^ union(regions)
        self.smallest = 2
        """The fewest cells in a region. A region of one cell gives its star away."""

    def owner(self, cell: Cells) -> int:
        return next(region for region, cells in enumerate(self.regions) if cells & cell)

    def flip(self, region: int, cell: Cells) -> None:
        """Take a free cell, or free one."""
        self.regions[region] ^= cell
        self.free ^= cell

    def can_spare(self, region: int, cell: Cells) -> bool:
        rest = self.regions[region] ^ cell
        if cell & self.stars or rest.bit_count() < self.smallest:
            return False
        sides = rest & self.grid.beside(cell)
        return sides.bit_count() == 1 or self.grid.flood(sides & -sides, rest) == rest

    def stuck(self, rung: int) -> BitPosition:
        """Where the rungs up to this one end. With no open cells, they solve the board."""
        self.propagator.divide(self.regions)
        return self.go_on((self.grid.all ^ self.free, 0), rung)

    def go_on(self, position: BitPosition, rung: int) -> BitPosition:
        self.budget.check()
        settled = self.propagator.settle(position, min(rung, 4))
        if settled and settled[0] and rung == SUPPOSITION:
            settled = suppose(self.propagator, settled, self.grid, LOOKAHEAD, self.budget)
        if settled is None:
            raise RuntimeError("the ladder ruled out a solution")
        return settled


class Growth:
    """Shares out the free cells so that the rungs up to one still solve the board."""

    def __init__(self, draft: Draft, rung: int, greed: int) -> None:
        """With more `greed`, a few regions take most cells. That succeeds more often."""
        self.draft, self.rung, self.grid, self.rng = draft, rung, draft.grid, draft.rng
        self.refused = [0] * self.grid.size
        # Published boards have small regions beside large ones.
        self.appetite = [
            1 + 1.5 * share + greed * share**8
            for share in (self.rng.random() for _ in draft.regions)
        ]
        self.modest = 2 * draft.stars.bit_count() // self.grid.size + draft.smallest - 1

    def fill(self) -> bool:
        draft = self.draft
        if not self._ease(0):
            return False
        fewest = draft.free.bit_count()
        for _ in range(FILLING_TRIES * self.grid.size**2):
            if not draft.free:
                return all(region.bit_count() >= draft.smallest for region in draft.regions)
            if offer := self._offer():
                draft.flip(*offer)
                if draft.stuck(self.rung)[0]:
                    self._refuse(*offer)
                continue
            fewest = min(fewest, draft.free.bit_count())
            if draft.free.bit_count() > fewest + SETBACK * self.grid.size or not self._force():
                break
        return False

    def _offer(self) -> tuple[int, Cells] | None:
        """The hungriest region that has a free cell to try, and that cell."""
        regions, beside = self.draft.regions, self.grid.beside
        sizes = zip(map(int.bit_count, regions), self.appetite, strict=True)
        fed = [size / appetite if size >= self.draft.smallest else 0 for size, appetite in sizes]
        for region in sorted(range(len(regions)), key=fed.__getitem__):
            if options := beside(regions[region]) & self.draft.free & ~self.refused[region]:
                return region, pick(options, self.rng)
        return None

    def _force(self) -> bool:
        """Hand out a cell that every region beside it has refused, at the cost of others."""
        draft, beside = self.draft, self.grid.beside
        cell = pick(draft.free & beside(self.grid.all ^ draft.free), self.rng)
        draft.flip(draft.owner(pick(beside(cell) & ~draft.free, self.rng)), cell)
        return self._ease(cell)

    def _ease(self, kept: Cells) -> bool:
        """Free cells where the ladder is stuck, until it isn't. Its earlier steps still hold."""
        left, stars = self.draft.stuck(self.rung)
        freed = []
        while left:
            if not (spare := self._spare_cell(left, kept)):
                return False
            self._refuse(*spare)
            freed.append(spare)
            left, stars = self.draft.go_on((left ^ spare[1], stars), self.rung)
        for spare in freed:
            self._draw_back(*spare)
        return True

    def _spare_cell(self, unsolved: Cells, kept: Cells) -> tuple[int, Cells] | None:
        """An open cell to free: best one that a solved region can take over."""
        regions, beside = self.draft.regions, self.grid.beside
        by_solved = beside(union(cells for cells in regions if not cells & unsolved))
        by_other = union(beside(cells) & ~cells for cells in regions)
        left = unsolved & ~self.draft.stars
        for group in by_solved & ~kept, by_other & ~kept, left:
            while left & group:
                cell = pick(left & group, self.rng)
                left ^= cell
                if self.draft.can_spare(region := self.draft.owner(cell), cell):
                    return region, cell
        return None

    def _draw_back(self, region: int, near: Cells) -> None:
        """Free more cells round a freed one, so that another region may reach it."""
        regions = self.draft.regions
        for _ in range(2):
            near = self.grid.beside(near)
            for cell in each(near & regions[region]):
                if regions[region].bit_count() > self.modest and self.draft.can_spare(region, cell):
                    self._refuse(region, cell)

    def _refuse(self, region: int, cell: Cells) -> None:
        self.draft.flip(region, cell)
        self.refused[region] |= cell


def harden(draft: Draft, rung: int) -> bool:
    """Move border cells until the board needs this rung, and then for it to need it sooner."""
    polish = draft.grid.size
    unsolved = draft.stuck(rung - 1)[0].bit_count()
    for _ in range(HARDENING_TRIES * draft.grid.size**2):
        if not (move := _border_move(draft)):
            continue
        _shift(draft, *move)
        below = draft.stuck(rung - 1)
        if below[0].bit_count() < unsolved or (below[0] and draft.go_on(below, rung)[0]):
            _shift(draft, *move)
        else:
            unsolved = below[0].bit_count()
        polish -= unsolved > 0
        if not polish:
            break
    return unsolved > 0


def _border_move(draft: Draft) -> tuple[int, int, Cells] | None:
    """Two regions, and a cell that the first can give the second."""
    regions, beside, rng = draft.regions, draft.grid.beside, draft.rng
    taker = int(rng.random() * len(regions))
    cell = pick(beside(regions[taker]) & ~regions[taker], rng)
    giver, sides = draft.owner(cell), beside(cell)
    longer = (sides & regions[giver]).bit_count() - (sides & regions[taker]).bit_count()
    if rng.random() < ROUGHNESS**longer and draft.can_spare(giver, cell):
        return giver, taker, cell
    return None


def _shift(draft: Draft, giver: int, taker: int, cell: Cells) -> None:
    draft.regions[giver] ^= cell
    draft.regions[taker] ^= cell
