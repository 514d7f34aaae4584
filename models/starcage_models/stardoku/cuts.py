"""The players' "k regions against k lines", at every place where a board can be cut in two."""

from collections.abc import Iterator
from typing import NamedTuple

from starcage_models.core.grid import Cell
from starcage_models.stardoku.puzzle import Stardoku


class Cut(NamedTuple):
    """The lines before it are some whole regions, less some cells, plus some others."""

    gained: list[Cell]
    lost: list[Cell]
    owed: int
    """The stars in the cells gained, less those in the cells lost."""


def cuts(puzzle: Stardoku, axis: int) -> Iterator[Cut]:
    """After each line but the last. Axis 0 has the rows."""
    for lines in range(1, puzzle.size):
        gained, lost, whole = [], [], 0
        for region in puzzle.regions:
            before = [cell for cell in region if cell[axis] < lines]
            if 2 * len(before) > len(region):
                lost += [cell for cell in region if cell[axis] >= lines]
                whole += 1
            else:
                gained += before
        yield Cut(gained, lost, (lines - whole) * puzzle.stars)
