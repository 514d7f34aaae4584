"""Shaping regions round their stars, a border cell at a time, with the ladder as the judge."""

from collections.abc import Callable, Mapping
from math import inf
from random import Random
from typing import NamedTuple

from starcage_solvers.hints.steps import SUPPOSITION
from starcage_solvers.stardoku.generator.plan import Plan
from starcage_solvers.stardoku.generator.skeleton import pick
from starcage_solvers.stardoku.ladder.bits import Cells, union
from starcage_solvers.stardoku.ladder.lookahead import Depth
from starcage_solvers.stardoku.ladder.propagators import BitPosition, suppose

LOOKAHEAD = Depth(3, False)
"""Quick, and less than `explain` allows on rung 5: what this solves, that solves too."""
HARDENING_TRIES = 20
"""For each cell of the board. After that, other stars are given a chance."""
BALANCING_PASSES = 2
HUGE_MOVES = 600
"""The most that are tried to balance a huge board, as the ladder starts anew after each."""
ROUGHNESS = 0.6
"""The chance of a move that makes the walls one side longer."""


class Move(NamedTuple):
    giver: int
    taker: int
    cells: Cells


class Draft:
    """Regions that each hold their share of the stars, and are each in one piece."""

    def __init__(self, plan: Plan, stars: Cells, regions: list[Cells], rng: Random) -> None:
        self.plan, self.grid, self.stars, self.regions = plan, plan.grid, stars, regions
        self.rng, self.own = rng, range(len(plan.drawn), len(regions))
        self.twins = {
            one: self.owner(plan.image(regions[one])) for one in self.own if plan.is_symmetric
        }
        self.smallest = 2
        """The fewest cells in a region. A region of one cell gives its star away."""
        self.largest = max(
            self.grid.all.bit_count() // 3, 3 * plan.free.bit_count() // (2 * len(self.own) or 1)
        )

    @property
    def sizes(self) -> list[int]:
        return [self.regions[region].bit_count() for region in self.own]

    def owner(self, cell: Cells) -> int:
        return next(region for region, cells in enumerate(self.regions) if cells & cell)

    def border(self, taker: int) -> Cells:
        """The cells that a region might take."""
        cells = self.regions[taker]
        return self.grid.beside(cells) & self.plan.free & ~cells & ~self.stars

    def shift(self, move: Move) -> None:
        """The same move again takes it back."""
        for region in move.giver, move.taker:
            self.regions[region] ^= move.cells
            if self.twins:
                self.regions[self.twins[region]] ^= self.plan.image(move.cells)

    def move(self, taker: int, cell: Cells) -> Move | None:
        """The cell goes with all that it joins to the giver, if that holds no star."""
        grid, giver, image = self.grid, self.owner(cell), self.plan.image(cell)
        whole = self.regions[giver]
        rest = whole & ~cell & ~image
        sides = rest & grid.beside(cell)
        # Mostly the cell's neighbours hold together right round it.
        if image & whole or sides & ~grid.flood(sides & -sides, rest & grid.around(cell)):
            stars = rest & self.stars
            joined = grid.flood(stars & -stars, rest)
            if stars & ~joined or (joined != rest and self.twins.get(giver) in (giver, taker)):
                return None
            cell, rest = cell | rest ^ joined, joined
        is_sound = rest.bit_count() >= self.smallest and image != cell
        return Move(giver, taker, cell) if is_sound else None

    def is_smooth(self, taker: int, cell: Cells) -> bool:
        """By chance: the longer it makes the walls, the less likely."""
        sides = self.grid.beside(cell)
        kept, joined = ((sides & self.regions[x]).bit_count() for x in (self.owner(cell), taker))
        return self.rng.random() < ROUGHNESS ** (kept - joined)

    def stuck(self, rung: int) -> BitPosition:
        """Where the rungs up to this one end. With no open cells, they solve the board."""
        self.plan.divide(self.regions)
        return self.settle(self.plan.start, rung)

    def settle(self, position: BitPosition, rung: int) -> BitPosition:
        plan = self.plan
        settled = plan.settle(position, min(rung, 4))
        if settled and settled[0] and rung == SUPPOSITION:
            settled = suppose(plan.propagator, settled, self.grid, LOOKAHEAD, plan.budget)
        if settled is None:
            raise RuntimeError("the ladder ruled out a solution")
        return settled


def balance(draft: Draft, rung: int) -> None:
    """Small regions take cells from large ones, while the rungs up to this one solve the board."""
    # Published boards have small regions beside large ones.
    share = {region: 1 + 1.5 * draft.rng.random() for region in draft.own}
    share |= {one: share[max(one, twin)] for one, twin in draft.twins.items()}
    resize(
        draft, share, lambda: not draft.stuck(rung)[0], HUGE_MOVES if draft.plan.is_huge else inf
    )


def resize(
    draft: Draft,
    share: Mapping[int, float],
    is_allowed: Callable[[], bool],
    most_tries: float = inf,
) -> None:
    """Bring the regions' sizes close to these proportions, by moves after which it is allowed."""
    rng, regions = draft.rng, draft.regions

    def fullness(region: int, gain: int = 0) -> float:
        """Its size for its share. One that is too small comes first, and one too large last."""
        size = regions[region].bit_count() + gain
        if size < draft.smallest:
            return 0
        return size / share[region] + size * (size > draft.largest)

    def next_offer() -> tuple[int, Cells] | None:
        shrunk = {one: fullness(one, -1) for one in draft.own}
        for taker in sorted(draft.own, key=fullness):
            if options := draft.border(taker) & ~refused[taker]:
                grown = fullness(taker, 1)
                if options := options & union(regions[x] for x in shrunk if shrunk[x] > grown):
                    return taker, pick(options, rng)
        return None

    def try_move(taker: int, cell: Cells) -> bool:
        move = draft.move(taker, cell)
        if not move or fullness(taker, move.cells.bit_count()) >= fullness(move.giver):
            return False
        draft.shift(move)
        if not (is_kept := is_allowed()):
            draft.shift(move)
        return is_kept

    for _ in range(BALANCING_PASSES):  # A cell that was refused may be harmless later.
        refused = dict.fromkeys(draft.own, 0)
        while most_tries and (offer := next_offer()):
            if draft.is_smooth(*offer):
                most_tries -= 1
                if not try_move(*offer):
                    refused[offer[0]] |= offer[1]


def harden(draft: Draft, rung: int) -> bool:
    """Move border cells until the board needs this rung, and then for it to need it sooner."""
    moves_left = draft.grid.size
    unsolved = draft.stuck(rung - 1)[0].bit_count()
    for _ in range(HARDENING_TRIES * draft.grid.all.bit_count() * bool(draft.own)):
        if not (move := _border_move(draft)):
            continue
        draft.shift(move)
        below = draft.stuck(rung - 1)
        if below[0].bit_count() < unsolved or (below[0] and draft.settle(below, rung)[0]):
            draft.shift(move)
        else:
            unsolved = below[0].bit_count()
        moves_left -= unsolved > 0
        if not moves_left:
            break
    return unsolved > 0


def _border_move(draft: Draft) -> Move | None:
    taker = draft.rng.choice(draft.own)
    if not (options := draft.border(taker)):
        return None
    cell = pick(options, draft.rng)
    move = draft.is_smooth(taker, cell) and draft.move(taker, cell)
    fits = draft.regions[taker].bit_count() < draft.largest - bool(draft.twins)
    return move if move and move.cells == cell and fits else None
