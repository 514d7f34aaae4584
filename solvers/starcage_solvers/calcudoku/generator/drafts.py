"""Random cages on a filled board, and random small changes to them."""

from dataclasses import dataclass
from functools import cache
from math import prod
from random import Random

from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_models.core.grid import beside
from starcage_solvers.calcudoku.generator.latin import random_latin_square
from starcage_solvers.calcudoku.generator.two_steps import Clue, Shape

Draft = list[Clue]
"""A board in the making. The setter's square solves it, but maybe others do too."""

LONGEST_WALK = 4
"""A change redraws the cages that a random walk of up to this many steps meets."""


@dataclass(frozen=True)
class Style:
    cage_sizes: tuple[int, ...]
    """To draw from. A cage that is hemmed in stays smaller."""
    operators: str
    """To draw from, among those that fit the cage."""
    one_cell_share: float
    """The most one-cell cages, as a share of the cells."""


class Setter:
    """Draws drafts in one style, for one random Latin square."""

    def __init__(self, size: int, style: Style, rng: Random) -> None:
        self.size, self.style, self.rng = size, style, rng
        self.square = random_latin_square(size, rng)
        self.most_givens = round(style.one_cell_share * size * size)
        self.beside = _neighbours(size)

    def draft(self) -> Draft:
        while True:
            shapes = self._carve(set(range(self.size**2)))
            if sum(len(shape) == 1 for shape in shapes) <= self.most_givens:
                return [self._clue(shape) for shape in shapes]

    def redraw(self, draft: Draft, cell: int) -> Draft:
        """The draft with new cages in place of a few that lie round this cell."""
        while True:
            path = [cell]
            for _ in range(self.rng.randint(1, LONGEST_WALK)):
                path.append(self.rng.choice(self.beside[path[-1]]))
            walked = set(path)
            kept = [clue for clue in draft if walked.isdisjoint(clue.cells)]
            freed = {c for clue in draft if not walked.isdisjoint(clue.cells) for c in clue.cells}
            shapes = self._carve(freed)
            lengths = [len(shape) for shape in shapes] + [len(clue.cells) for clue in kept]
            if lengths.count(1) <= self.most_givens:
                return kept + [self._clue(shape) for shape in shapes]

    def puzzle(self, draft: Draft) -> Calcudoku:
        cages = (
            Cage((divmod(cell, self.size) for cell in clue.cells), clue.operator, clue.target)
            for clue in draft
        )
        return Calcudoku(self.size, cages)

    def _carve(self, free: set[int]) -> list[Shape]:
        """Grow cages from random cells, until none is free."""
        shapes = []
        for start in sorted(sorted(free), key=lambda _: self.rng.random()):
            if start in free:
                free.remove(start)
                cells = [start]
                for _ in range(self.rng.choice(self.style.cage_sizes) - 1):
                    if rim := [c for cell in cells for c in self.beside[cell] if c in free]:
                        cells.append(self.rng.choice(rim))
                        free.remove(cells[-1])
                shapes.append(tuple(sorted(cells)))
        return shapes

    def _clue(self, cells: Shape) -> Clue:
        digits = sorted([self.square[cell] for cell in cells])
        targets = {"+": sum(digits), "*": prod(digits)}
        if len(digits) == 2:
            low, high = digits
            targets["-"] = high - low
            if high % low == 0:
                targets["/"] = high // low
        sign = self.rng.choice([sign for sign in self.style.operators if sign in targets])
        return Clue(cells, sign, targets[sign])


@cache
def _neighbours(size: int) -> list[list[int]]:
    return [
        [row * size + column for row, column in beside(divmod(cell, size), size)]
        for cell in range(size * size)
    ]
