"""Finding the puzzles in data: our own records, and else whatever has the shape of a puzzle."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from starcage_models.core.errors import PuzzleError
from starcage_models.formats import data, detection, leftovers, looks, records
from starcage_models.formats.data import Context, Group, plain_key
from starcage_models.formats.format import Found, Options
from starcage_models.formats.lines import Line, LineError, clean, split_lines
from starcage_models.formats.pieces import Piece
from starcage_models.formats.searching import Searcher

_ID = re.compile(r"\w[!-~]{0,9999}")
_OWN_RECORD = re.compile(r'\{[^\n{]*?"puzzle": ?"')


def read_json(line: Line, options: Options) -> list[Piece]:
    """The pieces in a text that starts as JSON does."""
    if _OWN_RECORD.match(line.text):
        return [Piece(line.number, line)]
    if records.is_table(line.text) and (found := detection.line_or_none(line, options)):
        return [Piece(line.number, found)]
    try:
        pieces = _in_json(records.decode(line), line, options)
    except PuzzleError as fault:
        pieces = read_code([line], options) or [Piece(line.number, fault)]
        if not isinstance(pieces[0].outcome, Found) and records.is_table(line.text):
            pieces = []
    if not pieces and records.is_table(line.text):
        return [leftovers.one_line(line, options)]
    return pieces or [Piece(line.number, _nothing_in(line))]


def read_record(line: Line, options: Options) -> Piece:
    """One that has the text of a `puzzle`."""
    try:
        return _in_record(records.decode(line), line, options)[0]
    except PuzzleError as fault:
        return next(iter(read_code([line], options)), Piece(line.number, fault))


def read_code(lines: Sequence[Line], options: Options) -> list[Piece]:
    """The pieces in YAML, markup or a program. There may be none."""
    from starcage_models.formats import parsers  # Most input never gets here.

    text = "\n".join(line.gap + line.raw for line in lines if line.text[:3] != "```")
    text = text.lstrip("\ufeff").replace("\u00a0", " ")
    is_markup = text.lstrip().startswith("<")
    languages = {
        parsers.from_markup: is_markup,
        parsers.from_yaml: is_like_yaml(lines),
        parsers.from_toml: bool(records.TOML_TABLE.search(text)),
        parsers.from_code: True,
    }
    try:
        for parse in filter(languages.get, languages):
            if (tree := parse(text)) and (pieces := _search(tree, lines, options)):
                return pieces
    except PuzzleError as fault:
        return [Piece(lines[0].number, fault)]
    return []


def is_like_yaml(lines: Sequence[Line]) -> bool:
    """It has a key, or is a list as a whole: the row of a grid may start with a dash too."""
    has_key = any(re.match(r"[a-z][\w ]+:(\s|$)", line.text) for line in lines)
    outer = [line.text for line in lines if not line.raw[:1].isspace()]
    is_list = any(line.text[:2] == "- " for line in lines) and all(x[0] in "-#`" for x in outer)
    return is_list or (has_key and any(x.raw[:1] in (" ", "-") or "[" in x.text for x in lines))


def _in_json(value: Any, line: Line, options: Options) -> list[Piece]:
    if isinstance(value, dict):
        return _in_record(value, line, options)
    if all(isinstance(item, str) for item in value) and value:  # The lines of a text.
        pieces = _in_text("\n".join(value), line, options)
        if all(isinstance(piece.outcome, Found) for piece in pieces):
            return pieces
        return _search(data.from_python(value), [line], options) or pieces
    if any(isinstance(item, dict) and "puzzle" in item for item in value):
        return _numbered([piece for item in value for piece in _in_record(item, line, options)])
    return _search(data.from_python(value), [line], options)


def _in_record(record: Any, line: Line, options: Options) -> list[Piece]:
    if not isinstance(record, dict):
        return [Piece(line.number, line.error('expected an object with a "puzzle".'))]
    id, text = record.get("id"), record.get("puzzle")
    if isinstance(text, str):
        # A sentence may look like a board on one line.
        is_sentence = record.get("kind") == "words" and not options.kind and not options.format
        kind = "words" if is_sentence else options.kind
        inner = options._replace(kind=kind, around=(f"id {id}",))
        numbers = {plain_key(key): str(n) for key, n in record.items() if type(n) is int}
        stars = Context("", numbers).fact(data.STARS_KEY) if numbers else None
        pieces = [one_of(_in_text(text, line, inner, stars))]
    else:
        pieces = _search(data.from_python(record), [line], options)
        if not pieces and isinstance(text, list):
            pieces = [one_of(_in_text(json.dumps(text), line, options))]
    pieces = pieces or [Piece(line.number, _nothing_in(line))]
    if len(pieces) == 1:
        pieces[0].id = pieces[0].id if id is None else id if isinstance(id, str) else json.dumps(id)
        if text is not None:
            pieces[0].record = {
                key: value for key, value in record.items() if key not in ("id", "puzzle")
            }
    return pieces


def _in_text(text: str, line: Line, options: Options, stars: str | None = None) -> list[Piece]:
    """The pieces in a string. Their faults are placed on the document's line."""
    if stars:
        options = options._replace(around=(*options.around, f"{stars} stars"))
    if options.format == "json":
        options = options._replace(format=None)
    lines = list(clean(split_lines(text)))
    if found := _as_we_write_it(lines, options):
        return [Piece(line.number, found)]

    from starcage_models.formats.splitting import split  # A document may hold any text.

    pieces = [resolved(piece, options) for piece in split(lines, options)]
    for piece in pieces:
        if isinstance(fault := piece.outcome, PuzzleError):
            number = fault.number if isinstance(fault, LineError) else piece.number
            where = f"in the puzzle, line {number}: " if "\n" in text and number else ""
            piece.outcome = line.error(f"{where}{fault}")
        piece.number = line.number
    return pieces or [Piece(line.number, line.error("there is no puzzle."))]


def _as_we_write_it(lines: list[Line], options: Options) -> Found | None:
    """An ID, or a count above a square of letters. Splitting would take longer than solving."""
    if len(lines) == 1 and _ID.fullmatch(lines[0].text):
        return detection.marked_or_none(lines[0], options)
    size = len(lines) - 1
    is_square = size > 3 and all(len(x.text) == size and x.text.isalpha() for x in lines[1:])
    if is_square and looks.is_count(lines[0]) and not any(line.set_off for line in lines):
        with suppress(PuzzleError):
            return detection.read_board(lines, options)
    return None


def resolved(piece: Piece, options: Options) -> Piece:
    """The piece with its record read."""
    if not isinstance(piece.outcome, Line):
        return piece
    read = read_record(piece.outcome, options)
    read.id, read.notes = piece.id if read.id is None else read.id, piece.notes + read.notes
    return read


def one_of(pieces: Sequence[Piece]) -> Piece:
    """The only puzzle of a text, or else a fault."""
    if len(pieces) == 1:
        return pieces[0]
    if fault := next(
        (piece for piece in pieces[:2] if isinstance(piece.outcome, PuzzleError)), None
    ):
        return fault
    several = PuzzleError("the text holds several puzzles: put them in a file, as a collection.")
    return Piece(None, several)


def _search(tree: Group | str, lines: Sequence[Line], options: Options) -> list[Piece]:
    def in_text(text: str, stars: str | None) -> list[Piece]:
        return _in_text(text, lines[0], options, stars)

    return _numbered(list(Searcher(lines, options, in_text).pieces(tree, Context("", {}))))


def _numbered(pieces: list[Piece]) -> list[Piece]:
    for place, piece in enumerate(pieces if pieces[1:] else (), 1):
        piece.place = place
    return pieces


def _nothing_in(line: Line) -> LineError:
    return line.error(
        'this JSON needs a "puzzle" with the text of one, a square array of labels, or a list of '
        f"cages; {leftovers.FORMS}"
    )
