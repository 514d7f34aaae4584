"""Which format some lines are in: the first that recognises them and reads them whole."""

from collections.abc import Sequence
from contextlib import suppress

from starcage_models.core.errors import PuzzleError
from starcage_models.formats import variants
from starcage_models.formats.format import Format, Found, Options, PuzzleText, Unrecognised
from starcage_models.formats.lines import Line


def board_formats(options: Options) -> list[Format]:
    return [format for format in options.formats() if not format.one_line]


def marked_format(line: Line, options: Options) -> Format | None:
    """That of a link, an ID or the like, which is known by its look."""
    for format in options.formats():
        if format.one_line and not format.plain and format.recognises([line]):
            return format
    return None


def marked_or_none(line: Line, options: Options) -> Found | None:
    """The puzzle of a sound link or ID."""
    format = marked_format(line, options)
    found = format and attempt(format, PuzzleText([line], options))
    return found if isinstance(found, Found) else None


def read_line(line: Line, options: Options, title: Sequence[Line] = ()) -> Found:
    """The puzzle that this one line holds."""
    allowed = [format for format in options.formats() if format.one_line]
    format = next((format for format in allowed if format.recognises([line])), None)
    if not format and len({format.name for format in options.formats()}) == 1 and allowed:
        format = allowed[-1]  # Its reader can say what it expects.
    if format:
        return _read(format, PuzzleText([line], options, title))
    if options.kind:
        raise line.error(f"this is not a whole puzzle of the kind {options.kind}: check --kind.")
    raise line.error("this is not a puzzle: expected a board, a sentence, a link or an ID.")


def line_or_none(line: Line, options: Options) -> Found | None:
    with suppress(PuzzleError):
        return read_line(line, options)
    return None


def read_board(lines: Sequence[Line], options: Options, title: Sequence[Line] = ()) -> Found:
    """The puzzle that takes all these lines. The first format to recognise them names the fault."""
    faults, plain = [], variants.others(lines)
    for format in board_formats(options) if plain[1:] else ():
        try:
            if (format.has_variants or len(plain) == len(lines)) and format.recognises(plain):
                return _read(format, PuzzleText(lines, options, title))
        except Unrecognised:
            pass
        except PuzzleError as fault:
            faults.append(fault)
    raise faults[0] if faults else Unrecognised()


def attempt(format: Format, text: PuzzleText) -> Found | PuzzleError:
    try:
        return _read(format, text)
    except PuzzleError as fault:
        return fault


def _read(format: Format, text: PuzzleText) -> Found:
    return Found(format.read(text), text)
