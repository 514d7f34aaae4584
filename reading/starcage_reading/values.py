"""The shapes that a value in data can have: a flag, a square, or cells."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from math import isqrt
from operator import eq
from typing import Any, TypeVar

from starcage_reading.keys import Setting, plain_key
from starcage_reading.lines import Line, split_lines
from starcage_reading.patterns import pattern

T = TypeVar("T")
Rows = list[list[str]]

NULL = "null"
BLANKS = frozenset(["", " ", ".", "·", "-", "_", "0", "-1", "false", "empty", "none", NULL])
AXES = ("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"), ("i", "j")
"""The keys for a row and a column."""
CELL_NAME = pattern(r"(?i)\br(\d{1,3})c(\d{1,3})\b")

_FLAGS = dict.fromkeys(["true", "yes", "on", "1"], True)
_FLAGS |= dict.fromkeys(["false", "no", "off", "0", "none", NULL, ""], False)
_MARKS = BLANKS | {"1", "x", "X", "×", "⬜"}


def text_of(value: Any) -> str:
    """Of a value that is no list or mapping, whichever language it came from."""
    if type(value) is int:
        return str(value)
    if value is None or value == "None":
        return NULL
    if isinstance(value, bool) or value in ("True", "False"):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def is_nested(value: Any) -> bool:
    return isinstance(value, (list, dict))


def members(value: Any) -> list[Any]:
    return list(value.values()) if isinstance(value, dict) else value


def leaves(value: Any) -> Iterator[str]:
    if is_nested(value):
        for member in members(value):
            yield from leaves(member)
    else:
        yield text_of(value)


def as_flag(value: Any) -> bool | None:
    return None if is_nested(value) else _FLAGS.get(text_of(value).lower())


def flag(setting: Setting) -> bool:
    if (value := as_flag(setting.value)) is None:
        raise setting.refusal("reading.not_understood", example="true")
    return value


def is_empty(value: Any) -> bool:
    """Such as `false`, `[]` or a grid of dots. But `[[0, 0]]` is a cell."""
    if not is_nested(value):
        return as_flag(value) is False or not text_of(value).strip(".0-_ \n")
    rows = rows_of(value)
    marks = {*leaves(value)} - (BLANKS if rows and len(rows) > 3 else BLANKS - {"0"})
    return not marks


def axes_in(record: dict[str, Any]) -> tuple[str, str] | None:
    """Its keys for a row and a column."""
    keys = {plain_key(key).removeprefix("data"): key for key in record}
    return next(((keys[r], keys[c]) for r, c in AXES if r in keys and c in keys), None)


def rows_of(value: Any) -> Rows | None:
    """If it is about a square of plain values: by rows, or as one run of its cells."""
    if isinstance(value, str):
        lines = split_lines(value.strip())
        value = lines if lines[1:] else Line(0, value).cells
    if not is_nested(value) or not (items := members(value)):
        return None
    rows = [row for item in items if (row := _row(item)) is not None]
    if len(rows) < len(items):
        return None
    width = usual_width(rows)
    if abs(width - len(rows)) <= len(rows) // 3 or (width - 1 == len(rows) > 1):
        return rows
    size = isqrt(len(items))
    if size > 2 and size * size == len(items) and not any(map(is_nested, items)):
        return in_rows([*map(text_of, items)], size)
    return None


def usual_width(rows: Rows) -> int:
    """The commonest, and of those the first."""
    widths = Counter(map(len, rows))
    return max(widths, key=widths.__getitem__)


def _row(value: Any) -> list[str] | None:
    if not is_nested(value):
        return Line(0, text_of(value).strip()).cells
    if isinstance(value, list) and {*map(type, value)} == {int}:
        return [*map(str, value)]
    lists = [member for member in members(value) if is_nested(member)]
    if len(lists) == 1 and (isinstance(value, dict) or len(value) == 1):
        return _row(lists[0])
    return None if lists or isinstance(value, dict) else [*map(text_of, value)]


def in_rows(cells: Sequence[T], size: int) -> list[list[T]]:
    return [list(cells[start : start + size]) for start in range(0, len(cells), size)]


def flat(rows: Rows) -> list[str]:
    return [*chain.from_iterable(rows)]


def is_square(rows: Rows, size: int) -> bool:
    return {len(rows), *map(len, rows)} == {size}


def in_shape(value: Any, height: int, width: int) -> Rows | None:
    """Its rows, if it is a grid of this shape."""
    if height == width:
        rows = rows_of(value)
    else:
        items = split_lines(value.strip()) if isinstance(value, str) else value
        rows = [_row(item) or [] for item in members(items)] if is_nested(items) else None
    return rows if rows and [*map(len, rows)] == [width] * height else None


def is_solution(rows: Rows) -> bool:
    """Whether it is a Latin square of numbers, or has as many stars in each row and column."""
    size, marks = len(rows), {*flat(rows)}
    if size < 3 or not is_square(rows, size):
        return False
    lines = [*rows, *map(list, zip(*rows, strict=True))]
    if len(marks) == size and all(mark.lstrip("-−").isdecimal() for mark in marks):
        return all(len(set(line)) == size for line in lines)
    counts = ({line.count(mark) for line in lines} for mark in marks)
    return len(marks) <= 3 < size and any(len(n) == 1 and min(n) <= size / 4 for n in counts)


def are_marks(rows: Rows) -> bool:
    """Whether it is mostly blank, or has too few signs to be regions."""
    cells = flat(rows)
    marks = {*cells}
    dots = sum(map(cells.count, (marks & BLANKS) - {"0"}))
    return 2 * dots > len(cells) or (len(rows) > 3 and marks <= _MARKS)


def has_no_regions(labels: set[str]) -> bool:
    """Whether a grid with these has only open and blocked cells."""
    return labels <= {".", "#", "@"}


def is_filled_in(rows: Rows) -> bool:
    """Whether it has a solution or marks, and so no labels."""
    return is_solution(rows) or are_marks(rows)


def repeats(row: Sequence[str]) -> int:
    """How many of its cells are as the one before."""
    return sum(map(eq, row, row[1:]))


def has_runs(text: str) -> bool:
    """Whether its letters repeat as in a row of a grid, and not as in a word or an ID."""
    return 3 * repeats(text) >= len(text)


def has_patches(rows: Rows) -> bool:
    """Whether labels repeat along the rows more than the letters of words do."""
    return 4 * sum(map(repeats, rows)) >= sum(map(len, rows))


def is_like_regions(rows: Rows) -> bool:
    """For labels with nothing to say that they are a board: about n of them, in patches."""
    size, labels = len(rows), {*flat(rows)} - {"@", "#", NULL}
    if size < 4 or abs(len(labels) - size) > size // 4:
        return False
    alike = sum(map(repeats, rows)) + sum(map(repeats, zip(*rows, strict=False)))
    return 2 * alike >= size * (size - 1) and not are_marks(rows)
