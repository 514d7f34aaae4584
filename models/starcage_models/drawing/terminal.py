"""Puzzles drawn with characters."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Solution

Entries = Solution | Mapping[Cell, int]
"""A whole solution, or the cells that are filled so far."""

MARK = "<"
"""Stands beside a marked cell, so that colour is never needed."""


@dataclass(frozen=True)
class Screen:
    colour: bool = False
    unicode: bool = True
    width: int = 80
    is_terminal: bool = False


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
    return puzzle._sketch(screen, entries, marked)


def filled_cells(puzzle: Puzzle, entries: Entries | None) -> Mapping[Cell, int]:
    if isinstance(entries, Solution):
        return dict(zip(puzzle.cells, entries.values, strict=True))
    return entries or {}
