"""What all puzzles have in common.

A puzzle has *cells*, and a solution gives each cell a small *value*: 1 for a star and 0 for none,
or a digit. A sentence counts as a ragged grid, with a row for each word. A *unit* is a group of
cells that one rule speaks of: a row, a column, a region, a cage or a word.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from starcage_common.messages import say
from starcage_models.core.grid import Cell, cell_name

if TYPE_CHECKING:
    from starcage_models.core.rules import Rule

Values = bytes
"""One value for each cell, in reading order."""


@dataclass(frozen=True)
class Unit:
    rule: str
    """`row`, `column`, `region`, `cage` or `word`; in a conflict also `given`."""
    label: str
    """How people tell it from the others of its rule: `3` for the third row, `A`, `XMAS`."""
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return say(f"unit.{self.rule}", label=self.label)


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
    _empty: ClassVar[int | None] = None
    """The value of a cell that holds nothing, if there is one. A player crosses such a cell out."""
    _mark: ClassVar[str] = "a 1"
    """What a cell has if it is not empty, in the comments of an export."""
    _has_pencil_marks: ClassVar[bool] = False
    """Whether a position may list the digits that a cell can still have."""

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
    def _rules(self) -> "Iterable[Rule]":
        """All but the givens. Every model, export, count and conflict is made from these."""

    def _implied_rules(self) -> "Iterable[Rule]":
        """They follow from their `units`, or from all the rules if they name none."""
        return ()

    @abstractmethod
    def _violations(self, values: Values) -> list[Violation]:
        """The rule check. It shares no code with `_rules`, or with any engine."""

    @abstractmethod
    def _solution_text(self, values: Values) -> str: ...

    @abstractmethod
    def _solution_json(self, values: Values) -> Any: ...

    @property
    @abstractmethod
    def _instructions(self) -> tuple[str, ...]:
        """Paragraphs of rules, for the front of a booklet."""

    @property
    def givens(self) -> Mapping[Cell, int]:
        """The cells that are filled in advance."""
        return {}

    @cached_property
    def _is_binary(self) -> bool:
        """Whether a cell is either empty or marked, so that one Boolean does for it."""
        return self._empty == 0 and self.domain == range(2)

    @property
    def _given_units(self) -> tuple[Unit, ...]:
        return tuple(Unit("given", cell_name(cell), (cell,)) for cell in self.givens)

    @property
    def _conditions(self) -> tuple[Unit, ...]:
        """All that a conflict may be made of."""
        return self.units + self._given_units

    @property
    def _unknowns(self) -> tuple[Cell, ...]:
        """For each cell, the first one that always has the same value. Rules name only those."""
        return self.cells

    def _with_only(self, units: Iterable[Unit]) -> Self | None:
        """The puzzle that these units make, if its kind has such a puzzle."""
        return None

    def _without_each_clue(self) -> Iterator[tuple[Unit, Self]]:
        """Each clue or given, and the puzzle without it."""
        return ((unit, self._without_given(*unit.cells)) for unit in self._given_units)

    def _canonical_form(self) -> object:
        """Its `repr` is the same for puzzles that differ only in how they are laid down."""
        return str(self)

    def _has_same(self, other: Self, unit: Unit) -> bool:
        """Whether this unit of the other puzzle is in this one too, unchanged."""
        return any(own.label == unit.label for own in self.units)

    def _without_given(self, cell: Cell) -> Self:
        return self

    def _deciding_cells(self, solution: Values) -> Iterable[Cell]:
        """Every other solution differs from this one in at least one of these cells."""
        return self.cells

    def _letters_in(self, cells: Iterable[Cell]) -> tuple[str, ...]:
        """The letters that stand for these cells' values, in a puzzle that has any."""
        return ()

    @cached_property
    def _index(self) -> dict[Cell, int]:
        return {cell: index for index, cell in enumerate(self.cells)}

    def _places(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        return tuple(map(self._index.__getitem__, cells))

    def __getstate__(self) -> dict[str, Any]:
        # Cached properties would make a pickle many times as large.
        return {field.name: getattr(self, field.name) for field in fields(self)}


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
