"""Standard output, standard error and exit codes."""

import codecs
import io
import os
import sys
from contextlib import suppress
from enum import IntEnum
from typing import TextIO

from starcage._drawing.terminal import Screen
from starcage_common.text import printable

_ASCII = dict(zip("×÷−–—★·…≤≥→‘’“”", [*"x/---*.", "...", "<=", ">=", "->", *"''\"\""], strict=True))


class Exit(IntEnum):
    ANSWERED = 0
    FAILED = 1
    BAD_INPUT = 2
    LIMIT = 3
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def prepare() -> None:
    """Make both streams fall back on ASCII for what they can't show, and fail if closed."""
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:  # Writing to this fails, as it does to a closed file.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDONLY), "w"))
    codecs.register_error("starcage", _in_ascii)
    # Python writes UTF-8 in the C locale, but such a terminal may not read it.
    ascii_only = codecs.lookup(io.TextIOWrapper(io.BytesIO(), "locale").encoding).name == "ascii"
    encoding = "ascii" if ascii_only and "PYTHONIOENCODING" not in os.environ else None
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="starcage")


def screen() -> Screen:
    """What standard output can show."""
    colour = sys.stdout.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"
    unicode = sys.stdout.encoding.lower().startswith("utf")
    return Screen(colour, unicode, columns(), sys.stdout.isatty())


def columns() -> int:
    """As `shutil.get_terminal_size` has it, which is slow to import."""
    with suppress(ValueError):
        if (stated := int(os.getenv("COLUMNS", ""))) > 0:
            return stated
    with suppress(OSError, ValueError):
        return os.get_terminal_size(sys.stdout.fileno()).columns or 80
    return 80


def wrapped(text: str, start: str = "", indent: int | None = None) -> str:
    """A paragraph whose first line has this start. By default the others line up with its text."""
    from textwrap import fill  # Slow to import.

    margin = " " * (len(start) if indent is None else indent)
    width = max(min(columns(), 100), 40, len(margin) + 24)
    lines = fill(
        text, width, initial_indent=start, subsequent_indent=margin, break_on_hyphens=False
    )
    return lines or start.rstrip()


def write(text: str, end: str = "\n") -> None:
    sys.stdout.write(text + end)
    sys.stdout.flush()


def complain(message: str) -> None:
    """A complaint that can't be written must not cost the answers that follow it."""
    try:
        sys.stderr.write(f"starcage: {printable(message)}\n")
        sys.stderr.flush()
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Python flushes once more on its way out, which would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    unshown = error.object[error.start : error.end]
    return "".join(_ASCII.get(c) or ascii(c)[1:-1] for c in unshown), error.end
