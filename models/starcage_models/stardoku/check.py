"""The Stardoku rule check."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from typing import TYPE_CHECKING

from starcage_common.messages import say
from starcage_models.core.grid import Cell, around
from starcage_models.core.puzzle import Values, Violation

if TYPE_CHECKING:
    from starcage_models.stardoku.puzzle import Stardoku


def violations(puzzle: "Stardoku", values: Values) -> list[Violation]:
    return [] if _is_solution(puzzle, values) else list(_name_violations(puzzle, values))


def touching_stars(stars: set[Cell], size: int) -> list[tuple[Cell, Cell]]:
    return [(a, b) for a in sorted(stars) for b in around(a, size) if a < b and b in stars]


def _name_violations(puzzle: "Stardoku", values: Values) -> Iterator[Violation]:
    stars = set(compress(puzzle.cells, values))
    for unit in puzzle.units:
        held = len(stars.intersection(unit.cells))
        if held != puzzle.stars:
            message = say("violation.star_count", unit=unit, held=held, stars=puzzle.stars)
            yield Violation(unit.rule, unit.cells, message)
    for a, b in touching_stars(stars, puzzle.size):
        yield Violation("touching", (a, b), say("violation.touching", cells=[a, b]))
    for cell in sorted(stars.intersection(puzzle.blocked)):
        yield Violation("blocked", (cell,), say("violation.blocked", cell=cell))


def _is_solution(puzzle: "Stardoku", values: Values) -> bool:
    """The same rules on the whole board at once: naming cells costs more than solving it."""
    size, stars = puzzle.size, puzzle.stars
    if stars > size:
        return False
    rows, columns, not_last_column, tally = _layouts(size, stars)
    board = int.from_bytes(values, "little")  # A byte for each cell.
    left, right = board & not_last_column, board >> 8 & not_last_column
    down = 8 * size
    return (
        not (left & right | board & board >> down | left & right >> down | right & left >> down)
        and list(compress(rows, values)) == tally
        and sorted(compress(columns, values)) == tally
        and sorted(compress(puzzle.layout, values)) == tally
    )


@lru_cache(maxsize=16)
def _layouts(size: int, stars: int) -> tuple[list[int], list[int], int, list[int]]:
    """Each cell's row and column, a mask, and each unit's number once for each of its stars."""
    columns = [*range(size)] * size
    not_last_column = int.from_bytes(bytes(column < size - 1 for column in columns), "little")
    return sorted(columns), columns, not_last_column, sorted([*range(size)] * stars)
