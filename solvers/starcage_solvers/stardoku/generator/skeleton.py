"""The start of a new Stardoku: its stars, and thin regions that join them."""

from random import Random

from starcage_solvers.engines.budget import Budget
from starcage_solvers.stardoku.ladder.bits import Cells, Grid, each
from starcage_solvers.stardoku.ladder.propagators import BitPosition, Propagator


def pick(cells: Cells, rng: Random) -> Cells:
    """One of the cells, at random."""
    for _ in range(int(rng.random() * cells.bit_count())):
        cells &= cells - 1
    return cells & -cells


def scatter(grid: Grid, quota: int, propagator: Propagator, rng: Random, budget: Budget) -> Cells:
    """Stars that obey every rule but that of the regions. The board must have room for them."""
    propagator.divide(grid.rows)
    crowded = grid.size < 4 * quota + min(quota, 3)
    while True:
        pending: list[BitPosition] = [(grid.all, 0)]
        cell = 0
        # A search that has gone astray is better begun anew.
        for _ in range(3 * grid.size * quota):
            budget.check()
            if position := propagator.settle(pending.pop(), 4 if crowded else 2):
                left, stars = position
                if not left:
                    return stars
                # On a roomy board stars come in clusters, or no region could be small.
                near = 0 if crowded or not stars.bit_count() % quota else _near(grid, cell, left)
                lines = (left & line for line in grid.rows + grid.columns if left & line)
                cell = pick(near or (min(lines, key=int.bit_count) if stars else left), rng)
                pending += (left ^ cell, stars), (left ^ cell, stars | cell)


def _near(grid: Grid, star: Cells, options: Cells) -> Cells:
    two_steps = grid.beside(grid.beside(star))
    return options & two_steps or options & grid.beside(two_steps)


def join(grid: Grid, quota: int, stars: Cells, rng: Random) -> list[Cells] | None:
    """Paths that join the stars in groups, from the edge of the board inwards. None if stuck."""
    row, column = rng.random() * grid.size, rng.random() * grid.size
    distance = {
        star: (r - row) * (r - row) + (c - column) * (c - column)
        for star, (r, c) in zip(each(stars), grid.unpack(stars), strict=True)
    }
    order = sorted(distance, key=distance.__getitem__, reverse=True)
    regions: list[Cells] = []
    free = grid.all
    for _ in range(8 * grid.size):
        region = next(star for star in order if star & free)
        for _ in range(quota - 1):
            region |= _path(grid, region, free, stars, rng)
        if quota == 1 or _leaves_whole_groups(grid, free ^ region, stars, quota):
            regions.append(region)
            free ^= region
            if len(regions) == grid.size:
                return regions
        elif regions and rng.random() < 0.25:
            free |= regions.pop()
    return None


def _path(grid: Grid, region: Cells, free: Cells, stars: Cells, rng: Random) -> Cells:
    """A shortest way through free cells from the region to another star, which must exist."""
    rings = [region]
    while not (ring := grid.beside(rings[-1]) & (free := free & ~rings[-1])) & stars:
        rings.append(ring)
    path = cell = pick(ring & stars, rng)
    for ring in reversed(rings[1:]):
        cell = pick(ring & grid.beside(cell), rng)
        path |= cell
    return path


def _leaves_whole_groups(grid: Grid, free: Cells, stars: Cells, quota: int) -> bool:
    while stars := stars & free:
        piece = grid.flood(stars & -stars, free)
        if (piece & stars).bit_count() % quota:
            return False
        free ^= piece
    return True
