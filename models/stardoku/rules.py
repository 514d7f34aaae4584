"""The Stardoku rule check."""

from collections.abc import Iterator
from itertools import compress
from typing import TYPE_CHECKING

from starcage.models.grid import Cell, around, cell_name
from starcage.models.puzzle import Values, Violation

if TYPE_CHECKING:
    from starcage.models.stardoku.puzzle import Stardoku


def violations(puzzle: "Stardoku", values: Values) -> list[Violation]:
    return [] if _is_solution(puzzle, values) else list(_name_violations(puzzle, values))


def touching_stars(stars: set[Cell], size: int) -> list[tuple[Cell, Cell]]:
    return [(a, b) for a in sorted(stars) for b in around(a, size) if a < b and b in stars]


def _name_violations(puzzle: "Stardoku", values: Values) -> Iterator[Violation]:
    stars = set(compress(puzzle.cells, values))
    for unit in puzzle.units:
        held = len(stars.intersection(unit.cells))
        if held != puzzle.stars:
            message = f"{unit} has {held} star{'s' * (held != 1)}, but needs {puzzle.stars}"
            yield Violation(unit.rule, unit.cells, message)
    for a, b in touching_stars(stars, puzzle.size):
        message = f"the stars in {cell_name(a)} and {cell_name(b)} touch"
        yield Violation("touching", (a, b), message)
    for cell in sorted(stars.intersection(puzzle.blocked)):
        yield Violation("blocked", (cell,), f"the star in {cell_name(cell)} is on a blocked cell")


def _is_solution(puzzle: "Stardoku", values: Values) -> bool:
    """The same rules on whole rows at once: naming cells costs more than solving a small board."""
    size, stars = puzzle.size, puzzle.stars
    if stars > size:
        return False
    rows = [values[start : start + size] for start in range(0, size * size, size)]
    # One byte a cell, and an empty cell between rows so that their ends don't meet.
    board = int.from_bytes(b"\0".join(rows))
    below = board << 8 * (size + 1)
    return (
        not board & (board << 8 | below >> 8 | below | below << 8)
        and [row.count(1) for row in rows] == [stars] * size
        and [values[column::size].count(1) for column in range(size)] == [stars] * size
        and sorted(compress(puzzle.layout, values)) == sorted([*range(size)] * stars)
    )
