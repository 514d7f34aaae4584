"""Any puzzle as a figure. A sentence has its own look; the rest are boards."""

from starcage._drawing import board_figure, sentence_figure
from starcage._drawing.figure import Overlay, standalone
from starcage._drawing.shapes import Drawing
from starcage._drawing.svg import svg
from starcage_models.core.board import Board
from starcage_models.core.puzzle import Puzzle
from starcage_models.words.puzzle import Words


def natural_width(puzzle: Puzzle) -> float:
    """Of a figure that leaves room for a pencil."""
    if isinstance(puzzle, Words):
        return sentence_figure.natural_width(puzzle)
    assert isinstance(puzzle, Board)
    return board_figure.natural_width(puzzle)


def standalone_width(puzzle: Puzzle) -> float:
    return 1.25 * natural_width(puzzle)


def figure(puzzle: Puzzle, width: float, overlay: Overlay) -> list[Drawing]:
    """Strips to be stacked, between which a page may break."""
    if isinstance(puzzle, Words):
        return sentence_figure.figure(puzzle, width, overlay)
    assert isinstance(puzzle, Board)
    return board_figure.figure(puzzle, width, overlay)


def puzzle_svg(puzzle: Puzzle) -> str:
    width = standalone_width(puzzle)
    return svg(standalone(figure(puzzle, width, Overlay()), width, puzzle.title), puzzle.title)
