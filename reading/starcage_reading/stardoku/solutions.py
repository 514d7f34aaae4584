"""Stardoku solutions and positions, as people write them."""

from collections.abc import Sequence

from starcage_common.messages import Message, say
from starcage_models.core.errors import PuzzleError
from starcage_models.stardoku.puzzle import Stardoku
from starcage_reading.filled_grid import board_marks
from starcage_reading.lines import Line

_STARS = frozenset("*★☆⭐1Qq♛♕👑")
_CROSSES = frozenset("xX×✗✕❌")
_BLANKS = frozenset(".·-_0@#⬜")


def read_solution(puzzle: Stardoku, lines: Sequence[Line]) -> list[int]:
    """An `x` is a star, as on janko.at, unless there are real stars beside it."""
    marks = _marks(puzzle, lines)
    stars = _CROSSES if _STARS.isdisjoint(marks) else _STARS
    return [int(mark in stars) for mark in marks]


def read_position(puzzle: Stardoku, lines: Sequence[Line]) -> list[int | None]:
    """An `x` is always a cross."""
    marks = _marks(puzzle, lines)
    if "-" in marks and _STARS.isdisjoint(marks) and not _CROSSES.isdisjoint(marks):
        raise PuzzleError(say("reading.unclear_x"))
    return list(map(read_mark, marks))


def read_mark(mark: str) -> int | None:
    return 1 if mark in _STARS else 0 if mark in _CROSSES else None


def _marks(puzzle: Stardoku, lines: Sequence[Line]) -> list[str]:
    known = _STARS | _CROSSES | _BLANKS
    return board_marks(lines, puzzle, known.__contains__, Message("reading.use_stars"))
