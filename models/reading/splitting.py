"""Where each puzzle of a text starts. A puzzle is given out as soon as it is surely whole."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from starcage.models.errors import PuzzleError
from starcage.models.reading import detection, limits, records
from starcage.models.reading.format import Options
from starcage.models.reading.lines import Line, is_aside, quoted

ID_MARK = "# id: "
"""Starts a line that names the puzzle below it, and ends the one above."""

_RULE = re.compile(r"[-=_*~+|: ]*(---|===|___|\*\*\*)[-=_*~+|: ]*")
_CAPTION = re.compile(r"[^\W\d_]{4,}:")
_HEADING = re.compile(
    r":$|\b(puzz(le|el)s?|square words|sentences|star ?battles?|stardoku|calcudoku|kenken)\b", re.I
)
_SURE_SENTENCES = 3  # So many in a row are not the title of a board.


@dataclass(slots=True)
class Piece:
    """The lines of one puzzle, or of one JSON text."""

    lines: Sequence[Line]
    id: str | None = None
    notes: tuple[str, ...] = ()
    read: detection.Read | None = None
    """The puzzle, if it had to be read to tell where it ends."""
    fault: str | None = None


def split(lines: Iterable[Line], options: Options) -> Iterator[Piece]:
    splitter = _Splitter(options)
    for line in _with_json_joined(lines):
        yield from splitter.take(line)
        if splitter.is_overfull:
            limit = f"{limits.BOARD_LINES} lines and {limits.PUZZLE_LENGTH:,} characters"
            yield Piece(splitter.held, fault=f"this puzzle is past the limit of {limit}.")
            return
    yield from splitter.release()


class _Splitter:
    """Holds lines back while they may be a board, or its title."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.takes_boards = bool(detection.candidates(options, one_line=False))
        self.held: list[Line] = []
        self.given = 0
        self.after_board = False
        self.id: str | None = None
        self.notes: tuple[str, ...] = ()

    @property
    def is_overfull(self) -> bool:
        return bool(self.held) and (
            len(self.held) > limits.BOARD_LINES
            or sum(len(line.text) for line in self.held) > limits.PUZZLE_LENGTH
        )

    def take(self, line: Line) -> Iterator[Piece]:
        if line.text.startswith(ID_MARK):
            yield from self.release()
            self.id = line.text.removeprefix(ID_MARK)
        elif len(line.text) > limits.LINE_LENGTH:
            yield from self.release()
            limit = f"{limits.LINE_LENGTH:,} characters"
            yield self._piece([line], fault=f"the text is past the limit of {limit}.")
        elif is_aside(line) or _RULE.fullmatch(line.text):
            return
        elif records.starts_json(line.text):
            yield from self.release(line)
            yield self._piece([line])
        else:
            yield from self._take_text(line)

    def _take_text(self, line: Line) -> Iterator[Piece]:
        if read := self._read_if_marked(line):
            yield from self.release(line)
            yield self._piece([line], read)
            return
        if self.held and _CAPTION.fullmatch(line.text):  # Such as `Clues:`.
            return
        if line.set_off and self._ends_before(line):
            yield from self.release()
        self.held.append(line)
        if self._holds_list():
            yield from self._one_by_one(None)

    def _read_if_marked(self, line: Line) -> detection.Read | None:
        """A sound link or ID. A faulty one may be a row of a grid, and so is held back."""
        if not detection.marked_format(line, self.options):
            return None
        if self.held and line.text.isalnum() and not line.set_off:
            above = self.held[-1]
            alike = len(above.text) == len(line.text) or above.text.isdigit()
            if alike and len(line.text) < 14 and not detection.marked_format(above, self.options):
                return None
        return self._read(line)

    def _read(self, line: Line) -> detection.Read | None:
        try:
            return detection.read_line(line, self.options)
        except PuzzleError:
            return None

    def _ends_before(self, line: Line) -> bool:
        """Whether a board ends at the blank line above this one."""
        if len(self.held) < 2:
            return False
        if detection.is_whole_board(self.held, self.options):
            # A grid is a whole Stardoku, unless clues follow it.
            return _formats_of(self.held, self.options) >= _formats_of(
                [*self.held, line], self.options
            )
        is_count = line.text.isdigit() and len(line.text) < 3
        return is_count and len(self.held) > 3 and not self.held[-1].set_off

    def _holds_list(self) -> bool:
        """Whether the held lines are surely one-line puzzles."""
        held = self.held
        if not self.takes_boards:
            return True
        if len(held) == limits.BOARD_LINES:
            return not detection.is_meant_as_board(held, self.options, alone=not self.given)
        if self.given and not self.after_board and self.id is None and len(held) == 1:
            plain = detection.is_prose(held[0]) and not held[0].set_off
            return plain or bool(detection.marked_format(held[0], self.options))
        last = held[-_SURE_SENTENCES:]
        return (
            len(last) == _SURE_SENTENCES
            and all(map(detection.is_prose, last))
            and len({len("".join(line.words)) for line in last}) > 1
            and all(len(set(line.words)) == len(line.words) and self._read(line) for line in last)
        )

    def release(self, following: Line | None = None) -> Iterator[Piece]:
        """Give out what is held."""
        held, options = self.held, self.options
        if not held:
            return
        alone = self.after_board or self.id is not None or not (self.given or following)
        if len(held) > 1 and (
            detection.is_whole_board(held, options)
            or detection.is_meant_as_board(held, options, alone=alone)
        ):
            self.held = []
            yield self._piece(held)
        else:
            yield from self._one_by_one(following)

    def _one_by_one(self, following: Line | None) -> Iterator[Piece]:
        held, self.held = self.held, []
        for line, below in zip(held, [*held[1:], following], strict=True):
            if line.text[0] == "#":
                continue
            if self.id is None and self.after_board and _is_remark(line):
                continue
            if below and not self.given and self._is_title(line, below):
                self.notes += (f"line {line.number}, {quoted(line.text)}, was taken for a title.",)
            else:
                yield self._piece([line])

    def _is_title(self, line: Line, below: Line) -> bool:
        """Whether a line above a list is its title, and neither a puzzle nor a faulty one."""
        if detection.marked_format(line, self.options) or line.text[0] in "{[":
            return False
        if _HEADING.search(line.text):
            return True
        if not detection.is_prose(line) and not line.text.istitle():
            return below.set_off and not line.text.isalnum()
        stands_out = not line.text.isupper() and _case(line) != _case(below)
        if self._read(line):
            return stands_out and below.set_off
        return stands_out or below.set_off

    def _piece(
        self, lines: Sequence[Line], read: detection.Read | None = None, fault: str | None = None
    ) -> Piece:
        piece = Piece(lines, self.id, self.notes, read, fault)
        self.id, self.notes = None, ()
        self.given += 1
        self.after_board = len(lines) > 1
        return piece


def _formats_of(lines: Sequence[Line], options: Options) -> set[int]:
    marked = [f for f in detection.candidates(options, one_line=False) if not f.plain]
    starts = range(min(len(lines) - 1, limits.TITLE_LINES))
    return {n for n, f in enumerate(marked) if any(f.recognises(lines[s:]) for s in starts)}


def _is_remark(line: Line) -> bool:
    return detection.is_prose(line) and not line.text.isupper()


def _case(line: Line) -> tuple[bool, bool, bool]:
    return line.text.isupper(), line.text.islower(), detection.is_prose(line)


def _with_json_joined(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with those of one JSON text as a single line."""
    parts: list[Line] = []
    depth = length = 0
    for line in lines:
        # In JSON Lines, a record that was cut off must not swallow the next.
        if parts and parts[0].text[0] == "{" and _indent(line) <= _indent(parts[0]):
            if line.text[0] not in '"}]':
                yield _joined(parts)
                parts = []
        if not parts:
            if not records.starts_json(line.text) or line.text[0] + line.text[-1] == "{}":
                yield line
                continue
            depth = length = 0
        parts.append(line)
        length += len(line.raw) + 1
        if length > limits.PUZZLE_LENGTH:
            yield replace(parts[0], text=" " * length)
            if len(parts) > 1:
                return
            parts = []
            continue
        *_, depth = records.depths(line.text, depth)
        if depth <= 0:
            yield _joined(parts)
            parts = []
    if parts:
        yield _joined(parts)


def _indent(line: Line) -> int:
    return len(line.raw) - len(line.raw.lstrip())


def _joined(parts: Sequence[Line]) -> Line:
    text = "\n".join(part.raw for part in parts)
    return replace(parts[0], text=text[text.index(parts[0].text[0]) :].rstrip().rstrip(",;"))
