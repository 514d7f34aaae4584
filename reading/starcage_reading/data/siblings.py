"""Whether a part of a document is meant as a board, as the part beside it is one."""

from typing import Any

from starcage_reading import notations, values
from starcage_reading.keys import stem
from starcage_reading.lines import Line

Path = list[str | int]
"""The keys and places that lead to a board."""


def is_alike(item: Any, model: Any, path: Path) -> bool:
    """Whether the item is laid out as the model, which has a board at this path."""
    if isinstance(item, dict) and isinstance(model, dict) and path and path[0] not in item:
        shared = len({key for key in item.keys() & model.keys() if stem(key)})
        return 2 * shared >= len(model) and shared == len(item)  # It has lost just its board.
    for key in path:
        if isinstance(key, int) and isinstance(item, list) and item:
            item, model = item[min(key, len(item) - 1)], model[key]
        elif isinstance(item, dict) and key in item:
            item, model = item[key], model[key]
        else:
            return False
    if _tells_of_a_board(item):
        return False
    if path and isinstance(path[-1], str) and stem(path[-1]):
        return True
    if isinstance(item, str) and isinstance(model, str):
        is_as_long = abs(len(item) - len(model)) < 3 and " " not in item and len(item) > 9
        return is_as_long or item.count("\n") > 2 or notations.is_marked(Line(0, item))
    if not values.is_nested(item) or type(item) is not type(model) or len(item) < 3:
        return False
    return bool(values.rows_of(item)) if values.rows_of(model) else _depth(item) == _depth(model)


def _tells_of_a_board(value: Any) -> bool:
    """A solution, marks, or a numbering of the cells."""
    if not (rows := values.rows_of(value)) or len(rows) < 3:
        return False
    labels = len({*values.flat(rows)})
    return labels in (1, len(rows) ** 2) or values.is_filled_in(rows)


def _depth(value: Any) -> int:
    return 1 + max(map(_depth, values.members(value)), default=0) if values.is_nested(value) else 0
