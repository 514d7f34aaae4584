"""Finding the boards among lines.

One rule chooses. From the start of each paragraph, a board is the fewest whole paragraphs that some
format reads, unless clues follow them. It may lose a title above and a solution below, but never a
row, a clue or a number. What no board takes is left over.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from math import isqrt
from operator import attrgetter
from typing import NamedTuple

from starcage_models.core.errors import PuzzleError
from starcage_models.formats import detection, limits, looks
from starcage_models.formats.format import Options, PuzzleText
from starcage_models.formats.lines import Line, is_aside, is_rule
from starcage_models.formats.pieces import Piece

SPAN = 4
"""The most paragraphs that are tried at once: a title, a size, a grid and its clues."""


class Stretch(NamedTuple):
    """Some lines, and the board that they are. Without one, they are left over."""

    start: int
    end: int
    board: Piece | None = None


class Page:
    """Lines that may hold boards. A comment sets off the line below it, as a blank line does."""

    def __init__(self, lines: Sequence[Line], options: Options) -> None:
        self.options = options
        self.lines: list[Line] = []
        self._comments: list[Line] = []
        for line in lines:
            line.set_off |= bool(self._comments) and self._comments[-1].number == line.number - 1
            (self._comments if is_aside(line) or is_rule(line) else self.lines).append(line)
        self._is_heading = [*map(looks.is_heading, self.lines)]

    def stretches(self, keep: int = 0) -> Iterator[Stretch]:
        """Leftovers, perhaps of no lines, alternate with boards. The last `keep` may wait."""
        left = at = 0
        while at < len(self.lines) - keep:
            ends = self._paragraph_ends(at)
            if found := self._named_board(at, ends[0]) or self._board(left, at, ends):
                yield from (Stretch(left, found.start), found)
                left = at = found.end
                continue
            if at - left > 3 and looks.is_count(
                self.lines[at]
            ):  # Broken boards, one after another.
                yield Stretch(left, at)
                left = at
            at = ends[0]
        yield Stretch(left, at)

    def _paragraph_ends(self, start: int) -> list[int]:
        """Of the next few: at a remark, and at a blank line that is not just double spacing."""
        lines, is_heading = self.lines, self._is_heading

        def ends_before(at: int) -> bool:
            if at == len(lines):
                return True
            above, line = lines[at - 1], lines[at]
            turns = is_heading[at] != is_heading[at - 1]
            if line.set_off:
                return turns or not all(x.set_off for x in lines[max(at - 1, 1) : at + 2])
            is_remark = line.text[0] == "#" or (turns and is_heading[at])
            is_unlike = is_remark and len(line.cells) != len(above.cells)
            return is_unlike and not looks.is_clue(line, lines[start : start + 3])

        return list(islice(filter(ends_before, range(start + 1, len(lines) + 1)), SPAN))

    def _named_board(self, at: int, end: int) -> Stretch | None:
        """A format that names itself runs up to its next start."""
        lines = self.lines
        for format in detection.board_formats(self.options):
            if not (opens := format.opens):
                continue
            start = next((i for i in range(at, end) if opens(lines[i])), end)
            if start < end and format.recognises(lines[start : start + limits.TITLE_LINES]):
                stop = next(
                    (i for i in range(start + 1, len(lines)) if opens(lines[i])), len(lines)
                )
                outcome = detection.attempt(format, PuzzleText(lines[start:stop], self.options))
                return Stretch(start, stop, Piece(lines[start].number, outcome))
        return None

    def _board(self, left: int, at: int, ends: list[int]) -> Stretch | None:
        lines = self.lines
        title = self._comments_in(left, ends[0]) + lines[max(left, at - limits.TITLE_LINES) : at]
        ends = [end for end in ends if end - at <= limits.BOARD_LINES]
        for place, end in enumerate(ends):
            if not looks.may_be_board(lines[at:end]) or not (found := self._read(at, end, title)):
                continue
            body = lines[found.start : end]
            if looks.goes_on(body, lines[end : end + 2]):
                longer = (self._read(at, later, title) for later in ends[place + 1 :])
                if whole := next(filter(None, longer), None):
                    return whole
                if looks.is_bare_grid(body) or lines[end].keyword:
                    return None
            is_cut_off = found.start == at and _end_in_a_part(lines[left:at], body)
            return None if is_cut_off else found
        return None

    def _comments_in(self, start: int, end: int) -> list[Line]:
        numbers = self.lines[start - 1].number if start else 0, self.lines[end - 1].number
        first, last = (bisect(self._comments, n, key=attrgetter("number")) for n in numbers)
        return self._comments[max(first, last - limits.TITLE_LINES) : last]

    def _read(self, at: int, end: int, title: list[Line]) -> Stretch | None:
        """The board that takes these lines, but for a title and a solution."""
        lines = self.lines
        if looks.is_answer(lines[max(at - 1, 0) : end]):
            return None
        solution = end - len(lines[end - 1].cells)
        has_solution = solution > at + 1 and looks.is_filled_in(lines[solution:end])
        for start in range(at, at + looks.title_room(lines[at:end]) + 1):
            for stop in (end, solution) if has_solution else (end,):
                with suppress(PuzzleError):
                    body = looks.without_captions(lines[start:stop])
                    found = detection.read_board(body, self.options, title + lines[at:start])
                    last = self._past_solution(stop, isqrt(len(found.puzzle.cells)))
                    if last < end:
                        continue
                    if last > stop:
                        span = f"lines {lines[stop].number} to {lines[last - 1].number}"
                        found.text.notes.append(f"{span} were taken for a solution, and skipped.")
                    return Stretch(start, last, Piece(lines[start].number, found))
        return None

    def _past_solution(self, at: int, size: int) -> int:
        """Where a solution that starts here ends, with or without a caption."""
        start = at + sum(map(looks.is_remark, self.lines[at : at + 1]))
        rows = self.lines[start : start + size]
        return start + size if len(rows) == size and looks.is_filled_in(rows) else at


def _end_in_a_part(leftovers: Sequence[Line], body: Sequence[Line]) -> bool:
    """Whether the lines just above a bare grid belong to it: a row or two, a number, or clues."""
    if leftovers and leftovers[-1].keyword:
        return True
    if not looks.is_bare_grid(body):
        return False
    parts = list(takewhile(lambda line: not looks.may_be_title(line, body), reversed(leftovers)))
    return bool(parts) and (len(parts) < 3 or all(looks.is_clue(line, body) for line in parts))
