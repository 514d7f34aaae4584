"""Calcudoku solutions and positions, as people write them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from starcage_common.messages import Message, say
from starcage_models.core.errors import PuzzleError
from starcage_reading.filled_grid import board_marks
from starcage_reading.lines import Line

if TYPE_CHECKING:
    from starcage_models.calcudoku.puzzle import Calcudoku

_OPEN = frozenset(".·-_?")


def read_solution(puzzle: Calcudoku, lines: Sequence[Line]) -> list[int]:
    """A digit that is too large for the board is a wrong answer, and not bad input."""
    marks = board_marks(lines, puzzle, partial(_is_digit, puzzle), Message("reading.use_digits"))
    return [*map(_digit, marks)]


def read_position(puzzle: Calcudoku, lines: Sequence[Line]) -> list[int | None]:
    use = Message("reading.use_digits_and_dots")
    is_open = (_OPEN if 0 in puzzle.domain else _OPEN | {"0"}).__contains__
    marks = board_marks(lines, puzzle, lambda x: is_open(x) or _is_digit(puzzle, x), use)
    digits = [None if is_open(mark) else _digit(mark) for mark in marks]
    for cell, digit in zip(puzzle.cells, digits, strict=True):
        if digit is not None and digit not in puzzle.domain:
            known = puzzle._value_list
            raise PuzzleError(
                say("reading.digit_out_of_range", cell=cell, digit=digit, known=known)
            )
    return digits


def _is_digit(puzzle: Calcudoku, mark: str) -> bool:
    sign = "[-−]?" if puzzle.first_digit < 0 else ""
    figures = 2 if -99 <= puzzle.first_digit <= puzzle.domain[-1] <= 99 else 3
    return bool(
        re.fullmatch(rf"{sign}\d{{1,{figures}}}(\.0)?", mark)
    )  # A spreadsheet may add `.0`.


def _digit(mark: str) -> int:
    return int(float(mark.replace("−", "-")))
