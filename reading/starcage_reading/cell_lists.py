"""Groups of cells, however their cells are written. That they cover a board settles the doubts."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import isqrt
from typing import Any, NamedTuple

from starcage_common.messages import say
from starcage_common.text import UPPERCASE
from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell, all_cells, is_connected
from starcage_reading import values
from starcage_reading.lines import Line
from starcage_reading.patterns import pattern

SURE_CELL = pattern(r"(?i)r\d+c\d+|\b[a-wyz]\d\d?\b|(?<![\d,])\d+, ?\d+(?![\d,])")
"""As `r1c2`, `B1` or `1,2`, which no target looks like."""

_WRITTEN = pattern(r"(?<![^\W\d_])(?!r\d+c|(?<=\d)c)[A-Za-z]\d+|\d+")


class Placement(NamedTuple):
    """One way to understand the cells."""

    height: int
    width: int
    groups: list[list[Cell]]
    name: Callable[[Cell], str]
    """Writes a cell as the input does."""

    def cover(self) -> Counter[Cell]:
        """In how many groups each cell is, of the board and outside it."""
        cover = Counter(dict.fromkeys(all_cells(self.height, self.width), 0))
        cover.update(cell for group in self.groups for cell in group)
        return cover

    def is_inside(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    @property
    def faults(self) -> int:
        return sum(times != 1 or not self.is_inside(cell) for cell, times in self.cover().items())

    @property
    def split(self) -> int:
        return sum(not is_connected(group) for group in self.groups)


class Outline(NamedTuple):
    """What is known of the board."""

    height: int | None = None
    width: int | None = None
    may_be_rectangle: bool = False


def placements(groups: Sequence[Sequence[str]], outline: Outline) -> Iterator[Placement]:
    """From names such as `B1`, whose letter is the column; from pairs; or from cell numbers."""
    tokens = [token for group in groups for token in group]
    if not all(groups) or not tokens or max(map(len, tokens)) > 4:
        return
    if all(re.fullmatch(r"[A-Za-z]\d+", token) for token in tokens):
        named = [[(int(t[1:]), UPPERCASE.index(t[0].upper())) for t in g] for g in groups]
        base = min(min(row for g in named for row, _ in g), 1)
        cells = [[(row - base, column) for row, column in group] for group in named]
        yield from _on_a_board(cells, outline, lambda c: f"{chr(65 + c[1])}{c[0] + base}")
    if not all(map(str.isdecimal, tokens)):
        return
    numbers = [[int(token) for token in group] for group in groups]
    base = min(*map(min, numbers), 1)
    if all(len(group) % 2 == 0 for group in numbers):
        yield from _from_pairs(numbers, outline)
    if all(len(token) == 2 for token in tokens):  # A digit for the row, and one for the column.
        digits = [[int(digit) for digit in "".join(group)] for group in groups]
        yield from _from_pairs(digits, outline)
    side = outline.width or isqrt(len(tokens) + isqrt(len(tokens)))
    cells = [[divmod(number - base, side) for number in group] for group in numbers]
    yield from _on_a_board(
        cells, Outline(outline.height or side, side), partial(_by_number, side, base)
    )


def _by_number(size: int, base: int, cell: Cell) -> str:
    return say("reading.cell_number", number=cell[0] * size + cell[1] + base)


def _from_pairs(numbers: list[list[int]], outline: Outline) -> Iterator[Placement]:
    base = min(*map(min, numbers), 1)
    cells = [[(r - base, c - base) for r, c in zip(g[::2], g[1::2], strict=True)] for g in numbers]
    return _on_a_board(cells, outline, lambda cell: f"({cell[0] + base},{cell[1] + base})")


def _on_a_board(
    groups: list[list[Cell]], outline: Outline, name: Callable[[Cell], str]
) -> Iterator[Placement]:
    height, width = (max(cell[axis] for group in groups for cell in group) + 1 for axis in (0, 1))
    if not outline.may_be_rectangle:
        height = width = max(height, width)
    height, width = outline.height or height, outline.width or width
    if max(height, width) <= limits.STARDOKU_SIZE:
        yield Placement(height, width, groups, name)


def written_cells(value: Any) -> list[str]:
    """The names or numbers in a part of a document. Keys may say which is the row."""
    if not values.is_nested(value):
        return _WRITTEN.findall(values.text_of(value))
    axes = isinstance(value, dict) and values.axes_in(value)
    parts = [value[axis] for axis in axes] if axes else values.members(value)
    return [token for part in parts for token in written_cells(part)]


def require_cover(placement: Placement, lines: Sequence[Line], group: str) -> None:
    """Each line has the cells of one `group`: a cage or a region."""
    shape = {"height": placement.height, "width": placement.width}
    for line, cells in zip(lines, placement.groups, strict=True):
        if outside := [cell for cell in cells if not placement.is_inside(cell)]:
            raise line.error("puzzle.outside", cell=placement.name(outside[0]), **shape)
    faults = []
    for cell, count in placement.cover().most_common():
        if count != 1:
            amount, name = {0: "none", 2: "two"}.get(count, "many"), placement.name(cell)
            faults.append(say(f"reading.cell_in_{group}_{amount}", cell=name, count=count))
    if faults:
        code = "reading.no_cover_at_many" if faults[6:] else "reading.no_cover"
        raise PuzzleError(say(code, faults=", ".join(faults[:6]), **shape))
