"""The parts of a document that have the shape of a board, each as the blocks of a text."""

from collections.abc import Sequence
from math import isqrt
from typing import Any

from starcage_reading import values
from starcage_reading.cell_lists import written_cells
from starcage_reading.excerpt import Block, Shape
from starcage_reading.keys import stem
from starcage_reading.lines import Line
from starcage_reading.stardoku.grids import region_cells

REGION_KEYS = frozenset(
    {"regions", "region", "areas", "zones", "regiongrid", "regionmap"}
    | {"colorregions", "colourregions", "colorgrid"}
)
BOARD_KEYS = REGION_KEYS | {"puzzle", "board", "grid", "layout", "task", "sbn", "sentence", "cages"}
"""Each says that its value is the board, whatever that looks like."""

_LONGEST_FIELD = 200


def grid_block(rows: values.Rows) -> Block:
    cells = (["@" if label == values.NULL else label for label in row] for row in rows)
    return Block(Shape.GRID, [Line.of_cells(number, row) for number, row in enumerate(cells, 1)])


def list_block(shape: Shape, texts: list[str]) -> Block:
    return Block(shape, [Line(number, text.strip()) for number, text in enumerate(texts, 1)])


def any_rows(value: Any) -> values.Rows | None:
    """However far from square."""
    if (rows := values.rows_of(value)) or not isinstance(value, list):
        return rows
    is_flat = all(isinstance(row, list) and not any(map(values.is_nested, row)) for row in value)
    return [[*map(values.text_of, row)] for row in value] if is_flat else None


def as_regions(value: Any, key: str) -> Block | None:
    """From a list with the cells of each region."""
    regions = values.members(value)
    if not 3 < len(regions) <= 64 or not all(map(values.is_nested, regions)):
        return None
    cells = [written_cells(_cells_in(region)) for region in regions]
    # Rows of one length are rather a numbering of the cells.
    if len({*map(len, cells)}) == 1 and stem(key) not in REGION_KEYS:
        return None
    block = list_block(Shape.CAGES, [*map(" ".join, cells)])
    return block if region_cells(block.lines) else None


def _cells_in(region: Any) -> Any:
    """A region may be a record with a name or a colour too."""
    if isinstance(region, dict) and not values.axes_in(region):
        lists = filter(values.is_nested, region.values())
        return max(lists, key=lambda cells: len(written_cells(cells)), default=region)
    return region


def by_field(value: Any) -> dict[str, values.Rows] | None:
    """Where each cell is a record: a square for each of their fields. A missing one is empty."""
    if not isinstance(value, list) or len(value) < 3:
        return None
    rows = [_records_in(item) for item in value]
    cells = [cell for row in rows for cell in row] if all(rows) else value
    if not all(isinstance(cell, dict) and _is_small(cell) for cell in cells):
        return None
    size = len(rows) if all(rows) else isqrt(len(cells) + 2)
    axes = values.axes_in(cells[0])
    if axes and all(values.text_of(cell.get(axis)).isdecimal() for cell in cells for axis in axes):
        rows = _placed(cells, axes, size) or rows
    elif not all(rows) and size * size == len(cells):
        rows = values.in_rows(cells, size)
    if not all(rows):
        return None
    keys = {key: None for cell in cells for key, x in cell.items() if not values.is_nested(x)}
    if size < 3 or len(keys) > 50 or abs(len(rows[0]) - size) > 1:
        return None
    return {
        key: [[_field(cell, key) for cell in row] for row in rows]
        for key in keys
        if key not in (axes or ())
    }


def _placed(cells: list[dict[str, Any]], axes: Sequence[str], size: int) -> list[list[Any]]:
    """The rows of cells that name their own places, if all but a few of the square's are there."""
    placed = {(_number(cell[axes[0]]), _number(cell[axes[1]])): cell for cell in cells}
    first = min(1, *map(min, placed))
    span = range(first, first + size)
    is_full = len(placed) == len(cells) and abs(size * size - len(cells)) <= 2
    if not is_full or max(map(max, placed)) not in span:
        return []
    return [[placed.get((row, column), {}) for column in span] for row in span]


def _records_in(row: Any) -> list[Any]:
    """A row is a list, or a record with one."""
    if isinstance(row, dict):
        lists = [member for member in row.values() if isinstance(member, list)]
        row = lists[0] if len(lists) == 1 and "target" not in row else None
    return row if isinstance(row, list) and row and isinstance(row[0], dict) else []


def _is_small(cell: dict[str, Any]) -> bool:
    """A cell's record holds no board."""
    return not any(stem(key) in BOARD_KEYS - REGION_KEYS for key in cell) and all(
        len(str(value)) < _LONGEST_FIELD for value in cell.values()
    )


def _number(value: Any) -> int:
    return int(values.text_of(value)[:6])


def _field(cell: dict[str, Any], key: str) -> str:
    return values.text_of(cell[key]) if key in cell and not values.is_nested(cell[key]) else ""
