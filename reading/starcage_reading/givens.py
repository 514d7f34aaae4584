"""The cells that a setting names, with what stands in them."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from starcage_models.core.grid import Cell, cell_name
from starcage_reading import values
from starcage_reading.keys import Setting
from starcage_reading.lines import quoted
from starcage_reading.patterns import pattern

_ENTRY = pattern(r"(?i)r(\d{1,3})c(\d{1,3})(?:=(.{1,4}))?")


def read_cells(
    settings: list[Setting],
    shape: tuple[int, int],
    value_of: Callable[[str | None], int | None],
    example: object,
) -> dict[Cell, int]:
    """`value_of` is given None for a cell that is only named, and gives None for a misfit."""
    found: dict[Cell, int] = {}
    for setting in settings:
        for cell, mark in _marks(setting, shape, example):
            if (value := value_of(mark)) is None and setting.number:
                written = quoted(cell_name(cell) + f"={mark}" * bool(mark))
                raise setting.error("reading.not_a_given", text=written, example=example)
            if value is None:
                raise setting.refusal("reading.not_understood", example=example)
            if found.setdefault(cell, value) != value:
                raise setting.error("reading.given_twice", cell=cell)
    return found


def _marks(
    setting: Setting, shape: tuple[int, int], example: object
) -> Iterator[tuple[Cell, str | None]]:
    """From names such as `r1c2=5`, from a grid, or from pairs or triples of numbers."""
    value = setting.value
    if values.is_empty(value):
        return
    if values.CELL_NAME.search(text := " ".join(values.leaves(value))):
        for entry in re.sub(" ?= ?", "=", text.replace(",", " ")).split():
            if not (match := _ENTRY.fullmatch(entry)):
                raise setting.error("reading.not_a_given", text=quoted(entry), example=example)
            yield (int(match[1]) - 1, int(match[2]) - 1), match[3]
        return
    rows, listed = values.in_shape(value, *shape), listed_cells(value)
    if rows and not listed:
        for row, marks in enumerate(rows):
            yield from (((row, c), x) for c, x in enumerate(marks) if x not in values.BLANKS)
        return
    if rows or not listed:
        raise setting.refusal("reading.not_understood", example=example)
    has_zero = any(0 in cell for cell, _ in listed)
    first = int(any(row == shape[0] or column == shape[1] for (row, column), _ in listed))
    if has_zero == first:
        raise setting.refusal("reading.unclear_first_row", example=example)
    yield from (((row - first, column - first), mark) for (row, column), mark in listed)


def listed_cells(value: Any) -> list[tuple[Cell, str | None]]:
    """If it is a list of `[row, column]`, of `[row, column, mark]`, or of records with those."""
    if isinstance(value, dict) and not values.axes_in(value):  # The cells are its keys.
        value = [[*re.split(r"\D+", key.strip("()[] ")), mark] for key, mark in value.items()]
    cells = []
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict) and (axes := values.axes_in(item)):
            item = [*(item[axis] for axis in axes), *(item[k] for k in item if k not in axes)]
        elif isinstance(item, str):
            item = re.split(r", ?", item.strip("()"))
        if not isinstance(item, list) or any(map(values.is_nested, item)):
            return []
        parts = [*map(values.text_of, item)]
        if len(parts) not in (2, 3) or not all(x.isdecimal() and len(x) < 4 for x in parts[:2]):
            return []
        cells.append(((int(parts[0]), int(parts[1])), parts[2] if parts[2:] else None))
    return cells
