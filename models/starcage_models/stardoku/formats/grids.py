"""The forms that give each cell's region: our text, janko's, task strings and Queens arrays."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import isqrt

from starcage_models.core.board import BLOCKED
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell
from starcage_models.core.limits import STARDOKU_SIZE
from starcage_models.core.walls import require_no_givens
from starcage_models.formats import looks, records, variants
from starcage_models.formats.format import Format, PuzzleText, Unrecognised
from starcage_models.formats.lines import Line, counted, grid, header_numbers, quoted
from starcage_models.stardoku.formats.board import from_labels, is_like_regions, require_size
from starcage_models.stardoku.formats.data import from_data
from starcage_models.stardoku.formats.solutions import read_mark
from starcage_models.stardoku.puzzle import Stardoku

_COUNT = re.compile(r"([-+]?\d+)(?:\.0+)?")
_TASK = re.compile(r"\d+(?:, ?\d+){3,}+")
_TASK_PREFIX = re.compile(r"\d\d?(?:[x×]\d\d?){0,2}[.:*]\s?|\d\d?[x×]\d\d?\s")
_ARRAY_ROW = r"\[([^\[\]]*)\]"
_ARRAY_LABEL = r""""(?:[^"\\]|\\.)*+"|'[^']*'|[^\s,]+"""


def _read_text(text: PuzzleText) -> Stardoku:
    lines, text.lines = text.lines, variants.others(text.lines)
    if digits := next((line for line in lines if line.keyword == "digits"), None):
        raise digits.error("a Stardoku has no digits; as a Calcudoku, this lacks its clues.")
    givens = variants.read_givens(lines, read_mark, "r1c2=* or r3c3=x")
    try:
        return _read_grid(text, givens)
    except PuzzleError:
        if text.options.kind or text.options.format or looks.is_like_grid(text.lines):
            raise
        raise Unrecognised from None


def _read_grid(text: PuzzleText, givens: Mapping[Cell, int]) -> Stardoku:
    size = len(text.lines[-1].cells)
    header = [header_numbers(line) for line in text.lines[:-size]]
    numbers = [number for line in header for number in line]
    # So many stars could never fit, so that is the size.
    if (
        size > 3
        and size in numbers
        and all(header)
        and len(stars := [n for n in numbers if n != size]) < 2
    ):
        if len(numbers) == 1:
            text.notes.append(f"the {size} above the grid was taken for its size.")
        return from_labels(
            text, stars[0] if stars else None, grid(text.lines[-size:], STARDOKU_SIZE), givens
        )
    first, *rest = text.lines
    if count := _star_count(first, rest):
        if not rest:
            raise first.error("there is no grid below the star count.")
        # One long word is rather a board that was cut off than the label of a single cell.
        is_one_cell = len(rest) == len(rest[0].words) == 1 and len(rest[0].text) < 4
        rows = grid(rest, STARDOKU_SIZE, 1 if is_one_cell else None)
        return from_labels(text, first.integer(count), rows, givens)
    if len(rest) > 1 and len(first.text) < 5 and len(first.cells) < len(rest) == len(rest[0].cells):
        raise first.error(f"the star count must be a whole number, not {quoted(first.text)}.")
    rows = grid(text.lines, STARDOKU_SIZE)
    is_emoji = all(unicodedata.category(label[0]) in ("So", "Cn") for row in rows for label in row)
    return from_labels(text, None, rows, givens, like_queens=is_emoji)


def _star_count(first: Line, rest: Sequence[Line]) -> str | None:
    """The number on the first line, unless that is a row of digits."""
    words = first.words
    count = _COUNT.fullmatch(words[0]) if len(words) == 1 else None
    if count and rest and words[0].isdigit() and len(rest[0].words) == 1:
        digits, width = len(words[0]), len(rest[0].cells)
        if digits == width == len(rest) + 1 or (digits > 2 and rest[0].text.isdigit()):
            return None
    return count[1] if count else None


def _is_text(lines: Sequence[Line]) -> bool:
    # Two or three short sentences may happen to be a square of words.
    is_small = len(lines) < 4 and len(lines[0].words) > 1
    return len(lines) > 1 and not (is_small and max(map(len, lines[0].words)) > 2)


def _is_janko(lines: Sequence[Line]) -> bool:
    header = lines[0].words
    if len(lines) < 2 or len(header) not in (2, 3) or not all(map(str.isdecimal, header)):
        return False
    if len(header) == 2:  # No star count. With twice the rows, it is a Calcudoku.
        return header == [str(len(lines) - 1)] * 2 and len(lines) > 3
    # Three numbers may as well be a row: of a 3×3 grid, or of a 4×4 one that lacks a cell.
    if len(lines[1].cells) == 3:
        return header[:2] == ["3", "3"] and len(lines) == 4
    return (len(lines) != 4 or header[0] == "4") and (
        header[0] == header[1] or header[1] == str(len(lines[1].cells))
    )


def _read_janko(text: PuzzleText) -> Stardoku:
    if not _is_janko(text.lines):
        raise PuzzleError("expected ROWS COLUMNS STARS, with the grid below.")
    header, *rest = text.lines
    rows, columns, *stars = map(header.integer, header.words)
    require_size(rows, columns)
    return from_labels(text, stars[0] if stars else None, grid(rest, STARDOKU_SIZE, rows))


def _write_janko(puzzle: Stardoku) -> str:
    require_no_givens(puzzle, "janko")
    size = puzzle.size
    marks = ["@" if region == BLOCKED else str(region + 1) for region in puzzle.layout]
    rows = (" ".join(marks[start : start + size]) for start in range(0, len(marks), size))
    return "\n".join([f"{size} {size} {puzzle.stars}", *rows])


def _is_task(lines: Sequence[Line]) -> bool:
    """Region numbers with commas are one even with a fault. Other lines must be a likely board."""
    if _TASK.fullmatch(lines[0].text):
        return True
    _, labels = _task(lines[0])
    size = isqrt(len(labels))
    return size > 3 and size * size == len(labels) and is_like_regions(_rows(labels, size))


def _is_long_task(lines: Sequence[Line]) -> bool:
    """Too long to be one row of a grid."""
    return len(lines[0].text) > STARDOKU_SIZE < len(_task(lines[0])[1]) and _is_task(lines)


def _task(line: Line) -> tuple[list[int], list[str]]:
    """The numbers before the labels, as in `10x2.` or `2*`, and the labels."""
    prefix = _TASK_PREFIX.match(line.text)
    words = re.findall(r"[^\s,;|/]+", line.text[prefix.end() if prefix else 0 :])
    is_by_rows = len(words) == 1 or (
        all(len(word) == len(words) for word in words) and len(set(words)) > 1
    )
    numbers = [int(number) for number in re.findall(r"\d+", prefix[0])] if prefix else []
    return numbers, list("".join(words)) if is_by_rows else words


def _read_task(text: PuzzleText) -> Stardoku:
    numbers, labels = _task(text.lines[0])
    size = isqrt(len(labels))
    if size * size != len(labels):
        raise PuzzleError(f"a task string has a square number of cells, not {len(labels):,}.")
    require_size(size, size)
    stars = [number for number in numbers if number != size]
    if len(stars) > 1:
        raise PuzzleError(f"the line starts with {stars[0]} and {stars[1]}, but has {size} rows.")
    return from_labels(text, stars[0] if stars else None, _rows(labels, size))


def _rows(labels: Sequence[str], size: int) -> list[Sequence[str]]:
    return [labels[start : start + size] for start in range(0, len(labels), size)]


def _read_queens(text: PuzzleText) -> Stardoku:
    """As in JSON, JavaScript or Python: with any quotes or none, and with trailing commas."""
    line = text.lines[0]
    if max(records.depths(line.text)) > 2:
        raise PuzzleError("the array is nested too deeply: a board is an array of rows of labels.")
    if not re.fullmatch(r"\[[\s,]*\]", re.sub(_ARRAY_ROW, "", line.text)):
        raise PuzzleError("the brackets don't match: a board is an array of rows of labels.")
    rows = [re.findall(_ARRAY_LABEL, row) for row in re.findall(_ARRAY_ROW, line.text)]
    require_size(len(rows), len(rows))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise PuzzleError(f"row {number} has {counted(len(row), 'cell')}, not {len(rows)}.")
    return from_labels(
        text, None, [[_array_label(line, label) for label in row] for row in rows], like_queens=True
    )


def _array_label(line: Line, written: str) -> str:
    if written in ("null", "None"):
        return "@"
    label = written.strip("\"'")
    if "\\" in label:
        label = records.decode(replace(line, text=f'"{label}"'))
    if not label or not label.isprintable():
        raise PuzzleError(f"{quoted(label)} is not a label: use letters, numbers or emoji.")
    return str(label)


TEXT = Format("text", _is_text, _read_text, str, plain=True, has_variants=True)
JANKO = Format("janko", _is_janko, _read_janko, _write_janko)
TASK = Format("task", _is_long_task, _read_task, one_line=True)
SHORT_TASK = Format("task", _is_task, _read_task, one_line=True, plain=True)
QUEENS = Format(
    "queens",
    lambda lines: records.is_table(lines[0].text),
    _read_queens,
    one_line=True,
    from_data=from_data,
)
