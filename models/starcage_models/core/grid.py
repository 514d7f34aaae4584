"""Cells on a board, and how they lie to one another."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import TypeVar

from starcage_common.text import LOWERCASE, UPPERCASE

Cell = tuple[int, int]
"""(row, column), from zero."""
Label = TypeVar("Label", bound=Hashable)

_LETTERS = UPPERCASE + LOWERCASE


@lru_cache(maxsize=64)
def all_cells(height: int, width: int) -> tuple[Cell, ...]:
    """In reading order."""
    return tuple(product(range(height), range(width)))


def cell_name(cell: Cell) -> str:
    """The cell as people name it, counting from one."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def group_labels(count: int) -> list[str]:
    """Labels for regions or cages that came without: letters while they last, else numbers."""
    if count <= len(_LETTERS):
        return list(_LETTERS[:count])
    return [str(number + 1) for number in range(count)]


def beside(cell: Cell, height: int, width: int) -> Iterator[Cell]:
    """The cells that share a side with this one."""
    row, column = cell
    for r, c in (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column):
        if 0 <= r < height and 0 <= c < width:
            yield r, c


def around(cell: Cell, height: int, width: int) -> Iterator[Cell]:
    """The cells that share a side or a corner with this one."""
    row, column = cell
    for r in range(max(row - 1, 0), min(row + 2, height)):
        for c in range(max(column - 1, 0), min(column + 2, width)):
            if (r, c) != cell:
                yield r, c


def is_connected(cells: Collection[Cell]) -> bool:
    """Whether the cells form one piece, joined by their sides."""
    unreached = set(cells)
    frontier = [unreached.pop()] if unreached else []
    while frontier:
        row, column = frontier.pop()
        for cell in (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column):
            if cell in unreached:
                unreached.remove(cell)
                frontier.append(cell)
    return not unreached


def cells_by_label(labels: Iterable[Label], width: int) -> dict[Label, list[Cell]]:
    """The cells of each region or cage, from the labels in reading order."""
    cells: dict[Label, list[Cell]] = {}
    for index, label in enumerate(labels):
        cells.setdefault(label, []).append(divmod(index, width))
    return cells
