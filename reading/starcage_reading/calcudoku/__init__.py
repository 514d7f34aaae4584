"""The forms in which a Calcudoku is written."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from starcage_common.messages import Message
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_reading.calcudoku import janko, keen, lists, text
from starcage_reading.calcudoku.solutions import read_position, read_solution
from starcage_reading.format import Notation
from starcage_reading.options import Options

if TYPE_CHECKING:
    from starcage_reading.pictures.reading import PictureReading
    from starcage_reading.pictures.view import BoardView


def _read_picture(view: "BoardView", options: Options) -> "PictureReading | None":
    from starcage_reading.calcudoku.picture import read  # It needs an extra.

    return read(view, options)


def _other_readings(puzzle: Calcudoku) -> Iterator[tuple[Message, Calcudoku]]:
    if puzzle.first_digit == 1 and puzzle.size not in puzzle.givens.values():
        yield (
            Message("reading.solvable_from_zero", top=puzzle.size - 1),
            puzzle._changed(first_digit=0),
        )


NOTATION = Notation(
    [keen.FORMAT, keen.SAVED, janko.SITE, janko.FORMAT, text.FORMAT, *lists.FORMATS],
    read_solution,
    read_position,
    _read_picture,
    _other_readings,
)
