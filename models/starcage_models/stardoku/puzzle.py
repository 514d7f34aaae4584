"""The Stardoku type."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, compress
from typing import TYPE_CHECKING, Any, Self

from starcage_common.messages import say
from starcage_models.core import limits
from starcage_models.core.board import BLOCKED, Board, line_units
from starcage_models.core.errors import PuzzleError, whole_number
from starcage_models.core.grid import Cell, around, group_labels
from starcage_models.core.puzzle import Unit, Values, Violation
from starcage_models.stardoku import check

if TYPE_CHECKING:
    from starcage_models.core.rules import Rule

_MARKS = bytes.maketrans(b"\0\1", b".*")


@dataclass(frozen=True, init=False)
class Stardoku(Board):
    """Boards with the same regions are equal, whatever their labels."""

    kind = "stardoku"
    _empty = 0
    _mark = "a star"
    stars: int
    labels: tuple[str, ...] = field(compare=False)

    def __init__(
        self,
        stars: int,
        grid: Sequence[Sequence[Hashable]],
        *,
        givens: Mapping[Cell, int] | None = None,
    ) -> None:
        """`grid` has each cell's region label, which is made text, or None for a blocked cell.

        A given is 1 for a star, and 0 for a cell without one.
        """
        size, stars = len(grid), whole_number(stars, "puzzle.the_star_count")
        self._check_limits(size, stars)
        if set(map(len, grid)) != {size}:
            raise PuzzleError(say("puzzle.not_square"))
        flat: list[Any] = list(chain.from_iterable(grid))
        if {*map(type, flat)} != {str}:
            flat = [None if label is None else str(label) for label in flat]
        labels = tuple(label for label in dict.fromkeys(flat) if label is not None)
        number = {None: BLOCKED} | {label: number for number, label in enumerate(labels)}
        self._lay_out(stars, size, map(number.__getitem__, flat), labels)
        if givens:
            self._give(givens)

    @classmethod
    def _of_layout(cls, stars: int, size: int, layout: Sequence[int]) -> Self:
        """For regions that come numbered in order of first appearance, and without labels."""
        cls._check_limits(size, stars)
        puzzle = cls.__new__(cls)
        puzzle._lay_out(stars, size, layout, group_labels(max(layout) + 1))
        return puzzle

    def _lay_out(self, stars: int, size: int, layout: Iterable[int], labels: Sequence[str]) -> None:
        if stars < 1:
            raise PuzzleError(say("puzzle.stars_not_positive", stars=stars))
        if len(labels) != size:
            raise PuzzleError(say("puzzle.region_count", regions=len(labels), size=size))
        vars(self).update(size=size, layout=tuple(layout), stars=stars, labels=tuple(labels))

    @staticmethod
    def _check_limits(size: int, stars: int) -> None:
        if size > (most := limits.STARDOKU_SIZE):
            raise PuzzleError(say("puzzle.too_large", size=size, most=most))
        if stars > limits.STARS:
            raise PuzzleError(say("puzzle.too_many_stars", most=limits.STARS))

    @cached_property
    def regions(self) -> tuple[tuple[Cell, ...], ...]:
        regions: list[list[Cell]] = [[] for _ in self.labels]
        for cell, region in zip(self.cells, self.layout, strict=True):
            if region != BLOCKED:
                regions[region].append(cell)
        return tuple(map(tuple, regions))

    @cached_property
    def blocked(self) -> tuple[Cell, ...]:
        return tuple(cell for cell, r in zip(self.cells, self.layout, strict=True) if r == BLOCKED)

    @cached_property
    def touching_pairs(self) -> tuple[tuple[Cell, Cell], ...]:
        return tuple((a, b) for a in self.cells for b in around(a, self.size) if a < b)

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        regions = zip(self.labels, self.regions, strict=True)
        return (*line_units(self.size), *(Unit("region", *region) for region in regions))

    @property
    def title(self) -> str:
        return say("puzzle.stardoku", size=self.size, stars=self.stars)

    @property
    def domain(self) -> range:
        return range(2)

    def symbol(self, value: int) -> str:
        return "★" if value else ""

    def __str__(self) -> str:
        labels = self._written_labels
        width = max(map(len, labels))
        marks = [("@" if r == BLOCKED else labels[r]).rjust(width) for r in self.layout]
        rows = (marks[start : start + self.size] for start in range(0, len(marks), self.size))
        count = (
            f"{self.stars} stars" if self.stars == self.size > 3 else str(self.stars)
        )  # Not a size.
        return "\n".join([count, *map((" " if width > 1 else "").join, rows), *self._given_lines()])

    def _rules(self) -> "Iterable[Rule]":
        from starcage_models.stardoku.rules import rules

        return rules(self)

    def _implied_rules(self) -> "Iterable[Rule]":
        from starcage_models.stardoku.rules import implied_rules

        return implied_rules(self)

    def _violations(self, values: Values) -> list[Violation]:
        return [*check.violations(self, values), *self._given_violations(values)]

    def _given_mark(self, value: int) -> str:
        return "*" if value else "x"

    def _solution_text(self, values: Values) -> str:
        return "\n".join(self._solution_json(values))

    def _solution_json(self, values: Values) -> list[str]:
        return self._split_rows(values.translate(_MARKS).decode())

    def _deciding_cells(self, solution: Values) -> Iterable[Cell]:
        """Every solution has as many stars, so another one lacks one of these."""
        return compress(self.cells, solution)

    @property
    def _instructions(self) -> tuple[str, ...]:
        return (say("instructions.stardoku"),)
