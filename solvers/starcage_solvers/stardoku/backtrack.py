"""Stardoku by backtracking.

A set of cells is an integer with a bit for each cell. A *node* is the set of stars and the set
of *free* cells, which may still get one. A *quota* is a set of cells that needs a number of stars.
A *block* is a part of a 2×2 square, and so holds at most one star.

The search chooses a quota, and guesses a star in one of its free cells. Then it goes on without.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from starcage_models.core.grid import Cell, around
from starcage_models.core.puzzle import Values
from starcage_models.core.rules import Added
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.narrowing import narrowed
from starcage_solvers.engines.settings import Strategy
from starcage_solvers.engines.tree_search import Branch, Cause, Guess, TreeSearch

Node = tuple[int, int]


@dataclass(slots=True)
class Quota:
    cells: int
    stars: int
    cause: Cause
    two_rows: bool = False
    failures: int = 1


def solutions(puzzle: Stardoku, budget: Budget, strategy: Strategy) -> Iterator[Values]:
    search = StarSearch(puzzle, budget, strategy)
    stars = search.mask(cell for cell, star in puzzle.givens.items() if star)
    free = search.mask(puzzle.cells) & ~search.mask({*puzzle.blocked, *puzzle.givens})
    return search.solutions((stars, free))


def lowest(cells: int) -> int:
    return cells & -cells


def each(cells: int) -> Iterator[int]:
    while cells:
        yield (bit := lowest(cells))
        cells ^= bit


def values_at(node: Node, bit: int) -> Sequence[int]:
    return (0, 1) if bit & node[1] else (int(bit & node[0] > 0),)


def lacking(node: Node, quota: Quota) -> int:
    return quota.stars - (node[0] & quota.cells).bit_count()


class StarSearch(TreeSearch[Node]):
    puzzle: Stardoku

    def __init__(self, puzzle: Stardoku, budget: Budget, strategy: Strategy) -> None:
        super().__init__(puzzle, budget, strategy)
        self.stride = puzzle.width + 1  # The spare column keeps blocks from wrapping round.
        self.bit = {(row, column): 1 << row * self.stride + column for row, column in puzzle.cells}
        shape = puzzle.height, puzzle.width
        self.halo = {bit: self.mask(around(cell, *shape)) for cell, bit in self.bit.items()}
        self.square = 0b11 | 0b11 << self.stride
        self.with_blocks = self.propagation == "full"
        self.rules = [(self.mask(rule.cells), rule) for rule in puzzle._added]
        self.quotas: list[Quota] = []
        for unit in puzzle.units:
            cause: Cause = "region" if unit.rule == "region" else "rule", unit.cells
            self.quotas.append(Quota(self.mask(unit.cells), puzzle._stars_in(unit), cause))
        for a, b in pairwise(puzzle._lines):
            # Two adjacent lines need twice the stars, but have hardly more room than one.
            if a.rule == b.rule and self.with_blocks:
                band, stars = a.cells + b.cells, 2 * puzzle._stars_in(a)
                self.quotas.append(Quota(self.mask(band), stars, ("band", band), a.rule == "row"))

    def mask(self, cells: Iterable[Cell]) -> int:
        return sum(map(self.bit.__getitem__, cells))

    def cell(self, bit: int) -> Cell:
        return divmod(bit.bit_length() - 1, self.stride)

    def place(self, node: Node, star: int) -> Node:
        return node[0] | star, node[1] & ~(star | self.halo[star])

    def candidates(self, node: Node) -> list[Sequence[int]]:
        return [values_at(node, bit) for bit in self.bit.values()]

    def is_solved(self, node: Node) -> bool:
        return not node[1]

    def solution(self, node: Node) -> Values:
        return bytes(bool(node[0] & bit) for bit in self.bit.values())

    def branches(self, node: Node) -> Iterator[Branch[Node]]:
        def struck(star: int) -> int:
            return (free & ~self.look_ahead(self.place(node, star), star)[1]).bit_count()

        stars, free = node
        quotas = [quota for quota in self.quotas if quota.cells & free]
        if self.propagation == "plain":  # Only then does a full quota keep its free cells.
            quotas = [quota for quota in quotas if lacking(node, quota)]
        sizes = [(quota.cells & free).bit_count() for quota in quotas]
        quota = quotas[self.choose(sizes, [quota.failures for quota in quotas])]
        star = next(iter(self.ordered(each(quota.cells & free), struck)))
        guess = {self.cell(star): 1}
        yield "guess", guess, (stars | star, free ^ star)
        yield "refuted", guess, (stars, free ^ star)

    def propagate(self, node: Node, guess: Guess) -> tuple[Node, Cause | None]:
        if not guess and self.puzzle._surplus:
            return node, ("cut", self.puzzle.cells)
        stars, free = node
        changed, halos = self.mask(guess or self.puzzle.cells), 0
        for star in each(stars & changed):
            if touching := stars & self.halo[star]:
                return node, ("touching", [*map(self.cell, each(star | touching))])
            halos |= self.halo[star]
        if self.propagation == "plain":
            blank = free if stars.bit_count() == self.puzzle.height * self.puzzle.stars else 0
            return self.check((stars, free ^ blank), changed | blank)
        if self.propagation == "forward":
            node = self.look_ahead((stars, free & ~halos), changed)
            node, cause = self.check(node, changed | free ^ node[1])
        else:
            node, cause = self.fixed_point((stars, free & ~halos), changed | halos)
        self.counts["propagations"] += (free ^ node[1]).bit_count()
        return node, cause

    def check(self, node: Node, changed: int) -> tuple[Node, Cause | None]:
        """Look for a quota with too many stars or too few free cells, or a broken rule."""
        for quota in (quota for quota in self.quotas if quota.cells & changed):
            if not 0 <= lacking(node, quota) <= (quota.cells & node[1]).bit_count():
                quota.failures += 1
                return node, quota.cause
        for rule in (rule for cells, rule in self.rules if cells & changed):
            if not narrowed(rule, [values_at(node, self.bit[cell]) for cell in rule.cells]):
                return node, ("rule", rule.cells)
        return node, None

    def look_ahead(self, node: Node, changed: int) -> Node:
        """Strike the cells that a quota or an added rule now leaves no star."""
        stars, free = node
        for quota in self.quotas:
            if quota.cells & changed and not lacking(node, quota):
                free &= ~quota.cells
        for cells, rule in self.rules:
            if cells & changed and (after := self.follow(node, rule)):
                free &= after[1]
        return stars, free

    def fixed_point(self, node: Node, changed: int) -> tuple[Node, Cause | None]:
        """Apply the quotas and added rules until nothing changes, or one can't be met."""
        while changed:
            free_before = node[1]
            for quota in self.quotas:
                if quota.cells & changed:
                    if (after := self.narrow(node, quota)) is None:
                        quota.failures += 1
                        return node, quota.cause
                    node = after
            for cells, rule in self.rules:
                if cells & changed:
                    if (after := self.follow(node, rule)) is None:
                        return node, ("rule", rule.cells)
                    node = after
            changed = free_before ^ node[1]
        return node, None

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
        bits = [self.bit[cell] for cell in rule.cells]
        kept = narrowed(rule, values := [values_at(node, bit) for bit in bits])
        if kept is None:
            return None
        for bit, before, after in zip(bits, values, kept, strict=True):
            if 1 not in after:
                node = node[0], node[1] & ~bit
            elif 0 not in after and 0 in before and self.propagation != "forward":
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
                square = block * self.square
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
