"""Random cages on a filled board, and random small changes to them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count, product
from random import Random

from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.check import results
from starcage_models.calcudoku.operators import Operator, hideable
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import all_cells, beside
from starcage_models.core.puzzle import Solution
from starcage_solvers.calcudoku.generator.filling import random_filling
from starcage_solvers.calcudoku.two_steps import LARGEST_IN_KERNEL, Clue, Places, Rounds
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

    @property
    def associative(self) -> list[Operator]:
        """The operators for cages of more than two cells."""
        return [op for op in self.operators if op in (*hideable(3), Operator.OR)]


class Setter:
    """Draws drafts in one style, for one random filling of the board: its *square*."""

    def __init__(
        self,
        digits: Sequence[int],
        style: Style,
        design: Template,
        symmetry: Symmetry | None,
        rng: Random,
        boxes: tuple[int, int] | None = None,
        repeats: bool = True,
        start: Solution | None = None,
    ) -> None:
        """`start` is a filling that has the design's givens."""
        height, width = design.sides
        self.board = blank(design.sides, digits, boxes, repeats)
        self.style, self.rng, self.rounds = style, rng, _rounds(self.board)
        self.design = design
        shapes = [] if repeats else [*design.shapes.values()]
        self.square = random_filling(self.board, shapes, rng, start)
        self.most_singles = round(style.singles_share * height * width)
        self.associative = style.associative
        self.cage_sizes = style.cage_sizes if self.associative else (2,)
        self.beside, self.image = _neighbours(height, width), _images(height, width, symmetry)
        self.drawn = [self.board._places(sorted(x)) for x in design.shapes.values()]
        self.givens: dict[int, int] = {}
        """Those that a drawn cage needs, beside the design's."""

    def draft(self) -> Draft:
        free = set(range(len(self.square))).difference(*self.drawn)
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

    def with_single(self, draft: Draft, cell: int) -> Draft:
        """The draft with this cell as a cage of its own, even if the style has no room for that."""
        singles = {cell, self.image[cell]} if self.image else {cell}
        kept = [clue for clue in draft if singles.isdisjoint(clue.cells)]
        freed = set(range(len(self.square))).difference(singles, *(clue.cells for clue in kept))
        draft = [*kept, *map(self._clue, [*zip(sorted(singles)), *self._carve(freed)])]
        self.most_singles = max(self.most_singles, sum(len(clue.cells) == 1 for clue in draft))
        return draft

    def wrong_clue(self, clue: Clue) -> Clue:
        """One that would be right if one of its digits were another. The same, if there is none."""
        digits = [self.square[cell] for cell in clue.cells]
        hidden = clue.operator is Operator.HIDDEN
        operators = hideable(len(digits)) if hidden else [clue.operator]
        right = {target for op in operators for target in results(op, digits)}
        wrong = [
            target
            for place, other in product(range(len(digits)), self.board.domain)
            for op in operators
            for target in _targets(op, [*digits[:place], other, *digits[place + 1 :]])
            if target not in right
        ]
        return clue._replace(target=self.rng.choice(wrong)) if wrong else clue

    def digits_left(self, draft: Draft, budget: Budget) -> bytes:
        """A large cage says little and is slow to read, so its cells count as having no clue."""
        clues = draft if not self.drawn else [part for x in draft for part in self._simplified(x)]
        return self.rounds.digits_left(clues, budget)

    def is_allowed(self, cage: Collection[int]) -> bool:
        """Whether its digits repeat only if they may."""
        return self.board.repeats or len({self.square[cell] for cell in cage}) == len(cage)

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
        needed = {self.board.cells[cell]: digit for cell, digit in self.givens.items()}
        return self.board._changed(
            cages=[clue.cage(self.board.width) for clue in draft],
            givens={**self.design.givens, **needed},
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
                    rim = [c for cell in cells for c in self.beside[cell] if c in free]
                    if not self.board.repeats:
                        rim = [cell for cell in rim if self.is_allowed([*cells, cell])]
                    if rim:
                        cells.append(self.rng.choice(rim))
                        free.remove(cells[-1])
                groups += self._with_image(cells, free) if self.image else [tuple(sorted(cells))]
        return groups

    def _with_image(self, cells: list[int], free: set[int]) -> list[Places]:
        """A cage that meets its image joins it, and shrinks until the two are small and allowed."""
        while True:
            image = {self.image[cell] for cell in cells}
            groups = [{*cells}, image] if image.isdisjoint(cells) else [image.union(cells)]
            if len(groups[0]) <= max(self.cage_sizes) and all(map(self.is_allowed, groups)):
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


@lru_cache(maxsize=16)
def blank(
    sides: tuple[int, int], digits: Sequence[int], boxes: tuple[int, int] | None, repeats: bool
) -> Calcudoku:
    """The variant, with no clues yet. Raises `PuzzleError` if there is no such board."""
    cages = (Cage([cell], Operator.NO_CLUE, None) for cell in all_cells(*sides))
    return Calcudoku(sides, cages, digits=digits, boxes=boxes, repeats=repeats)


_rounds = lru_cache(maxsize=4)(Rounds)


def _targets(operator: Operator, digits: list[int]) -> list[int]:
    made = results(operator, digits)
    return [n for n in made if n <= LARGEST_POWER] if operator is Operator.POWER else made


@cache
def _neighbours(height: int, width: int) -> list[list[int]]:
    return [
        [row * width + column for row, column in beside(cell, height, width)]
        for cell in all_cells(height, width)
    ]


@cache
def _images(height: int, width: int, symmetry: Symmetry | None) -> list[int]:
    cells = (symmetry.image(cell, height, width) for cell in all_cells(height, width) if symmetry)
    return [row * width + column for row, column in cells]
