"""Calcudoku solutions and positions, as people write them."""

import re
from collections.abc import Sequence

from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import cell_name
from starcage_models.formats.filled_grid import board_marks
from starcage_models.formats.lines import Line

_OPEN = frozenset(".·-_?0")


def read_solution(puzzle: Calcudoku, lines: Sequence[Line]) -> list[int]:
    """A digit that is too large for the board is a wrong answer, and not bad input."""
    return [
        int(float(mark))
        for mark in board_marks(lines, puzzle.size, _is_digit, "a digit in each cell")
    ]


def read_position(puzzle: Calcudoku, lines: Sequence[Line]) -> list[int | None]:
    use = "digits, and . for an open cell"
    marks = board_marks(lines, puzzle.size, lambda mark: mark in _OPEN or _is_digit(mark), use)
    digits = [None if mark in _OPEN else int(float(mark)) for mark in marks]
    for cell, digit in zip(puzzle.cells, digits, strict=True):
        if digit is not None and digit not in puzzle.domain:
            raise PuzzleError(
                f"{cell_name(cell)} holds {digit}, but the digits are 1 to {puzzle.size}."
            )
    return digits


def _is_digit(mark: str) -> bool:
    return bool(re.fullmatch(r"\d\d?(\.0)?", mark))  # A spreadsheet may add the `.0`.
