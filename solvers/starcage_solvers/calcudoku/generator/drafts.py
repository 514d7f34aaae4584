"""Random cages on a filled board, and random small changes to them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import count
from random import Random

from starcage_models.calcudoku.check import results
from starcage_models.calcudoku.operators import Operator, hideable
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import beside
from starcage_solvers.calcudoku.generator.latin import random_latin_square
from starcage_solvers.calcudoku.two_steps import LARGEST_IN_KERNEL, Clue, Places, digits_left
from starcage_solvers.engines.budget import Budget
from starcage_solvers.generation.designs import Symmetry, Template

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
    singles_share: float
    """The most one-cell cages, as a share of the cells."""
    hides: bool = False
    """Whether the operators are left out of the clues."""


class Setter:
    """Draws drafts in one style, for one random Latin square."""

    def __init__(
        self, digits: range, style: Style, design: Template, symmetry: Symmetry | None, rng: Random
    ) -> None:
        size = len(digits)
        self.digits, self.size, self.style, self.rng = digits, size, style, rng
        self.square = bytes(digits[n - 1] for n in random_latin_square(size, rng))
        self.most_singles = round(style.singles_share * size * size)
        self.associative = [op for op in style.operators if op in (*hideable(3), Operator.OR)]
        self.cage_sizes = style.cage_sizes if self.associative else (2,)
        self.beside, self.image = _neighbours(size), _images(size, symmetry)
        self.drawn = [tuple(sorted(r * size + c for r, c in x)) for x in design.shapes.values()]
        self.givens: dict[int, int] = {}

    def draft(self) -> Draft:
        free = set(range(self.size**2)).difference(*self.drawn)
        groups = self._with_few_singles(lambda: self._carve(set(free)))
        return [self._clue(group) for group in (*self.drawn, *groups)]

    def redraw(self, draft: Draft, cell: int) -> Draft:
        """The draft with new cages, or new clues in the drawn ones, round this cell."""
        kept: Draft = []

        def carve() -> list[Places]:
            path = [cell]
            for _ in range(self.rng.randint(1, LONGEST_WALK)):
                path.append(self.rng.choice(self.beside[path[-1]]))
            walked = {*path, *(self.image[step] for step in path if self.image)}
            kept[:] = (clue for clue in draft if walked.isdisjoint(clue.cells))
            met = [clue.cells for clue in draft if not walked.isdisjoint(clue.cells)]
            freed = {cell for cells in met if cells not in self.drawn for cell in cells}
            return [
                *(x.cells for x in kept),
                *(x for x in met if x in self.drawn),
                *self._carve(freed),
            ]

        groups = self._with_few_singles(carve)
        return kept + [self._clue(group) for group in groups[len(kept) :]]

    def digits_left(self, draft: Draft, budget: Budget) -> bytes:
        """A large cage says little and is slow to read, so its cells count as having no clue."""
        clues = draft if not self.drawn else [part for x in draft for part in self._simplified(x)]
        return digits_left(self.digits, clues, budget)

    def _simplified(self, clue: Clue) -> Draft:
        if len(clue.cells) <= LARGEST_IN_KERNEL and self.givens.keys().isdisjoint(clue.cells):
            return [clue]
        return [
            Clue((cell,), Operator.ADD, self.givens[cell])
            if cell in self.givens
            else Clue((cell,), Operator.NO_CLUE, 0)
            for cell in clue.cells
        ]

    def puzzle(self, draft: Draft) -> Calcudoku:
        return Calcudoku(
            self.size,
            (clue.cage(self.size) for clue in draft),
            first_digit=self.digits[0],
            givens={divmod(cell, self.size): digit for cell, digit in self.givens.items()},
        )

    def _with_few_singles(self, carve: Callable[[], list[Places]]) -> list[Places]:
        """The first cages with few enough of one cell. A design may force more of those."""
        for tries in count(1):
            groups = carve()
            singles = sum(len(group) == 1 and group not in self.drawn for group in groups)
            if singles <= self.most_singles:
                break
            self.most_singles += bool(self.drawn or self.image) and not tries % 50
        return groups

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
                groups += self._with_image(cells, free) if self.image else [tuple(sorted(cells))]
        return groups

    def _with_image(self, cells: list[int], free: set[int]) -> list[Places]:
        """A cage that meets its image joins it, and shrinks until the two are small enough."""
        while True:
            image = {self.image[cell] for cell in cells}
            groups = [{*cells}, image] if image.isdisjoint(cells) else [image.union(cells)]
            if len(groups[0]) <= max(self.cage_sizes):
                free -= image
                return [tuple(sorted(group)) for group in groups]
            free.add(cells.pop())

    def _clue(self, cells: Places) -> Clue:
        digits = [self.square[cell] for cell in cells]
        fitting = self.style.operators if len(cells) == 2 else self.associative or [Operator.ADD]
        operator = self.rng.choice([op for op in fitting if _targets(op, digits)] or [Operator.ADD])
        targets = _targets(operator, digits)
        target = self.rng.choice(targets) if targets[1:] else targets[0]
        return Clue(cells, Operator.HIDDEN if self.style.hides else operator, target)


def _targets(operator: Operator, digits: list[int]) -> list[int]:
    made = results(operator, digits)
    return [n for n in made if n <= LARGEST_POWER] if operator is Operator.POWER else made


@cache
def _neighbours(size: int) -> list[list[int]]:
    return [
        [row * size + column for row, column in beside(divmod(cell, size), size, size)]
        for cell in range(size * size)
    ]


@cache
def _images(size: int, symmetry: Symmetry | None) -> list[int]:
    cells = (symmetry.image(divmod(cell, size), size) for cell in range(size**2) if symmetry)
    return [row * size + column for row, column in cells]
