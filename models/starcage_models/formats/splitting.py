"""Cutting the input at each line that is a puzzle by its look, which is then given out at once."""

import re
from collections.abc import Iterable, Iterator

from starcage_models.core.errors import PuzzleError
from starcage_models.formats import detection, documents, limits, looks, records
from starcage_models.formats.boards import Page, Stretch
from starcage_models.formats.format import Found, Options
from starcage_models.formats.leftovers import Leftovers
from starcage_models.formats.lines import Line, is_aside
from starcage_models.formats.pieces import Piece

ID_MARK = "# id:"
"""Starts a line that names the puzzle below it, and ends the one above."""

_CODE = re.compile(
    r"""[=:(]\s*[\[{]|=\s*[\w.!<>\[\] ]{0,40}[\[{(]"""  # A literal after a name.
    r"""|^[\[(][\d\s(\['"]|^<\w+ [^>]*=|^<[?!]"""  # A row; markup.
    r"""|^-\s+(- )?(\w+:|[\[{"'])|^- - \w+$"""  # YAML.
    r"""|\[\[|^\($|^["']?\w+["']?: ?[|>]-?$"""
)


def split(lines: Iterable[Line], options: Options) -> Iterator[Piece]:
    splitter = _Splitter(options)
    try:
        for line in records.with_json_joined(lines):
            yield from splitter.take(line)
        yield from splitter.release()
    except PuzzleError as error:
        yield Piece(None, error)


class _Splitter:
    """Holds the other lines back, as they may be a board, or a part of a document."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.takes_boards = bool(detection.board_formats(options))
        self.in_json_lines = options.format == "json"
        self.held: list[Line] = []
        self.length = 0
        self.holds_code = False
        # What is known about the next piece.
        self.is_first = True
        self.id: str | None = None
        self.notes: list[str] = []

    def take(self, line: Line) -> Iterator[Piece]:
        if len(line.text) > limits.LINE_LENGTH:
            yield from self._alone(line, [Piece(line.number, line.error(limits.LONG_LINE))])
        elif line.text.startswith(ID_MARK):
            yield from self.release()
            self.id = line.text.removeprefix(ID_MARK).strip()
        elif self.holds_code or (self.held and self.held[-1].text[-1] == "="):
            yield from self._hold(line)
        elif records.is_json(line.text):
            yield from self._alone(line, documents.read_json(line, self.options))
        elif found := self._link_or_id(line):
            yield from self._alone(line, [Piece(line.number, found)])
        else:
            yield from self._hold(line)

    def release(self, below: Line | None = None) -> Iterator[Piece]:
        """Give out what is held."""
        if not self.held:
            return
        is_data = self.holds_code or documents.is_like_yaml(self.held)
        if is_data and (pieces := documents.read_code(self.held, self.options)):
            self._keep([])
            yield from self._named(pieces)
        else:
            yield from self._sort(below)

    def _alone(self, line: Line, pieces: list[Piece]) -> Iterator[Piece]:
        is_record = line.text[0] == "{"
        self.in_json_lines |= is_record and len(self.held) < 2
        yield from self.release(line)
        self.in_json_lines |= is_record
        yield from self._named(pieces)

    def _hold(self, line: Line) -> Iterator[Piece]:
        self.held.append(line)
        self.length += len(line.text)
        self.holds_code = self.takes_boards and (self.holds_code or _is_code(line))
        if not self.takes_boards:
            if not self._may_head_a_list():
                yield from self.release()
        elif self.holds_code:
            if self.length > (limit := limits.PUZZLE_LENGTH):
                raise self.held[0].error(f"this data is past the limit of {limit:,} characters.")
        elif len(self.held) > 3 * limits.BOARD_LINES or self.length > 3 * limits.PUZZLE_LENGTH:
            yield from self._sort(None, keep=len(self.held) // 3)

    def _may_head_a_list(self) -> bool:
        line, *more = self.held
        is_remark = self.is_first and not more and looks.is_remark(line)
        return is_remark and not detection.line_or_none(line, self.options)

    def _sort(self, below: Line | None, keep: int = 0) -> Iterator[Piece]:
        """Into boards and leftovers. The last `keep` lines may be the start of a board."""
        page, held = Page(self.held, self.options), self.held
        lines = page.lines
        if below and lines[-1:] != held[-1:]:  # A comment sets it off.
            below.set_off = True
        takes_boards = self.takes_boards and not self.in_json_lines
        stretches = list(page.stretches(keep)) if takes_boards else [Stretch(0, len(lines))]
        rest = lines[stretches[-1].end :]
        self._keep([line for line in held if rest and line.number >= rest[0].number])
        pieces: list[Piece] = []
        for before, (start, end, board), after in zip(
            [None, *stretches], stretches, [*stretches[1:], None], strict=False
        ):
            found, notes = [board] if board else [], list[str]()
            if not board:
                found, notes = Leftovers(
                    lines[start:end],
                    self.options,
                    board_above=lines[before.start : start] if before and before.board else (),
                    below=lines[end] if end < len(lines) else below,
                    has_board_below=bool(after and after.board),
                    is_first=self.is_first,
                    in_json_lines=self.in_json_lines,
                ).judge()
            is_last_word = pieces and not found and not after
            (pieces[-1].notes if is_last_word else self.notes).extend(notes)
            pieces += self._named(found)
        yield from pieces

    def _keep(self, lines: list[Line]) -> None:
        self.held, self.length, self.holds_code = lines, sum(len(x.text) for x in lines), False

    def _link_or_id(self, line: Line) -> Found | None:
        """Only a sound one: any other may be a row of a grid. So may a short one below a row."""
        if self.held and line.text.isalnum() and len(line.text) < 14:
            above = self.held[-1]
            if len(above.text) == len(line.text) or looks.is_count(above):
                return None
        return None if is_aside(line) else detection.marked_or_none(line, self.options)

    def _named(self, pieces: list[Piece]) -> list[Piece]:
        """The first gets the id and the notes that were waiting."""
        for piece in pieces[:1]:
            piece.id, piece.notes[:0] = piece.id or self.id, self.notes
            self.is_first, self.id, self.notes = False, None, []
        return pieces


def _is_code(line: Line) -> bool:
    return bool(_CODE.search(line.text[:200]) or records.starts_json(line.text)) and not is_aside(
        line
    )
