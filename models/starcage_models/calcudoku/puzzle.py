"""The Calcudoku type."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import index
from typing import Any

from starcage_models.calcudoku import rules
from starcage_models.calcudoku.operators import Operator
from starcage_models.core import limits
from starcage_models.core.board import Board
from starcage_models.core.errors import PuzzleError, whole_number
from starcage_models.core.grid import Cell, cell_name, group_labels
from starcage_models.core.puzzle import Unit, Values, Violation

_RULES = (
    "Calcudoku: fill every row and column with the numbers from 1 to the board's size, once "
    "each. The numbers in an outlined cage make its clue; for − and ÷, start from the largest. "
    "Where a clue has no sign, any of + − × ÷ may be meant. A number may repeat in a cage."
)
_FROM_ZERO = "Where a heading says so, the numbers start at 0. Then 0÷ is 0 divided by the others."
_EXTRA_RULES = {
    Operator.MODULO: "mod: one number, divided by the other, leaves the clue.",
    Operator.POWER: "^: a tower of powers, in any order and worked from the right, as in 4^(3^2).",
    Operator.OR: "|: the bitwise OR of the numbers.",
    Operator.NO_CLUE: "?: any numbers.",
}


@dataclass(frozen=True, init=False)
class Cage:
    cells: tuple[Cell, ...]
    operator: Operator
    target: int
    label: str = field(compare=False)

    def __init__(
        self, cells: Iterable[Cell], operator: str, target: int | None, label: str = ""
    ) -> None:
        cells = tuple(sorted([(index(row), index(column)) for row, column in cells]))
        target = 0 if operator == Operator.NO_CLUE else whole_number(target, "a clue")
        if not cells:
            raise PuzzleError("a cage needs at least one cell.")
        if not 0 <= target < 10**limits.CLUE_DIGITS:
            raise PuzzleError(f"a clue is 0 or more, with at most {limits.CLUE_DIGITS} digits.")
        if operator not in tuple(Operator):
            signs = ", ".join(filter(None, Operator))
            raise PuzzleError(f"{operator!r} is not an operator: use {signs} or nothing.")
        if operator == Operator.MODULO and len(cells) > 2:
            raise PuzzleError(f"mod is for a cage of two cells, not of {len(cells)}.")
        # On one cell every operator means the same.
        operator = Operator(operator if len(cells) > 1 or operator == Operator.NO_CLUE else "")
        vars(self).update(cells=cells, operator=operator, target=target, label=str(label))

    @property
    def clue(self) -> str:
        """As it is printed: `12×`."""
        return self._written(self.operator._printed)

    def _written(self, sign: str) -> str:
        return sign if self.operator is Operator.NO_CLUE else f"{self.target}{sign}"


@dataclass(frozen=True, init=False)
class Calcudoku(Board):
    """Boards with the same cages are equal, whatever their labels and order."""

    kind = "calcudoku"
    _has_pencil_marks = True
    cages: tuple[Cage, ...]
    """In order of their first cells."""
    first_digit: int = field(default=1, repr=False)

    def __init__(
        self,
        size: int,
        cages: Iterable[Cage],
        *,
        givens: Mapping[Cell, int] | None = None,
        first_digit: int = 1,
    ) -> None:
        if first_digit not in (0, 1):
            cause = (
                "negative digits are not supported" if first_digit < 0 else "digits start at 0 or 1"
            )
            raise PuzzleError(f"{cause}, so the first can't be {first_digit}.")
        vars(self).update(first_digit=int(first_digit))
        size = whole_number(size, "the size")
        if not 1 <= size <= limits.CALCUDOKU_SIZE:
            raise PuzzleError(f"a Calcudoku has 1 to {limits.CALCUDOKU_SIZE} rows, not {size}.")
        vars(self).update(size=size, cages=tuple(sorted(cages, key=lambda cage: cage.cells)))
        cover = Counter(cell for cage in self.cages for cell in cage.cells)
        for cell in sorted(cover.keys() - self.cells):
            raise PuzzleError(f"{cell_name(cell)} is outside the {size}×{size} board.")
        for cell in self.cells:
            if cover[cell] != 1:
                raise PuzzleError(f"{cell_name(cell)} is in {cover[cell]} cages, not in one.")
        number = {cell: number for number, cage in enumerate(self.cages) for cell in cage.cells}
        vars(self).update(layout=tuple(number[cell] for cell in self.cells))
        self._give(givens)

    def _changed(self, **parts: Any) -> "Calcudoku":
        """Like this one, but for the `cages`, `givens` or `first_digit`."""
        own: dict[str, Any] = {
            "cages": self.cages,
            "givens": self.givens,
            "first_digit": self.first_digit,
        }
        return Calcudoku(self.size, **own | parts)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The cages' own labels where those tell them apart in a text, else new ones."""
        own = tuple(cage.label for cage in self.cages)
        usable = len(set(own)) == len(own) and all(x.isascii() and x.isalnum() for x in own)
        is_number = self.size == 1 and own[0].isdecimal()  # Alone, it would read as a header.
        return own if usable and not is_number else tuple(group_labels(len(own)))

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        cages = zip(self.labels, self.cages, strict=True)
        return (*self._line_units(), *(Unit("cage", label, cage.cells) for label, cage in cages))

    @property
    def title(self) -> str:
        digits = f", digits 0 to {self.size - 1}" * (self.first_digit == 0)
        return f"Calcudoku {self.size}×{self.size}{digits}"

    @property
    def domain(self) -> range:
        return range(self.first_digit, self.first_digit + self.size)

    @property
    def clues(self) -> Mapping[Cell, str]:
        return {cage.cells[0]: cage.clue for cage in self.cages}

    def symbol(self, value: int) -> str:
        return str(value)

    def __str__(self) -> str:
        width = max(map(len, self.labels))
        marks = [self.labels[cage].rjust(width) for cage in self.layout]
        rows = [" ".join(marks[i : i + self.size]) for i in range(0, len(marks), self.size)]
        cages = zip(self.labels, self.cages, strict=True)
        digits = [f"digits 0-{self.size - 1}"] * (self.first_digit == 0)
        return "\n".join(
            [
                *rows,
                "",
                *(f"{x} {c._written(c.operator)}" for x, c in cages),
                *digits,
                *self._given_lines(),
            ]
        )

    def _violations(self, values: Values) -> list[Violation]:
        return [*rules.violations(self, values), *self._given_violations(values)]

    def _solution_text(self, values: Values) -> str:
        width = len(str(self.size))
        return "\n".join(" ".join(f"{d:{width}}" for d in row) for row in self._split_rows(values))

    def _solution_json(self, values: Values) -> list[list[int]]:
        return [list(row) for row in self._split_rows(values)]

    @property
    def _instructions(self) -> tuple[str, ...]:
        used = {cage.operator for cage in self.cages}
        extras = [rule for operator, rule in _EXTRA_RULES.items() if operator in used]
        return (_RULES, *[_FROM_ZERO] * (self.first_digit == 0), *extras)

    def _outline(self) -> dict[str, Any]:
        clues = {label: cage.clue for label, cage in zip(self.labels, self.cages, strict=True)}
        return (
            super()._outline() | {"clues": clues} | ({} if self.first_digit else {"first_digit": 0})
        )
