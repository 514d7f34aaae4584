"""The Calcudoku type."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from starcage_common.messages import say
from starcage_models.calcudoku import check
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.operators import Operator
from starcage_models.core import limits
from starcage_models.core.board import Board, line_units
from starcage_models.core.errors import PuzzleError, whole_number
from starcage_models.core.grid import Cell, group_labels
from starcage_models.core.puzzle import Unit, Values, Violation

if TYPE_CHECKING:
    from starcage_models.core.rules import Rule

_UNUSUAL = Operator.MODULO, Operator.POWER, Operator.OR, Operator.NO_CLUE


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
            cause = "puzzle.negative_digits" if first_digit < 0 else "puzzle.first_digit"
            raise PuzzleError(say(cause, first=first_digit))
        vars(self).update(first_digit=int(first_digit))
        size = whole_number(size, "puzzle.the_size")
        if not 1 <= size <= limits.CALCUDOKU_SIZE:
            raise PuzzleError(say("puzzle.calcudoku_size", most=limits.CALCUDOKU_SIZE, size=size))
        vars(self).update(size=size, cages=tuple(sorted(cages, key=lambda cage: cage.cells)))
        cover = Counter(cell for cage in self.cages for cell in cage.cells)
        for cell in sorted(cover.keys() - self.cells):
            raise PuzzleError(say("puzzle.outside", cell=cell, size=size))
        for cell in self.cells:
            if cover[cell] != 1:
                raise PuzzleError(say("puzzle.not_in_one_cage", cell=cell, cages=cover[cell]))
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

    def _with_clue(self, new: Cage) -> "Calcudoku":
        return self._changed(cages=[new if x.cells == new.cells else x for x in self.cages])

    def _without_clue(self, cage: Cage) -> "Calcudoku":
        return self._with_clue(Cage(cage.cells, Operator.NO_CLUE, None, cage.label))

    def _without_each_clue(self) -> Iterator[tuple[Unit, "Calcudoku"]]:
        for unit, cage in zip(self._groups, self.cages, strict=True):
            if cage.operator is not Operator.NO_CLUE:
                yield unit, self._without_clue(cage)
        yield from super()._without_each_clue()

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The cages' own labels where those tell them apart in a text, else new ones."""
        own = tuple(cage.label for cage in self.cages)
        usable = len(set(own)) == len(own) and all(x.isascii() and x.isalnum() for x in own)
        return own if usable else tuple(group_labels(len(own)))

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        cages = zip(self.labels, self.cages, strict=True)
        return (*line_units(self.size), *(Unit("cage", label, cage.cells) for label, cage in cages))

    @property
    def title(self) -> str:
        code = "puzzle.calcudoku" if self.first_digit else "puzzle.calcudoku_from_zero"
        return say(code, size=self.size, top=self.domain[-1])

    @property
    def domain(self) -> range:
        return range(self.first_digit, self.first_digit + self.size)

    @property
    def clues(self) -> Mapping[Cell, str]:
        return {cage.cells[0]: cage.clue for cage in self.cages}

    def symbol(self, value: int) -> str:
        return str(value)

    def __str__(self) -> str:
        labels = self._written_labels
        width = max(map(len, labels))
        marks = [labels[cage].rjust(width) for cage in self.layout]
        rows = [" ".join(marks[i : i + self.size]) for i in range(0, len(marks), self.size)]
        cages = zip(labels, self.cages, strict=True)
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

    def _rules(self) -> "Iterable[Rule]":
        from starcage_models.calcudoku.rules import rules

        return rules(self)

    def _violations(self, values: Values) -> list[Violation]:
        return [*check.violations(self, values), *self._given_violations(values)]

    def _solution_text(self, values: Values) -> str:
        width = len(str(self.size))
        return "\n".join(" ".join(f"{d:{width}}" for d in row) for row in self._split_rows(values))

    def _solution_json(self, values: Values) -> list[list[int]]:
        return [list(row) for row in self._split_rows(values)]

    @property
    def _instructions(self) -> tuple[str, ...]:
        used = {cage.operator for cage in self.cages}
        extras = [operator.name.lower() for operator in _UNUSUAL if operator in used]
        topics = "calcudoku", *["from_zero"] * (self.first_digit == 0), *extras
        return tuple(say(f"instructions.{topic}") for topic in topics)
