"""A board as the walls between neighbours, which is how links and IDs hold it.

Walls are strings of `1` for a wall and `0` for a gap. *Upright* walls stand between left and right
neighbours, and *flat* ones between upper and lower neighbours. Both run row by row.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, compress
from operator import itemgetter

from starcage_common.messages import say
from starcage_models.core.board import BLOCKED, Board
from starcage_models.core.errors import PuzzleError

_WALLS, _GAPS = bytes.maketrans(b"01", b"\0\1"), bytes.maketrans(b"01", b"\1\0")


def layout_within(size: int, upright: str, flat: str) -> Sequence[int]:
    """Each cell's group, numbered in order of first appearance."""
    width = size - 1
    breaks = "1".join([upright[row * width : (row + 1) * width] for row in range(size)])
    runs = [0, *accumulate(breaks.encode().translate(_WALLS))]  # Each cell's stretch of its row.
    # Each run points to an earlier one of its group, and the group's first run to itself.
    earlier = list(range(runs[-1] + 1))
    gaps, last = flat.encode().translate(_GAPS), 0
    for a, b in zip(compress(runs, gaps), compress(runs[size:], gaps), strict=True):
        if a + b == last:  # The same two runs again, as neither number ever falls.
            continue
        last = a + b
        while earlier[a] != a:
            a = earlier[a]
        while earlier[b] != b:
            b = earlier[b]
        if a < b:
            earlier[b] = a
        else:
            earlier[a] = b
    groups = 0
    for run, other in enumerate(earlier):  # From here on, each run has its group's number.
        if other == run:
            earlier[run] = groups
            groups += 1
        else:
            earlier[run] = earlier[other]
    return itemgetter(*runs)(earlier) if size > 1 else (0,)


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
