"""Reading a proposed solution, or a position on the way to one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_models.formats import limits, records
from starcage_models.formats.lines import (
    Line,
    LineError,
    clean,
    is_aside,
    split_lines,
)


def read_solution(puzzle: Puzzle, text: str) -> Solution:
    """A value for every cell. Whether they keep the rules is for the rule check to say."""
    values = _read(text, "solution", partial(puzzle._notation().read_solution, puzzle))
    return Solution(puzzle, bytes(value or 0 for value in values))


def read_position(puzzle: Puzzle, text: str) -> dict[Cell, int]:
    """The cells that are filled in. A star is 1, and a cross is 0."""
    read = partial(puzzle._notation().read_position, puzzle)
    values = _read(text, "position", read) if text.strip() else []
    return {cell: v for cell, v in zip(puzzle.cells, values, strict=False) if v is not None}


def _read(
    text: str, what: str, read: Callable[[Sequence[Line]], Sequence[int | None]]
) -> Sequence[int | None]:
    if len(text) > limits.PUZZLE_LENGTH:
        raise PuzzleError(f"the {what} is past the limit of {limits.PUZZLE_LENGTH:,} characters.")
    try:
        lines = _lines(text)
        if found := [line for line in lines if records.starts_json(line.text)]:
            if len(found) > 1:
                raise found[1].error(f"this is a second {what}: give only one.")
            lines = _lines(_text_of(records.decode(found[0])))
        if not lines:
            raise PuzzleError(f"there is no {what}.")
        return read(lines)
    except LineError as error:
        raise PuzzleError(f"line {error.number}: {error}") from None


def _lines(text: str) -> list[Line]:
    lines = records.with_json_joined(clean(split_lines(text)))
    return [line for line in lines if not is_aside(line)]


def _text_of(value: Any) -> str:
    """The text form of a solution in JSON: bare, or in a record of `solve` or `generate`."""
    if isinstance(value, dict):
        listed = value.get("solutions")
        value = listed[0] if listed and isinstance(listed, list) else value.get("solution")
    if isinstance(value, str):
        return value
    if not isinstance(value, list):
        raise PuzzleError('this JSON holds no "solution" or "solutions".')
    rows = (row if isinstance(row, list) else [row] for row in value)
    return "\n".join(" ".join(map(_mark_of, row)) for row in rows)


def _mark_of(value: Any) -> str:
    return "." if value is None else str(int(value) if isinstance(value, bool) else value)
