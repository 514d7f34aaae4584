"""Which format some lines are in, and which of them are only a title."""

from collections.abc import Sequence
from typing import NamedTuple

from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle
from starcage_models.formats import shapes
from starcage_models.formats.format import Format, Options, PuzzleText
from starcage_models.formats.lines import Line, LineError


class Found(NamedTuple):
    puzzle: Puzzle
    format: Format
    notes: list[str]


def board_formats(options: Options) -> list[Format]:
    return [format for format in options.formats() if not format.one_line]


def line_format(line: Line, options: Options) -> Format | None:
    for format in options.formats():
        if format.one_line and format.recognises([line]):
            return format
    return None


def is_marked(line: Line, options: Options) -> bool:
    """Whether the line is a link, an ID or the like, which is known by its look."""
    format = line_format(line, options)
    return format is not None and not format.plain


def read_line(line: Line, options: Options) -> Found:
    """The puzzle that this one line holds."""
    if format := line_format(line, options):
        return _read(format, PuzzleText([line], options))
    allowed = options.formats()
    if len({format.name for format in allowed}) == 1:  # Its reader can say what it expects.
        return _read(allowed[-1], PuzzleText([line], options))
    if options.kind:
        raise line.error(f"this is not a whole puzzle of the kind {options.kind}: check --kind.")
    raise line.error("this is not a puzzle: expected a board, a sentence, a link or an ID.")


def line_or_none(line: Line, options: Options) -> Found | None:
    try:
        return read_line(line, options)
    except PuzzleError:
        return None


def read_board(lines: Sequence[Line], options: Options, comments: Sequence[Line] = ()) -> Found:
    """The puzzle that takes all these lines but a title."""
    faults: dict[int, PuzzleError] = {}
    if found := _first_reading(lines, options, comments, faults):
        return found
    start = min(shapes.title_length(lines), shapes.title_room(lines))
    if start not in faults:
        return _read(board_formats(options)[-1], PuzzleText(lines[start:], options, lines[:start]))
    error = faults[start]
    number = error.number if isinstance(error, LineError) else lines[start].number
    is_list = all(line_or_none(line, options) for line in lines)
    raise LineError(number, f"{error}{' For one sentence a line, use --kind words.' * is_list}")


def board_or_none(lines: Sequence[Line], options: Options) -> Found | None:
    return _first_reading(lines, options, (), {}) if len(lines) > 1 else None


def _first_reading(
    lines: Sequence[Line],
    options: Options,
    comments: Sequence[Line],
    faults: dict[int, PuzzleError],
) -> Found | None:
    """Tries each length of title, and notes in `faults` why it fails.

    No row is lost as a title: what remains must be a whole puzzle, and so be square.
    """
    for start in range(shapes.title_room(lines) + 1):
        text = PuzzleText(lines[start:], options, [*comments, *lines[:start]])
        for format in board_formats(options):
            try:
                if format.recognises(text.lines):
                    return _read(format, text)
            except PuzzleError as fault:
                faults.setdefault(start, fault)
    return None


def is_meant_as_board(lines: Sequence[Line], options: Options, *, alone: bool) -> bool:
    """Whether these lines are a board, if a broken one, and not a list of one-line puzzles.

    It takes less to think so when they are `alone`, and not amid such a list.
    """
    allowed = board_formats(options)
    lines = [line for line in lines if not is_marked(line, options)]
    if not allowed or len(lines) < 2:
        return False
    for start in range(shapes.title_room(lines) + 1):
        body = lines[start:]
        marked = (format for format in allowed if not format.plain)
        if shapes.has_labels(body) and any(format.recognises(body) for format in marked):
            return True
    return shapes.is_like_grid(lines, alone=alone) or bool(board_or_none(lines, options))


def _read(format: Format, text: PuzzleText) -> Found:
    return Found(format.read(text), format, text.notes)
