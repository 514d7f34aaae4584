"""The Stardoku rule check."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from typing import TYPE_CHECKING

from starcage_common.messages import say
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Values, Violation

if TYPE_CHECKING:
    from starcage_models.stardoku.puzzle import Stardoku


def violations(puzzle: "Stardoku", values: Values) -> list[Violation]:
    return [] if _is_solution(puzzle, values) else list(_name_violations(puzzle, values))


def touching_stars(stars: set[Cell]) -> list[tuple[Cell, Cell]]:
    ahead = (0, 1), (1, -1), (1, 0), (1, 1)
    pairs = (((r, c), (r + down, c + right)) for r, c in sorted(stars) for down, right in ahead)
    return [pair for pair in pairs if pair[1] in stars]


def _name_violations(puzzle: "Stardoku", values: Values) -> Iterator[Violation]:
    stars = set(compress(puzzle.cells, values))
    for unit in puzzle.units:
        held, needed = len(stars.intersection(unit.cells)), puzzle._stars_in(unit)
        if held != needed:
            message = say("violation.star_count", unit=unit, held=held, stars=needed)
            yield Violation(unit.rule, unit.cells, message)
    for a, b in touching_stars(stars):
        yield Violation("touching", (a, b), say("violation.touching", cells=[a, b]))
    for cell in sorted(stars.intersection(puzzle.blocked)):
        yield Violation("blocked", (cell,), say("violation.blocked", cell=cell))


def _is_solution(puzzle: "Stardoku", values: Values) -> bool:
    """The same rules on the whole board at once: naming cells costs more than solving it."""
    width, regions = puzzle.width, (len(puzzle.labels), len(puzzle._second_labels))
    counts = puzzle._other_counts or (puzzle.stars, puzzle.stars)
    rows, columns, not_last_column, tallies = _layouts(
        len(values) // width, width, regions, puzzle.stars, counts
    )
    board = int.from_bytes(values, "little")  # A byte for each cell.
    left, right = board & not_last_column, board >> 8 & not_last_column
    down = 8 * width
    return (
        not (left & right | board & board >> down | left & right >> down | right & left >> down)
        and list(compress(rows, values)) == tallies[0]
        and sorted(compress(columns, values)) == tallies[1]
        and sorted(compress(puzzle.layout, values)) == tallies[2]
        and (not tallies[3] or sorted(compress(puzzle._second_layout, values)) == tallies[3])
    )


@lru_cache(maxsize=16)
def _layouts(
    height: int, width: int, regions: tuple[int, int], in_row: int, others: tuple[int, int | None]
) -> tuple[list[int], list[int], int, list[list[int]]]:
    """Each cell's row and column, a mask, and each unit's number once for each of its stars."""
    columns = [*range(width)] * height
    not_last_column = int.from_bytes(bytes(column < width - 1 for column in columns), "little")
    # Without regions, the open cells are as one that has all the stars.
    in_region = others[1] or height * in_row
    units = (
        (height, in_row),
        (width, others[0]),
        (regions[0] or 1, in_region),
        (regions[1], in_region),
    )
    tallies = [sorted([*range(count)] * stars) for count, stars in units]
    return sorted([*range(height)] * width), columns, not_last_column, tallies
