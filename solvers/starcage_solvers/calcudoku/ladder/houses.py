"""A Calcudoku's *houses*, in which no digit repeats: lines, boxes, and cages without repeats."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

from starcage_common.messages import Message
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Unit


class House(NamedTuple):
    name: Unit | Message
    cells: tuple[Cell, ...]
    is_full: bool
    """Whether it holds every digit. A rectangle's short lines don't."""

    def __str__(self) -> str:
        return str(self.name)


class Overlap(NamedTuple):
    """A house that holds every digit, and another that shares several of its cells."""

    house: House
    other: House
    only_house: list[Cell]
    only_other: list[Cell]

    @classmethod
    def of(cls, house: House, other: House) -> "Overlap":
        only_house = [cell for cell in house.cells if cell not in other.cells]
        return cls(house, other, only_house, [x for x in other.cells if x not in house.cells])


class Band:
    """Adjacent lines or boxes that each hold every digit."""

    def __init__(self, houses: list[House], cages: tuple[Cage, ...], is_run: bool) -> None:
        self.houses, self._cages = houses, cages
        is_range = is_run and len(houses) > 2
        self.name = Message("hints.range", first=houses[0], last=houses[-1]) if is_range else houses

    @cached_property
    def parts(self) -> list[tuple[int, tuple[bool, ...]]]:
        """The cages that it meets, and which of their cells lie in it."""
        cells = {cell for house in self.houses for cell in house.cells}
        insides = (tuple(map(cells.__contains__, cage.cells)) for cage in self._cages)
        return [(number, inside) for number, inside in enumerate(insides) if any(inside)]


def cage_name(cage: Cage) -> Message:
    return Message("calcudoku_hints.cage", clue=cage.clue, cell=cage.cells[0])


class Houses:
    def __init__(self, puzzle: Calcudoku) -> None:
        def house(name: Unit | Message, cells: tuple[Cell, ...]) -> House:
            return House(name, cells, len(cells) == puzzle.size)

        self._puzzle, self.apart = puzzle, cache(puzzle._apart)
        lines = [house(line, line.cells) for line in puzzle._lines]
        self.rows, self.columns = lines[: puzzle.height], lines[puzzle.height :]
        self.boxes = [house(box, box.cells) for box in puzzle._boxes]
        cages = [] if puzzle.repeats else [house(cage_name(x), x.cells) for x in puzzle.cages]
        self.all = lines + self.boxes + cages
        self.of_cell: dict[Cell, list[int]] = {cell: [] for cell in puzzle.cells}
        """For each cell, the numbers of its houses."""
        for number, each in enumerate(self.all):
            for cell in each.cells:
                self.of_cell[cell].append(number)

    @cached_property
    def met_by_cage(self) -> list[list[House]]:
        """For each cage, its lines from the top left, and then its boxes."""

        def met(cells: tuple[Cell, ...]) -> list[House]:
            places = sorted({(cell[axis], axis) for cell in cells for axis in (0, 1)})
            lines = [(self.rows, self.columns)[axis][index] for index, axis in places]
            return lines + [box for box in self.boxes if not {*cells}.isdisjoint(box.cells)]

        return [met(cage.cells) for cage in self._puzzle.cages]

    @cached_property
    def overlaps(self) -> list[Overlap]:
        shared = Counter(x for numbers in self.of_cell.values() for x in combinations(numbers, 2))
        pairs = (x for (a, b), cells in shared.items() if cells > 1 for x in ((a, b), (b, a)))
        return [
            Overlap.of(self.all[a], self.all[b]) for a, b in sorted(pairs) if self.all[a].is_full
        ]

    @cached_property
    def bands(self) -> list[Band]:
        """The narrowest first."""
        return sorted([*self._line_bands(), *self._box_bands()], key=lambda band: len(band.houses))

    def _line_bands(self) -> Iterator[Band]:
        for lines in (x for x in (self.rows, self.columns) if x[0].is_full):
            for first, last in combinations_with_replacement(range(len(lines)), 2):
                yield Band(lines[first : last + 1], self._puzzle.cages, True)

    def _box_bands(self) -> Iterator[Band]:
        """Rectangles of boxes."""
        if not (box := self._puzzle.boxes) or not self.boxes[0].is_full:
            return
        down, across = self._puzzle.height // box[0], self._puzzle.width // box[1]
        spans = (combinations_with_replacement(range(side), 2) for side in (down, across))
        for (top, bottom), (left, right) in product(*spans):
            places = product(range(top, bottom + 1), range(left, right + 1))
            boxes = [self.boxes[row * across + column] for row, column in places]
            yield Band(boxes, self._puzzle.cages, top == bottom or right - left + 1 == across)
