"""Which format some lines are in, and which of them are only a title."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from starcage.models.errors import PuzzleError
from starcage.models.puzzle import Puzzle
from starcage.models.reading import limits
from starcage.models.reading.format import Format, Options, Text, formats
from starcage.models.reading.lines import Line

Read = tuple[Puzzle, list[str]]
"""A puzzle, and notes on what was assumed."""

_WORD = re.compile(r"[^\W\d_]{2}")
_NUMBERS = re.compile(r"[-+−]?[\d\s,;.\"]+")


def candidates(options: Options, *, one_line: bool) -> list[Format]:
    return [f for f in formats(options.kind, options.format) if f.one_line == one_line]


def marked_format(line: Line, options: Options) -> Format | None:
    """The format of a link, an ID or the like, which is known by its look."""
    for format in formats(options.kind, options.format):
        if format.one_line and not format.plain and format.recognises([line]):
            return format
    return None


def read_line(line: Line, options: Options) -> Read:
    """The puzzle that this one line holds."""
    allowed = formats(options.kind, options.format)
    format = next((f for f in allowed if f.one_line and f.recognises([line])), None)
    if format is None and len(allowed) > 1:
        raise line.error(_unknown(line, options))
    text = Text([line], options)
    return (format or allowed[0]).read(text), text.notes


def _unknown(line: Line, options: Options) -> str:
    if options.kind or options.format:
        asked = f"--kind {options.kind}" if options.kind else f"--format {options.format}"
        return f"this is not a puzzle for {asked}: leave that out to have it detected."
    return "this is not a puzzle: expected a board, a sentence of letters, a link or an ID."


def read_board(lines: Sequence[Line], options: Options) -> Read:
    """The puzzle that takes all these lines but a title. No title can hide a row: a reading
    counts only if the rest is a whole puzzle, and the rest must be square."""
    allowed = candidates(options, one_line=False)
    meant = _first_of_board(lines)
    faults: dict[int, PuzzleError] = {}
    for start in range(min(len(lines), limits.TITLE_LINES + 1)):
        for format in allowed:
            if format.recognises(lines[start:]):
                text = Text(lines[start:], options, lines[:start])
                try:
                    return format.read(text), text.notes
                except PuzzleError as error:
                    faults.setdefault(start, error)
        if not _may_be_title(lines[start:], allowed):
            meant = min(meant, start)
            break
    if meant in faults:
        raise faults[meant]
    text = Text(lines[meant:], options, lines[:meant])
    return allowed[-1].read(text), text.notes


def is_whole_board(lines: Sequence[Line], options: Options) -> bool:
    with suppress(PuzzleError):
        return len(lines) > 1 and bool(read_board(lines, options))
    return False


def is_meant_as_board(lines: Sequence[Line], options: Options, *, alone: bool) -> bool:
    """Whether these lines are a board, if a broken one, and not a list of one-line puzzles.

    It takes less to think so when they are `alone` in their file.
    """
    allowed = candidates(options, one_line=False)
    body = [line for line in lines[_first_of_board(lines) :] if not marked_format(line, options)]
    if not allowed or len(body) < 2:
        return bool(allowed) and _is_grid_of_letters(lines)
    if any(format.recognises(body) for format in allowed if not format.plain):
        return True
    widths = [len(line.cells) for line in body if not is_prose(line)]
    if alone and (len(widths) == len(lines) or (is_number(body[0]) and len(widths) > 1)):
        return True
    width, rows = Counter(widths).most_common(1)[0] if widths else (0, 0)
    return (width > 2 and rows >= (2 if alone else 3)) or _is_grid_of_letters(lines)


def _is_grid_of_letters(lines: Sequence[Line]) -> bool:
    """Whether the lines would be a square, or nearly so, if they had no stray spaces."""
    rows = ["".join(line.words) for line in lines]
    width, count = Counter(map(len, rows)).most_common(1)[0]
    labels = set("".join(row for row in rows if len(row) == width))
    return width > 3 and abs(count - width) <= 1 and len(labels) <= width + 1


def is_number(line: Line) -> bool:
    return bool(_NUMBERS.fullmatch(line.text))


def is_prose(line: Line) -> bool:
    """Whether the line has several words, and not just labels."""
    words = line.words
    return len(words) > 1 and any(len(word) > 2 and _WORD.search(word) for word in words)


def _first_of_board(lines: Sequence[Line]) -> int:
    """Where the board seems to start, for naming its fault."""
    for start, line in enumerate(lines[:-1]):
        below = lines[start + 1]
        heading = line.text.istitle() and line.text.isalpha() and len(line.text) > 3
        if not is_prose(line) and not (heading and (below.set_off or is_number(below))):
            return start
    return len(lines) - 1


def _may_be_title(lines: Sequence[Line], allowed: Sequence[Format]) -> bool:
    """Whether the first line is neither a count, nor a clue, nor a row like those below."""
    line, *below = lines
    if not below or is_number(line) or (len(line.text) < 4 and line.text[0] != "#"):
        return False
    if not is_prose(line) and line.text[0] != "#":
        marked = (format for format in allowed if not format.plain)
        if any(
            format.recognises([line, below[-1]]) and format.recognises([line]) for format in marked
        ):
            return False
    cells = line.cells
    if len(cells) != len(below[0].cells) or below[0].set_off:
        return True
    labels = {cell for other in below for cell in other.cells}
    return len(set(cells) - labels) > len(cells) / 2
