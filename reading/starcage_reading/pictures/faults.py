"""What a board that was not read leaves for the user. This module needs no extra."""

from typing import Any

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading.pictures.marks import UnclearMarks
from starcage_reading.pictures.reading import DoubtfulPicture


class OutOfTime(PuzzleError):
    """The time limit ended the reading of this board. The next has its own time."""


def on_page(fault: PuzzleError, number: int | None) -> PuzzleError:
    """The same fault, with the page in its message."""
    if number is not None:
        fault.args = (say("pictures.on_page", number=number, cause=str(fault)),)
    return fault


def as_read(fault: PuzzleError) -> dict[str, Any]:
    """The keys that a doubtful picture adds to its error."""
    if not isinstance(fault, DoubtfulPicture):
        return {}
    reading = fault.reading
    cells = {*reading.doubtful_clues, *(cell for side in reading.doubtful_walls for cell in side)}
    if isinstance(fault, UnclearMarks):
        cells.update(reading.position)
    return {"puzzle": str(reading.puzzle), "doubtful_cells": sorted(cells)}
