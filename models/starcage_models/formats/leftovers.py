"""Lines that no board took: a broken board, one-line puzzles, remarks, or nothing that we know."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from math import isqrt
from typing import NamedTuple

from starcage_models.core.errors import PuzzleError
from starcage_models.formats import detection, limits, looks
from starcage_models.formats.format import Found, Options, Unrecognised
from starcage_models.formats.lines import Line, LineError, counted
from starcage_models.formats.pieces import Piece, skipped

FORMS = "docs/formats.md lists the forms that starcage reads."

_GRID = "a square grid with a region label in each cell"
_LOOKS = (
    (r"^<", "XML or HTML", "a list of regions, each with its cells"),
    (r"[{}\[\]]|^\w+ ?[:=]|^- ", "data or code", "a square array of labels, or a list of cages"),
    (r"[-+#|=]{3}|[─│]", "a drawing of a board", _GRID),
    (r"\d\W{0,2}[-+*/×÷]|[-+*/×÷] ?\d", "cages", "a cage a line, such as '6+ r1c1 r1c2'"),
    (r"\d", "rows of numbers", _GRID),
    (r"\w{3} \w", "prose", "one sentence a line, with --kind words"),
    (r"", "rows of signs", _GRID),
)
"""A pattern for a line, what many such lines look like, and the nearest form."""
_NO_SENTENCE = re.compile(r"[\d{}\[\]<>#|]|^\w+ ?=|\w\(|\w\.\w")
_TITLE = re.compile(
    r"(?i):$|\b(puzz(le|el)s?|square words|sentences|star ?battles?|stardoku|calcudoku|kenken)\b"
)
_AS_TITLE = "was taken for a title"


class Leftovers(NamedTuple):
    lines: Sequence[Line]
    options: Options
    board_above: Sequence[Line]
    below: Line | None
    has_board_below: bool
    is_first: bool
    """Whether no puzzle came before."""
    in_json_lines: bool

    def judge(self) -> tuple[list[Piece], list[str]]:
        """The puzzles and faults in these lines, and notes on the lines that are skipped."""
        if not self.lines:
            return [], []
        if not self.in_json_lines and (board := self._as_board()):
            return [board], []
        if self.board_above or self.has_board_below:
            return self._beside_a_board()
        titles = self._title_length() if self.is_first else 0
        return self._as_list(self.lines[titles:]), skipped(self.lines[:titles], _AS_TITLE)

    def _as_board(self) -> Piece | None:
        """If it is clear that these lines are meant as one, though most likely with a fault."""
        lines = [line for line in self.lines if not detection.marked_format(line, self.options)]
        if len(lines) == 1 and self.board_above and _is_row_of(lines[0], self.board_above):
            return Piece(
                lines[0].number, PuzzleError("this is a row too many for the board above.")
            )
        if len(lines) == 1 and lines[0].keyword:
            return Piece(
                lines[0].number, PuzzleError("this line belongs right below a grid, or its clues.")
            )
        if not 1 < len(lines) <= limits.BOARD_LINES:
            return None
        room = looks.title_room(lines)
        start = next((n for n in range(room) if not _is_heading(lines[n], lines[n + 1])), room)
        body = looks.without_captions(lines[start:])
        sound = sum(bool(detection.line_or_none(line, self.options)) for line in body)
        try:
            found = detection.read_board(body, self.options, lines[:start])
        except Unrecognised:
            return None
        except PuzzleError as fault:
            has_numbers = looks.is_count(body[0]) or any(looks.is_clue(x, body[:3]) for x in body)
            if 2 * sound >= len(body) and not has_numbers and not _are_rows(body):
                return None
            number = fault.number if isinstance(fault, LineError) else body[0].number
            advice = " For one sentence a line, use --kind words." * (sound == len(lines))
            return Piece(lines[0].number, LineError(number, f"{fault}{advice}"))
        return Piece(lines[0].number, found, notes=skipped(lines[:start], _AS_TITLE))

    def _beside_a_board(self) -> tuple[list[Piece], list[str]]:
        """Words are a title or a remark, unless they are a list, or in capitals below a board."""
        is_glued = self.has_board_below and self.below is not None and not self.below.set_off
        lines = self.lines[: len(self.lines) - is_glued]
        read = [one_line(line, self.options) for line in lines]
        is_list = sum(isinstance(piece.outcome, Found) for piece in read) > 2
        is_list &= all(len(line.words) > 1 for line in lines[:3])

        def is_meant(line: Line, piece: Piece) -> bool:
            if detection.marked_format(line, self.options) or piece.board_size:
                return True
            if _NO_SENTENCE.search(line.text) or not looks.without_captions([line]):
                return False
            is_shouted = line.text.isupper() and not self.has_board_below
            return is_shouted or (is_list and isinstance(piece.outcome, Found))

        pieces = [piece for line, piece in zip(lines, read, strict=True) if is_meant(line, piece)]
        taken = {piece.number for piece in pieces}
        why = _AS_TITLE if self.has_board_below else "was not taken for a puzzle"
        return pieces, skipped([line for line in self.lines if line.number not in taken], why)

    def _title_length(self) -> int:
        pairs = zip(self.lines, [*self.lines[1:], self.below], strict=True)
        return len(list(takewhile(lambda pair: self._is_title(*pair), pairs)))

    def _is_title(self, line: Line, below: Line | None) -> bool:
        """Whether a line above a list is its title, and not a puzzle, sound or faulty."""
        if not below or detection.marked_format(line, self.options):
            return False
        if line.text.islower() and not below.set_off:
            return False
        if _TITLE.search(line.text) or looks.is_date(line) or line.text[0] == "#":
            return True
        if not looks.is_heading(line) or self.in_json_lines:
            return looks.is_heading(line)
        is_marked = bool(detection.marked_format(below, self.options))
        is_unlike = _case(line) != _case(below) or is_marked
        stands_out = is_unlike and not line.text.isupper()
        if detection.line_or_none(line, self.options):
            return stands_out and below.set_off
        return stands_out or below.set_off

    def _as_list(self, lines: Sequence[Line]) -> list[Piece]:
        """A puzzle a line. But where many are no puzzle, the few words that are mean nothing."""
        lines = [line for line in lines if line.text[0] != "#"]
        if self.in_json_lines:
            cause = 'this is not JSON: expected a line such as {"puzzle": "..."}.'
            return [Piece(line.number, PuzzleError(cause)) for line in lines]
        pieces = [one_line(line, self.options) for line in lines]
        failed = [
            line
            for line, piece in zip(lines, pieces, strict=True)
            if isinstance(piece.outcome, PuzzleError)
            and not detection.marked_format(line, self.options)
        ]
        odd = sum(bool(_NO_SENTENCE.search(line.text)) for line in failed)
        is_code = len(failed) == len(lines) and any(
            re.search(r"[=:] ?[\[{]", x.text) for x in failed
        )
        is_list = (
            not is_code
            and (odd < 2 or 3 * odd < len(lines))
            and len(failed) < max(5, len(lines) / 2)
        )
        if (
            is_list
            or any(p.board_size for p in pieces)
            or not detection.board_formats(self.options)
        ):
            return pieces
        if len(lines) > limits.BOARD_LINES and self.is_first:
            limit = f"a board's limit of {limits.BOARD_LINES} lines"
            raise lines[0].error(f"this is no list of puzzles, and is past {limit}; {FORMS}")
        return [Piece(lines[0].number, unknown(lines))]


def one_line(line: Line, options: Options) -> Piece:
    try:
        return Piece(line.number, detection.read_line(line, options))
    except PuzzleError as fault:
        return Piece(line.number, fault)


def unknown(lines: Sequence[Line]) -> LineError:
    """What to say when no reader fits."""
    texts = [text.strip() for line in lines for text in line.text.split("\n")]
    look, nearest = next(
        (look, nearest)
        for pattern, look, nearest in _LOOKS
        if 3 * sum(bool(re.search(pattern, text)) for text in texts) >= len(texts)
    )
    return lines[0].error(
        f"no puzzle was found in {counted(len(texts), 'line')} of what looks like {look}. "
        f"The nearest form is {nearest}; {FORMS}"
    )


def _is_heading(line: Line, below: Line) -> bool:
    is_comment = line.text[0] == "#" and not line.text.lstrip("# ").isdecimal()
    return looks.is_heading(line) or looks.is_count(below) or looks.is_date(line) or is_comment


def _is_row_of(line: Line, board: Sequence[Line]) -> bool:
    last = board[-1].cells
    is_alike = len(line.cells) == len(last) > 3 and not set(line.cells).isdisjoint(last)
    return is_alike and not looks.is_heading(line)


def _are_rows(lines: Sequence[Line]) -> bool:
    """Whether lines that are puzzles one by one are rather the rows of a grid."""
    rows = [line.cells for line in lines]
    widest, labels = max(map(len, rows)), {label for row in rows for label in row}
    if (
        all(4 < len(row) == isqrt(len(row)) ** 2 for row in rows)
        and (len(labels) - 1) ** 2 <= widest
    ):
        return False  # Each is a whole board.
    alike = max(Counter(len("".join(line.words)) for line in lines).values())
    repeating = sum(len(row) >= 1.3 * len(set(row)) for row in rows)
    are_single = all(len(line.words) == 1 for line in lines)
    return (2 * alike > len(lines) and (alike > 2 or are_single)) or 2 * repeating > len(lines)


def _case(line: Line) -> tuple[bool, bool, bool]:
    return line.text.isupper(), line.text.islower(), line.is_prose
