"""The forms in which a Calcudoku is written."""

from collections.abc import Iterator

from starcage_common.messages import Message
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_reading.calcudoku import janko, keen, lists, text
from starcage_reading.calcudoku.solutions import read_position, read_solution
from starcage_reading.format import Notation


def _other_readings(puzzle: Calcudoku) -> Iterator[tuple[Message, Calcudoku]]:
    if puzzle.first_digit == 1 and puzzle.size not in puzzle.givens.values():
        note = Message("reading.solvable_from_zero", top=puzzle.size - 1)
        yield note, puzzle._changed(digits=range(puzzle.size))


_FORMATS = keen.FORMAT, keen.SAVED, janko.SITE, janko.FORMAT, text.FORMAT, *lists.FORMATS
NOTATION = Notation(_FORMATS, read_solution, read_position, _other_readings)
