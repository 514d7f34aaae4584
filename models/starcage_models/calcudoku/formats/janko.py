"""janko.at's KenKen: the size twice, a grid of clues, and a grid of cage numbers."""

import re
from collections.abc import Sequence
from dataclasses import replace

from starcage_models.calcudoku.formats.cages import SIGN, cage, read_size, require_classic
from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import cell_name, cells_by_label
from starcage_models.core.limits import CALCUDOKU_SIZE
from starcage_models.formats import janko_site
from starcage_models.formats.format import Format, PuzzleText
from starcage_models.formats.lines import Line, grid, quoted

_CLUE = rf"(\d+)({SIGN}?)"
_NO_CLUE = (".", "-")


def _recognises(lines: Sequence[Line]) -> bool:
    header = lines[0].words
    if len(lines) < 3 or len(header) != 2 or not all(map(str.isdecimal, header)):
        return False
    # Two numbers may as well be the first row of a 2×2 grid, or a clue.
    if len(lines) == 5 and {*header, *lines[1].words} == {
        x for n in lines[2:] for x in n.words[:1]
    }:
        has_gap = any(line.words[-1:] == ["."] for line in lines)
        return has_gap or [line.text for line in lines[3:]] == ["1 2", "3 4"]
    fits = header == [str(len(lines) // 2)] * 2 and len(lines) % 2 == 1
    has_clues = any(word in _NO_CLUE or not word.isalnum() for word in lines[1].words)
    return fits or (
        has_clues
        and header[1] == str(len(lines[1].words))
        and any(word in _NO_CLUE for word in lines[1].words + lines[2].words)
    )


def _read(text: PuzzleText) -> Calcudoku:
    if not _recognises(text.lines):
        raise PuzzleError("expected the size twice, then a grid of clues and one of cage numbers.")
    header, *rest = text.lines
    size, columns = (read_size(header, word) for word in header.words)
    if size != columns:
        raise PuzzleError(f"the board is {size}×{columns}, but must be square.")
    if len(rest) != 2 * size:
        raise PuzzleError(
            f"expected {size} rows of clues and {size} of cage numbers, not {len(rest)} in all."
        )
    return _from_two_grids(rest[:size], rest[size:])


def _read_site(text: PuzzleText) -> Calcudoku:
    block = janko_site.read_block(text.lines)
    return _from_two_grids(block.section("problem"), block.section("areas"))


def _are_two_grids(lines: Sequence[Line]) -> bool:
    """The same without the size, in either order."""
    is_double = len(lines) > 5 and all(2 * len(line.cells) == len(lines) for line in lines)
    return is_double and any(_NO_CLUE[0] in line.words for line in lines)


def _read_two_grids(text: PuzzleText) -> Calcudoku:
    size = len(text.lines) // 2
    upper, lower = text.lines[:size], text.lines[size:]
    has_clues = any(_NO_CLUE[0] in line.words for line in upper)
    return _from_two_grids(upper, lower) if has_clues else _from_two_grids(lower, upper)


def _from_two_grids(clue_lines: Sequence[Line], label_lines: Sequence[Line]) -> Calcudoku:
    size = len(label_lines)
    labels = [label for row in grid(label_lines, CALCUDOKU_SIZE, size) for label in row]
    # Between spaces, a bar that ends a number is its operator, and parts no cells.
    clue_lines = [
        replace(x, text=re.sub(r"(?<=\d)\|(?!\S)", "or", x.text))
        if x.text[0] != "|" and " " in x.text
        else x
        for x in clue_lines
    ]
    clues = grid(clue_lines, CALCUDOKU_SIZE, size)
    cages: list[Cage] = []
    for label, cells in cells_by_label(labels, size).items():
        clued = [(row, column) for row, column in cells if clues[row][column] not in _NO_CLUE]
        if len(clued) != 1:
            where = f"clues in {' and '.join(map(cell_name, clued))}" if clued else "no clue"
            raise clue_lines[cells[0][0]].error(f"cage {label} has {where}, but needs one.")
        row, column = clued[0]
        match = re.fullmatch(_CLUE, clues[row][column])
        if not match:
            raise clue_lines[row].error(
                f"{quoted(clues[row][column])} is not a clue such as 6+, or a dot."
            )
        cages.append(cage(clue_lines[row], cells, match[2], match[1], label))
    return Calcudoku(size, cages)


def _write(puzzle: Calcudoku) -> str:
    require_classic(puzzle, "janko")
    size = puzzle.size
    clues = {cage.cells[0]: f"{cage.target}{cage.operator}" for cage in puzzle.cages}
    marks = [clues.get(cell, ".") for cell in puzzle.cells] + [str(n + 1) for n in puzzle.layout]
    rows = (" ".join(marks[start : start + size]) for start in range(0, len(marks), size))
    return "\n".join([f"{size} {size}", *rows])


SITE = Format(
    "janko",
    lambda lines: janko_site.is_of(lines, "ken|calcu|mathdoku"),
    _read_site,
    opens=janko_site.opens,
)
FORMAT = Format("janko", _recognises, _read, _write)
BARE = Format("janko", _are_two_grids, _read_two_grids)
