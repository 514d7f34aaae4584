"""The forms in which a Stardoku is written."""

from typing import TYPE_CHECKING

from starcage_reading.format import Notation
from starcage_reading.options import Options
from starcage_reading.stardoku import grids, puzzlink, saved, sbn, task
from starcage_reading.stardoku.solutions import read_position, read_solution

if TYPE_CHECKING:
    from starcage_reading.pictures.reading import PictureReading
    from starcage_reading.pictures.view import BoardView


def _read_picture(view: "BoardView", options: Options) -> "PictureReading | None":
    from starcage_reading.stardoku.picture import read  # It needs an extra.

    return read(view, options)


NOTATION = Notation(
    [sbn.FORMAT, puzzlink.FORMAT, saved.JANKO, saved.PZPRV3, task.FORMAT, *grids.FORMATS],
    read_solution,
    read_position,
    _read_picture,
)
