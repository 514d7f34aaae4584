"""Where each puzzle of a text starts. A puzzle is given out as soon as it is surely whole."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from starcage_models.core.errors import PuzzleError
from starcage_models.core.limits import STARDOKU_SIZE
from starcage_models.formats import detection, limits, records, shapes
from starcage_models.formats.detection import Found
from starcage_models.formats.format import Options
from starcage_models.formats.lines import Line, is_aside, is_rule, quoted

ID_MARK = "# id:"
"""Starts a line that names the puzzle below it, and ends the one above."""

_CAPTION = re.compile(r"[^\W\d_]{4,}:")
_TITLE = re.compile(
    r"(?i):$|\b(puzz(le|el)s?|square words|sentences|star ?battles?|stardoku|calcudoku|kenken)\b"
)
_SURE_SENTENCES = 3  # So many in a row are not the title of a board.


@dataclass(slots=True)
class Piece:
    """The lines of one puzzle, or of one JSON text. Without lines, a fault that ends the input."""

    lines: Sequence[Line]
    outcome: Found | PuzzleError | None = None
    """Where it is known already."""
    id: str | None = None
    comments: Sequence[Line] = ()
    notes: Sequence[str] = ()


def split(lines: Iterable[Line], options: Options) -> Iterator[Piece]:
    splitter = _Splitter(options)
    try:
        for line in records.with_json_joined(lines):
            yield from splitter.take(line)
        yield from splitter.release()
    except PuzzleError as error:
        yield Piece((), error)


class _Splitter:
    """Holds lines back for as long as they may be a board, or its title."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.takes_boards = bool(detection.board_formats(options))
        self.held: list[Line] = []
        self.held_length = 0
        self.last: Piece | None = None
        self.in_json_lines = options.format == "json"
        # What is known about the next piece.
        self.id: str | None = None
        self.comments: deque[Line] = deque(maxlen=limits.TITLE_LINES)
        self.notes: list[str] = []

    @property
    def is_amid_list(self) -> bool:
        return self.last is not None and len(self.last.lines) == 1 and self.id is None

    def take(self, line: Line) -> Iterator[Piece]:
        if self.comments and self.comments[-1].number == line.number - 1:
            line.set_off = True
        if len(line.text) > limits.LINE_LENGTH:
            yield from self.release()
            yield self._piece([line], line.error(limits.LONG_LINE))
        elif line.text.startswith(ID_MARK):
            yield from self.release()
            self.id = line.text.removeprefix(ID_MARK).strip()
        elif is_aside(line) or is_rule(line):
            self.comments.append(line)
        elif records.starts_json(line.text):
            self.in_json_lines |= line.text[0] == "{"
            yield from self.release(line)
            yield self._piece([line])
        elif found := self._link_or_id(line):
            yield from self.release(line)
            yield self._piece([line], found)
        elif not (self.held and _CAPTION.fullmatch(line.text)):  # Such as `Clues:`.
            yield from self._hold(line)

    def _link_or_id(self, line: Line) -> Found | None:
        """Only a sound one: any other may be a row of a grid. So may a short one below a row."""
        if not detection.is_marked(line, self.options):
            return None
        if self.held and line.text.isalnum() and len(line.text) < 14:
            above = self.held[-1]
            if len(above.text) == len(line.text) or shapes.is_count(above):
                return None
        return detection.line_or_none(line, self.options)

    def _hold(self, line: Line) -> Iterator[Piece]:
        if line.set_off and self._board_ends_before(line):
            if _is_remark(line):
                self.notes.append(f"{_named(line)} was not taken for a puzzle.")
            yield from self.release()
        self.held.append(line)
        self.held_length += len(line.text)
        if len(self.held) > limits.BOARD_LINES or self.held_length > limits.PUZZLE_LENGTH:
            self._give_up_boards()
        if self._holds_list_items():
            yield from self._one_by_one(self._let_go())
        elif self._ends_in_sentences():
            sentences = self.held[-_SURE_SENTENCES:]
            del self.held[-_SURE_SENTENCES:]
            yield from self.release(sentences[0])
            yield from self._one_by_one(sentences)

    def _board_ends_before(self, line: Line) -> bool:
        """Whether it does so at the blank line above this one."""
        # Reading all that is held at each blank line would take quadratic time.
        last = self.held[-3:]
        if all(x.set_off for x in last) or any(len(x.cells) > STARDOKU_SIZE for x in last[1:]):
            return False
        if found := detection.board_or_none(self.held, self.options):
            # A grid is a whole Stardoku only if no clues follow it.
            return not (found.format.plain and shapes.is_clue(line, self.held))
        return shapes.is_count(line) and sum(not shapes.is_prose(row) for row in self.held) > 3

    def _give_up_boards(self) -> None:
        """No board is this long, so it is a list or else too large."""
        if not self.last and 2 * sum(map(self._is_sound, self.held)) < len(self.held):
            raise self.held[0].error(
                f"this puzzle is past the limit of {limits.BOARD_LINES} lines and "
                f"{limits.PUZZLE_LENGTH:,} characters."
            )
        self.takes_boards = False

    def _holds_list_items(self) -> bool:
        """Whether what is held is surely no board, and no title either."""
        line, *more = self.held
        if not self.takes_boards:
            is_first = not self.last and not more
            return not (is_first and _is_remark(line) and not self._is_sound(line))
        if more or not self.is_amid_list:
            return False
        is_sentence = shapes.is_prose(line) and not line.set_off
        return is_sentence or self.in_json_lines or detection.is_marked(line, self.options)

    def _is_sound(self, line: Line) -> bool:
        return detection.line_or_none(line, self.options) is not None

    def _ends_in_sentences(self) -> bool:
        """Words can be labels too, but then each row has as many, and mostly some twice."""
        last = self.held[-_SURE_SENTENCES:]
        return (
            len(last) == _SURE_SENTENCES
            and all(shapes.is_prose(x) and len(set(x.words)) == len(x.words) for x in last)
            and len({len(line.words) for line in last}) > 1
            and len({len("".join(line.words)) for line in last}) > 1
            and all(map(self._is_sound, last))
        )

    def release(self, following: Line | None = None) -> Iterator[Piece]:
        """Give out what is held."""
        if not self.held:
            return
        held = self._let_go()
        alone = not self.is_amid_list and (following is None or following.set_off)
        if detection.is_meant_as_board(held, self.options, alone=alone):
            yield self._piece(held)
        else:
            yield from self._one_by_one(held, following)

    def _let_go(self) -> list[Line]:
        held, self.held, self.held_length = self.held, [], 0
        return held

    def _one_by_one(self, lines: Sequence[Line], following: Line | None = None) -> Iterator[Piece]:
        for line, below in zip(lines, [*lines[1:], following], strict=True):
            board = self.last.lines[1:] if self.last and self.id is None else ()
            if line.text[0] == "#" or (board and _is_remark(line)):
                continue
            if board and shapes.is_row_of(line, board):
                yield self._piece([line], line.error("this is a row too many for the board above."))
            elif below and not self.last and self._is_title(line, below):
                self.notes.append(f"{_named(line)} was taken for a title.")
            else:
                yield self._piece([line])

    def _is_title(self, line: Line, below: Line) -> bool:
        """Whether a line above a list is its title, and not a puzzle, sound or faulty."""
        if detection.is_marked(line, self.options) or (line.text.islower() and not below.set_off):
            return False
        if _TITLE.search(line.text) or re.fullmatch(r"\d+([-/.])\d+\1\d+", line.text):
            return True
        if not shapes.is_heading(line):
            return False
        if self.in_json_lines:
            return True
        is_unlike = _case(line) != _case(below) or detection.is_marked(below, self.options)
        stands_out = is_unlike and not line.text.isupper()
        if self._is_sound(line):
            return stands_out and below.set_off
        return stands_out or below.set_off

    def _piece(self, lines: Sequence[Line], outcome: Found | PuzzleError | None = None) -> Piece:
        if self.in_json_lines and not outcome and not records.starts_json(lines[0].text):
            outcome = lines[0].error('this is not JSON: expected a line such as {"puzzle": "..."}.')
        self.last = Piece(lines, outcome, self.id, tuple(self.comments), self.notes)
        self.id, self.notes = None, []
        self.comments.clear()
        return self.last


def _named(line: Line) -> str:
    return f"line {line.number}, {quoted(line.text)},"


def _is_remark(line: Line) -> bool:
    return shapes.is_heading(line) and not line.text.isupper()


def _case(line: Line) -> tuple[bool, bool, bool]:
    return line.text.isupper(), line.text.islower(), shapes.is_prose(line)
