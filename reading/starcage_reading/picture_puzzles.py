"""The puzzle on a board in a picture: it is offered to each kind. It needs the extra."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading.calcudoku import picture as calcudoku
from starcage_reading.lines import quoted
from starcage_reading.options import Options
from starcage_reading.picture_givens import with_givens
from starcage_reading.pictures.lattice import Lattice
from starcage_reading.pictures.partitions import differences
from starcage_reading.pictures.pixels import Array
from starcage_reading.pictures.reading import (
    DoubtfulPicture,
    PictureReading,
    VariantError,
    ignores_variants,
    variant_refusal,
)
from starcage_reading.pictures.scan import Scan
from starcage_reading.pictures.variants import drawn_variant
from starcage_reading.pictures.view import BoardView
from starcage_reading.stardoku import picture as stardoku
from starcage_reading.stardoku.picture_stars import with_stars_for_givens, with_stated_stars

_READERS = {"stardoku": stardoku.read, "calcudoku": calcudoku.read}
"""Each gives None for a board of another kind, and raises `PuzzleError` for an illegible one."""


class UnknownGrid(PuzzleError):
    """A grid that no kind takes for its own."""


class Earlier(NamedTuple):
    """A board that was read or refused. Its answer may follow, without the caption."""

    shape: tuple[int, int]
    layouts: list[tuple[int, ...]]
    """What its walls may be, if it has any."""

    def is_answered_by(self, view: BoardView, shape: tuple[int, int]) -> bool:
        """Whether that has the same walls, and is filled in. Of a rectangle it shows a part."""
        if shape != self.shape or view.marked_rows < view.size * min(shape) / max(shape):
            return False
        if not self.layouts:
            return not view.plain_layouts
        pairs = product(view.partitions[:3], self.layouts)
        return not all(differences(view.size, seen.layout, layout) for seen, layout in pairs)


def read_board(
    picture: Array, lattice: Lattice, others: list[Array], options: Options, earlier: list[Earlier]
) -> PictureReading | PuzzleError | None:
    """None for a keypad, and for the answer to an earlier board, as at the back of a booklet."""
    size = min(lattice.shape)
    # Of a rectangle, a square part is enough to tell whether it is a puzzle.
    view = BoardView(Scan(picture, lattice.nodes[: size + 3, : size + 3]).flattened(), others)
    if any(board.is_answered_by(view, lattice.shape) for board in earlier):
        return None
    found: PictureReading | PuzzleError | None
    if lattice.is_square and view.scan.goes_on:
        found = UnknownGrid(say("pictures.part")) if size > 3 else None
    elif lattice.is_square:
        found = _read_square(view, options)
    else:
        found = _rectangle_fault(view, lattice)
    if isinstance(found, UnknownGrid) and _is_filled(view):
        # An answer in small print may not show its walls.
        return None if any(board.shape == lattice.shape for board in earlier) else found
    reading = found.reading if isinstance(found, DoubtfulPicture) else found
    if isinstance(reading, PictureReading):
        size = reading.puzzle.size  # Without a rim of coordinates.
        earlier.append(Earlier((size, size), [reading.puzzle.layout]))
    elif found and not isinstance(found, UnknownGrid):
        earlier.append(Earlier(lattice.shape, view.plain_layouts))
    return found


def _is_filled(view: BoardView) -> bool:
    """With a digit in nearly each cell, or as many stars in each row."""
    rows = Counter(cell[0] for cell in view.writing.blobs if view.writing.middle(cell))
    is_even = len(rows) == view.size and len(set(rows.values())) == 1
    return is_even or rows.total() >= 0.9 * view.size**2


def _rectangle_fault(part: BoardView, lattice: Lattice) -> PuzzleError | None:
    """One at the picture's edge may be part of the next board, and one without walls a table."""
    cause = say("pictures.rectangle", rows=lattice.shape[0], columns=lattice.shape[1])
    gaps = np.minimum(lattice.corners, part.scan.picture.shape[1::-1] - lattice.corners)
    if (part.size > 3 and part.plain_layouts and gaps.min() > 4) or part.caption.has_heading:
        return VariantError(cause)
    return UnknownGrid(cause) if part.size > 3 else None


def _read_square(upright: BoardView, options: Options) -> PictureReading | PuzzleError | None:
    if named := _named_variant(upright, options):
        return named
    options = with_stated_stars(upright, options)
    readers = [read for kind, read in _READERS.items() if options.kind in (None, kind)]
    faults, doubts = [], list[tuple[BoardView, DoubtfulPicture]]()
    for view in upright.with_others():
        for read in readers:
            options.budget().check()
            try:
                reading = read(view, options)
            except VariantError as fault:
                if not doubts:  # Or this view is on its side, where a stroke looks like a minus.
                    return fault
            except DoubtfulPicture as doubt:
                doubts.append((view, doubt))
            except PuzzleError as fault:
                faults.append(fault)
            else:
                # So few cells prove little: only a reading without a doubt is believed.
                if reading and (view.size > 3 or not reading.notes):
                    return _variant(view, reading, options) or _with_givens(view, reading, options)
    if upright.size < 4:
        return None
    if doubts:
        view, first = doubts[0]
        # Its text gets the givens too. Whose the other marks are can wait.
        given = _with_givens(view, first.reading, options._replace(uses_marks=True))
        if isinstance(given, PictureReading | DoubtfulPicture):
            first.reading = given.reading if isinstance(given, DoubtfulPicture) else given
        return _variant(view, first.reading, options) or first
    if drawn := _drawn_variant(upright, None, options):
        return drawn if faults or upright.plain_layouts else UnknownGrid(str(drawn))
    if faults:
        return faults[0]
    code = "pictures.other_kind" if options.kind else "pictures.no_puzzle"
    return UnknownGrid(say(code, size=upright.size, kind=options.kind))


def _with_givens(
    view: BoardView, reading: PictureReading, options: Options
) -> PictureReading | PuzzleError:
    try:
        return with_givens(view, reading, options, partial(with_stars_for_givens, options))
    except PuzzleError as fault:
        return fault


def _variant(view: BoardView, reading: PictureReading, options: Options) -> PuzzleError | None:
    return _named_variant(view, options) or _drawn_variant(view, reading.puzzle.layout, options)


def _named_variant(view: BoardView, options: Options) -> PuzzleError | None:
    """The text near a keypad is not about it."""
    if ignores_variants(options) or not (words := view.caption.variant()):
        return None
    is_board = view.size > 3 or view.caption.has_heading or view.writing.corners
    return variant_refusal("pictures.named", words=quoted(words)) if is_board else None


def _drawn_variant(
    view: BoardView, layout: Sequence[int] | None, options: Options
) -> PuzzleError | None:
    code = None if ignores_variants(options) else drawn_variant(view, layout)
    return variant_refusal(code) if code else None
