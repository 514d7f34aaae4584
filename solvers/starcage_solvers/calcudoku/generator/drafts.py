"""Random cages on a filled board, and random small changes to them."""

from dataclasses import dataclass
from functools import cache
from random import Random

from starcage_models.calcudoku.operators import Operator, hideable
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.calcudoku.rules import results
from starcage_models.core.grid import beside
from starcage_solvers.calcudoku.generator.latin import random_latin_square
from starcage_solvers.calcudoku.generator.two_steps import Clue, Places

Draft = list[Clue]
"""A board in the making. The setter's square solves it, but maybe others do too."""

LARGEST_POWER = 10**6
LONGEST_WALK = 4
"""A change redraws the cages that a random walk of up to this many steps meets."""


@dataclass(frozen=True)
class Style:
    cage_sizes: tuple[int, ...]
    """To draw from. A cage that is hemmed in stays smaller."""
    operators: tuple[Operator, ...]
    """To draw from, among those that fit the cage."""
    one_cell_share: float
    """The most one-cell cages, as a share of the cells."""
    hides: bool = False
    """Whether the operators are left out of the clues."""


class Setter:
    """Draws drafts in one style, for one random Latin square."""

    def __init__(self, digits: range, style: Style, rng: Random) -> None:
        size = len(digits)
        self.digits, self.size, self.style, self.rng = digits, size, style, rng
        self.square = bytes(digits[n - 1] for n in random_latin_square(size, rng))
        self.most_givens = round(style.one_cell_share * size * size)
        self.associative = [op for op in style.operators if op in (*hideable(3), Operator.OR)]
        self.cage_sizes = style.cage_sizes if self.associative else (2,)
        self.beside = _neighbours(size)

    def draft(self) -> Draft:
        while True:
            groups = self._carve(set(range(self.size**2)))
            if sum(len(group) == 1 for group in groups) <= self.most_givens:
                return [self._clue(group) for group in groups]

    def redraw(self, draft: Draft, cell: int) -> Draft:
        """The draft with new cages in place of a few that lie round this cell."""
        while True:
            path = [cell]
            for _ in range(self.rng.randint(1, LONGEST_WALK)):
                path.append(self.rng.choice(self.beside[path[-1]]))
            walked = set(path)
            kept = [clue for clue in draft if walked.isdisjoint(clue.cells)]
            freed = {c for clue in draft if not walked.isdisjoint(clue.cells) for c in clue.cells}
            groups = self._carve(freed)
            lengths = [len(group) for group in groups] + [len(clue.cells) for clue in kept]
            if lengths.count(1) <= self.most_givens:
                return kept + [self._clue(group) for group in groups]

    def puzzle(self, draft: Draft) -> Calcudoku:
        return Calcudoku(
            self.size, (clue.cage(self.size) for clue in draft), first_digit=self.digits[0]
        )

    def _carve(self, free: set[int]) -> list[Places]:
        """Grow cages from random cells, until none is free."""
        groups = []
        for start in sorted(sorted(free), key=lambda _: self.rng.random()):
            if start in free:
                free.remove(start)
                cells = [start]
                for _ in range(self.rng.choice(self.cage_sizes) - 1):
                    if rim := [c for cell in cells for c in self.beside[cell] if c in free]:
                        cells.append(self.rng.choice(rim))
                        free.remove(cells[-1])
                groups.append(tuple(sorted(cells)))
        return groups

    def _clue(self, cells: Places) -> Clue:
        digits = [self.square[cell] for cell in cells]
        fitting = self.style.operators if len(cells) == 2 else self.associative or [Operator.ADD]
        operator = self.rng.choice([op for op in fitting if _targets(op, digits)])
        first, *more = _targets(operator, digits)
        target = self.rng.choice([first, *more]) if more else first
        return Clue(cells, Operator.HIDDEN if self.style.hides else operator, target)


def _targets(operator: Operator, digits: list[int]) -> list[int]:
    made = results(operator, digits)
    return [n for n in made if n <= LARGEST_POWER] if operator is Operator.POWER else made


@cache
def _neighbours(size: int) -> list[list[int]]:
    return [
        [row * size + column for row, column in beside(divmod(cell, size), size)]
        for cell in range(size * size)
    ]
