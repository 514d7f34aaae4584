"""Random Stardokus that are drawn without any stars in mind, and so may have no solution."""

from random import Random

from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.stardoku.generator.plan import Plan
from starcage_solvers.stardoku.generator.shaping import Draft, resize
from starcage_solvers.stardoku.generator.skeleton import pick
from starcage_solvers.stardoku.ladder.bits import Cells, each, union


def random_board(plan: Plan, uneven: float, blocked_share: float, rng: Random) -> Stardoku:
    areas = _regions(plan, uneven, rng) if plan.counts.region else [plan.cells]
    # A region that lost its last cell would be no region.
    spare = list(each(plan.cells ^ union(pick(area, rng) for area in areas)))
    wanted = round(blocked_share * plan.cells.bit_count())
    blocked = union(rng.sample(spare, min(wanted, len(spare))))
    areas = [area & ~blocked for area in areas]
    return plan.puzzle(areas) if plan.counts.region else plan.without_regions(areas[0])


def _regions(plan: Plan, uneven: float, rng: Random) -> list[Cells]:
    """Their sizes run in equal steps from about 1 − `uneven` to 1 + `uneven` times the mean."""
    count, mean = plan.region_count, plan.cells.bit_count() / plan.region_count
    regions = sorted(_grown(plan, rng), key=int.bit_count)
    sizes = (mean * (1 + uneven * (2 * rank / (count - 1) - 1)) for rank in range(count))
    draft = Draft(plan, 0, regions, rng)
    draft.smallest, draft.largest = 1, plan.cells.bit_count()
    resize(draft, dict(enumerate(max(size, 1) for size in sizes)), lambda: True)
    return regions


def _grown(plan: Plan, rng: Random) -> list[Cells]:
    """From random cells, the regions take a free neighbour in turn."""
    regions = rng.sample(list(each(plan.cells)), plan.region_count)
    free = plan.cells ^ union(regions)
    while free:
        plan.budget.check()
        for number, region in enumerate(regions):
            if rim := plan.grid.beside(region) & free:
                regions[number] |= (cell := pick(rim, rng))
                free ^= cell
    return regions
