"""The boards on the pages of a picture or a document, each with its time. It needs the extra."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf

import numpy as np
from PIL.Image import Image

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading.options import Options
from starcage_reading.picture_puzzles import Earlier, UnknownGrid, read_board
from starcage_reading.pictures.blurred import blurred_boards
from starcage_reading.pictures.decoding import Page
from starcage_reading.pictures.faults import OutOfTime, on_page
from starcage_reading.pictures.lattice import find_lattices
from starcage_reading.pictures.light import developed
from starcage_reading.pictures.reading import PictureReading
from starcage_solvers.engines.budget import Budget, LimitReached

Timed = tuple[PictureReading | PuzzleError, float]
"""With the seconds that are left of its time limit."""


def read_pages(pages: Iterator[Page], options: Options, budget: Budget) -> Iterator[Timed]:
    """In reading order, and at least one. `budget` began before the first page was decoded."""
    earlier: list[Earlier] = []
    is_empty = True
    for number, picture in pages:
        boards: Iterable[Timed]
        if isinstance(picture, PuzzleError):
            boards = [(picture, inf)]
        else:
            boards = _read_page(picture, options, budget, earlier, number is not None)
        if number is None:
            boards = _without_other_grids(list(boards))
        for board, seconds in boards:
            is_empty = False
            yield on_page(board, number) if isinstance(board, PuzzleError) else board, seconds
        budget = options.budget()
    if is_empty:
        yield PuzzleError(say("pictures.no_board")), inf


def _read_page(
    page: Image, options: Options, budget: Budget, earlier: list[Earlier], is_in_document: bool
) -> Iterator[Timed]:
    """The time for finding the boards counts for the first."""
    own_time = options._replace(budget=lambda: budget)
    picture = developed(np.asarray(page))
    lattices = find_lattices(picture)
    for lattice in lattices:
        others = [x.corners for x in lattices if x is not lattice]
        try:
            budget.check()
            board = read_board(picture, lattice, others, own_time, earlier)
            budget.check()  # Or else a trial may have been cut short.
        except LimitReached:
            board = OutOfTime(say("files.out_of_time"))
        if board:
            yield board, budget.seconds_left
        budget = options.budget()
    if is_in_document:
        for _ in blurred_boards(picture, lattices):
            yield PuzzleError(say("files.blurred")), inf


def _without_other_grids(boards: list[Timed]) -> list[Timed]:
    """On a screen or a table, a grid that is no puzzle only gets a note, if there is a puzzle."""
    causes = dict.fromkeys(str(board) for board, _ in boards if isinstance(board, UnknownGrid))
    notes = [say("pictures.skipped_grid", cause=cause) for cause in causes]
    kept = [timed for timed in boards if not isinstance(timed[0], UnknownGrid)]
    for at, (board, seconds) in enumerate(kept):
        if isinstance(board, PictureReading):
            kept[at] = replace(board, notes=(*board.notes, *notes)), seconds
            break
    return kept or boards[:1]
