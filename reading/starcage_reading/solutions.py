"""Reading a proposed solution, or a position on the way to one."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from starcage_common.messages import Message, say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_reading import limits
from starcage_reading.data import json_text
from starcage_reading.lines import (
    Line,
    LineError,
    is_aside,
    lines_of,
    numbered,
    quoted,
    split_lines,
)
from starcage_reading.notations import NOTATIONS
from starcage_reading.patterns import pattern

_PLACE = pattern(
    r"r(\d{1,4})[ck](\d{1,4})"
    r"(?: ?[=:] ?(?:[{\[](?P<notes>[-−\d, ]{1,199})[}\]]|(?P<value>[-−]?\d{1,3}|[^\s,;])))?",
    re.IGNORECASE,
)


def read_solution(puzzle: Puzzle, text: str) -> Solution:
    """A value for every cell. Whether they keep the rules is for the rule check to say."""
    values = _read(text, "solution", partial(NOTATIONS[puzzle.kind].read_solution, puzzle))
    digits = tuple(value or 0 for value in values)
    return Solution(puzzle, puzzle._packed(digits) if max(digits) < 256 else digits)


def read_position(puzzle: Puzzle, text: str) -> dict[Cell, int | frozenset[int]]:
    """The cells that are filled in, or have pencil marks. A star is 1, and a cross is 0.

    It is a grid, a list such as `r1c1 r2c4=x` or `r1c1=5 r1c2={1,2}`, or a grid and then a list.
    """
    rows, listed = [], dict[Cell, int | frozenset[int]]()
    for number, line in enumerate(split_lines(text[: limits.PUZZLE_LENGTH + 1]), 1):
        is_list = _PLACE.match(line.lstrip("\ufeff \t"))
        rows.append("" if is_list else line)
        for cell, held in _listed(puzzle, line, number) if is_list else ():
            if listed.setdefault(cell, held) != held:
                raise _on_line(number, "reading.listed_twice", cell=cell)
    grid = "\n".join(rows) if listed else text
    read = partial(NOTATIONS[puzzle.kind].read_position, puzzle)
    values = _read(grid, "position", read) if grid.strip() else []
    filled = {cell: v for cell, v in zip(puzzle.cells, values, strict=False) if v is not None}
    for cell in (cell for cell in listed if filled.get(cell, listed[cell]) != listed[cell]):
        raise PuzzleError(say("reading.grid_and_list_differ", cell=cell))
    return {**filled, **listed}


def _listed(puzzle: Puzzle, line: str, number: int) -> Iterator[tuple[Cell, int | frozenset[int]]]:
    marks = {"": 1, "*": 1, "★": 1, "q": 1, "x": 0, "×": 0} if puzzle._empty == 0 else {}
    marks |= {str(value): value for value in puzzle.domain}
    use = Message("reading.use_star_list" if "" in marks else "reading.use_digit_list")
    digit = r"-?\d" if len(puzzle.domain) < 10 and max(map(abs, puzzle.domain)) < 10 else r"-?\d+"
    if rest := _PLACE.sub("", line).strip("\ufeff \t,;"):
        raise _on_line(number, "reading.unknown_mark", mark=quoted(rest), use=use)
    for place in _PLACE.finditer(line.replace("−", "-")):
        cell, notes = (int(place[1]) - 1, int(place[2]) - 1), place["notes"]
        said = re.findall(digit, notes) if notes else None
        said = [(place["value"] or "").lower()] if said is None else said
        if cell not in puzzle._index:
            raise _on_line(number, "reading.no_such_cell", cell=cell)
        if not said or not all(mark in marks for mark in said):
            raise _on_line(number, "reading.mark_does_not_fit", mark=quoted(place[0]), use=use)
        yield cell, frozenset(map(marks.__getitem__, said)) if notes else marks[said[0]]


def _on_line(number: int, code: str, **values: object) -> PuzzleError:
    return PuzzleError(say("reading.on_line", number=number, cause=say(code, **values)))


def _read(
    text: str, what: str, read: Callable[[Sequence[Line]], Sequence[int | None]]
) -> Sequence[int | None]:
    if len(text) > limits.PUZZLE_LENGTH:
        raise PuzzleError(say(f"reading.too_long_{what}", most=limits.PUZZLE_LENGTH))
    try:
        lines = _lines(text)
        if start := next((line for line in lines if json_text.starts(line.text)), None):
            source = json_text.LineSource(numbered(split_lines(text)))
            while (line := source.take()) and line.number < start.number:
                pass
            lines = _lines(_text_of(json_text.decode(json_text.whole(start, source))))
            while line := source.take():
                if json_text.starts(line.text):
                    raise line.error(f"reading.second_{what}")
        if not lines:
            raise PuzzleError(say(f"reading.missing_{what}"))
        return read(lines)
    except LineError as error:
        raise PuzzleError(say("reading.on_line", number=error.number, cause=error)) from None


def _lines(text: str) -> list[Line]:
    return [line for line in lines_of(text) if not is_aside(line)]


def _text_of(value: Any) -> str:
    """The text form of a solution in JSON: bare, or in a record of `solve` or `generate`."""
    if isinstance(value, dict):
        listed = value.get("solutions")
        value = listed[0] if listed and isinstance(listed, list) else value.get("solution")
    if isinstance(value, str):
        return value
    if not isinstance(value, list):
        raise PuzzleError(say("reading.json_without_solution"))
    rows = (row if isinstance(row, list) else [row] for row in value)
    return "\n".join(" ".join(map(_mark_of, row)) for row in rows)


def _mark_of(value: Any) -> str:
    return "." if value is None else str(int(value) if isinstance(value, bool) else value)
