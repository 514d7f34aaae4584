"""The puzzles in a picture or a PDF: each board is offered to each kind. It needs the extra."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PIL.Image import Image

from starcage_common.messages import say
from starcage_models.core.board import Board
from starcage_models.core.errors import PuzzleError
from starcage_reading.calcudoku import picture as calcudoku
from starcage_reading.options import Options
from starcage_reading.pictures.lattice import Lattice, find_lattices
from starcage_reading.pictures.pixels import Array
from starcage_reading.pictures.reading import PictureReading
from starcage_reading.pictures.scan import Scan
from starcage_reading.pictures.view import BoardView
from starcage_reading.stardoku import picture as stardoku

_READERS = {"stardoku": stardoku.read, "calcudoku": calcudoku.read}
"""Each gives None for a board of another kind, and raises `PuzzleError` for an illegible one."""


class _Unknown(PuzzleError):
    """A grid that no kind takes for its own."""


def read_pages(pages: Iterator[Image], options: Options) -> Iterator[PictureReading | PuzzleError]:
    """In reading order. A grid that is no puzzle only gets a note, if there is a puzzle too."""
    earlier: list[Board] = []
    skipped: list[PuzzleError] = []
    is_empty = True
    for number, page in enumerate(pages, 1):
        picture = np.asarray(page)
        found = [_read(picture, lattice, options, earlier) for lattice in find_lattices(picture)]
        unknown = [one for one in found if isinstance(one, _Unknown)]
        skipped += unknown
        for one in found:
            if isinstance(one, PictureReading):
                earlier.append(one.puzzle)
                yield _with_notes(one, unknown)
                unknown, is_empty = [], False
            elif one and not isinstance(one, _Unknown):
                is_empty = False
                cause = say("pictures.on_page", number=number, cause=one)
                yield one if number == 1 else type(one)(cause)
    if is_empty:
        yield skipped[0] if skipped else PuzzleError(say("pictures.no_board"))


def _with_notes(reading: PictureReading, skipped: list[_Unknown]) -> PictureReading:
    notes = [say("pictures.skipped_grid", cause=x) for x in dict.fromkeys(map(str, skipped))]
    if reading.position:
        notes.append(say("pictures.players_marks", cells=len(reading.position)))
    return replace(reading, notes=(*reading.notes, *notes))


def _read(
    picture: Array, lattice: Lattice, options: Options, earlier: list[Board]
) -> PictureReading | PuzzleError | None:
    """None for a keypad, and for the answer to an earlier board, as at the back of a booklet."""
    scan = Scan(picture, lattice.nodes).flattened()
    readers = [read for kind, read in _READERS.items() if options.kind in (None, kind)]
    faults = []
    if any(map((upright := BoardView(scan)).is_answer_to, earlier)):
        return None
    for view in upright.with_others():
        for read in readers:
            try:
                # So few cells prove little: only a reading without a doubt is believed.
                if (reading := read(view, options)) and (view.size > 3 or not reading.notes):
                    return reading
            except PuzzleError as fault:
                faults.append(fault)
    if scan.size < 4:
        return None
    if faults:
        return faults[0]
    code = "pictures.other_kind" if options.kind else "pictures.no_puzzle"
    return _Unknown(say(code, size=scan.size, kind=options.kind))
