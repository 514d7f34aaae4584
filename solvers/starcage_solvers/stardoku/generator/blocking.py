"""New Stardokus without regions, whose blocked cells leave one solution."""

from collections.abc import Iterator
from random import Random

from starcage_solvers.stardoku.generator.plan import Plan
from starcage_solvers.stardoku.generator.shaping import Draft
from starcage_solvers.stardoku.generator.skeleton import place_stars
from starcage_solvers.stardoku.ladder.bits import Cells, each

TRIES = 100


def openings(plan: Plan, rung: int, rng: Random) -> Iterator[Cells]:
    """The open cells of boards. From the stars alone, cells open while this rung solves it."""
    for stars in filter(None, (place_stars(plan, rng) for _ in range(TRIES))):
        draft, opened = Draft(plan, stars, [], rng), stars
        others = [cell for cell in each(plan.cells ^ stars) if cell >= plan.image(cell)]
        for cell in rng.sample(others, len(others)):
            wider = opened | cell | plan.image(cell)
            if not draft.settle((wider, 0), rung)[0]:
                opened = wider
        yield opened
