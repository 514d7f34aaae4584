"""The start of a new Stardoku: its stars, and regions round them that are easy to solve.

Regions are peeled off the board one by one. Each is a thin path through its stars, which keeps to
the cells that the earlier regions have ruled out, so that its stars are soon known. The last ones
get all that is left.
"""

from collections.abc import Iterator
from itertools import chain, compress, takewhile
from math import inf, sqrt
from random import Random

from starcage_solvers.engines import answers
from starcage_solvers.engines.settings import LARGEST_NUMBER
from starcage_solvers.stardoku.generator.plan import Plan
from starcage_solvers.stardoku.ladder.bits import Cells, Grid, each, union
from starcage_solvers.stardoku.ladder.propagators import BitPosition

MOST_FAILURES = 400
"""Tries in a row that give no skeleton."""
LAST_REGIONS = 16
"""Regions that make up the end."""
CLEARED_LINES = 4
HUGE_TRIES = 8
"""Before a huge board starts afresh. Its first regions often spoil every end."""


def pick(cells: Cells, rng: Random) -> Cells:
    """One of the cells, at random."""
    for _ in range(int(rng.random() * cells.bit_count())):
        cells &= cells - 1
    return cells & -cells


def skeletons(plan: Plan, rng: Random) -> Iterator[tuple[Cells, list[Cells]]]:
    """Stars with all their regions, until too many tries fail.

    The hard part is the end, where the stars that are left lie far apart. So a next try keeps
    most of the regions whose stars were known at once, and places only the other stars anew.
    """
    kept: list[list[Cells]] = []
    stars, failures, tries = 0, 0, 0
    while failures < MOST_FAILURES:
        failures, tries = failures + 1, tries + 1
        if plan.is_huge and not tries % HUGE_TRIES:
            kept, stars = [], 0
        rest = plan.with_regions([*chain(*kept)])
        # On a large board, to place most stars anew takes far longer than to peel again.
        is_reused = stars and rest.wanted > LAST_REGIONS and rng.random() < 0.9
        if placed := stars if is_reused else place_stars(rest, rng):
            stars = placed
            peeled = list(peel(rest, stars, rng))
            kept += (new for new, _ in takewhile(lambda one: one[1], peeled))
            regions = [*rest.drawn, *chain(*(new for new, _ in peeled))]
            if len(regions) == plan.region_count:
                is_sure = all(is_known for _, is_known in peeled)
                yield stars, regions
                failures, kept = 0, [] if is_sure else kept
        del kept[-int(2 / sqrt(1 - rng.random())) :]  # Mostly a few, and now and then many.


def place_stars(plan: Plan, rng: Random) -> Cells | None:
    """Stars that fit the lines and the template, or None if the search gives up."""
    grid, stars = plan.grid, 0
    plan.divide([*plan.drawn, *_pieces_of_one_region(plan, rng)])
    if plan.is_huge:
        return _solved_stars(plan, rng)
    for _ in range(plan.total // 4 + 1):
        stars = _add_stars(plan, stars, rng)
        if stars.bit_count() == plan.total:
            return stars if _has_whole_groups(plan, stars) else None
        # A dead end: make room round a few of the lines that lack stars.
        short = [line for line, need in plan.lines.items() if (line & stars).bit_count() < need]
        cleared = grid.around(union(rng.sample(short, min(CLEARED_LINES, len(short)))))
        stars &= ~cleared & ~plan.image(cleared)
    return None


def _solved_stars(plan: Plan, rng: Random) -> Cells | None:
    """The kernel's search is far quicker here than the ladder. It is told only of the lines."""
    if not (position := plan.settle(plan.start)):
        return None
    grid, (left, known) = plan.grid, position
    givens = dict.fromkeys(grid.unpack(known), 1)
    board = plan.without_regions(left | known)._changed(givens=givens)
    engine = f"native+seed={rng.randrange(1, LARGEST_NUMBER)}"
    for solution in answers.solve(board, plan.budget.within(), engine, wanted=1).solutions:
        stars = grid.pack(compress(board.cells, solution.values))
        return stars if _has_whole_groups(plan, stars) else None
    return None


def _add_stars(plan: Plan, kept: Cells, rng: Random) -> Cells:
    """As many as a search places before it has met a few dead ends."""
    grid, quota, in_row = plan.grid, plan.quota, plan.counts.row
    crowded = grid.width < 4 * in_row + max(min(in_row, 3), 2 * in_row // 3)
    rung = 4 if crowded and not plan.drawn and len(plan.pieces) == 1 else 2
    pending: list[BitPosition] = [(plan.start[0] & ~kept, plan.start[1] | kept)]
    cell = run = dead_ends = 0
    while pending and dead_ends < grid.size:
        if not (position := plan.settle(pending.pop(), rung)):
            dead_ends += 1
            continue
        left, stars = position
        kept = max(kept, stars, key=int.bit_count)
        if not left:
            break
        # On a roomy board stars come in clusters, or no region could be small.
        near = 0 if crowded or not run % quota else _near(grid, cell, left)
        lines = (left & line for line in grid.rows + grid.columns if left & line)
        cell = pick(near or (min(lines, key=int.bit_count) if stars else left), rng)
        run = run + 1 if near else 1
        both = cell | plan.image(cell)
        pending += (left & ~both, stars), (left & ~both, stars | both)
    return kept


def _pieces_of_one_region(plan: Plan, rng: Random) -> list[Cells]:
    """If the regions were shared out over the free pieces, by their sizes."""
    if len(plan.pieces) == 1:
        return []
    sizes = [piece.bit_count() for piece in plan.pieces]
    larger = rng.choices(plan.pieces, sizes, k=plan.wanted - len(plan.pieces))
    return [piece for piece in plan.pieces if piece not in larger]


def _has_whole_groups(plan: Plan, stars: Cells) -> bool:
    counts = ((piece & stars).bit_count() for piece in plan.pieces)
    is_symmetric = plan.image(stars) in (0, stars)
    return is_symmetric and all(count and not count % plan.quota for count in counts)


def _near(grid: Grid, star: Cells, options: Cells) -> Cells:
    two_steps = grid.beside(grid.beside(star))
    return options & two_steps or options & grid.beside(two_steps)


def peel(plan: Plan, stars: Cells, rng: Random) -> Iterator[tuple[list[Cells], bool]]:
    """Each new region with its image, and whether its stars are known. It may get stuck."""
    regions, free = list(plan.drawn), plan.free
    plan.divide(regions)
    position = plan.settle(plan.start)
    while free and position:
        best = None
        for new in _next_regions(plan, stars, free, position[0], rng):
            plan.divide([*regions, *new])
            after = plan.settle(position)
            assert after
            cost = (after[0] & new[0]).bit_count(), new[0].bit_count()
            if not best or cost < best[0]:
                best = cost, new, after
            if cost <= (0, inf if plan.is_huge else 2 * plan.quota + len(regions)):
                break
        if not best:
            return
        (open_cells, _), new, position = best
        yield new, not open_cells
        regions += new
        free ^= union(new)


def _next_regions(
    plan: Plan, stars: Cells, free: Cells, unsolved: Cells, rng: Random
) -> Iterator[list[Cells]]:
    """Each choice is a region, and its image if that is another."""
    grid = plan.grid
    centre = grid.pack([(grid.height // 2, grid.width // 2)])
    is_central = plan.image(centre) == centre & free != 0
    starts = [centre] * grid.size if is_central else list(each(stars & free))
    if plan.is_huge:  # From the top down, or the stars that are left would lie all over.
        starts.sort(key=lambda star: star.bit_length() // grid.stride + 2 * rng.random())
    for region in starts if plan.is_huge else rng.sample(starts, len(starts)):
        while region and (region & stars).bit_count() < plan.quota:
            allowed = free & ~plan.image(region)
            safe = allowed & (stars | ~unsolved) if rng.random() < 0.8 else 0
            path = _path(grid, region, safe, stars, rng) or _path(grid, region, allowed, stars, rng)
            region = path and region | path | plan.image(path) * is_central
        if region and (is_central or not region & plan.image(region)):
            yield from _with_pockets(plan, region, stars, free)


def _with_pockets(plan: Plan, region: Cells, stars: Cells, free: Cells) -> Iterator[list[Cells]]:
    """The region takes the cells that it cuts off from all stars, unless it splits a group."""
    pockets = 0
    for piece in plan.pieces_of(free & ~region & ~plan.image(region)):
        if (piece & stars).bit_count() % plan.quota:
            return
        pockets |= piece * (not piece & stars)
    is_central = plan.image(region) == region
    upper_half = (1 << plan.grid.all.bit_length() // 2) - 1
    while ring := plan.grid.beside(region) & pockets:
        if not is_central:  # It shares them with its image.
            ring &= ~plan.image(ring) | upper_half
        region |= ring
        pockets &= ~(ring | plan.image(ring))
    if (region & stars).bit_count() == plan.quota:
        yield [region, twin] if (twin := plan.image(region)) and not is_central else [region]


def _path(grid: Grid, region: Cells, free: Cells, stars: Cells, rng: Random) -> Cells:
    """A shortest way through free cells from the region to another star, if there is one."""
    rings = [region]
    while not (ring := grid.beside(rings[-1]) & (free := free & ~rings[-1])) & stars:
        if not ring:
            return 0
        rings.append(ring)
    path = cell = pick(ring & stars, rng)
    for ring in reversed(rings[1:]):
        cell = pick(ring & grid.beside(cell), rng)
        path |= cell
    return path
