"""The puzzles of one input, each with its id or its error."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from starcage_common.messages import say
from starcage_common.text import printable
from starcage_models.core.board import Board
from starcage_models.core.errors import MissingExtra, PuzzleError, require_extra
from starcage_models.core.puzzle import Puzzle
from starcage_reading import accounting, notations, sources
from starcage_reading.data import json_text
from starcage_reading.excerpt import Excerpt
from starcage_reading.lines import LineError, lines_of, split_lines
from starcage_reading.options import Options
from starcage_reading.splitting import split, split_text

if TYPE_CHECKING:
    from starcage_reading.pictures.reading import PictureReading


class Entry(NamedTuple):
    """A puzzle, or else the reason why it could not be read."""

    id: str
    puzzle: Puzzle | None = None
    error: str | None = None
    notes: tuple[str, ...] = ()
    """What was assumed, skipped or corrected."""
    record: Mapping[str, Any] = {}
    """The other keys of its JSON line."""
    picture: "PictureReading | None" = None
    """If it is from a picture."""
    is_named: bool = False
    """Whether the input gave its id."""
    has_more: bool = True
    """Whether the input holds more than the puzzle, its id and its record: a title, say."""
    as_read: Mapping[str, Any] = {}
    """Of a picture that is too doubtful: the text of its `puzzle`, and its `doubtful_cells`."""
    seconds_left: float = inf
    """Of the time limit, once its picture was read."""
    is_stopped: bool = False
    """Whether the error is that the time ran out."""


Unread = Callable[[], Entry]
"""One puzzle, cut from the input. It pickles, so that another process can finish reading it."""


class _NoPuzzle(PuzzleError):
    """The whole input holds none."""


def find_entries(source: str, options: Options) -> Iterator[Unread]:
    """The puzzles in a file, on standard input (`-`), or in the source itself. At least one."""
    if sources.is_file(source) or _is_missing_file(source):
        return _find_in_file(source, options)
    return _find(split_lines(source), options, *_name_and_place(source))


def read_entries(source: str, options: Options) -> Iterator[Entry]:
    return (read() for read in find_entries(source, options))


def read_file(path: str, options: Options) -> Iterator[Entry]:
    return (read() for read in _find_in_file(path, options))


def parse_entry(text: str, options: Options) -> Entry:
    """The one puzzle in a text."""
    return _entry(_only(split(split_lines(text), options), options), *_name_and_place(text))


def read_picture(data: bytes, options: Options) -> Iterator["PictureReading | PuzzleError"]:
    """Each board in a picture or a PDF."""
    return (board for board, _ in _timed_boards(data, options))


def _timed_boards(
    data: bytes, options: Options
) -> Iterator[tuple["PictureReading | PuzzleError", float]]:
    """With the seconds that are left for each."""
    budget = options.budget()
    try:
        require_extra("pictures", "PIL", "cv2", "onnxruntime", "pi_heif", "pypdfium2", "rapidocr")
        from starcage_reading.pictures.decoding import pages

        rest = pages(data)
        first = list(islice(rest, 1))  # A refusal need not wait for the large libraries.
        from starcage_reading.picture_pages import read_pages

        yield from read_pages(chain(first, rest), options, budget)
    except MissingExtra as error:  # The other inputs of a batch may need none.
        yield PuzzleError(say("pictures.missing_extra", cause=error)), inf
    except PuzzleError as error:
        yield error, inf


def _is_missing_file(source: str) -> bool:
    """A name with a folder or an extension, or one such as `board_1` that no format knows."""
    lines = lines_of(source)
    if len(lines) != 1 or json_text.starts(lines[0].text) or notations.is_marked(lines[0]):
        return False
    is_odd_word = source.isidentifier() and not source.isalpha()
    return is_odd_word or ("://" not in source and sources.looks_like_path(source))


def _find_in_file(path: str, options: Options) -> Iterator[Unread]:
    name = sources.name_of(path)
    contents = sources.file_contents(path)
    try:
        first = list(islice(contents, 1))
    except PuzzleError as error:
        yield partial(Entry, name, error=str(error))
        return
    if first and isinstance(first[0], bytes):
        yield from _find_in_picture(first[0], options, name)
    else:
        lines = cast(Iterator[str | None], chain(first, contents))
        # To look ahead in a pipe would hold back its first result.
        yield from _find(lines, options, name, printable(name), sources.is_stored(path))


def _find_in_picture(data: bytes, options: Options, name: str) -> Iterator[Unread]:
    from starcage_reading.pictures.faults import OutOfTime, as_read

    boards = _timed_boards(data, options)
    first = list(islice(boards, 2))
    for number, (board, seconds) in enumerate(chain(first, boards), 1):
        id = f"{name}:{number}" if first[1:] else name
        if isinstance(board, PuzzleError):
            error, is_stopped = f"{printable(id)}: {board}", isinstance(board, OutOfTime)
            yield partial(Entry, id, error=error, as_read=as_read(board), is_stopped=is_stopped)
        else:
            notes = board.notes
            yield partial(Entry, id, board.puzzle, notes=notes, picture=board, seconds_left=seconds)


def _name_and_place(text: str) -> tuple[str, str | None]:
    """A place starts the messages, and is None where there is not even a line to name."""
    if len(split_lines(text)) > 1:
        return "puzzle", ""
    return text if 0 < len(text) <= 60 else "puzzle", None


def _find(
    lines: Iterable[str | None],
    options: Options,
    name: str,
    place: str | None,
    look_ahead: bool = True,
) -> Iterator[Unread]:
    excerpts = split(lines, options)
    first = list(islice(excerpts, 2 if look_ahead else 1)) or [_nothing(options)]
    is_alone = look_ahead and len({excerpt.number for excerpt in first}) == 1
    for excerpt in chain(first, excerpts):
        id = name if is_alone or excerpt.number is None else f"{name}:{excerpt.number}"
        yield partial(_entry, excerpt, f"{id}:{excerpt.place}" if excerpt.place else id, place)


def _nothing(options: Options) -> Excerpt:
    return Excerpt(None, options, fault=_NoPuzzle(say("reading.no_puzzle")))


def _only(excerpts: Iterator[Excerpt], options: Options) -> Excerpt:
    """The one puzzle of a text, or else a fault."""
    first, second = next(excerpts, None), next(excerpts, None)
    if not first or not second:
        return first or _nothing(options)
    for excerpt in first, second:
        try:
            if excerpt.text is None:
                excerpt.options = options._replace(stars=1)  # Only its fault is of interest.
                accounting.read(excerpt)
        except PuzzleError as fault:
            return Excerpt(excerpt.number, options, fault=fault)
    several = PuzzleError(say("reading.several_puzzles"))
    return Excerpt(None, options, fault=several)


def _entry(excerpt: Excerpt, id: str, place: str | None) -> Entry:
    is_named = excerpt.id is not None
    id = id if excerpt.id is None else excerpt.id
    excerpt.id = id if is_named else id.replace("\\", "/").rpartition("/")[2] if place else ""
    try:
        puzzle = _read(excerpt)
    except PuzzleError as error:
        return Entry(id, None, _placed(error, excerpt, place), (), excerpt.record)
    notes = tuple(excerpt.notes)
    return Entry(id, puzzle, None, notes, excerpt.record, None, is_named, excerpt.has_more)


def _read(outer: Excerpt) -> Puzzle:
    """A string in data is split here, and so by a worker."""
    if outer.text is None or outer.fault:
        return accounting.read(outer)
    inner = _only(split_text(outer.text, outer.options), outer.options)
    inner.settings += outer.settings
    inner.id, inner.record, inner.notes[:0] = outer.id, outer.record, outer.notes
    puzzle = _read(inner)
    if outer.is_board and not isinstance(puzzle, Board):
        raise PuzzleError(say("reading.named_as_board"))
    outer.notes, outer.record = inner.notes, inner.record
    outer.has_more |= inner.has_more
    return puzzle


def _placed(error: PuzzleError, excerpt: Excerpt, place: str | None) -> str:
    cause, number = str(error), error.number if isinstance(error, LineError) else None
    if excerpt.path is not None:  # Its lines are its own, and not the file's.
        if number and excerpt.text is not None and "\n" in excerpt.text:
            cause = say("reading.on_line_of_puzzle", number=number, cause=cause)
        elif number and excerpt.text is None:
            cause = say("reading.in_item", number=number, cause=cause)
        number = None
    if not (number := number or excerpt.number):
        return f"{place}: {cause}" if place and isinstance(error, _NoPuzzle) else cause
    if place is None:
        return cause
    code = "reading.on_line_of_file" if place else "reading.on_line"
    return say(code, place=place, number=number, cause=cause)
