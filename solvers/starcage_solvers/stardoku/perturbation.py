"""Boards with more blocked cells, whose solutions differ from a known one in a chosen cell."""

from collections.abc import Iterator

from starcage_models.core.board import BLOCKED
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Solution
from starcage_models.stardoku.puzzle import Stardoku


def perturb(puzzle: Stardoku, solution: Solution, cell: Cell) -> Iterator[Stardoku]:
    """Block a star; or block all of a line but the cell and the stars that are far from it."""
    row, column = cell
    if solution[cell]:
        yield from _blocking(puzzle, {cell})
        return
    for line in puzzle.rows[row], puzzle.columns[column]:
        stars = [other for other in line if solution[other]]
        stars.sort(key=lambda star: abs(star[0] - row) + abs(star[1] - column))
        yield from _blocking(puzzle, set(line) - {cell, *stars[1:]})


def _blocking(puzzle: Stardoku, cells: set[Cell]) -> Iterator[Stardoku]:
    """Nothing, if a whole region would go."""
    numbers = zip(puzzle.cells, puzzle.layout, strict=True)
    kept = {
        cell: str(number) for cell, number in numbers if number != BLOCKED and cell not in cells
    }
    if len(set(kept.values())) == puzzle.size:
        yield Stardoku(puzzle.stars, [[kept.get(cell) for cell in row] for row in puzzle.rows])
