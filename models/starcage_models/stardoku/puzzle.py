"""The Stardoku type."""

from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, compress, count
from typing import TYPE_CHECKING, Any, Self

from starcage_common.messages import say
from starcage_models.core import limits
from starcage_models.core.board import BLOCKED, NO_REGION, Board
from starcage_models.core.errors import PuzzleError, whole_number
from starcage_models.core.grid import Cell, around, group_labels
from starcage_models.core.puzzle import Unit, Values, Violation
from starcage_models.stardoku import check

if TYPE_CHECKING:
    from starcage_models.core.rules import Rule

Grid = Sequence[Sequence[Hashable]]

_MARKS = bytes.maketrans(b"\0\1", b".*")


class Stardoku(Board, uncompared=["labels", "_second_labels"]):
    """Boards with the same regions are equal, whatever their labels."""

    kind = "stardoku"
    _empty = 0
    _mark = "a star"
    stars: int
    """In each row."""
    labels: tuple[str, ...]
    _other_counts: tuple[int, int | None] | None = None
    """For columns and regions, unless both are `stars`."""
    _second_layout: tuple[int, ...] = ()
    _second_labels: tuple[str, ...] = ()

    def __init__(
        self,
        stars: int,
        grid: Grid,
        *,
        givens: Mapping[Cell, int] | None = None,
        row_stars: int | None = None,
        column_stars: int | None = None,
        region_stars: int | None = None,
        second_grid: Grid | None = None,
    ) -> None:
        """`grid` has each cell's region label, which is made text, or None for a blocked cell.

        A grid of only `.` and `#` has no regions, and `#` is blocked. A given is 1 for a star, and
        0 for a cell without one. A rectangle, or a board whose regions don't number its rows, needs
        one of the three other counts: a row or a label may just be missing.
        """
        stated = row_stars, column_stars, region_stars
        is_stated = stated != (None, None, None)
        counts = [whole_number(stars if x is None else x, "puzzle.the_star_count") for x in stated]
        height, width = len(grid), len(grid[0]) if len(grid) else 0
        self._check_limits(height, width, *map(_positive, counts))
        if not width or set(map(len, grid)) != {width if is_stated else height}:
            raise PuzzleError(say("puzzle.not_rectangular" if is_stated else "puzzle.not_square"))
        layout, labels = _numbered(grid)
        self._shape(height, width, layout)
        vars(self).update(stars=counts[0], labels=labels)
        others = counts[1], counts[2] if labels else None
        if others != (self.stars, self.stars):
            vars(self).update(_other_counts=others)
        if second_grid is not None:
            self._overlay(second_grid)
        if not is_stated:
            self._check_region_counts()
        if givens:
            self._give(givens)

    @classmethod
    def _of_layout(cls, stars: int, size: int, layout: Sequence[int]) -> Self:
        """For regions that come numbered in order of first appearance, and without labels."""
        cls._check_limits(size, size, _positive(stars))
        puzzle = cls.__new__(cls)
        labels = tuple(group_labels(len({*layout})))
        vars(puzzle).update(size=size, layout=tuple(layout), stars=stars, labels=labels)
        puzzle._check_region_counts()
        return puzzle

    def _overlay(self, grid: Grid) -> None:
        if [*map(len, grid)] != [self.width] * self.height:
            raise PuzzleError(say("puzzle.second_shape", height=self.height, width=self.width))
        layout, labels = _numbered(grid)
        if not labels or not self.labels:
            raise PuzzleError(say("puzzle.second_without_regions"))
        for cell, first, second in zip(self.cells, self.layout, layout, strict=True):
            if (first == BLOCKED) != (second == BLOCKED):
                raise PuzzleError(say("puzzle.blocked_in_one_grid", cell=cell))
        vars(self).update(_second_layout=layout, _second_labels=labels)

    def _check_region_counts(self) -> None:
        for labels in self.labels, self._second_labels:
            if len(labels) not in (0, self.size):
                raise PuzzleError(say("puzzle.region_count", regions=len(labels), size=self.size))

    @staticmethod
    def _check_limits(height: int, width: int, *counts: int) -> None:
        if height > (most := limits.STARDOKU_SIZE) or width > most:
            raise PuzzleError(say("puzzle.too_large", height=height, width=width, most=most))
        if max(counts) > limits.STARS:
            raise PuzzleError(say("puzzle.too_many_stars", most=limits.STARS))

    def _changed(self, **parts: Any) -> "Stardoku":
        """Like this one, but for some arguments of the constructor."""
        own: dict[str, Any] = {
            "grid": self._grid,
            "givens": self.givens,
            "column_stars": self.column_stars,
            "region_stars": self.region_stars,
            "second_grid": self._second_grid,
        }
        return Stardoku(self.stars, **own | parts)._with_added(self._added)

    @property
    def row_stars(self) -> int:
        return self.stars

    @property
    def column_stars(self) -> int:
        return self._other_counts[0] if self._other_counts else self.stars

    @property
    def region_stars(self) -> int | None:
        """None without regions."""
        return self._other_counts[1] if self._other_counts else self.stars

    def _stars_in(self, unit: Unit) -> int:
        if unit.rule == "row" or not self._other_counts:
            return self.stars
        return self.column_stars if unit.rule == "column" else self.region_stars or 0

    @property
    def _surplus(self) -> int:
        """How many more stars some units need than others that cover the same board."""
        regions = (len(x) * (self.region_stars or 0) for x in (self.labels, self._second_labels))
        totals = self.height * self.stars, self.width * self.column_stars, *filter(None, regions)
        return max(totals) - min(totals)

    @property
    def _is_plain(self) -> bool:
        is_usual = not (self._added or self._width or self._other_counts or self._second_layout)
        return is_usual and len(self.labels) == self.size

    @property
    def _has_one_count(self) -> bool:
        """Whether `stars` says it all, so that the text form needs no line of counts."""
        return (
            not self._width
            and {self.column_stars, self.region_stars} <= {self.stars, None}
            and {len(self.labels), len(self._second_labels)} <= {0, self.size}
        )

    @cached_property
    def regions(self) -> tuple[tuple[Cell, ...], ...]:
        return self._regions_of(self.layout) if self.labels else ()

    @cached_property
    def second_regions(self) -> tuple[tuple[Cell, ...], ...]:
        return self._regions_of(self._second_layout)

    def _regions_of(self, layout: Sequence[int]) -> tuple[tuple[Cell, ...], ...]:
        regions: list[list[Cell]] = [[] for _ in range(max(layout, default=BLOCKED) + 1)]
        for cell, region in zip(self.cells, layout, strict=False):
            if region != BLOCKED:
                regions[region].append(cell)
        return tuple(map(tuple, regions))

    @property
    def _second_grid(self) -> list[list[str | None]] | None:
        labels = [None if x == BLOCKED else self._second_labels[x] for x in self._second_layout]
        return self._split_rows(labels) or None

    @cached_property
    def blocked(self) -> tuple[Cell, ...]:
        return tuple(cell for cell, r in zip(self.cells, self.layout, strict=True) if r == BLOCKED)

    @cached_property
    def touching_pairs(self) -> tuple[tuple[Cell, Cell], ...]:
        shape = self.height, self.width
        return tuple((a, b) for a in self.cells for b in around(a, *shape) if a < b)

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        labels = *self.labels, *(f"{label}'" for label in self._second_labels)
        regions = zip(labels, self.regions + self.second_regions, strict=True)
        return (*self._lines, *(Unit("region", *region) for region in regions))

    def _title_parts(self) -> Iterator[object]:
        yield say("puzzle.stardoku", height=self.height, width=self.width)
        if {self.column_stars, self.region_stars} <= {self.stars, None}:
            yield say("puzzle.stars", stars=self.stars)
        else:
            yield say("puzzle.stars_in_lines", row=self.stars, column=self.column_stars)
            if self.labels:
                yield say("puzzle.stars_in_regions", region=self.region_stars)
        if not self.labels:
            yield say("puzzle.no_regions")
        if self._second_labels:
            yield say("puzzle.two_sets")

    @property
    def domain(self) -> range:
        return range(2)

    def symbol(self, value: int) -> str:
        return "★" if value else ""

    def __str__(self) -> str:
        could_be_size = self.stars in (self.height, self.width) and self.stars > 3
        lines = [f"{self.stars} stars" if could_be_size else str(self.stars)]
        lines += self._grid_lines(self.layout, self.labels)
        if not self._has_one_count:
            counts = {"row": self.stars, "column": self.column_stars, "region": self.region_stars}
            lines.append(" ".join(["stars", *(f"{x}={n}" for x, n in counts.items() if n)]))
        if self._second_layout:
            lines += ["regions", *self._grid_lines(self._second_layout, self._second_labels)]
        return "\n".join(lines + self._rule_lines())

    def _grid_lines(self, layout: Sequence[int], labels: Sequence[str]) -> list[str]:
        # BLOCKED is -1, and so takes the last.
        marks = [*self._written_labels(labels), "@"] if labels else [NO_REGION, "#"]
        width = max(map(len, marks))
        rows = self._split_rows([marks[region].rjust(width) for region in layout])
        return [*map((" " if width > 1 else "").join, rows)]

    def _own_rules(self) -> Iterable["Rule"]:
        from starcage_models.stardoku.rules import rules

        return rules(self)

    def _implied_rules(self, off: Container[str] = ()) -> Iterable["Rule"]:
        from starcage_models.stardoku.rules import implied_rules

        return implied_rules(self, off)

    def _own_violations(self, values: Values) -> list[Violation]:
        return check.violations(self, values)

    def _has_same(self, other: Self, unit: Unit) -> bool:
        """By its label too, as a region of the other set may have the same cells."""
        return unit in self.units and super()._has_same(other, unit)

    def _given_mark(self, value: int) -> str:
        return "*" if value else "x"

    def _solution_text(self, values: Values) -> str:
        return "\n".join(self._solution_json(values))

    def _solution_json(self, values: Values) -> list[str]:
        return self._split_rows(bytes(values).translate(_MARKS).decode())

    def _deciding_cells(self, solution: Values) -> Iterable[Cell]:
        """Every solution has as many stars, so another one lacks one of these."""
        return compress(self.cells, solution)

    @property
    def _instructions(self) -> tuple[str, ...]:
        variants = {"no_regions": not self.labels, "two_sets": self._second_labels}
        topics = "stardoku", *(name for name in variants if variants[name])
        return tuple(say(f"instructions.{topic}") for topic in topics)


def _positive(stars: int) -> int:
    if stars < 1:
        raise PuzzleError(say("puzzle.stars_not_positive", stars=stars))
    return stars


def _numbered(grid: Grid) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """The layout, and the labels."""
    flat: list[Any] = list(chain.from_iterable(grid))
    if {*map(type, flat)} != {str}:
        flat = [None if label is None else str(label) for label in flat]
    seen = dict.fromkeys(flat)
    seen.pop(None, None)
    labels = tuple(seen)
    if {*labels} <= {NO_REGION, "#"}:
        return tuple(0 if label == NO_REGION else BLOCKED for label in flat), ()
    number = dict(zip((None, *labels), count(BLOCKED)))
    return tuple(map(number.__getitem__, flat)), labels
