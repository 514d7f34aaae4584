"""Boards with more crosses, whose solutions differ from a known one in a chosen cell."""

from collections.abc import Iterator
from copy import copy

from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Solution
from starcage_models.stardoku.puzzle import Stardoku


def perturb(puzzle: Stardoku, solution: Solution, cell: Cell) -> Iterator[Stardoku]:
    """Cross out a star; or all of a line but the cell and the stars that are far from it."""
    row, column = cell
    if solution[cell]:
        yield from _crossing(puzzle, {cell})
        return
    for line in puzzle.rows[row], puzzle.columns[column]:
        stars = [other for other in line if solution[other]]
        stars.sort(key=lambda star: abs(star[0] - row) + abs(star[1] - column))
        yield from _crossing(puzzle, set(line) - {cell, *stars[1:]})


def _crossing(puzzle: Stardoku, cells: set[Cell]) -> Iterator[Stardoku]:
    """Nothing, if a given star would go."""
    crossed = copy(puzzle)
    crossed._give(dict.fromkeys(cells.difference(puzzle.blocked), 0) | dict(puzzle.givens))
    if not any(map(puzzle.givens.get, cells)):
        yield crossed
