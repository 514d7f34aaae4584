"""janko.at's KenKen: the size twice, a grid of clues, and a grid of cage numbers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from starcage_common.messages import chained
from starcage_models.calcudoku.signs import SIGN
from starcage_models.core.grid import cells_by_label
from starcage_models.core.limits import CALCUDOKU_SIZE
from starcage_reading import janko_site
from starcage_reading.calcudoku.cages import cage, from_cages, require_classic
from starcage_reading.excerpt import Excerpt, Shape
from starcage_reading.format import Format
from starcage_reading.lines import Line, grid, header_numbers, quoted
from starcage_reading.values import flat, in_rows

if TYPE_CHECKING:
    from starcage_models.calcudoku.cage import Cage
    from starcage_models.calcudoku.puzzle import Calcudoku

_CLUE = rf"(\d+)({SIGN}?)"
_NO_CLUE = (".", "-")


def _read(excerpt: Excerpt) -> Calcudoku | None:
    """With or without the size above, and in either order."""
    lines = excerpt.lines(Shape.GRID, Shape.CLUES)
    clues = excerpt.lines(Shape.CLUES)
    if not excerpt.consists_of(Shape.GRID, Shape.CLUES):
        return None
    size = len(lines) // 2
    is_double = all(len(line.cells) == size for line in lines) and len(lines) % 2 == 0
    is_announced = [size] * 2 in map(header_numbers, excerpt.lines(Shape.HEADER))
    has_gaps = any(word == "." for line in clues for word in line.words)
    if not has_gaps and not (is_double and (is_announced or size > 3)):
        return None
    if not is_double:
        return _from_two_grids(excerpt, clues, excerpt.lines(Shape.GRID))
    upper, lower = lines[:size], lines[size:]  # A row of plain clues looks like one of labels.
    return _from_two_grids(excerpt, *((upper, lower) if clues[0] in upper else (lower, upper)))


def _read_site(excerpt: Excerpt) -> Calcudoku | None:
    if not (block := janko_site.read_block(excerpt, "ken|calcu|mathdoku")):
        return None
    return _from_two_grids(excerpt, block.section("problem"), block.section("areas"))


def _from_two_grids(
    excerpt: Excerpt, clue_lines: Sequence[Line], label_lines: Sequence[Line]
) -> Calcudoku:
    size = len(label_lines)
    rows = grid(label_lines, CALCUDOKU_SIZE, 1 if size == 1 else None)
    clues = grid([*map(_with_bars_as_words, clue_lines)], CALCUDOKU_SIZE, size)
    cages: list[Cage] = []
    for label, cells in cells_by_label(flat(rows), size).items():
        clued = [(row, column) for row, column in cells if clues[row][column] not in _NO_CLUE]
        line = clue_lines[cells[0][0]]
        if not clued:
            raise line.error("reading.cage_without_clue", label=label)
        if clued[1:]:
            named = chained("grammar.and", clued)
            raise line.error("reading.cage_with_clues", label=label, count=len(clued), cells=named)
        row, column = clued[0]
        match = re.fullmatch(_CLUE, clues[row][column])
        if not match:
            raise clue_lines[row].error(
                "reading.not_a_clue_or_dot", text=quoted(clues[row][column])
            )
        cages.append(cage(clue_lines[row], cells, match[2], match[1], label))
    return from_cages(excerpt, cages)


def _with_bars_as_words(line: Line) -> Line:
    """Between spaces, a bar that ends a number is its operator, and parts no cells."""
    if line.text[0] == "|" or " " not in line.text:
        return line
    return line.with_text(re.sub(r"(?<=\d)\|(?!\S)", "or", line.text))


def _write(puzzle: Calcudoku) -> str:
    require_classic(puzzle, "janko")
    size = puzzle.size
    clues = {cage.cells[0]: f"{cage.target}{cage.operator}" for cage in puzzle.cages}
    marks = [clues.get(cell, ".") for cell in puzzle.cells] + [str(n + 1) for n in puzzle.layout]
    return "\n".join([f"{size} {size}", *map(" ".join, in_rows(marks, size))])


SITE = Format("janko", _read_site, length=janko_site.length)
FORMAT = Format("janko", _read, _write)
