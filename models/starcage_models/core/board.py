"""What all puzzles on a square grid have in common."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Unit, Values

if TYPE_CHECKING:
    from starcage_models.drawing.figure import Overlay
    from starcage_models.drawing.shapes import Drawing
    from starcage_models.drawing.terminal import Entries, Screen

BLOCKED = -1
"""In a board's layout: a cell that belongs to no region."""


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

    @cached_property
    def _groups(self) -> tuple[Unit, ...]:
        """The regions or cages, in the order of their numbers."""
        return tuple(unit for unit in self.units if unit.rule not in ("row", "column"))

    def _line_units(self) -> list[Unit]:
        return [
            Unit(rule, str(number), line)
            for rule, lines in (("row", self.rows), ("column", self.columns))
            for number, line in enumerate(lines, 1)
        ]

    def _split_rows(self, values: Values) -> list[Values]:
        return [values[start : start + self.size] for start in range(0, len(values), self.size)]

    def _outline(self) -> dict[str, Any]:
        flat = [None if group == BLOCKED else self.labels[group] for group in self.layout]
        return {"grid": [flat[i : i + self.size] for i in range(0, len(flat), self.size)]}

    @property
    def _natural_width(self) -> float:
        from starcage_models.drawing.board_figure import natural_width

        return natural_width(self)

    def _figure(self, width: float, overlay: "Overlay") -> "list[Drawing]":
        from starcage_models.drawing.board_figure import figure

        return figure(self, width, overlay)

    def _sketch(self, screen: "Screen", entries: "Entries | None", marked: Collection[Cell]) -> str:
        from starcage_models.drawing.board_sketch import sketch

        return sketch(self, screen, entries, marked)
