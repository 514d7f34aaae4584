"""What a drawing shows and says of a variant, in a terminal and in a picture alike."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, TypeGuard

from starcage_common.messages import Series, say
from starcage_models.core.board import Board
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle
from starcage_models.stardoku.puzzle import Stardoku

if TYPE_CHECKING:
    from starcage_models.calcudoku.puzzle import Calcudoku


def _is_calcudoku(puzzle: Puzzle) -> TypeGuard[Calcudoku]:
    """Without importing the class."""
    return puzzle.kind == "calcudoku"


def short_title(puzzle: Puzzle) -> str:
    """For a heading, where the title of a variant may not fit."""
    if puzzle._is_plain:
        return puzzle.title
    return say("book.variant", name=bare_title(puzzle))


def bare_title(puzzle: Puzzle) -> str:
    """Its kind and size."""
    return str(next(iter(puzzle._title_parts())))


def statement(puzzle: Puzzle) -> Iterator[str]:
    """What the short title leaves out, and how a picture shows it."""
    _, *parts = puzzle._title_parts()
    if puzzle._added:  # Their list may run on to the next page.
        parts.append(say("puzzle.added_rules", rules=puzzle._added))
    if parts and not puzzle._is_plain:
        yield capitalised(f"{Series(parts, ', ')}.")
    if second_set(puzzle):
        yield say("book.dashed_regions")
    if _is_calcudoku(puzzle):
        if puzzle.height != puzzle.width:
            yield say("book.short_lines")
        if puzzle.boxes:
            yield say("book.tinted_boxes")
        if puzzle.first_digit < 0:
            yield say("book.any_order")
    if puzzle._added and isinstance(puzzle, Board):
        yield say("book.cell_names")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def second_set(puzzle: Puzzle) -> Board | None:
    """A board with the second set of regions for its walls, labelled as messages name them."""
    if not isinstance(puzzle, Stardoku) or not (grid := puzzle._second_grid):
        return None
    primed = [[None if label is None else f"{label}'" for label in row] for row in grid]
    return puzzle._changed(grid=primed, second_grid=None)


def box_shape(board: Board) -> tuple[int, int]:
    """Without boxes, the board is one."""
    return (_is_calcudoku(board) and board.boxes) or (board.height, board.width)


@lru_cache(maxsize=1)
def chequer(board: Board) -> frozenset[Cell]:
    """The cells of every other box."""
    rows, columns = box_shape(board)
    return frozenset((r, c) for r, c in board.cells if (r // rows + c // columns) % 2)


def longest_symbol(board: Board) -> str:
    return max(map(board.symbol, board.domain), key=len)
