"""A sentence as a figure with a box for each digit."""

from starcage._drawing.figure import NOTE_SIZE, Overlay
from starcage._drawing.shapes import (
    INK,
    MUTED,
    SHADE,
    Drawing,
    Path,
    Shape,
    abreast,
    box,
    centred,
    paragraph,
    shelves,
    stacked,
    text_width,
)
from starcage_common.messages import say
from starcage_models.core.grid import Cell
from starcage_models.words.properties import Property
from starcage_models.words.puzzle import Words

LETTER_BOX = 24


def natural_width(puzzle: Words) -> float:
    return min(480, max(220, (len(puzzle.cells) + len(puzzle.words) / 2) * LETTER_BOX))


def figure(puzzle: Words, width: float, overlay: Overlay) -> list[Drawing]:
    side = min(LETTER_BOX * (0.6 if overlay.brief else 1), width / max(map(len, puzzle.words)))
    words = []
    for unit, name in zip(puzzle.units, puzzle.properties, strict=True):
        word = abreast([_letter(puzzle, cell, side, overlay) for cell in unit.cells], 0)
        if name is not Property.SQUARE and not overlay.brief:
            said = say(f"book.property_{name}")
            [asked] = paragraph(said, text_width(said, NOTE_SIZE) + 1, NOTE_SIZE, MUTED)
            word = stacked([word, asked])
        words.append(stacked([word, Drawing(0, side / 3)]))
    strips = list(shelves(words, width, side / 2))
    if puzzle.leading_zeros and not overlay.brief:
        strips += paragraph(say("book.leading_zeros"), width, NOTE_SIZE, MUTED)
    return strips


def _letter(puzzle: Words, cell: Cell, side: float, overlay: Overlay) -> Drawing:
    """A letter, above a box for its digit."""
    top, height = 0.85 * side, 1.15 * side
    outline = [box(0, top, side, height)]
    shapes: list[Shape] = [Path(outline, SHADE)] * (cell in overlay.shaded)
    letter = centred(side / 2, 0.42 * side, puzzle.words[cell[0]][cell[1]], 0.6 * side)
    shapes += [Path(outline, INK, side / 28), letter._replace(bold=True)]
    if cell in overlay.filled:
        shapes.append(centred(side / 2, top + height / 2, str(overlay.filled[cell]), 0.7 * side))
    return Drawing(side, top + height, shapes)
