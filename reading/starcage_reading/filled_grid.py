"""A grid with a mark for each cell of a board, as in a solution."""

import re
from collections.abc import Callable, Sequence

from starcage_common.messages import say
from starcage_models.core.board import Board
from starcage_models.core.errors import PuzzleError
from starcage_reading.lines import Line, is_rule, quoted
from starcage_reading.values import in_rows


def board_marks(
    lines: Sequence[Line], board: Board, is_mark: Callable[[str], bool], use: object
) -> list[str]:
    """The marks in reading order. `use` tells the user which there are."""
    height, width = board.height, board.width
    lines = [line for line in lines if not (is_rule(line) and "|" in line.text)]
    surplus = max(len(lines) - height, 0)  # Room for a title, or the board's size.
    lines = lines[next((n for n in range(surplus) if _is_row(lines[n], board, is_mark)), surplus) :]
    if len(lines) == 1:
        lines = _unfolded(lines[0], board)
    rows = [_marks(line, board) for line in lines]
    for line, row in zip(lines, rows, strict=True):
        if wrong := next((mark for mark in row if not is_mark(mark)), None):
            raise line.error("reading.unknown_mark", mark=quoted(wrong), use=use)
        if len(row) != width:
            raise line.error("reading.row_length", cells=len(row), width=width)
    if len(rows) != height:
        raise PuzzleError(say("reading.row_count", rows=len(rows), size=height))
    return [mark for row in rows for mark in row]


def _marks(line: Line, board: Board) -> list[str]:
    """Without separators, a minus goes with the digit after it if the board has negative ones."""
    if len(line.words) != 1 or (
        board.width == 1 and not -9 <= board.domain[0] <= board.domain[-1] <= 9
    ):
        return line.words
    return re.findall(r"[-−]\d|.", line.words[0]) if board.domain[0] < 0 else line.cells


def _is_row(line: Line, board: Board, is_mark: Callable[[str], bool]) -> bool:
    is_size = line.words[:2] == [str(board.height), str(board.width)] and board.width <= 3
    marks = _marks(line, board)
    return len(marks) == board.width and all(map(is_mark, marks)) and not is_size


def _unfolded(line: Line, board: Board) -> list[Line]:
    """The rows of a grid that is all on one line, as on a command line."""
    flat = Line(line.number, line.text.replace("/", " "))
    if len(marks := _marks(flat, board)) == len(board.cells):
        return [Line(line.number, " ".join(row)) for row in in_rows(marks, board.width)]
    rows = [Line(line.number, word) for word in flat.words]
    return rows if all(len(_marks(row, board)) == board.width for row in rows) else [line]
