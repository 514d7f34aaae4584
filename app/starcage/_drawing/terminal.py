"""Puzzles drawn with characters."""

from collections.abc import Collection, Sequence

from starcage._drawing.board_sketch import MARK, Entries, Screen, filled_cells, sketch
from starcage_models.core.board import Board
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_models.words.puzzle import Words


def outcome(puzzle: Puzzle, solutions: Sequence[Solution], screen: Screen) -> str:
    """The solution, two with their differences marked, or else the puzzle as it was read."""
    if len(solutions) < 2:
        return draw(puzzle, screen, solutions[0] if solutions else None)
    first, second = solutions[:2]
    differing = {cell for cell in puzzle.cells if first[cell] != second[cell]}
    drawings = (draw(puzzle, screen, solution, differing) for solution in (first, second))
    return "\n\n".join(drawings) + f"\nThese two solutions differ where {MARK} points."


def draw(
    puzzle: Puzzle, screen: Screen, entries: Entries | None = None, marked: Collection[Cell] = ()
) -> str:
    """The puzzle, with what is filled in and with some cells marked."""
    if isinstance(puzzle, Words):
        return _sentence(puzzle, entries, marked)
    assert isinstance(puzzle, Board)
    return sketch(puzzle, screen, entries, marked)


def _sentence(puzzle: Words, entries: Entries | None, marked: Collection[Cell]) -> str:
    filled = filled_cells(puzzle, entries)
    digits = " ".join("".join(str(filled.get(c, ".")) for c in unit.cells) for unit in puzzle.units)
    table = []
    for letter in puzzle.letters:
        cells = puzzle.cells_of(letter)
        mark = MARK if any(cell in marked for cell in cells) else " "
        table.append(f"{filled.get(cells[0], '.')}{mark}")
    rows = [str(puzzle), digits, "", "  ".join(puzzle.letters), " ".join(table).rstrip()]
    return "\n".join(rows if filled or marked else rows[:1])
