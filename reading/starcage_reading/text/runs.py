"""From lines to runs of one shape.

`1 3` may be a header, a row, a clue or a cage. It is whatever the longest run of lines from there
on can be, where a full square of labels ends any other run.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import takewhile

from starcage_reading import limits, notations
from starcage_reading.calcudoku.cage_lines import scan
from starcage_reading.calcudoku.clues import clue_in_cell, is_row_of_clues, one_clue
from starcage_reading.calcudoku.lists import length_without_rules
from starcage_reading.excerpt import Block, Document, Shape
from starcage_reading.lines import Line, header_numbers, is_added_rule, is_regions_line, labels_of
from starcage_reading.patterns import pattern
from starcage_reading.text.rectangles import Rectangles
from starcage_reading.text.shapes import LETTER, is_prose, shape_of

_GRID, _CLUES, _CAGES = Shape.GRID, Shape.CLUES, Shape.CAGES
_COUNT = pattern(r"\d\d?\*?|(\d\d?) \1 \d")
"""Of stars, perhaps after the size twice."""
_SURE_WITHIN = 8
"""Bare numbers are cages or clues only if a line that is plainly one comes within so many."""


def runs_of(lines: Sequence[Line]) -> Iterator[Block]:
    _mark_breaks(lines)
    finder, at = _RunFinder(lines), 0
    while at < len(lines):
        height = finder.rectangle(at)
        for shape, length in [(_GRID, height)] if height else finder.runs_from(at):
            block = Block(shape, list(lines[at : at + length]), is_rectangle=bool(height))
            finder.passed(block)
            at += length
            yield block


def _mark_breaks(lines: Sequence[Line]) -> None:
    """Blank lines part two lines if there are more of them than beside those: not just spacing."""
    for at in range(1, len(lines)):
        if gap := lines[at].gap:
            beside = [lines[n].gap for n in (at - 1, at + 1) if 0 < n < len(lines)]
            lines[at].set_off = gap > min(beside, default=0)


class _RunFinder:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self._rectangles = Rectangles(lines)
        self._shapes: dict[int, Shape] = {}
        self._grid: Block | None = None
        """The last one, while clues may follow."""

    def passed(self, block: Block) -> None:
        if block.shape in (Shape.WHOLE, Shape.ID) or (block.shape is _CAGES and block.lines[1:]):
            self._grid = None
        elif block.shape is _CLUES and self._grid and self._grid.width == 2:
            # Once each cage has its clue, `1 2` is a row of the next board.
            if len(block.lines) >= len(labels_of(self._grid.lines)):
                self._grid = None
        elif block.is_rectangle:
            self._grid = block
        elif block.shape is _GRID and (block.lines[1:] or not block.is_glued or not self._grid):
            self._grid = block if block.width > 2 or len(block.lines) < 3 else self._grid

    def rectangle(self, at: int) -> int:
        """The height of the one that starts here, or 0."""
        height = self._rectangles.height_at(at)
        return 0 if height and self._fits_grid(self.lines[at]) else height

    def runs_from(self, at: int) -> list[tuple[Shape, int]]:
        line = self.lines[at]
        if isinstance(line, Document):
            return [(shape_of(line), 1)]
        if is_added_rule(line):
            cages = self._cages(at)
            return [(_CAGES, cages) if cages > 1 else (Shape.RULE, self._added_rules(at))]
        if self.rectangle(at + 1) and header_numbers(line) and self._square(at) < 2:
            return [(Shape.HEADER, 1)]
        if _COUNT.fullmatch(line.text) and (size := self._square(at + 1)) > 3:
            return [(Shape.RULE if line.text[-1] == "*" else Shape.HEADER, 1), (_GRID, size)]
        if (size := self._square(at)) > 3 or (size == 3 and clue_in_cell(line.words[0])):
            return [(_GRID, size)]
        if line.text == "#" and self._is_only_row(at):
            return [(_GRID, 1)]
        if is_regions_line(line):
            return [(Shape.PROSE, 1)]
        for length_from in _named_formats():
            if length := length_from(self.lines, at):
                return [(Shape.WHOLE, length)]
        if self._shape(at) is Shape.PROSE and line.is_letters:
            return [(Shape.PROSE, 1)]
        if rows := self._two_grids(at):
            return [(Shape.HEADER, 1), (_CLUES, rows), (_GRID, rows)]
        runs = self._runs(at)
        shape = max(runs, key=runs.__getitem__)
        if self._is_header(at, shape, runs[shape]):
            return [(Shape.HEADER, 1)]
        if runs[shape] < 2 and self._shape(at) is not _GRID and not self._fits_grid(line):
            return [(self._shape(at), 1)]
        return [(shape, max(runs[shape], 1))]

    def _shape(self, at: int) -> Shape:
        if at not in self._shapes:
            self._shapes[at] = shape_of(self.lines[at])
        return self._shapes[at]

    def _is_only_row(self, at: int) -> bool:
        """Between a star count, and the rules or the end."""
        is_last = at + 1 == len(self.lines) or self._shape(at + 1) in (Shape.RULE, Shape.ID)
        return at > 0 and is_last and self.lines[at - 1].text.isdecimal() and not self._grid

    def _added_rules(self, at: int) -> int:
        return self._run(at, lambda n: is_added_rule(self.lines[n]), len(self.lines))

    def _square(self, at: int) -> int:
        """The size of the full square of labels that starts here, or 0."""
        if at == len(self.lines) or isinstance(first := self.lines[at], Document):
            return 0
        if is_regions_line(first):
            return 0
        size, words = len(first.cells), len(first.words)
        rows = self.lines[at : at + size]
        for row in rows[1:]:
            if row.set_off or isinstance(row, Document):
                return 0
            if len(row.cells) != size or len(row.words) != words or is_regions_line(row):
                return 0
        text = "".join(["".join(row.words) for row in rows]).replace("@", "").replace("#", "")
        are_labels = text.isalnum() or (size > 1 and not text.strip("."))
        if len(rows) < size or not (are_labels or (words > 2 and _has_clues_inside(rows))):
            return 0
        if words == 1 or len(text) == size * size or not text.isalnum():
            return size
        labels = len(labels_of(rows) - {"@", "#"})
        # Cages name each cell once, so they have more labels than a Stardoku has regions.
        are_cages = labels != size and all(self._shape(n) is _CAGES for n in range(at, at + size))
        return 0 if are_cages or (is_prose(first) and labels > 2 * size) else size

    def _run(self, at: int, fits: Callable[[int], object], most: int = limits.BOARD_LINES) -> int:
        for end in range(at, min(at + most, len(self.lines))):
            line = self.lines[end]
            if isinstance(line, Document) or is_regions_line(line) or not fits(end):
                return end - at
            if end > at and (line.set_off or self._square(end) > 3):
                return end - at
        return min(most, len(self.lines) - at)

    def _runs(self, at: int) -> dict[Shape, int]:
        """How many lines from here on can have each shape. Of equals, the first is taken."""
        first, square = self.lines[at], self._square(at)
        rows, clues = self._rows(at, square), max(self._clues(at), self._rows_of_clues(at))
        if self._fits_grid(first):
            return {_CLUES: clues, _GRID: rows if square else 0}
        if square > 1 and self._shape(at) is not _CLUES:
            return {_GRID: rows, _CLUES: clues if len(first.cells) == 2 else 0}
        return {_CLUES: clues, _GRID: rows, _CAGES: self._cages(at)}

    def _cages(self, at: int) -> int:
        start = range(at, at + self._run(at, self._is_cage, _SURE_WITHIN))
        sure = [n for n in start if self._shape(n) is _CAGES]
        others = (self.lines[n] for n in start if n not in sure)
        doubtful = [line for line in others if line.words[2:] and not is_added_rule(line)]
        length = self._run(at, self._is_cage) if sure and len(sure) >= len(doubtful) else 0
        return length_without_rules(self.lines[at : at + length])

    def _rows(self, at: int, square: int) -> int:
        """`square` is the size of the full square that starts here, or 0."""
        lines, width = self.lines, len(self.lines[at].cells)

        def is_row(n: int) -> bool:
            cells, shape = lines[n].cells, self._shape(n)
            if len(cells) != width or (n > at and not square and self._fits_grid(lines[n])):
                return False
            if n == at + square > at and (clue := one_clue(lines[n])) and clue.joint:
                return False
            if shape is Shape.PROSE:  # Labels may be words, which the row above then has too.
                return n > at and not {*cells}.isdisjoint(lines[n - 1].cells)
            may_be_row = shape is _CLUES or (shape is _CAGES and square > 0)
            return shape is _GRID or (may_be_row and all(map(str.isalnum, cells)))

        return self._run(at, is_row)

    def _clues(self, at: int) -> int:
        """One on each line, all with a label or all without."""
        first = one_clue(self.lines[at])
        fits_grid = self._fits_grid(self.lines[at])
        if not first or (first.label and self.lines[at].text.isalnum() and not fits_grid):
            return 0

        def is_clue(n: int) -> bool:
            clue = one_clue(self.lines[n])
            if not clue or bool(clue.label) != bool(first.label):
                return False
            return self._shape(n) not in (Shape.PROSE, Shape.RULE) or self._fits_grid(clue.line)

        length = self._run(at, is_clue)
        shapes = map(self._shape, range(at, at + min(length, _SURE_WITHIN)))
        is_sure = fits_grid or LETTER.fullmatch(first.label) or _CLUES in shapes
        return length if is_sure else 0

    def _rows_of_clues(self, at: int) -> int:
        width = len(self.lines[at].words)

        def is_row(n: int) -> bool:
            return len(self.lines[n].words) == width and is_row_of_clues(self.lines[n])

        length = self._run(at, is_row, width)
        rows = range(at, at + length)
        is_sure = any(self._shape(n) is _CLUES and not one_clue(self.lines[n]) for n in rows)
        return length if is_sure else 0

    def _is_cage(self, at: int) -> bool:
        shape, line = self._shape(at), self.lines[at]
        is_clue = self._grid and self._grid.width > 2 and self._fits_grid(line)
        if is_clue or (shape is _CLUES and line.words[2:] and is_row_of_clues(line)):
            return False
        if shape in (_GRID, _CLUES):
            return not line.text.isalnum() and self._square(at) < 3 and scan(line).is_cage
        if shape in (Shape.RULE, Shape.WHOLE):
            # `sum r1c1 r1c2 3` looks like a rule, and `3:a1` like an ID.
            return (
                len(line.text) < (999 if line.text[:4].lower() == "sum " else 9)
                and scan(line).is_cage
            )
        return shape is _CAGES

    def _fits_grid(self, line: Line) -> bool:
        """Whether it is a clue for a label of the grid above."""
        if not self._grid or not (clue := one_clue(line)) or not clue.label:
            return False
        names = clue.label, clue.label.swapcase()
        return any(x in row.cells or [x] == row.words for row in self._grid.lines for x in names)

    def _is_header(self, at: int, shape: Shape, length: int) -> bool:
        """Whether it is numbers above a board, and not the first of the run that starts here."""
        line = self.lines[at]
        numbers = header_numbers(line) if len(line.words) < 6 else []
        if not numbers or at + 1 == len(self.lines) or self._shape(at + 1) is Shape.ID:
            return False
        if numbers[1:] and min(numbers[:2]) < 0:  # A row of a solution.
            return False
        text, below = "".join(line.words), self.lines[at + 1]
        width = len(below.cells)
        if text[0] == "#":
            return self._shape(at + 1) is _CAGES
        if not text.isdecimal():  # `n=6` may be a clue too.
            is_alone = length < 2 or (length == 2 and bool(header_numbers(below)))
            return not one_clue(line) or (is_alone and not self._fits_grid(line))
        if length > 1:  # `3 3 1` looks like a row, but is one too many.
            return shape is _GRID and length == width + 1
        if len(numbers) == 1:
            return len(text) < 3 or (len(text) == 3 and not below.text.isdecimal())
        is_twice = numbers[0] == numbers[1]
        return (is_twice and numbers[0] > 3) or (
            width in numbers[:2] and (is_twice or width > 4 or not numbers[2:])
        )

    def _two_grids(self, at: int) -> int:
        """The size of a Calcudoku as janko has it, whose clues may all look like labels."""
        words = self.lines[at].words
        if len(words) != 2 or words[0] != words[1] or not words[0].isdecimal() or words[0][2:]:
            return 0
        size = int(words[0])
        rows = list(takewhile(lambda x: not x.set_off, self.lines[at + 1 : at + 1 + 2 * size]))
        if len(rows) < 2 * size or any(len(row.words) != size for row in rows) or not size:
            return 0
        clues, labels = rows[:size], rows[size:]
        has_labels = all(word.isalnum() for row in labels for word in row.words)
        has_cages = size < 3 or len(labels_of(labels)) > size or "." in labels_of(clues)
        return size if has_labels and has_cages and all(map(is_row_of_clues, clues)) else 0


def _has_clues_inside(rows: Sequence[Line]) -> bool:
    """As `a.6+`. The first cell is always the first of its cage."""
    cells = [word for row in rows for word in row.words]
    return bool(clue_in_cell(cells[0])) and all(x.isalnum() or clue_in_cell(x) for x in cells)


@cache
def _named_formats() -> list[Callable[[Sequence[Line], int], int]]:
    return [*dict.fromkeys(format.length for format in notations.formats() if format.length)]
