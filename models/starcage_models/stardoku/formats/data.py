"""A Stardoku in a document: a square of labels, or a list of regions with their cells."""

import re

from starcage_models.formats import cell_lists, data
from starcage_models.formats.data import Context, Group
from starcage_models.formats.format import PuzzleText
from starcage_models.stardoku.formats.board import from_labels, is_like_regions, require_size
from starcage_models.stardoku.puzzle import Stardoku

_SMALLEST = 4
"""Smaller squares of numbers turn up in any program."""


def from_data(group: Group, context: Context, text: PuzzleText) -> Stardoku | None:
    if re.search("(?i)cage", context.key):
        return None
    matrices = (
        [["@" if x in (data.NULL, "None") else x for x in row] for row in m]
        for m in data.matrices(group)
    )
    rows = next(filter(is_like_regions, matrices), None) or _from_cells(group)
    if not rows or (len(rows) < _SMALLEST and context.key != "puzzle"):
        return None
    require_size(len(rows), len(rows))
    stated = context.fact(data.STARS_KEY) or ""
    # As many as there are rows is the count for the whole board.
    stars = int(stated) if re.fullmatch(r"[1-9]\d?", stated) and int(stated) < len(rows) else None
    return from_labels(text, stars, rows, like_queens=True)


def _from_cells(group: Group) -> list[list[str]] | None:
    size = len(group.values)
    if size < _SMALLEST or not all(isinstance(value, Group) for value in group.values):
        return None
    regions = [cell_lists.written_cells(_cells_in(value)) for value in group.values]
    for placement in cell_lists.placements(regions, size):
        if not placement.faults and 2 * placement.split < size:
            label = {cell: str(n + 1) for n, cells in enumerate(placement.groups) for cell in cells}
            return [[label[row, column] for column in range(size)] for row in range(size)]
    return None


def _cells_in(region: Group | str) -> Group | str:
    """A region may be a record with a name or a colour too."""
    if isinstance(region, Group) and any(region.keys):
        lists = [value for value in region.values if isinstance(value, Group)]
        return max(lists, key=lambda cells: len(cells.values), default=region)
    return region
