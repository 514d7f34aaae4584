"""Any puzzle as a figure. A sentence has its own look; the rest are boards."""

from starcage._drawing import board_figure, rule_list, sentence_figure, variants
from starcage._drawing.figure import NOTE_SIZE, Overlay, standalone
from starcage._drawing.shapes import Drawing, paragraph, text_width
from starcage._drawing.svg import svg
from starcage_models.core.board import Board
from starcage_models.core.puzzle import Puzzle
from starcage_models.words.puzzle import Words

RULES_ROOM = 20_000
"""Characters: about three pages."""


def natural_width(puzzle: Puzzle) -> float:
    """Of a figure that leaves room for a pencil."""
    if isinstance(puzzle, Words):
        return sentence_figure.natural_width(puzzle)
    assert isinstance(puzzle, Board)
    return board_figure.natural_width(puzzle)


def standalone_width(puzzle: Puzzle) -> float:
    return 1.25 * natural_width(puzzle)


def breadth(puzzle: Puzzle, width: float) -> float:
    """How much of the width its figure takes."""
    return board_figure.breadth(puzzle, width) if isinstance(puzzle, Board) else width


def figure(puzzle: Puzzle, width: float, overlay: Overlay) -> list[Drawing]:
    """Strips to be stacked, between which a page may break."""
    below = [] if overlay.brief else own_rules(puzzle, breadth(puzzle, width))
    if isinstance(puzzle, Words):
        return sentence_figure.figure(puzzle, width, overlay) + below
    assert isinstance(puzzle, Board)
    return board_figure.figure(puzzle, width, overlay) + below


def own_rules(puzzle: Puzzle, width: float) -> list[Drawing]:
    """The variant and the added rules. They go with the figure, whatever its heading."""
    texts = " ".join(variants.statement(puzzle)), *rule_list.entries(puzzle, RULES_ROOM)
    lines = [
        line
        for text in filter(None, texts)
        for line in (Drawing(width, 2), *paragraph(text, width, NOTE_SIZE))
    ]
    return [Drawing(width, 3), *lines] if lines else []


def fitting_title(puzzle: Puzzle, width: float) -> str:
    is_short = text_width(puzzle.title, NOTE_SIZE, bold=True) <= width
    return puzzle.title if is_short else variants.short_title(puzzle)


def puzzle_svg(puzzle: Puzzle) -> str:
    width = standalone_width(puzzle)
    strips, width = figure(puzzle, width, Overlay()), breadth(puzzle, width)
    return svg(standalone(strips, width, fitting_title(puzzle, width)), puzzle.title)
