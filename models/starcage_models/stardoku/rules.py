"""The rules of a Stardoku, and the counts that they imply."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import pairwise, product
from typing import TYPE_CHECKING, TypeVar

from starcage_models.core.automata import Constraint, WeightedSum
from starcage_models.core.rules import Rule, Sum
from starcage_models.stardoku.pieces import ReachableTotals, Tiling, cover, piece

if TYPE_CHECKING:
    from starcage_models.core.cpsat import CpEncoding
    from starcage_models.core.encoding import Encoding
    from starcage_models.core.grid import Cell
    from starcage_models.core.puzzle import Puzzle
    from starcage_models.stardoku.puzzle import Stardoku

T = TypeVar("T")

_TILINGS = {
    "row": [Tiling(axis=0)],
    "column": [Tiling(axis=1)],
    "region": [Tiling(axis, parity) for axis in (0, 1) for parity in (0, 1)],
}


def rules(puzzle: Stardoku) -> Iterator[Rule]:
    stars = puzzle.stars
    for unit in puzzle.units:
        yield StarCount(unit.cells, stars, stars, tilings=_TILINGS[unit.rule], units=(unit,))
    yield NoTouching(puzzle.cells, puzzle.size)
    for cell in puzzle.blocked:
        yield Sum((cell,), 0, 0)


def implied_rules(puzzle: Stardoku) -> Iterator[Rule]:
    for axis in 0, 1:
        yield from _bands(puzzle, axis)
        yield from _cuts(puzzle, axis)


def _bands(puzzle: Stardoku, axis: int) -> Iterator[Rule]:
    """Two adjacent lines have no more room than one, and need twice the stars."""
    lines, stars = puzzle.units[axis * puzzle.size :][: puzzle.size], 2 * puzzle.stars
    for number, (a, b) in enumerate(pairwise(lines)):
        tilings = [Tiling(axis, number, lead) for lead in (0, 1)]
        yield StarCount(a.cells + b.cells, stars, stars, tilings=tilings, units=(a, b))


def _cuts(puzzle: Stardoku, axis: int) -> Iterator[Rule]:
    """The first k lines hold as many stars as k regions. So what sticks in equals what sticks out.

    A A B B    The first two rows hold as many stars as A and B.
    A A B C    C sticks in at r2c4,
    A D C C    and A sticks out at r3c1: both have a star, or neither.
    D D D C
    """
    for lines in range(1, puzzle.size):
        sticking_in, sticking_out, regions = [], [], 0
        for region in puzzle.regions:
            inside = [cell for cell in region if cell[axis] < lines]
            if 2 * len(inside) > len(region):
                sticking_out += [cell for cell in region if cell[axis] >= lines]
                regions += 1
            else:
                sticking_in += inside
        owed = (lines - regions) * puzzle.stars
        yield StarCount(
            tuple(sticking_in), owed, owed, tuple(sticking_out), tilings=[Tiling(axis, lines)]
        )


@dataclass(frozen=True)
class StarCount(Sum):
    """An exact sum of stars, which can be counted by 2×2 blocks since they never touch."""

    _: KW_ONLY
    tilings: Sequence[Tiling]

    def constraints(self, puzzle: Puzzle) -> Iterator[Constraint]:
        (plain,) = super().constraints(puzzle)
        width = puzzle.cells[-1][1] + 1
        yield plain._replace(bounds=ReachableTotals(width, self.low, plain.negated))

    def encode(self, encoding: Encoding) -> None:
        if not encoding.tuned:
            super().encode(encoding)
            return
        for tiling in self.tilings:
            plus, minus = cover(encoding, self.cells, tiling), cover(encoding, self.minus, tiling)
            encoding.formula.difference(self.low, plus, minus)

    def post(self, model: CpEncoding) -> None:
        if model.tuned:
            self.encode(model)
        else:
            super().post(model)


@dataclass(frozen=True)
class NoTouching(Rule):
    """On a square board: no two stars share a side or a corner. So a 2×2 block has one at most."""

    size: int

    def constraints(self, puzzle: Puzzle) -> Iterator[Constraint]:
        for block in self._blocks():
            yield Constraint(puzzle._places(block), WeightedSum((0, 1), 0, 1))

    def encode(self, encoding: Encoding) -> None:
        formula = encoding.formula
        if encoding.tuned:
            for block in self._blocks():
                piece(encoding, block)
        elif formula.keeps_sums:
            for block in self._blocks():
                formula.at_most_one(encoding.marks(block))
        else:
            for one_is_empty in self._pairs([-star for star in encoding.marks(self.cells)]):
                formula.add(one_is_empty)

    def post(self, model: CpEncoding) -> None:
        if model.tuned:
            self.encode(model)
        else:
            for a, b in self._pairs(model.numbers(self.cells)):
                model.cp.add(a + b <= 1)

    def _blocks(self) -> Iterator[tuple[Cell, ...]]:
        for r, c in product(range(self.size - 1), repeat=2):
            yield (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)

    def _pairs(self, stars: list[T]) -> Iterator[tuple[T, T]]:
        rows = [stars[start : start + self.size] for start in range(0, len(stars), self.size)]
        for row, below in zip(rows, [*rows[1:], []], strict=True):
            for neighbours in (row, row[1:]), (row, below), (row, below[1:]), (row[1:], below):
                yield from zip(*neighbours, strict=False)
