"""Grids that are not square. Only a line below says that one is whole, and has lost no row.

The same goes for a square with so few regions that its rows look like boards.
"""

from bisect import bisect
from collections.abc import Sequence

from starcage_reading import limits
from starcage_reading.calcudoku.clues import clues_in, is_row_of_clues, one_clue
from starcage_reading.calcudoku.digits import listed_digits
from starcage_reading.excerpt import Document, Shape
from starcage_reading.keys import Meaning
from starcage_reading.lines import Line, is_regions_line
from starcage_reading.patterns import pattern
from starcage_reading.stardoku.task import is_task, may_be_folded
from starcage_reading.stardoku.unit_stars import rules_out_square
from starcage_reading.text.shapes import is_whole_board, setting_of, shape_of

_LABELS = pattern(r"[\w.#@]+|[^\x00-\x7f]+")


class Rectangles:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._statements = [
            at
            for at, line in enumerate(lines)
            if line.text[:5].lower() in ("stars", "digit")
            and setting_of(line).meaning in (Meaning.UNIT_STARS, Meaning.DIGITS)
        ]
        """The places of the lines that a rectangle needs."""

    def height_at(self, at: int) -> int:
        """Of the one that starts here, or 0."""
        if not self._statements or at == len(self._lines):
            return 0
        lines, height = self._lines, self._rows(at)
        width = len(lines[at].cells)
        rows = lines[at : at + height]
        if not rows or (height == width and not any(map(is_task, rows))):
            return 0
        # A row of 16 cells may be a 4×4 board, unless 16 of those or the line below say otherwise.
        may_be_boards = all(map(is_whole_board, rows[:3])) and height != width
        may_be_boards |= height == 1 and may_be_folded(width)
        following = bisect(self._statements, at)
        for place in self._statements[max(following - 1, 0) : following + 1]:
            is_below = place > at
            between = lines[at + height : place] if is_below else lines[place + 1 : at]
            setting = setting_of(lines[place])
            if setting.meaning is Meaning.DIGITS:
                count = len(listed_digits(setting.value) or ())
                has_clues = any(map(_are_clues, [*between[:1], *lines[max(at - 1, 0) : at]]))
                is_asked = is_below and count == max(height, width) and has_clues
                if is_asked and all(_are_clues(x) or _is_remark(x) for x in between):
                    return height
            elif may_be_boards and not rules_out_square(setting):
                continue
            elif self._are_rules(between, height) and (is_below or is_regions_line(lines[at - 1])):
                return height
        return 0

    def _rows(self, at: int) -> int:
        """How many lines from here on are rows of one width."""
        first, *rest = self._lines[at : at + limits.BOARD_LINES]
        is_count = first.text.isdecimal() and rest and not rest[0].text.isdecimal()
        is_title = first.text.istitle() and first.text[1:].islower() and first.text[3:].isalpha()
        if not _is_row(first) or (is_count and len(first.text) < 3):
            return 0
        if is_title and rest and not any(map(str.islower, rest[0].text)):
            return 0
        has_numbers = any(map(str.isdecimal, first.words))
        for height, line in enumerate(rest, 1):
            is_alike = (len(line.cells), len(line.words)) == (len(first.cells), len(first.words))
            is_clue = not has_numbers and line.words[1:] and one_clue(line)
            if line.set_off or not is_alike or not _is_row(line) or is_clue:
                return height
        return len(rest) + 1

    @staticmethod
    def _are_rules(lines: Sequence[Line], height: int) -> bool:
        """Or a second grid of regions."""
        rows = 0
        for line in lines:
            if rows:
                rows -= 1
            elif is_regions_line(line):
                rows = height
            elif not _is_remark(line):
                return False
        return True


def _is_row(line: Line) -> bool:
    if isinstance(line, Document) or not line.words or is_regions_line(line):
        return False
    return all(map(_LABELS.fullmatch, line.words)) and (line.text == "#" or not _is_remark(line))


def _are_clues(line: Line) -> bool:
    return bool(clues_in(line)) or is_row_of_clues(line)


def _is_remark(line: Line) -> bool:
    return shape_of(line) in (Shape.RULE, Shape.COMMENT, Shape.PROSE)
