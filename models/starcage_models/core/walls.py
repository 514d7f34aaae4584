"""A board as the walls between neighbours, which is how links and IDs hold it.

Walls are strings of `1` for a wall and `0` for a gap. *Upright* walls stand between left and right
neighbours, and *flat* ones between upper and lower neighbours. Both run row by row.
"""

from collections import Counter

from starcage_models.core.board import BLOCKED, Board
from starcage_models.core.errors import PuzzleError


def layout_within(size: int, upright: str, flat: str) -> list[int]:
    """Each cell's group, numbered in order of first appearance."""
    # Each cell points to an earlier one of its group, and the group's first cell to itself.
    earlier = list(range(size * size))
    for index, wall in enumerate(upright):
        if wall == "0":
            left = index + index // (size - 1)
            earlier[left + 1] = earlier[left]
    for upper, wall in enumerate(flat):
        if wall == "0":
            a, b = earlier[upper], earlier[upper + size]
            while earlier[a] != a:
                a = earlier[a]
            while earlier[b] != b:
                b = earlier[b]
            if a < b:
                earlier[b] = a
            else:
                earlier[a] = b
    layout: list[int] = []
    groups = 0
    for cell, other in enumerate(earlier):
        if other == cell:
            layout.append(groups)
            groups += 1
        else:
            layout.append(layout[other])
    return layout


def require_no_givens(board: Board, format: str) -> None:
    if board.givens:
        raise PuzzleError(f"{format} can't hold a given cell: use text or json.")


def walls_of(board: Board, format: str) -> tuple[str, str]:
    """The upright and the flat walls, if they are enough to give the board back."""
    require_no_givens(board, format)
    size, layout = board.size, board.layout
    if BLOCKED in layout:
        raise PuzzleError(f"{format} can't hold a blocked cell: use text, json or janko.")
    cells = range(size * size)
    upright = "".join("01"[layout[i] != layout[i + 1]] for i in cells if (i + 1) % size)
    flat = "".join("01"[layout[i] != layout[i + size]] for i in cells[:-size])
    pieces = Counter(
        group for group, _ in set(zip(layout, layout_within(size, upright, flat), strict=True))
    )
    if split := [group for group, count in pieces.items() if count > 1]:
        unit = board._groups[min(split)]
        raise PuzzleError(f"{format} can't hold {unit}, which is split: use text, json or janko.")
    return upright, flat


def transposed(walls: str, width: int) -> str:
    """Walls that ran in lines of this width, now running the other way."""
    return "".join([walls[start::width] for start in range(width)])
