"""A numbered puzzle or answer, with its caption and the sizes at which it can be printed."""

from dataclasses import replace

from starcage._drawing.board_figure import natural_cell
from starcage._drawing.figure import SHRINK, heading
from starcage._drawing.paging import Block, column_width
from starcage._drawing.panels import Panel, caveat_of
from starcage._drawing.puzzles import breadth, natural_width
from starcage._drawing.sentence_figure import LETTER_BOX
from starcage._drawing.shapes import Drawing, stacked, text_width
from starcage._drawing.sheets import body, warning
from starcage._drawing.variants import bare_title, short_title
from starcage_models.core.board import Board
from starcage_models.core.puzzle import Puzzle
from starcage_models.words.puzzle import Words
from starcage_solvers.diagnosis.diagnosing import Diagnosis
from starcage_solvers.engines.result import Result

CAPTION_SIZE = 10
CAPTION_HEIGHT = 30
ANSWER_SIZE = 8
WIDEST_CELL = 80

# Shares of a figure's natural width.
ROOMY = 0.75
"""A pencil has room."""
LEGIBLE = 0.55
"""Clues can be read."""
ANSWER = 0.36
"""Digits and stars can be read."""


def puzzle_block(number: int, panel: Panel, room: Drawing, is_crowded: bool) -> Block:
    """On a crowded page, as `per_page` may ask for, it need only be legible."""
    puzzle, caption, kind = panel.puzzle, panel.caption, short_title(panel.puzzle)
    name = f"{number}. {caption.title or kind}"
    detail = joined(kind * bool(caption.title), caption.printed_level, caption.id)
    # The caption says how many stars there are, so it must stay whole.
    whole_caption = text_width(f"{number}. {kind}", SHRINK * CAPTION_SIZE, bold=True) + 1

    def strips(width: float) -> list[Drawing]:
        figure, width = body(panel.subject, width), breadth(puzzle, width)
        lines = stacked(heading(name, detail, max(width, whole_caption), CAPTION_SIZE))
        return [replace(lines, height=CAPTION_HEIGHT), *figure, *warning(panel.caveat, width)]

    most = _widest(puzzle, room)
    if isinstance(panel.subject, Diagnosis) and panel.subject.repair:
        both = min(room.width, 2 * most)
        return Block(strips, both, both)
    roomy = max(_narrowest(puzzle, ROOMY), 0.36 * min(room.width, room.height), 135)
    least = _narrowest(puzzle, LEGIBLE) if is_crowded else roomy
    return Block(strips, max(least, whole_caption), most)


def answer_block(number: int, panel: Panel, result: Result, room: Drawing) -> Block:
    puzzle, caveat = panel.puzzle, caveat_of(result)
    kind = bare_title(puzzle) if puzzle._is_plain else short_title(puzzle)
    name = f"{number}. {panel.caption.title or panel.caption.id or kind}"

    def strips(width: float) -> list[Drawing]:
        figure = [x for one in result.solutions[:1] for x in body(one, width, brief=True)]
        width = breadth(puzzle, width)
        return [*heading(name, "", width, ANSWER_SIZE), *figure, *warning(caveat, width)]

    whole_caption = text_width(f"{number}. {kind}", 0.75 * ANSWER_SIZE, bold=True)
    small = max(0.85 * column_width(room, 4), whole_caption, 85)
    least = max(_narrowest(puzzle, ANSWER) * bool(result.solutions), small)
    return Block(strips, least, min(1.5 * least, _widest(puzzle, room)))


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _narrowest(puzzle: Puzzle, share: float) -> float:
    if isinstance(puzzle, Words):  # It can break between words.
        letters = max(*map(len, puzzle.words), min(len(puzzle.cells) / 3, 20))
        return (share + 0.1) * LETTER_BOX * letters
    assert isinstance(puzzle, Board)
    return share * puzzle.size * natural_cell(puzzle)


def _widest(puzzle: Puzzle, room: Drawing) -> float:
    """A board leaves room on its page for the first lines of its rules."""
    if not isinstance(puzzle, Board):
        return min(room.width, natural_width(puzzle))
    height = room.height - CAPTION_HEIGHT - (4 if puzzle._is_plain else 30)
    return min(room.width, height, max(WIDEST_CELL * puzzle.size, 0.45 * room.width))
