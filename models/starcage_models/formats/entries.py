"""The puzzles of one input, each with its id or its error."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle
from starcage_models.core.text import printable
from starcage_models.formats import detection, documents, records, sources
from starcage_models.formats.format import Found, Options
from starcage_models.formats.lines import LineError, clean, split_lines
from starcage_models.formats.pieces import Piece
from starcage_models.formats.splitting import split

if TYPE_CHECKING:
    from starcage_models.pictures.sighting import Sighting


@dataclass(frozen=True)
class Entry:
    """A puzzle, or else the reason why it could not be read."""

    id: str
    puzzle: Puzzle | None = None
    error: str | None = None
    notes: tuple[str, ...] = ()
    """What was assumed, skipped or corrected."""
    record: Mapping[str, Any] = field(default_factory=dict)
    """The other keys of its JSON line."""
    sighting: "Sighting | None" = None
    """If it is from a picture."""


Unread = Callable[[], Entry]
"""One puzzle, cut from the input. It pickles, so that another process can finish reading it."""


def find_entries(source: str, options: Options) -> Iterator[Unread]:
    """The puzzles in a file, on standard input (`-`), or in the source itself. At least one."""
    if sources.is_file(source) or _is_missing_file(source, options):
        return _find_in_file(source, options)
    return _find(split_lines(source), options, *_name_and_place(source))


def read_entries(source: str, options: Options) -> Iterator[Entry]:
    return (read() for read in find_entries(source, options))


def read_file(path: str, options: Options) -> Iterator[Entry]:
    return (read() for read in _find_in_file(path, options))


def parse_entry(text: str, options: Options) -> Entry:
    """The one puzzle in a text."""
    name, place = _name_and_place(text)
    pieces = [
        documents.resolved(p, options) for p in islice(_pieces(split_lines(text), options), 2)
    ]
    return _entry(documents.one_of(pieces), options, name, place)


def _is_missing_file(source: str, options: Options) -> bool:
    """A name with a folder or an extension, or one such as `board_1` that no format knows."""
    line = next(clean([source]), None)
    any_format = options._replace(kind=None, format=None)
    if line is None or records.starts_json(line.text) or detection.marked_format(line, any_format):
        return False
    is_odd_word = source.isidentifier() and not source.isalpha()
    return is_odd_word or sources.looks_like_path(source)


def _find_in_file(path: str, options: Options) -> Iterator[Unread]:
    name = sources.name_of(path)
    # To look ahead in a pipe would hold back its first result.
    is_stored = sources.is_file(path) and path != sources.STANDARD_INPUT and Path(path).is_file()
    contents = sources.file_contents(path)
    try:
        first = list(islice(contents, 1))
    except PuzzleError as error:
        yield partial(Entry, name, error=str(error))
        return
    if first and isinstance(first[0], bytes):
        yield from _find_in_picture(first[0], options, name)
    else:
        lines = cast(Iterator[str], chain(first, contents))
        yield from _find(lines, options, name, printable(name), is_stored)


def _find_in_picture(data: bytes, options: Options, name: str) -> Iterator[Unread]:
    boards = options.read_picture(data, options)
    first = list(islice(boards, 2))
    for number, board in enumerate(chain(first, boards), 1):
        id = f"{name}:{number}" if first[1:] else name
        if isinstance(board, PuzzleError):
            yield partial(Entry, id, error=f"{printable(id)}: {board}")
        else:
            yield partial(Entry, id, board.puzzle, notes=board.notes, sighting=board)


def _name_and_place(text: str) -> tuple[str, str | None]:
    """A place starts the messages, and is None where there is not even a line to name."""
    if len(split_lines(text)) > 1:
        return "puzzle", ""
    return text if 0 < len(text) <= 60 else "puzzle", None


def _pieces(lines: Iterable[str], options: Options) -> Iterator[Piece]:
    pieces = split(clean(lines), options)
    yield next(pieces, Piece(None, _Nothing("there is no puzzle.")))
    yield from pieces


class _Nothing(PuzzleError):
    """It has no line, so only the file is named."""


def _find(
    lines: Iterable[str], options: Options, name: str, place: str | None, look_ahead: bool = True
) -> Iterator[Unread]:
    pieces = _pieces(lines, options)
    first = list(islice(pieces, 2 if look_ahead else 1))
    is_alone = look_ahead and len({piece.number for piece in first}) == 1
    for piece in chain(first, pieces):
        id = name if is_alone or piece.number is None else f"{name}:{piece.number}"
        yield partial(_entry, piece, options, f"{id}:{piece.place}" if piece.place else id, place)


def _entry(piece: Piece, options: Options, id: str, place: str | None) -> Entry:
    piece = documents.resolved(piece, options)
    id, found = id if piece.id is None else piece.id, piece.outcome
    try:
        if isinstance(found, PuzzleError):
            raise found
        assert isinstance(found, Found)
        puzzle = found.text.settle() if found.text.settle else found.puzzle
    except _Nothing as error:
        return Entry(id, error=f"{place}: {error}" if place else str(error))
    except PuzzleError as error:
        number = error.number if isinstance(error, LineError) else piece.number
        cause = _placed(place, number, str(error)) if number else str(error)
        return Entry(id, None, cause, tuple(piece.notes), piece.record)
    return Entry(id, puzzle, None, (*piece.notes, *found.text.notes), piece.record)


def _placed(place: str | None, number: int, cause: str) -> str:
    if place is None:
        return cause
    return f"{place}, line {number}: {cause}" if place else f"line {number}: {cause}"
