"""Reading a proposed solution, or a position on the way to one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from starcage.models.errors import PuzzleError
from starcage.models.grid import Cell
from starcage.models.kinds import part
from starcage.models.puzzle import Puzzle, Solution
from starcage.models.reading import limits, records
from starcage.models.reading.lines import (
    Line,
    LineError,
    clean,
    counted,
    is_aside,
    quoted,
    split_lines,
)


def read_solution(puzzle: Puzzle, text: str) -> Solution:
    """A value for every cell. Whether they keep the rules is for the rule check to say."""
    values = _read(puzzle, text, "solution")
    return Solution(puzzle, bytes(value or 0 for value in values))


def read_position(puzzle: Puzzle, text: str) -> dict[Cell, int]:
    """The cells that are filled in. A star is 1, and a cross is 0."""
    values = _read(puzzle, text, "position") if text.strip() else []
    return {cell: v for cell, v in zip(puzzle.cells, values, strict=False) if v is not None}


def _read(puzzle: Puzzle, text: str, what: str) -> Sequence[int | None]:
    if len(text) > limits.PUZZLE_LENGTH:
        raise PuzzleError(f"the {what} is past the limit of {limits.PUZZLE_LENGTH:,} characters.")
    try:
        lines = [line for line in clean(split_lines(text)) if not is_aside(line)]
        if lines and records.starts_json(lines[0].text):
            whole = replace(lines[0], text=text[text.index(lines[0].text[0]) :].rstrip("`\r\n\t "))
            lines = list(clean(split_lines(_text_of(records.decode(whole)))))
        if not lines:
            raise PuzzleError("it is empty.")
        marks = part("models", puzzle.kind, "formats.marks")
        values: Sequence[int | None] = getattr(marks, f"read_{what}")(puzzle, lines)
    except LineError as error:
        raise PuzzleError(f"the {what}, line {error.number}: {error}") from None
    except PuzzleError as error:
        raise PuzzleError(f"the {what}: {error}") from None
    return values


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
    return "\n".join(" ".join("." if x is None else str(x) for x in row) for row in rows)


def board_marks(
    lines: Sequence[Line], size: int, is_mark: Callable[[str], bool], use: str
) -> list[str]:
    """The mark in each cell of a board, in reading order. `use` says which marks there are."""
    lines = _without_heading(lines, size, is_mark)
    if len(lines) == 1 and size > 1:  # All rows on one line, as on a command line.
        words = replace(lines[0], text=lines[0].text.replace("/", " ")).words
        flat = words if len(words) == size * size else list("".join(words))
        if (
            (len(flat) == size * size
            and all(len(word) in (size, size * size) for word in words))
            or flat is words
        ):
            rows = (flat[start : start + size] for start in range(0, len(flat), size))
            lines = [replace(lines[0], text=" ".join(row)) for row in rows]
    for line in lines:
        if wrong := next((cell for cell in line.cells if not is_mark(cell)), None):
            raise line.error(f"{quoted(wrong)} means nothing here: use {use}.")
        if len(line.cells) != size:
            raise line.error(f"this row has {counted(len(line.cells), 'cell')}, not {size}.")
    if len(lines) != size:
        raise PuzzleError(f"it has {counted(len(lines), 'row')}, but the board has {size}.")
    return [cell for line in lines for cell in line.cells]


def _without_heading(
    lines: Sequence[Line], size: int, is_mark: Callable[[str], bool]
) -> Sequence[Line]:
    """Only lines beyond the board's number can go, and only if they are no rows."""
    lines = [line for line in lines if "|-" not in line.text or "---" not in line.text]
    for start, line in enumerate(lines[:-size]):
        cells = line.cells
        is_size = line.words[:2] == [str(size)] * 2
        if len(cells) == size and all(map(is_mark, cells)) and not is_size:
            return lines[start:]
    return lines[-size:]
