"""Stardoku as a formula: the plain rules, or with the counts that they imply."""

from collections.abc import Iterable
from itertools import pairwise, product

from starcage_models.core.cnf import Formula, Variables
from starcage_models.core.grid import Cell
from starcage_models.stardoku.cuts import cuts
from starcage_models.stardoku.puzzle import Stardoku


def encode(puzzle: Stardoku, formula: Formula) -> Variables:
    size, variables = puzzle.size, _stars(puzzle, formula)
    stars = range(1, variables.last + 1)
    rows = [stars[start : start + size] for start in range(0, len(stars), size)]
    columns = [stars[start::size] for start in range(size)]
    regions = [[rows[row][column] for row, column in region] for region in puzzle.regions]
    for unit in (*rows, *columns, *regions):
        formula.exactly(puzzle.stars, unit)
    if formula.keeps_sums:
        for (row, below), left in product(pairwise(rows), range(size - 1)):
            formula.at_most_one([*row[left : left + 2], *below[left : left + 2]])
        return variables
    for row, below in zip(rows, [*rows[1:], range(0)], strict=True):
        for neighbours in (row, row[1:]), (row, below), (row, below[1:]), (row[1:], below):
            for a, b in zip(*neighbours, strict=False):
                formula.add((-a, -b))
    return variables


def encode_tuned(puzzle: Stardoku, formula: Formula) -> Variables:
    """The same rules, counted over pieces of 2×2 blocks, with the counts that they imply."""
    stars, variables = puzzle.stars, _stars(puzzle, formula)
    pieces = Pieces(puzzle, formula)
    for axis, lines in enumerate((puzzle.rows, puzzle.columns)):
        for line in lines:
            formula.exactly(stars, pieces.cover(line, axis, 0))
        for number, (a, b) in enumerate(pairwise(lines)):
            for lead in 0, 1:  # Two adjacent lines, with their blocks laid in both ways.
                head = pieces.cover(a[:lead] + b[:lead], axis, number)
                formula.exactly(2 * stars, head + pieces.cover(a[lead:] + b[lead:], axis, number))
        for region, parity in product(puzzle.regions, (0, 1)):
            formula.exactly(stars, pieces.cover(region, axis, parity))
        for line_count, (gained, lost, owed) in enumerate(cuts(puzzle, axis), 1):
            empty = [-piece for piece in pieces.cover(lost, axis, line_count)]
            formula.exactly(owed + len(empty), pieces.cover(gained, axis, line_count) + empty)
    return variables


def _stars(puzzle: Stardoku, formula: Formula) -> Variables:
    size = puzzle.size
    stars = formula.variables(size * size)
    for (row, column), star in *((cell, 0) for cell in puzzle.blocked), *puzzle.givens.items():
        formula.add([stars[row * size + column] * (1 if star else -1)])
    legend = [f"Variable row * {size} + column + 1 is true if that cell has a star."]
    legend.append("Rows and columns count from 0.")
    return Variables([{1: star, 0: -star} for star in stars], stars[-1], legend)


class Pieces(dict[tuple[Cell, ...], int]):
    """For each part of a 2×2 block, whether it holds a star. It can't hold two."""

    def __init__(self, puzzle: Stardoku, formula: Formula) -> None:
        """The formula's first variables are the cells' stars."""
        super().__init__({(cell,): star for star, cell in enumerate(puzzle.cells, 1)})
        self.formula = formula

    def __missing__(self, piece: tuple[Cell, ...]) -> int:
        total = self[piece] = self.formula.variables(1)[0]
        for axis in 0, 1:
            one = tuple(cell for cell in piece if cell[axis] == piece[0][axis])
            other = tuple(cell for cell in piece if cell not in one)
            if other:
                self.formula.exactly_one([-total, self[one], self[other]])
        return total

    def cover(self, cells: Iterable[Cell], axis: int, parity: int) -> list[int]:
        """Pieces for these cells, swept in strips of two lines that start at this parity."""
        pieces: list[list[Cell]] = []
        last_strip, reach = None, 0
        for strip, place, cell in sorted(((c[axis] - parity) // 2, c[1 - axis], c) for c in cells):
            if strip != last_strip or place > reach:
                pieces.append([])
                last_strip, reach = strip, place + 1
            pieces[-1].append(cell)
        return [self[tuple(sorted(piece))] for piece in pieces]
