"""What all puzzles have in common.

A puzzle has *cells*, and a solution gives each cell a small *value*: 1 for a star and 0 for none,
or a digit. A sentence counts as a ragged grid, with a row for each word. A *unit* is a group of
cells that one rule speaks of: a row, a column, a region, a cage or a word.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from starcage.models.grid import Cell

Values = bytes
"""One value for each cell, in reading order."""

BLOCKED = -1
"""In a board's layout: a cell that belongs to no region."""


@dataclass(frozen=True)
class Unit:
    rule: str
    """`row`, `column`, `region`, `cage` or `word`."""
    label: str
    """How people tell it from the others of its rule: `3` for the third row, `A`, `XMAS`."""
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"{self.rule} {self.label}"


@dataclass(frozen=True)
class Violation:
    """One broken rule."""

    rule: str
    cells: tuple[Cell, ...]
    message: str


@dataclass(frozen=True)
class Puzzle(ABC):
    """Immutable, hashable and picklable. `str(puzzle)` is its text form."""

    kind: ClassVar[str]
    _draw_svg: ClassVar[Callable[["Puzzle"], str]]  # Set by the app, which owns all drawing.

    @cached_property
    @abstractmethod
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in reading order."""

    @cached_property
    @abstractmethod
    def units(self) -> tuple[Unit, ...]: ...

    @property
    @abstractmethod
    def title(self) -> str:
        """A few words for a heading: `Stardoku 10×10, 2 stars`."""

    @property
    @abstractmethod
    def domain(self) -> range:
        """The values that a cell can take."""

    @abstractmethod
    def _violations(self, values: Values) -> list[Violation]:
        """The rule check. It shares no code with any engine."""

    @abstractmethod
    def _solution_text(self, values: Values) -> str: ...

    @abstractmethod
    def _solution_json(self, values: Values) -> Any: ...

    @cached_property
    def _index(self) -> dict[Cell, int]:
        return {cell: index for index, cell in enumerate(self.cells)}

    def _repr_svg_(self) -> str:
        return Puzzle._draw_svg(self)

    def __getstate__(self) -> dict[str, Any]:
        # Cached properties would make a pickle many times as large.
        return {field.name: getattr(self, field.name) for field in fields(self)}


@dataclass(frozen=True)
class Board(Puzzle):
    """A puzzle on a square grid that walls divide into regions or cages."""

    size: int
    layout: tuple[int, ...]
    """Each cell's region or cage, numbered in order of first appearance, or BLOCKED."""

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple((row, column) for row in range(self.size) for column in range(self.size))

    @cached_property
    def rows(self) -> tuple[tuple[Cell, ...], ...]:
        return tuple(self.cells[r * self.size : (r + 1) * self.size] for r in range(self.size))

    @cached_property
    def columns(self) -> tuple[tuple[Cell, ...], ...]:
        return tuple(self.cells[c :: self.size] for c in range(self.size))

    if TYPE_CHECKING:

        @property
        def labels(self) -> tuple[str, ...]:
            """The name of each region or cage."""

    @property
    def clues(self) -> Mapping[Cell, str]:
        """What is printed in the corners of cells."""
        return {}

    @abstractmethod
    def symbol(self, value: int) -> str:
        """What is written in a cell that has this value."""

    def _line_units(self) -> list[Unit]:
        return [
            Unit(rule, str(number), line)
            for rule, lines in (("row", self.rows), ("column", self.columns))
            for number, line in enumerate(lines, 1)
        ]

    def _split_rows(self, values: Values) -> list[Values]:
        return [values[start : start + self.size] for start in range(0, len(values), self.size)]


@dataclass(frozen=True, slots=True)
class Solution:
    """A value for every cell, right or wrong. `str(solution)` is its text form."""

    puzzle: Puzzle
    values: Values

    def __getitem__(self, cell: Cell) -> int:
        return self.values[self.puzzle._index[cell]]

    def __str__(self) -> str:
        return self.puzzle._solution_text(self.values)

    def __repr__(self) -> str:
        return f"Solution({str(self)!r})"

    def to_json(self) -> Any:
        """Rows of `.` and `*`, rows of integers, or the sentence in digits."""
        return self.puzzle._solution_json(self.values)

    def violations(self) -> list[Violation]:
        """Every rule that this breaks."""
        return self.puzzle._violations(self.values)
