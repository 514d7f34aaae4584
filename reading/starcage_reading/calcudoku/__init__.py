"""The forms in which a Calcudoku is written."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from starcage_common.messages import Message
from starcage_models.core.errors import PuzzleError
from starcage_reading.calcudoku import janko, keen, lists, text
from starcage_reading.calcudoku.solutions import read_position, read_solution
from starcage_reading.format import Notation

if TYPE_CHECKING:
    from starcage_models.calcudoku.puzzle import Calcudoku


def _other_readings(puzzle: Calcudoku) -> Iterator[tuple[Message, Calcudoku]]:
    if puzzle.domain == range(1, puzzle.size + 1) and puzzle.height == puzzle.width:
        with suppress(PuzzleError):  # A given or a table may have the highest digit.
            other = puzzle._changed(digits=range(puzzle.size))
            yield Message("reading.solvable_from_zero", top=puzzle.size - 1), other


_FORMATS = keen.FORMAT, keen.SAVED, janko.SITE, janko.FORMAT, text.FORMAT, *lists.FORMATS
NOTATION = Notation(_FORMATS, read_solution, read_position, _other_readings)
