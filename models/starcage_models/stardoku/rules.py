"""The rules of a Stardoku, and the counts that they imply."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import TYPE_CHECKING, TypeVar

from starcage_common.messages import say
from starcage_models.core.automata import Constraint, Total, occurrences
from starcage_models.core.rules import Rule, Sum
from starcage_models.stardoku.pieces import ReachableTotals, Tiling, cover, piece

if TYPE_CHECKING:
    from starcage_models.core.cpsat import CpEncoding
    from starcage_models.core.encoding import Encoding
    from starcage_models.core.grid import Cell
    from starcage_models.core.puzzle import Puzzle, Unit
    from starcage_models.stardoku.puzzle import Stardoku

T = TypeVar("T")

_TILINGS = {
    "row": [Tiling(axis=0)],
    "column": [Tiling(axis=1)],
    "region": [Tiling(axis, parity) for axis in (0, 1) for parity in (0, 1)],
}


def rules(puzzle: Stardoku) -> Iterator[Rule]:
    for unit in puzzle.units:
        stars = puzzle._stars_in(unit)
        yield StarCount._between(stars, stars, unit.cells, unit, tilings=_TILINGS[unit.rule])
    yield NoTouching._own(puzzle.cells, name=say("rule.no_touching"))
    for cell in puzzle.blocked:
        yield Sum._between(0, 0, (cell,), name=say("rule.blocked"))


def implied_rules(puzzle: Stardoku, off: Container[str]) -> Iterator[Rule]:
    if surplus := puzzle._surplus:  # There is no solution, but a search would be slow to see that.
        yield StarCount._between(surplus, surplus, (), tilings=[Tiling(axis=0)])
    rows, columns = puzzle._lines[: puzzle.height], puzzle._lines[puzzle.height :]
    for axis, lines in enumerate((rows, columns)):
        stars = puzzle._stars_in(lines[0])
        if "bands" not in off:
            yield from _bands(axis, lines, stars)
        for regions in puzzle.regions, puzzle.second_regions:
            if regions and "cuts" not in off:
                yield from _cuts(axis, len(lines), stars, regions, puzzle.region_stars or 0)


def _bands(axis: int, lines: Sequence[Unit], stars: int) -> Iterator[Rule]:
    """Two adjacent lines have no more room than one, and need twice the stars."""
    for number, (a, b) in enumerate(pairwise(lines)):
        tilings = [Tiling(axis, number, lead) for lead in (0, 1)]
        yield StarCount._between(2 * stars, 2 * stars, a.cells + b.cells, a, b, tilings=tilings)


def _cuts(
    axis: int, length: int, line_stars: int, regions: Sequence[Sequence[Cell]], region_stars: int
) -> Iterator[Rule]:
    """The first k lines hold as many stars as k regions. So what sticks in equals what sticks out.

    A A B B    The first two rows hold as many stars as A and B.
    A A B C    C sticks in at r2c4,
    A D C C    and A sticks out at r3c1: both have a star, or neither.
    D D D C
    """
    for lines in range(1, length):
        sticking_in, sticking_out, owed = [], [], lines * line_stars
        for region in regions:
            inside = [cell for cell in region if cell[axis] < lines]
            if 2 * len(inside) > len(region):
                sticking_out += [cell for cell in region if cell[axis] >= lines]
                owed -= region_stars
            else:
                sticking_in += inside
        cells, weights = (*sticking_in, *sticking_out), (1,) * len(sticking_in)
        weights += (-1,) * len(sticking_out)
        yield StarCount._between(owed, owed, cells, weights=weights, tilings=[Tiling(axis, lines)])


@dataclass(frozen=True, init=False, eq=False, repr=False)
class StarCount(Sum):
    """An exact sum of stars, which can be counted by 2×2 blocks since they never touch.

    The cells that add come before those that are taken away.
    """

    tilings: Sequence[Tiling] = ()

    def _public_forms(self) -> Iterator[Rule]:
        yield Sum(self.cells, self.exactly, weights=self.weights)

    def _constraints(self, puzzle: Puzzle) -> Iterator[Constraint]:
        total, width = self.exactly or 0, puzzle.cells[-1][1] + 1
        bounds = ReachableTotals(width, total)
        yield Constraint(puzzle._places(self.cells), Total(total, total), self.weights, bounds)

    def _encode(self, encoding: Encoding) -> None:
        adding, total = self.weights.count(1), self.exactly or 0
        plus, minus = self.cells[:adding], self.cells[adding:]
        if not encoding.uses("pieces"):
            encoding.formula.difference(total, encoding.marks(plus), encoding.marks(minus))
            return
        for tiling in self.tilings:
            pieces = cover(encoding, plus, tiling), cover(encoding, minus, tiling)
            encoding.formula.difference(total, *pieces)

    def _post(self, model: CpEncoding) -> None:
        self._encode(model)


class NoTouching(Rule):
    """On a whole board: no two stars share a side or a corner. So a 2×2 block has one at most."""

    def _public_forms(self) -> Iterator[Rule]:
        return (Sum(block, at_most=1) for block in self._blocks())

    def _constraints(self, puzzle: Puzzle) -> Iterator[Constraint]:
        at_most_one = occurrences(1, puzzle.domain, 0, 1)
        return (Constraint(puzzle._places(block), at_most_one) for block in self._blocks())

    def _encode(self, encoding: Encoding) -> None:
        formula = encoding.formula
        if encoding.uses("pieces"):
            for block in self._blocks():
                piece(encoding, block)
        elif formula.keeps_sums:
            for block in self._blocks():
                formula.at_most_one(encoding.marks(block))
        else:
            for one_is_empty in self._pairs([-star for star in encoding.marks(self.cells)]):
                formula.add(one_is_empty)

    def _post(self, model: CpEncoding) -> None:
        if model.tuned:
            self._encode(model)
        else:
            for a, b in self._pairs(model.numbers(self.cells)):
                model.cp.add(a + b <= 1)

    def _blocks(self) -> Iterable[tuple[Cell, ...]]:
        last_row, last_column = self.cells[-1]
        if not last_row or not last_column:  # A single line has only halves of blocks.
            return pairwise(self.cells)
        corners = product(range(last_row), range(last_column))
        return (((r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)) for r, c in corners)

    def _pairs(self, stars: list[T]) -> Iterator[tuple[T, T]]:
        width = self.cells[-1][1] + 1
        rows = [stars[start : start + width] for start in range(0, len(stars), width)]
        for row, below in zip(rows, [*rows[1:], []], strict=True):
            for neighbours in (row, row[1:]), (row, below), (row, below[1:]), (row[1:], below):
                yield from zip(*neighbours, strict=False)
