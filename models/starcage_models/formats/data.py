"""A document as a tree of lists, mappings and text, whatever language it was written in."""

import re
from collections.abc import Iterator, Mapping
from math import isqrt
from typing import Any, NamedTuple


class Group(NamedTuple):
    """A list or a mapping. In a list the keys are empty, and in code a key may come twice."""

    keys: list[str]
    values: list["Group | str"]

    def add(self, key: str, value: "Group | str") -> None:
        self.keys.append(key)
        self.values.append(value)

    def items(self) -> Iterator[tuple[str, "Group | str"]]:
        return zip(self.keys, self.values, strict=True)

    def leaves(self) -> Iterator[str]:
        for value in self.values:
            yield from [value] if isinstance(value, str) else value.leaves()


class Context(NamedTuple):
    """What stands round a part of a document."""

    key: str
    facts: Mapping[str, str]
    """The plain values beside it and above it, by their keys in small letters without joints."""

    def fact(self, pattern: str) -> str | None:
        return next((v for key, v in self.facts.items() if re.fullmatch(pattern, key)), None)


NULL = "null"
AXES = ("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"), ("i", "j")
"""The keys for a row and a column."""
STARS_KEY = r"(n|num|number(of)?)?(star|queen)s?(count|num|per\w+)?|k"


def plain_key(key: str) -> str:
    return re.sub(r"[\W_]", "", key).lower()


def from_python(value: Any) -> Group | str:
    """What a JSON or YAML library gave."""
    if isinstance(value, dict):
        return Group([str(key) for key in value], [*map(from_python, value.values())])
    if isinstance(value, list):
        return Group([""] * len(value), [*map(from_python, value)])
    return NULL if value is None else str(value).removesuffix(".0" if type(value) is float else "")


def matrices(group: Group) -> Iterator[list[list[str]]]:
    """Each way to see this as a square of plain values: by rows, or as one list of its cells."""
    rows = [_row(value) for value in group.values]
    size = len(rows)
    if size > 1 and all(len(row) == size for row in rows):
        cells = [cell for row in rows for cell in row]
    elif (size := isqrt(size)) > 3 and size * size == len(rows):
        cells = group.values
    else:
        return
    if all(isinstance(cell, str) for cell in cells):
        flats = [[str(cell) for cell in cells]]
    else:
        flats = _fields([cell for cell in cells if isinstance(cell, Group)], size)
    for flat in flats:
        yield [flat[start : start + size] for start in range(0, len(flat), size)]


def _row(value: Group | str) -> list[Group | str]:
    if isinstance(value, str):
        return [*(words if len(words := re.split(r"[\s,]+", value.strip())) > 1 else value)]
    lists = [inner for inner in value.values if isinstance(inner, Group)]
    return (
        _row(lists[0])
        if len(lists) == 1 and (any(value.keys) or len(value.values) == 1)
        else value.values
    )


def _fields(cells: list[Group], size: int) -> list[list[str]]:
    """Where each cell is a record: a list for each of their fields that is no coordinate."""
    records = [
        {plain_key(k): v for k, v in cell.items() if k and isinstance(v, str)} for cell in cells
    ]
    if len(records) != size * size:
        return []
    shared = [key for key in records[0] if all(key in record for record in records)]
    if axes := next((pair for pair in AXES if set(pair) <= set(shared)), None):
        records.sort(key=lambda record: [record[axis].zfill(4) for axis in axes])
    return [[record[key] for record in records] for key in shared if key not in (axes or ())]
