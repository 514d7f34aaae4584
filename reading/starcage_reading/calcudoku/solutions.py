"""Calcudoku solutions and positions, as people write them."""

import re
from collections.abc import Sequence

from starcage_common.messages import Message, say
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.errors import PuzzleError
from starcage_reading.filled_grid import board_marks
from starcage_reading.lines import Line

_OPEN = frozenset(".·-_?")


def read_solution(puzzle: Calcudoku, lines: Sequence[Line]) -> list[int]:
    """A digit that is too large for the board is a wrong answer, and not bad input."""
    marks = board_marks(lines, puzzle.size, _is_digit, Message("reading.use_digits"))
    return [int(float(mark)) for mark in marks]


def read_position(puzzle: Calcudoku, lines: Sequence[Line]) -> list[int | None]:
    use = Message("reading.use_digits_and_dots")
    is_open = (_OPEN | {"0"} if puzzle.first_digit else _OPEN).__contains__
    marks = board_marks(lines, puzzle.size, lambda mark: is_open(mark) or _is_digit(mark), use)
    digits = [None if is_open(mark) else int(float(mark)) for mark in marks]
    for cell, digit in zip(puzzle.cells, digits, strict=True):
        if digit is not None and digit not in puzzle.domain:
            low, high = puzzle.domain[0], puzzle.domain[-1]
            raise PuzzleError(
                say("reading.digit_out_of_range", cell=cell, digit=digit, low=low, high=high)
            )
    return digits


def _is_digit(mark: str) -> bool:
    return bool(re.fullmatch(r"\d\d?(\.0)?", mark))  # A spreadsheet may add the `.0`.
