"""Cutting the input into one excerpt for each puzzle, in flat memory."""

from collections.abc import Iterable, Iterator

from starcage_models.core.board import Board
from starcage_models.core.errors import PuzzleError
from starcage_models.core.limits import RULE_COUNT, STARDOKU_SIZE
from starcage_reading import accounting, limits, notations, values
from starcage_reading.data.documents import with_documents
from starcage_reading.excerpt import Block, Document, Excerpt, Shape
from starcage_reading.lines import Line, is_added_rule, lines_of, numbered, split_lines
from starcage_reading.options import Options
from starcage_reading.patterns import pattern
from starcage_reading.stardoku.task import is_task
from starcage_reading.text import lists
from starcage_reading.text.assembling import Assembler
from starcage_reading.text.blocks import blocks_of
from starcage_reading.text.grouping import groups_of

BATCH = 3 * limits.BOARD_LINES
"""Lines that are cut at a time."""

_COUNT_AND_ROWS = pattern(r"[1-9][0-9]?(?:\n[A-Za-z]{4,64}){4,64}\n?")
"""A plain Stardoku, as we write it. To look for its bounds would take longer than to solve it."""


def split(raw_lines: Iterable[str | None], options: Options) -> Iterator[Excerpt]:
    """None among the lines is a pause in a pipe, at which what is plainly whole is given out."""
    batch = _Batch(options)
    try:
        for line in with_documents(numbered(raw_lines), options, _boards_in):
            yield from batch.take(line) if line else batch.pause()
    except PuzzleError as fault:
        yield from batch.release()
        yield Excerpt(None, options, fault=fault)
    else:
        yield from batch.release()


def split_text(text: str, options: Options) -> Iterator[Excerpt]:
    """Of a string in data, which `--format json` does not speak of."""
    inner = options._replace(format=None) if options.format == "json" else options
    if "\n" not in text and _is_whole(line := Line(1, text.strip())) and text[0] not in "[{":
        return iter(Assembler(inner).of_line(line))
    if _COUNT_AND_ROWS.fullmatch(text) and not notations.are_on_one_line(inner):
        count, *rows = lines_of(text)
        if {len(row.text) for row in rows} == {len(rows)}:
            blocks = Block(Shape.HEADER, [count]), Block(Shape.GRID, rows)
            return iter([Excerpt(count.number, inner, blocks)])
    return split(split_lines(text), inner)


def _boards_in(text: str, options: Options) -> list[Excerpt]:
    """Of a string that nothing says is a puzzle: all of them, if one is a sound board."""

    def is_board(excerpt: Excerpt) -> bool:
        try:
            puzzle = accounting.read_board(excerpt) if excerpt.blocks else None
        except PuzzleError:
            return False
        return isinstance(puzzle, Board) and puzzle.size > 2

    trial = options._replace(stars=1, kind=None)
    return list(split_text(text, options)) if any(map(is_board, split_text(text, trial))) else []


class _Batch:
    """Lines that are held back, as those below may belong to the same puzzle."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._assembler = Assembler(options)
        self._is_list = options.format == "json" or notations.are_on_one_line(options)
        """Whether each line is a puzzle, by the user's word."""
        self._lines: list[Line] = []
        self._length = 0
        self._rules_length = 0
        self._rules = 0
        """How many of the lines only lengthen a run of added rules. They have their own limits."""
        self._ends_whole = False

    def take(self, line: Line) -> list[Excerpt]:
        """A link, an ID or a document is done with when the next one comes."""
        is_apart = self._ends_whole or not self._lines or line.gap or isinstance(line, Document)
        is_whole = is_apart and _is_whole(line)
        done = self.release() if is_whole and self._ends_whole else []
        self._hold(line)
        self._ends_whole = bool(is_whole)
        has_room = (
            len(self._lines) - self._rules < BATCH and self._length < 3 * limits.PUZZLE_LENGTH
        )
        if has_room and not (self._rules_length and self._has_too_many_rules):
            return done
        return done + self.release(is_cut_off=True)

    def _hold(self, line: Line) -> None:
        if is_added_rule(line):
            self._rules_length += len(line.text)
            if self._lines and is_added_rule(last := self._lines[-1]) and line.gap <= last.gap:
                self._rules += 1
        else:
            self._length += len(line.text)
        self._lines.append(line)

    @property
    def _has_too_many_rules(self) -> bool:
        """For the two puzzles that may be held back."""
        return self._rules > 3 * RULE_COUNT or self._rules_length > 3 * limits.RULES_LENGTH

    def pause(self) -> list[Excerpt]:
        if not self._lines or self._ends_whole:
            return self.release()
        if self._is_list:
            is_done = lists.is_item(self._lines[-1], is_first=not self._assembler.last)
        else:
            last = blocks_of(self._lines[-limits.BOARD_LINES :])[-1]
            is_done = last.shape is Shape.WHOLE and not last.lines[1:]
        return self.release() if is_done else []

    def release(self, is_cut_off: bool = False) -> list[Excerpt]:
        """If the lines are cut off, those of the last puzzles are kept, as they may go on."""
        lines, options, assembler = self._lines, self._options, self._assembler
        is_alone = self._ends_whole and len(lines) == 1
        is_full = len(lines) - self._rules >= BATCH
        has_too_many_rules = self._has_too_many_rules
        self._lines, self._ends_whole = [], False
        self._length = self._rules = self._rules_length = 0
        if is_alone or not lines:
            return assembler.of_line(lines[0]) if lines else []
        if self._is_list:
            blocks = lists.as_items(lines, options, is_first=not assembler.last)
        else:
            blocks = lists.with_items(blocks_of(lines), options, assembler.last)
        groups = groups_of(blocks, assembler.usual, is_cut_off)
        if is_cut_off and groups[2:]:
            start = groups[-2].first_number
            for line in (line for line in lines if line.number >= start):
                self._hold(line)
            del groups[-2:]
        elif is_cut_off and is_full:
            raise lines[0].error("reading.too_many_lines", most=limits.BOARD_LINES)
        elif has_too_many_rules:
            raise lines[-1].error(
                "reading.too_many_rules", most=RULE_COUNT, length=limits.RULES_LENGTH
            )
        return [excerpt for group in groups for excerpt in assembler.of_group(group)]


def _is_whole(line: Line) -> bool:
    """A row of a large grid may start as an ID does, but its labels repeat."""
    if isinstance(line, Document):
        return bool(line.excerpts)
    text = line.text
    if len(text) < 10 or " " in text:
        return False
    if notations.is_marked(line):
        return not text.isalnum() or not values.has_runs(text[:24])
    return len(line.cells) > STARDOKU_SIZE and is_task(line)
