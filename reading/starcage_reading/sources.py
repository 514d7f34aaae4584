"""From a path, standard input or the text itself to lines in flat memory, or to a picture."""

import os
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedIOBase, IncrementalNewlineDecoder
from itertools import chain
from typing import BinaryIO, cast

import webencodings

from starcage_common.messages import cause_of, say
from starcage_common.text import printable
from starcage_models.core.errors import MissingExtra, PuzzleError, require_extra
from starcage_reading import limits
from starcage_reading.patterns import pattern

STANDARD_INPUT = "-"

_CHUNK = 1 << 16
_SKIPPED_LENGTH = 20 * limits.LINE_LENGTH  # How far to look for the end of a line that is too long.
_HEAD = 1024  # A PDF's header may stand anywhere in so many bytes.
_PDF = pattern(rb"(?m)^[^!-~]*%PDF-")
_NOT_TEXT = pattern(rb"\A[\x80-\xbf]|[\x00-\x08\xff]")
_CONTROL = pattern(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FILE_NAME = pattern(r"[^\s.*]\.[A-Za-z]\w{0,7}$|[/\\]\w|\w/$")
_MARKS_ONLY = pattern(r"[\d\sxXqQ.*/_#−-]*")


def is_file(source: str) -> bool:
    """Whether the source is to be opened, and is not the text itself."""
    return source == STANDARD_INPUT or os.path.lexists(source)


def looks_like_path(source: str) -> bool:
    if "\n" in source or len(source) > 4096 or _MARKS_ONLY.fullmatch(source):
        return False
    return bool(_FILE_NAME.search(source))


def name_of(path: str) -> str:
    return "stdin" if path == STANDARD_INPUT else path


def read_text(source: str) -> str:
    """All the text of a file, of standard input, or the source itself if it is no path."""
    if not is_file(source) and not looks_like_path(source):
        return source
    lines, length = [], 0
    for line in file_lines(source):
        lines.append(line)
        length += len(line) + 1
        if length > limits.PUZZLE_LENGTH:
            name = printable(name_of(source))
            raise PuzzleError(say("files.text_too_long", name=name, most=limits.PUZZLE_LENGTH))
    return "\n".join(lines)


def file_lines(path: str) -> Iterator[str]:
    """Each line as soon as it is whole. One that is too long is cut off, still past the limit."""
    for part in file_contents(path):
        if isinstance(part, bytes):
            raise PuzzleError(say("files.not_text", name=printable(name_of(path))))
        if part is not None:
            yield part


def is_stored(path: str) -> bool:
    """Whether all of it is there to be read, as it is not in a pipe."""
    return path != STANDARD_INPUT and os.path.isfile(path)


def file_contents(path: str) -> Iterator[str | bytes | None]:
    """Its lines, or else all the bytes of a picture or a PDF. None is a pause in a pipe."""
    name = printable(name_of(path))
    try:
        with _opened(path) as stream:
            chunks = iter(lambda: cast(BufferedIOBase, stream).read1(_CHUNK), b"")
            head = b""
            while _is_too_short_to_tell(head) and (chunk := next(chunks, b"")):
                head += chunk
            if is_picture(head):
                yield head + _rest_of_picture(stream, len(head))
                return
            yield from _lines(_decoded(chain([head], chunks)), not is_stored(path))
    except FileNotFoundError:
        raise PuzzleError(say("files.missing", name=name)) from None
    except IsADirectoryError:
        raise PuzzleError(say("files.folder", name=name)) from None
    except OSError as error:
        cause = cause_of(error)
        raise PuzzleError(say("files.cannot_read", name=name, cause=cause)) from error
    except UnicodeError:
        raise PuzzleError(say("files.damaged_utf16", name=name)) from None
    except ValueError as error:
        raise PuzzleError(f"{name}: {error}") from None


def _opened(path: str) -> AbstractContextManager[BinaryIO]:
    if path != STANDARD_INPUT:
        return open(path, "rb")
    if sys.stdin is None:
        raise PuzzleError(say("files.closed"))
    return nullcontext(sys.stdin.buffer)


def is_picture(data: bytes) -> bool:
    """Or a PDF. Pillow is slow to import, so it is only asked about what is no text."""
    if _PDF.search(data[:_HEAD]):
        return True
    if not _is_binary(data):
        return False
    try:
        require_extra("pictures", "PIL", "pi_heif")
    except MissingExtra as error:
        raise PuzzleError(say("files.binary_without_extra", cause=error)) from None
    from starcage_reading.pictures.decoding import formats_of

    return bool(formats_of(data))


def _is_binary(data: bytes) -> bool:
    is_utf16 = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    return not is_utf16 and bool(_NOT_TEXT.search(data[:_HEAD]))


def _is_too_short_to_tell(head: bytes) -> bool:
    """A line of text is enough, as a pipe may keep the next one back."""
    return len(head) < 32 and (b"\n" not in head or _is_binary(head))


def _rest_of_picture(stream: BinaryIO, read: int) -> bytes:
    rest = stream.read(limits.PICTURE_BYTES + 1 - read)
    if read + len(rest) > limits.PICTURE_BYTES:
        raise PuzzleError(say("files.too_large", most=limits.PICTURE_BYTES))
    return rest


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    # A byte that is not UTF-8 is kept: in a title it does no harm, and elsewhere it is named.
    texts, _ = webencodings.iter_decode(chunks, "utf-8", errors="surrogateescape")
    newlines = IncrementalNewlineDecoder(None, translate=True)
    for number, text in enumerate(texts):
        if not number and len(_CONTROL.findall(text)) > len(text) / 20:
            raise PuzzleError(say("files.binary"))
        yield newlines.decode(text)
    yield newlines.decode("", final=True)


def _lines(chunks: Iterator[str], with_pauses: bool) -> Iterator[str | None]:
    start = ""
    for chunk in chunks:
        *whole, start = (start + chunk).split("\n")
        yield from whole
        if limits.is_too_long(start):
            rest = _after_line(chunks)
            yield start
            *whole, start = rest.split("\n")
            yield from whole
        if with_pauses and not start:
            yield None
    if start:
        yield start


def _after_line(chunks: Iterator[str]) -> str:
    skipped = 0
    for chunk in chunks:
        if "\n" in chunk:
            return chunk.partition("\n")[2]
        skipped += len(chunk)
        if skipped > _SKIPPED_LENGTH:
            raise PuzzleError(say("files.endless_line", most=limits.LINE_LENGTH))
    return ""
