"""What all puzzles on a grid have in common."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from operator import index
from typing import TYPE_CHECKING, Self, TypeVar

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError, whole_number
from starcage_models.core.grid import Cell, all_cells, cell_name, group_labels
from starcage_models.core.puzzle import Puzzle, Unit, Values, Violation

BLOCKED = -1
"""In a board's layout: a cell that belongs to no region."""
NO_REGION = "."
"""The label of every open cell of a board without regions. In its layout they are all 0."""

Row = TypeVar("Row", bound=Sequence[object])


class Board(Puzzle):
    """A puzzle on a grid that walls divide into regions or cages."""

    size: int
    """The longer side."""
    layout: tuple[int, ...]
    """Each cell's region or cage, numbered in order of first appearance, or BLOCKED."""
    _givens: tuple[tuple[Cell, int], ...] = ()
    _width: int | None = None
    """Unless it is square."""

    @property
    def width(self) -> int:
        return self._width or self.size

    @property
    def height(self) -> int:
        return len(self.layout) // self.width

    def _shape(self, height: int, width: int, layout: Iterable[int]) -> None:
        """For the constructor."""
        vars(self).update(size=max(height, width), layout=tuple(layout))
        if height != width:
            vars(self).update(_width=width)

    @property
    def givens(self) -> Mapping[Cell, int]:
        return dict(self._givens)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return all_cells(self.height, self.width)

    @cached_property
    def rows(self) -> tuple[tuple[Cell, ...], ...]:
        return tuple(row.cells for row in self._lines[: self.height])

    @cached_property
    def columns(self) -> tuple[tuple[Cell, ...], ...]:
        return tuple(column.cells for column in self._lines[self.height :])

    @property
    def _lines(self) -> tuple[Unit, ...]:
        """The rows, and then the columns."""
        return _line_units(self.height, self.width)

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
        """The regions or cages of the layout, in the order of their numbers."""
        others = tuple(unit for unit in self.units if unit.rule not in ("row", "column"))
        return others[: len(self.labels)]

    def _give(self, givens: Mapping[Cell, int] | None) -> None:
        """For the constructor."""
        filled = {}
        for (row, column), value in (givens or {}).items():
            cell, value = (index(row), index(column)), whole_number(value, "puzzle.a_given")
            if cell not in self._index or self.layout[self._index[cell]] == BLOCKED:
                raise PuzzleError(say("puzzle.given_off_board", cell=cell))
            if value not in self.domain:
                known = self._value_list
                raise PuzzleError(
                    say("puzzle.given_out_of_range", cell=cell, value=value, known=known)
                )
            filled[cell] = value
        vars(self).update(_givens=tuple(sorted(filled.items())))

    def _without_given(self, cell: Cell) -> Self:
        twin = self._replace()
        twin._give({other: value for other, value in self._givens if other != cell})
        return twin

    def _with_entries(self, entries: Mapping[Cell, int]) -> Self | None:
        """With these as givens too. None if one defies a given or a blocked cell."""
        blocked = (x for x, group in zip(self.cells, self.layout, strict=True) if group == BLOCKED)
        fixed = {**dict.fromkeys(blocked, self._empty), **self.givens}
        if any(fixed.get(cell, value) != value for cell, value in entries.items()):
            return None
        twin = self._replace()
        twin._give({**self.givens, **{x: value for x, value in entries.items() if x not in fixed}})
        return twin

    def _canonical_form(self) -> object:
        """The least of its four turns and their mirror images."""
        clues, givens = self.clues, self.givens
        own = {BLOCKED: "@"} | {n: clues.get(x.cells[0], "") for n, x in enumerate(self._groups)}
        cells = [
            (g, own[g], givens.get(x, -1)) for x, g in zip(self.cells, self.layout, strict=True)
        ]
        rows = self._split_rows(tuple(cells))
        forms = []
        for turn in range(8):
            rows = rows[::-1] if turn % 2 else list(zip(*rows, strict=True))
            order: dict[int, int] = {}
            forms.append([(order.setdefault(g, len(order)), c, v) for x in rows for g, c, v in x])
        return self.title, min(forms)

    def _has_same(self, other: Self, unit: Unit) -> bool:
        first = unit.cells[0]
        return (
            any((own.rule, own.cells) == (unit.rule, unit.cells) for own in self.units)
            and self.clues.get(first) == other.clues.get(first)
            and all(self.givens.get(cell) == other.givens.get(cell) for cell in unit.cells)
        )

    def _written_labels(self, labels: Sequence[str]) -> Sequence[str]:
        """These, unless a text with those might not read back.

        `2x` looks like a clue, `r1c1` like a cell, and a tiny board of words like prose.
        """
        side = min(self.height, self.width)
        usable = r"(?i)(?!r\d+c\d|.*\d(x|[a-z]{2}))[a-z\d]+" if side > 3 else r"[A-Za-z]|\d+"
        is_header = side == 1 and any(map(str.isdecimal, labels))
        if self._width and side < 3:  # `2 15` looks like a clue.
            usable = "[A-Za-z]"
        if not is_header and all(re.fullmatch(usable, x, re.ASCII) for x in labels):
            return labels
        return group_labels(len(labels))

    def _given_mark(self, value: int) -> str:
        return str(value)

    def _rule_lines(self) -> list[str]:
        marks = [f"{cell_name(cell)}={self._given_mark(value)}" for cell, value in self._givens]
        return [" ".join(["given", *marks])] * bool(marks) + super()._rule_lines()

    def _violations(self, values: Values) -> list[Violation]:
        found = super()._violations(values)
        for cell, value in self._givens:
            if values[self._index[cell]] != value:
                message = say("violation.given", cell=cell, mark=self._given_mark(value))
                found.append(Violation("given", (cell,), message))
        return found

    def _split_rows(self, values: Row) -> list[Row]:
        return [values[row] for row in _row_slices(len(values), self.width)]  # type: ignore[misc]

    @property
    def _grid(self) -> list[list[str | None]]:
        """The rows of labels, with None for a blocked cell, and dots if there are no regions."""
        labels = self.labels or (NO_REGION,)
        return self._split_rows([None if x == BLOCKED else labels[x] for x in self.layout])


@lru_cache(maxsize=64)
def _row_slices(cells: int, width: int) -> list[slice]:
    return [slice(start, start + width) for start in range(0, cells, width)]


@lru_cache(maxsize=64)
def _line_units(height: int, width: int) -> tuple[Unit, ...]:
    cells = all_cells(height, width)
    rows = (Unit("row", str(r + 1), cells[r * width : (r + 1) * width]) for r in range(height))
    return (*rows, *(Unit("column", str(c + 1), cells[c::width]) for c in range(width)))
