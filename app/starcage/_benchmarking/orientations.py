"""A puzzle in eight orientations. To a solver each is another search with the same answer.

For a board, 0 to 3 are quarter turns to the right, and 4 to 7 are the same after a left-right
mirror. A sentence gets its words in other orders.
"""

from collections.abc import Mapping
from random import Random

from starcage_benchmarks.harness.records import Oriented
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.board import Board
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle
from starcage_models.stardoku.puzzle import Stardoku
from starcage_models.words.puzzle import Words

Moves = Mapping[Cell, Cell]
"""Where each cell goes."""


def oriented(puzzle: Puzzle, orientation: int) -> Oriented:
    turned: Puzzle
    if orientation and isinstance(puzzle, Stardoku):
        turned, moves = _stardoku(puzzle, orientation)
    elif orientation and isinstance(puzzle, Calcudoku):
        turned, moves = _calcudoku(puzzle, orientation)
    elif orientation and isinstance(puzzle, Words):
        turned, moves = _sentence(puzzle, orientation)
    else:
        return Oriented(puzzle)
    rules = [rule._changed(cells=tuple(moves[x] for x in rule.cells)) for rule in puzzle._added]
    places = turned._places(moves[cell] for cell in puzzle.cells)
    return Oriented(turned._with_added(rules), orientation, places)


def _moves(board: Board, orientation: int) -> Moves:
    rows = [row[::-1] if orientation >= 4 else row for row in board.rows]
    for _ in range(orientation % 4):
        rows = list(zip(*rows[::-1], strict=True))
    return {cell: (r, c) for r, row in enumerate(rows) for c, cell in enumerate(row)}


def _swapped(pair: tuple[int, int], orientation: int) -> tuple[int, int]:
    """For what is said of the rows and of the columns."""
    return pair[::-1] if orientation % 2 else pair


def _stardoku(board: Stardoku, orientation: int) -> tuple[Stardoku, Moves]:
    moves = _moves(board, orientation)
    height, width = _swapped((board.height, board.width), orientation)
    row_stars, column_stars = _swapped((board.row_stars, board.column_stars), orientation)

    def moved(grid: list[list[str | None]]) -> list[list[str | None]]:
        labels = {to: grid[row][column] for (row, column), to in moves.items()}
        return [[labels[row, column] for column in range(width)] for row in range(height)]

    turned = Stardoku(
        row_stars,
        moved(board._grid),
        givens={moves[cell]: value for cell, value in board.givens.items()},
        column_stars=column_stars,
        region_stars=board.region_stars,
        second_grid=board._second_grid and moved(board._second_grid),
    )
    return turned, moves


def _calcudoku(board: Calcudoku, orientation: int) -> tuple[Calcudoku, Moves]:
    """No operator depends on the order of a cage's cells."""
    moves = _moves(board, orientation)
    turned = Calcudoku(
        _swapped((board.height, board.width), orientation),
        [Cage((moves[x] for x in c.cells), c.operator, c.target, c.label) for c in board.cages],
        givens={moves[cell]: value for cell, value in board.givens.items()},
        digits=board.domain,
        boxes=board.boxes and _swapped(board.boxes, orientation),
        repeats=board.repeats,
    )
    return turned, moves


def _sentence(sentence: Words, orientation: int) -> tuple[Words, Moves]:
    count = len(sentence.words)
    order = Random(orientation).sample(range(count), count)
    words, properties = ([part[n] for n in order] for part in (sentence.words, sentence.properties))
    moves = {(word, letter): (order.index(word), letter) for word, letter in sentence.cells}
    return Words(words, properties, sentence.leading_zeros), moves
