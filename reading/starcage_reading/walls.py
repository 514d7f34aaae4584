"""A board as the walls between neighbours, which is how links and IDs hold it.

Walls are strings of `1` for a wall and `0` for a gap. *Upright* walls stand between left and right
neighbours, and *flat* ones between upper and lower neighbours. Both run row by row.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count

from starcage_common.messages import say
from starcage_models.core.board import BLOCKED, Board
from starcage_models.core.errors import PuzzleError
from starcage_solvers import kernel


def flooded(size: int, upright: str, flat: str) -> Sequence[int]:
    """Each cell's group, numbered in order of first appearance."""
    joined: list[list[int]] = [[] for _ in range(size * size)]
    gaps = [(n + n // (size - 1), 1) for n, wall in enumerate(upright) if wall == "0"]
    for cell, step in gaps + [(n, size) for n, wall in enumerate(flat) if wall == "0"]:
        joined[cell].append(cell + step)
        joined[cell + step].append(cell)
    layout, groups = [-1] * len(joined), count()
    for first in (cell for cell, group in enumerate(layout) if group < 0):
        group, waiting = next(groups), [first]
        while waiting:
            layout[cell := waiting.pop()] = group
            waiting += (other for other in joined[cell] if layout[other] < 0)
    return layout


layout_within: Callable[[int, str, str], Sequence[int]] = flooded
if kernel.AVAILABLE:
    from starcage_solvers.kernel.stardoku import search

    layout_within = search.layout_within


def require_no_givens(board: Board, format: str) -> None:
    if board.givens:
        raise PuzzleError(say("reading.cannot_hold_given", format=format))


def walls_of(board: Board, format: str) -> tuple[str, str]:
    """The upright and the flat walls, if they are enough to give the board back."""
    require_no_givens(board, format)
    size, layout = board.size, board.layout
    if BLOCKED in layout:
        raise PuzzleError(say("reading.cannot_hold_blocked", format=format))
    cells = range(size * size)
    upright = "".join("01"[layout[i] != layout[i + 1]] for i in cells if (i + 1) % size)
    flat = "".join("01"[layout[i] != layout[i + size]] for i in cells[:-size])
    pieces = Counter(
        group for group, _ in set(zip(layout, layout_within(size, upright, flat), strict=True))
    )
    if split := [group for group, parts in pieces.items() if parts > 1]:
        unit = board._groups[min(split)]
        raise PuzzleError(say("reading.cannot_hold_split", format=format, unit=unit))
    return upright, flat


def transposed(walls: str, width: int) -> str:
    """Walls that ran in lines of this width, now running the other way."""
    return "".join([walls[start::width] for start in range(width)])
