"""The puzzles of one input, each with its id or its error."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle
from starcage_models.core.text import printable
from starcage_models.formats import detection, records, sources
from starcage_models.formats.format import Options
from starcage_models.formats.lines import Line, LineError, clean, split_lines
from starcage_models.formats.splitting import Piece, split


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


Unread = Callable[[], Entry]
"""One puzzle's text, cut from the input. It pickles, so that another process can read it."""


def find_entries(source: str, options: Options) -> Iterator[Unread]:
    """The puzzles in a file, on standard input (`-`), or in the source itself. At least one."""
    if sources.is_file(source) or _is_missing_file(source, options):
        return _find_in_file(source, options)
    return _find_in_text(source, options)


def read_entries(source: str, options: Options) -> Iterator[Entry]:
    return (read() for read in find_entries(source, options))


def read_file(path: str, options: Options) -> Iterator[Entry]:
    return (read() for read in _find_in_file(path, options))


def parse_entry(text: str, options: Options) -> Entry:
    """The one puzzle in a text."""
    entry, *others = (read() for read in islice(_find_in_text(text, options), 2))
    if not others or entry.error:
        return entry
    several = "the text holds several puzzles: put them in a file, as a collection."
    return Entry(entry.id, error=others[0].error or several)


def _is_missing_file(source: str, options: Options) -> bool:
    """A name with a folder or an extension, or one such as `board_1` that no format knows."""
    line = next(clean([source]), None)
    any_format = Options(options.puzzle_types)
    if line is None or records.starts_json(line.text) or detection.is_marked(line, any_format):
        return False
    is_odd_word = source.isidentifier() and not source.isalpha()
    return is_odd_word or sources.looks_like_path(source)


def _find_in_file(path: str, options: Options) -> Iterator[Unread]:
    name = sources.name_of(path)
    # To look ahead in a pipe would hold back its first result.
    is_stored = sources.is_file(path) and path != sources.STANDARD_INPUT and Path(path).is_file()
    return _find(sources.file_lines(path), options, name, printable(name), is_stored)


def _find_in_text(text: str, options: Options) -> Iterator[Unread]:
    lines = split_lines(text)
    if len(lines) > 1:
        return _find(lines, options, "puzzle", place="")
    return _find(lines, options, text if 0 < len(text) <= 60 else "puzzle", place=None)


def _find(
    lines: Iterable[str], options: Options, name: str, place: str | None, look_ahead: bool = True
) -> Iterator[Unread]:
    """`place` starts the messages, and is None where there is not even a line to name."""
    pieces = split(clean(lines), options)
    first = list(islice(pieces, 2 if look_ahead else 1))
    if not first:
        error = f"{place}: there is no puzzle." if place else "there is no puzzle."
        yield partial(Entry, name, error=error)
    is_alone = look_ahead and len(first) == 1
    for piece in chain(first, pieces):
        number = piece.lines[0].number if piece.lines else None
        id = piece.id or (name if is_alone or number is None else f"{name}:{number}")
        if piece.lines and piece.lines[0].text.startswith("["):  # It may hold several puzzles.
            for entry in _read_piece(piece, options, id, place):
                yield partial(_with_notes, entry, piece.notes, place)
        else:
            yield partial(_read_one, piece, options, id, place)


def _read_one(piece: Piece, options: Options, id: str, place: str | None) -> Entry:
    (entry,) = _read_piece(piece, options, id, place)
    return _with_notes(entry, piece.notes, place)


def _with_notes(entry: Entry, more: Iterable[str], place: str | None) -> Entry:
    about = f"{printable(entry.id)}: " if place else ""
    notes = tuple(about + note for note in (*more, *entry.notes))
    return replace(entry, notes=notes) if notes else entry


def _read_piece(piece: Piece, options: Options, id: str, place: str | None) -> Iterable[Entry]:
    found = piece.outcome
    try:
        if isinstance(found, PuzzleError):
            raise found
        line = piece.lines[0]
        if len(piece.lines) > 1:
            found = detection.read_board(piece.lines, options, piece.comments)
        elif records.starts_json(line.text) and not records.is_table(line.text):
            return _read_json(line, options, id, place)
        found = found or detection.read_line(line, options)
    except LineError as error:
        return [Entry(id, error=_placed(place, error.number, str(error)))]
    except PuzzleError as error:
        cause = _placed(place, piece.lines[0].number, str(error)) if piece.lines else str(error)
        return [Entry(id, error=cause)]
    return [Entry(id, found.puzzle, notes=tuple(found.notes))]


def _read_json(line: Line, options: Options, id: str, place: str | None) -> Iterable[Entry]:
    value = records.decode(line)
    inner = replace(options, format=None) if options.format == "json" else options
    entries: Iterable[Entry]
    if isinstance(value, dict):
        entries = [_read_record(value, inner, id)]
    elif all(isinstance(item, str) for item in value):  # The lines of a text.
        entries = (read() for read in _find(split_lines("\n".join(value)), inner, id, place=""))
    else:
        entries = (_read_record(item, inner, f"{id}:{n}") for n, item in enumerate(value, 1))
    return (_within_json(entry, place, line) if entry.error else entry for entry in entries)


def _read_record(record: Any, options: Options, default_id: str) -> Entry:
    if not isinstance(record, dict):
        return Entry(default_id, error='expected an object with a "puzzle".')
    id, text = record.pop("id", None), record.pop("puzzle", None)
    if not isinstance(id, str):
        id = default_id if id is None else json.dumps(id)
    if not isinstance(text, str | list):
        return Entry(id, error='this record needs a "puzzle" with the text of one.', record=record)
    entry = parse_entry(text if isinstance(text, str) else json.dumps(text), options)
    return Entry(id, entry.puzzle, entry.error, entry.notes, record)


def _within_json(entry: Entry, place: str | None, line: Line) -> Entry:
    cause = str(entry.error)
    cause = f"in the puzzle, {cause}" if cause.startswith("line ") else cause
    return replace(entry, error=_placed(place, line.number, cause))


def _placed(place: str | None, number: int, cause: str) -> str:
    if place is None:
        return cause
    return f"{place}, line {number}: {cause}" if place else f"line {number}: {cause}"
