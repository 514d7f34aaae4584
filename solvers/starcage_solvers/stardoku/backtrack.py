"""Stardoku by backtracking.

A set of cells is an integer with a bit for each cell. A *node* is the set of stars and the set
of *free* cells, which may still get one. A *quota* is a set of cells that needs a number of stars.
A *block* is a part of a 2×2 square, and so holds at most one star.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from starcage_models.core.grid import Cell, around
from starcage_models.core.puzzle import Values
from starcage_models.core.rules import Added
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.narrowing import narrowed
from starcage_solvers.engines.settings import Strategy

Node = tuple[int, int]


@dataclass(slots=True)
class Quota:
    cells: int
    stars: int
    two_rows: bool = False
    failures: int = 1


def solutions(puzzle: Stardoku, budget: Budget, strategy: Strategy) -> Iterator[Values]:
    if puzzle._surplus:
        return
    board = BitBoard(puzzle, with_blocks=strategy["propagation"] == "full")
    everywhere = board.mask(puzzle.cells)
    crosses = [cell for cell, star in puzzle.givens.items() if not star]
    start = 0, everywhere & ~board.mask([*puzzle.blocked, *crosses])
    for star in (board.bit[cell] for cell, given in puzzle.givens.items() if given):
        budget.check()
        if not star & start[1]:
            return
        start = board.place(start, star)
    stack = [(start, everywhere)]
    while stack:
        budget.check()
        budget.statistics.add(decisions=1)
        node = board.propagate(*stack.pop())
        if node is None:
            continue
        stars, free = node
        if not free:
            yield bytes(bool(stars & board.bit[cell]) for cell in puzzle.cells)
            continue
        choice = lowest(board.tightest(node) if strategy["branching"] == "fewest" else free)
        stack.append(((stars, free ^ choice), choice))
        stack.append((board.place(node, choice), choice | board.halo[choice]))


def lowest(cells: int) -> int:
    return cells & -cells


class BitBoard:
    def __init__(self, puzzle: Stardoku, with_blocks: bool) -> None:
        self.stride = puzzle.width + 1  # The spare column keeps blocks from wrapping round.
        self.bit = {(row, column): 1 << row * self.stride + column for row, column in puzzle.cells}
        shape = puzzle.height, puzzle.width
        self.halo = {bit: self.mask(around(cell, *shape)) for cell, bit in self.bit.items()}
        self.with_blocks = with_blocks
        self.quotas = [Quota(self.mask(x.cells), puzzle._stars_in(x)) for x in puzzle.units]
        self.rules = [(self.mask(rule.cells), rule) for rule in puzzle._added]
        if with_blocks:
            # Two adjacent lines need twice the stars, but have hardly more room than one.
            self.quotas += [
                Quota(self.mask(a.cells + b.cells), 2 * puzzle._stars_in(a), a.rule == "row")
                for a, b in pairwise(puzzle._lines)
                if a.rule == b.rule
            ]

    def mask(self, cells: Iterable[Cell]) -> int:
        return sum(self.bit[cell] for cell in cells)

    def place(self, node: Node, star: int) -> Node:
        return node[0] | star, node[1] & ~(star | self.halo[star])

    def propagate(self, node: Node, changed: int) -> Node | None:
        """Apply the quotas and added rules until nothing changes. None if one can't be met."""
        while changed:
            free_before = node[1]
            for quota in self.quotas:
                if quota.cells & changed:
                    if (after := self.narrow(node, quota)) is None:
                        quota.failures += 1
                        return None
                    node = after
            for cells, rule in self.rules:
                if cells & changed:
                    if (after := self.follow(node, rule)) is None:
                        return None
                    node = after
            changed = free_before ^ node[1]
        return node

    def narrow(self, node: Node, quota: Quota) -> Node | None:
        stars, free = node
        missing = quota.stars - (stars & quota.cells).bit_count()
        if missing <= 0:
            return None if missing else (stars, free & ~quota.cells)
        blocks = self.cover(free & quota.cells, quota, missing + 1)
        if len(blocks) != missing:
            return None if len(blocks) < missing else node
        for block in blocks:  # There is just enough room, so each block has a star.
            if not block & node[1]:
                return None
            if block == lowest(block):
                node = self.place(node, block)
            else:
                node = node[0], node[1] & ~self.touching_all(block)
        return node

    def follow(self, node: Node, rule: Added) -> Node | None:
        stars, free = node
        bits = [self.bit[cell] for cell in rule.cells]
        kept = narrowed(rule, [(0, 1) if bit & free else (int(bit & stars > 0),) for bit in bits])
        if kept is None:
            return None
        for bit, values in zip(bits, kept, strict=True):
            if 1 not in values:
                node = node[0], node[1] & ~bit
            elif 0 not in values and bit & free:
                if not bit & node[1]:  # It touches a star that the rule has just placed.
                    return None
                node = self.place(node, bit)
        return node

    def cover(self, cells: int, quota: Quota, most: int) -> list[int]:
        """Split the cells into few blocks, greedily."""
        # Copying the lower row into the upper makes the sweep go from left to right.
        rest = cells | (cells >> self.stride & quota.cells) if quota.two_rows else cells
        blocks: list[int] = []
        while rest and len(blocks) < most:
            block = lowest(rest)
            if self.with_blocks:
                square = block * 0b11 * (1 + (1 << self.stride))
                block = max(square & rest, square >> 1 & rest, key=int.bit_count)
            blocks.append(block & cells)
            rest ^= block
        return blocks

    def touching_all(self, block: int) -> int:
        common = -1
        while block:
            common &= self.halo[lowest(block)]
            block ^= lowest(block)
        return common

    def tightest(self, node: Node) -> int:
        """The free cells of the quota that has fewest, and that failed most often."""
        free = node[1]
        quotas = (quota for quota in self.quotas if quota.cells & free)
        return free & min(quotas, key=lambda q: (q.cells & free).bit_count() / q.failures).cells
