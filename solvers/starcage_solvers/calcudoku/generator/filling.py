"""Random digits for a whole board, which may be a rectangle and may have boxes."""

from collections.abc import Sequence
from random import Random

from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Solution
from starcage_solvers.calcudoku.generator.latin import random_latin_square

Ranks = dict[Cell, int]
"""Each cell's digit, by its place among the board's digits."""

SWITCHES = 4
"""For each cell: to mix a pattern, and again at most to part the digits of some shapes."""


def random_filling(
    board: Calcudoku, shapes: Sequence[frozenset[Cell]], rng: Random, start: Solution | None = None
) -> list[int]:
    """The digits in reading order, with as few repeats in the shapes as a short search finds.

    `start` is a filling to mix, whose puzzle's givens stay.
    """
    givens = start.puzzle.givens if start else {}

    def switched(ranks: Ranks) -> Ranks:
        changes = _switch(board, ranks, rng)
        return ranks | changes if changes.keys().isdisjoint(givens) else ranks

    def repeats(ranks: Ranks) -> int:
        return sum(len(shape) - len({ranks[cell] for cell in shape}) for shape in shapes)

    switches = range(SWITCHES * len(board.cells))
    if start or _has_boxes(board):
        ranks = _ranks(start) if start else _pattern(board, rng)
        for _ in switches:
            ranks = switched(ranks)
    else:
        square = random_latin_square(board.size, rng)
        ranks = {(r, c): square[r * board.size + c] - 1 for r, c in board.cells}
    for _ in switches:
        if not repeats(ranks):
            break
        ranks = min(switched(ranks), ranks, key=repeats)
    return [board.domain[ranks[cell]] for cell in board.cells]


def _ranks(filling: Solution) -> Ranks:
    board = filling.puzzle
    return {cell: board.domain.index(filling[cell]) for cell in board.cells}


def _has_boxes(board: Calcudoku) -> bool:
    """A box within one line adds nothing."""
    return board.boxes is not None and min(board.boxes) > 1


def _pattern(board: Calcudoku, rng: Random) -> Ranks:
    """Each long line is the first one shifted, and those that share boxes are shifted far apart."""
    axis, size = int(board.height > board.width), board.size
    band, order = (board.boxes or (1, 1))[axis], rng.sample(range(size), size)
    shifts = [line % band * (size // band) + line // band for line in range(size)]
    return {cell: order[(shifts[cell[axis]] + cell[1 - axis]) % size] for cell in board.cells}


def _switch(board: Calcudoku, ranks: Ranks, rng: Random) -> Ranks:
    """New digits for some cells, after which still no line or box has a repeat."""
    return rng.choice((_switch_lines, _switch_digits))(board, ranks, rng)


def _switch_lines(board: Calcudoku, ranks: Ranks, rng: Random) -> Ranks:
    """Two lines through the same boxes swap digits in one place, and wherever that forces it."""
    axis = rng.randrange(2)
    lines = board.columns if axis else board.rows
    band = board.boxes[axis] if board.boxes and _has_boxes(board) else len(lines)
    start = rng.randrange(0, len(lines), band)
    pairs = list(zip(*rng.sample(lines[start : start + band], 2), strict=True))
    moving = {ranks[cell] for cell in rng.choice(pairs)}
    swapped: Ranks = {}
    while forced := [
        (a, b) for a, b in pairs if a not in swapped and moving & {ranks[a], ranks[b]}
    ]:
        for a, b in forced:
            swapped |= {a: ranks[b], b: ranks[a]}
        moving = set(swapped.values())
    return swapped


def _switch_digits(board: Calcudoku, ranks: Ranks, rng: Random) -> Ranks:
    """Two digits swap in one cell, and in all that are linked to it by lines and boxes."""
    first = rng.choice(board.cells)
    pair = ranks[first], (ranks[first] + rng.randrange(1, board.size)) % board.size
    rows, columns = board.boxes or (1, 1)

    def houses(row: int, column: int) -> set[object]:
        return {("row", row), ("column", column), (row // rows, column // columns)}

    left, reached = {x: houses(*x) for x in board.cells if ranks[x] in pair}, houses(*first)
    swapped = {}
    while linked := [cell for cell in left if left[cell] & reached]:
        for cell in linked:
            swapped[cell] = sum(pair) - ranks[cell]
            reached |= left.pop(cell)
    return swapped
