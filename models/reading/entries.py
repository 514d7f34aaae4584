"""The puzzles of one input, each with its id or its error."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from starcage.models.errors import PuzzleError
from starcage.models.puzzle import Puzzle
from starcage.models.reading import detection, records, sources
from starcage.models.reading.format import Options
from starcage.models.reading.lines import Line, LineError, clean, split_lines
from starcage.models.reading.splitting import Piece, split
from starcage.models.text import printable

_NO_PUZZLE = "there is no puzzle in it."


@dataclass(frozen=True)
class Entry:
    """A puzzle, or else the reason why it could not be read."""

    id: str
    puzzle: Puzzle | None = None
    error: str | None = None
    notes: tuple[str, ...] = ()
    """What was assumed."""
    record: Mapping[str, Any] = field(default_factory=dict)
    """The other keys of its JSON line."""


def read_entries(source: str, options: Options) -> Iterator[Entry]:
    """The puzzles in a file, on standard input (`-`), or in the source itself. At least one."""
    if sources.is_file(source) or _is_missing_file(source):
        return read_file(source, options)
    return _read_text(source, options)


def read_file(path: str, options: Options) -> Iterator[Entry]:
    name = sources.name_of(path)
    try:
        pieces = split(clean(sources.file_lines(path)), options)
        # To look ahead in a pipe would hold back its first result.
        is_stored = path != sources.STANDARD_INPUT and Path(path).is_file()
        yield from _entries(pieces, options, name, printable(name), look_ahead=is_stored)
    except PuzzleError as error:
        yield Entry(name, error=str(error))


def parse_entry(text: str, options: Options) -> Entry:
    """The one puzzle in a text."""
    entry, *others = islice(_read_text(text, options), 2)
    if not others or entry.error:
        return entry
    cause = (
        others[0].error or "the text holds several puzzles: put them in a file, as a collection."
    )
    return Entry(entry.id, error=cause)


def _is_missing_file(source: str) -> bool:
    if not sources.looks_like_path(source) or records.starts_json(source):
        return False
    is_link = "://" in source or "?" in source
    return not is_link


def _read_text(text: str, options: Options) -> Iterator[Entry]:
    lines = split_lines(text)
    name = text.strip() if len(lines) == 1 and 0 < len(text.strip()) <= 60 else "puzzle"
    place = "" if len(lines) > 1 else None
    return _entries(split(clean(lines), options), options, name, place, look_ahead=True)


def _entries(
    pieces: Iterator[Piece], options: Options, name: str, place: str | None, *, look_ahead: bool
) -> Iterator[Entry]:
    """`place` starts the errors, and is None where there is not even a line to name."""
    first: list[Piece] = []
    try:
        first.extend(islice(pieces, 2 if look_ahead else 1))
    except PuzzleError:
        if not first:
            raise
    if not first:
        yield Entry(name, error=f"{place}: {_NO_PUZZLE}" if place else "there is no puzzle.")
    is_alone = look_ahead and len(first) == 1
    for piece in chain(first, pieces):
        id = piece.id or (name if is_alone else f"{name}:{piece.lines[0].number}")
        for entry in _read_piece(piece, options, id, place):
            yield replace(entry, notes=piece.notes + entry.notes) if piece.notes else entry


def _read_piece(piece: Piece, options: Options, id: str, place: str | None) -> Iterable[Entry]:
    line = piece.lines[0]
    try:
        if piece.fault:
            raise line.error(piece.fault)
        if piece.read:
            puzzle, notes = piece.read
        elif len(piece.lines) > 1:
            puzzle, notes = detection.read_board(piece.lines, options)
        elif records.starts_json(line.text) and not records.is_table(line.text):
            return _read_json(line, options, id, place)
        else:
            puzzle, notes = detection.read_line(line, options)
    except PuzzleError as error:
        number = error.number if isinstance(error, LineError) else line.number
        return [Entry(id, error=_placed(place, number, str(error)))]
    return [Entry(id, puzzle, notes=tuple(notes))]


def _read_json(line: Line, options: Options, id: str, place: str | None) -> list[Entry]:
    value = records.decode(line)
    if isinstance(value, dict):
        entries = [_read_record(value, options, id)]
    elif all(isinstance(item, str) for item in value):  # The lines of a text.
        lines = split(clean(split_lines("\n".join(value))), options)
        entries = list(_entries(lines, options, id, "", look_ahead=True))
    else:
        entries = [_read_record(item, options, f"{id}:{n}") for n, item in enumerate(value, 1)]
    return [
        replace(entry, error=_placed(place, line.number, entry.error)) if entry.error else entry
        for entry in entries
    ]


def _read_record(record: Any, options: Options, default_id: str) -> Entry:
    if not isinstance(record, dict):
        return Entry(default_id, error='expected an object with a "puzzle".')
    id, text = record.pop("id", None), record.pop("puzzle", None)
    if not isinstance(id, str):
        id = default_id if id is None else json.dumps(id)
    if not isinstance(text, str | list):
        return Entry(id, error='this record needs a "puzzle" with the text of one.', record=record)
    entry = parse_entry(text if isinstance(text, str) else json.dumps(text), options)
    error = entry.error and entry.error.replace(
        "line ", "in the puzzle, line ", entry.error[:5] == "line "
    )
    return Entry(id, entry.puzzle, error, entry.notes, record)


def _placed(place: str | None, number: int, cause: str) -> str:
    if place is None:
        return cause
    return f"{place}, line {number}: {cause}" if place else f"line {number}: {cause}"
