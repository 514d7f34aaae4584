"""The Calcudoku type."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any, cast

from starcage_common.messages import Series, say
from starcage_common.text import signed
from starcage_models.calcudoku import check
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.operators import Operator
from starcage_models.core import limits
from starcage_models.core.board import Board
from starcage_models.core.errors import PuzzleError, whole_number
from starcage_models.core.grid import Cell, all_cells, cells_by_label, group_labels
from starcage_models.core.puzzle import Unit, Values, Violation

if TYPE_CHECKING:
    from starcage_models.core.rules import Rule

_NEVER_NEGATIVE = Operator.MODULO, Operator.POWER, Operator.OR
_UNUSUAL = *_NEVER_NEGATIVE, Operator.NO_CLUE


class Calcudoku(Board, unshown=["first_digit", "boxes", "repeats"]):
    """Boards with the same cages are equal, whatever their labels and order."""

    kind = "calcudoku"
    _has_pencil_marks = True
    cages: tuple[Cage, ...]
    """In order of their first cells."""
    first_digit: int = 1
    """The lowest."""
    boxes: tuple[int, int] | None = None
    """The rows and columns of a box, in which no digit repeats."""
    repeats: bool = True
    """Whether a digit may repeat in a cage."""
    _digits: tuple[int, ...] | None = None
    """If they have gaps."""

    def __init__(
        self,
        size: int | tuple[int, int],
        cages: Iterable[Cage],
        *,
        givens: Mapping[Cell, int] | None = None,
        first_digit: int = 1,
        digits: Iterable[int] | None = None,
        boxes: tuple[int, int] | None = None,
        repeats: bool = True,
    ) -> None:
        """A rectangle's `size` is (rows, columns). There are as many digits as the greater."""
        height, width = _sides(size, "puzzle.the_size")
        for side in height, width:
            if not 1 <= side <= (most := limits.CALCUDOKU_SIZE):
                raise PuzzleError(say("puzzle.calcudoku_size", most=most, size=side))
        vars(self).update(cages=tuple(sorted(cages, key=lambda cage: cage.cells)))
        cells = all_cells(height, width)
        cover = Counter(cell for cage in self.cages for cell in cage.cells)
        for cell in sorted(cover.keys() - cells):
            raise PuzzleError(say("puzzle.outside", cell=cell, height=height, width=width))
        for cell in cells:
            if cover[cell] != 1:
                raise PuzzleError(say("puzzle.not_in_one_cage", cell=cell, cages=cover[cell]))
        number = {cell: number for number, cage in enumerate(self.cages) for cell in cage.cells}
        self._shape(height, width, map(number.__getitem__, cells))
        self._take_digits(whole_number(first_digit, "puzzle.a_digit"), digits)
        if boxes is not None:
            self._take_boxes(*_sides(boxes, "puzzle.a_box_side"))
        if not repeats:
            vars(self).update(repeats=False)
        self._give(givens)

    def _take_digits(self, first: int, listed: Iterable[int] | None) -> None:
        if listed is None:
            listed = range(first, first + self.size)
        elif first != 1:
            raise PuzzleError(say("puzzle.digits_twice_stated"))
        # One more than there can be is enough to refuse.
        digits = [whole_number(x, "puzzle.a_digit") for x in islice(listed, 2 * limits.DIGIT + 2)]
        digits.sort()
        if any(abs(digit) > limits.DIGIT for digit in digits):
            raise PuzzleError(say("puzzle.digit_too_large", most=limits.DIGIT))
        for digit in (a for a, b in pairwise(digits) if a == b):
            raise PuzzleError(say("puzzle.digit_twice", digit=digit))
        if len(digits) != self.size:
            shape = {"height": self.height, "width": self.width, "size": self.size}
            raise PuzzleError(say("puzzle.digit_count", digits=digits, **shape))
        for cage in self.cages:
            if cage.operator in _NEVER_NEGATIVE and digits[0] < 0:
                raise PuzzleError(
                    say("puzzle.not_for_negatives", clue=cage.clue, sign=cage.operator)
                )
        if digits[0] >= 0 and any(cage.target < 0 for cage in self.cages):
            vars(self).update(cages=tuple(map(_without_negative_digits, self.cages)))
        vars(self).update(first_digit=digits[0])
        if digits[-1] - digits[0] >= self.size:
            vars(self).update(_digits=tuple(digits))

    def _take_boxes(self, rows: int, columns: int) -> None:
        box = {"rows": rows, "columns": columns}
        if min(rows, columns) < 1 or self.height % rows or self.width % columns:
            shape = {"height": self.height, "width": self.width}
            raise PuzzleError(say("puzzle.boxes_dont_tile", **box, **shape))
        if rows * columns > self.size:
            raise PuzzleError(say("puzzle.boxes_too_large", **box, digits=self.size))
        vars(self).update(boxes=(rows, columns))

    def _changed(self, **parts: Any) -> "Calcudoku":
        """Like this one, but for some arguments of the constructor."""
        own: dict[str, Any] = {
            "cages": self.cages,
            "givens": self.givens,
            "digits": self.domain,
            "boxes": self.boxes,
            "repeats": self.repeats,
        }
        return Calcudoku((self.height, self.width), **own | parts).with_rules(*self._added)

    @property
    def _has_usual_digits(self) -> bool:
        return self.first_digit in (0, 1) and not self._digits

    @property
    def _is_plain(self) -> bool:
        return (
            self._has_usual_digits
            and self.repeats
            and not (self._added or self._width or self.boxes)
        )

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
        groups = (Unit("cage", label, cage.cells) for label, cage in cages)
        return (*self._lines, *groups, *self._boxes)

    @property
    def _boxes(self) -> tuple[Unit, ...]:
        """In reading order."""
        return _box_units(self.height, self.width, *self.boxes) if self.boxes else ()

    @property
    def _distinct_units(self) -> tuple[Unit, ...]:
        """Those in which no digit repeats."""
        return self._lines + self._boxes + (() if self.repeats else self._groups)

    def _apart(self, cage: Cage) -> tuple[tuple[Cell, ...], ...]:
        """The groups of a cage's cells that must differ, besides those in one line."""
        if not self.repeats:
            return (cage.cells,)
        parts = (tuple(x for x in cage.cells if x in box.cells) for box in self._boxes)
        return tuple(part for part in parts if len(part) > 1)

    def _title_parts(self) -> Iterator[object]:
        yield say("puzzle.calcudoku", height=self.height, width=self.width)
        if self._digits:
            yield say("puzzle.digit_list", digits=Series(map(self.symbol, self._digits), ", "))
        elif self.first_digit != 1 or self._width:
            low, high = self.symbol(self.first_digit), self.symbol(self.domain[-1])
            yield say("puzzle.digit_range", low=low, high=high)
        if self.boxes:
            yield say("puzzle.boxes", rows=self.boxes[0], columns=self.boxes[1])
        if not self.repeats:
            yield say("puzzle.no_repeats")

    @property
    def domain(self) -> Sequence[int]:
        return self._digits or range(self.first_digit, self.first_digit + self.size)

    @property
    def clues(self) -> Mapping[Cell, str]:
        return {cage.cells[0]: cage.clue for cage in self.cages}

    def symbol(self, value: int) -> str:
        return signed(value)

    def __str__(self) -> str:
        labels = self._written_labels(self.labels)
        width = max(map(len, labels))
        rows = self._split_rows([labels[cage].rjust(width) for cage in self.layout])
        clues = (f"{x} {c._written(c.operator)}" for x, c in zip(labels, self.cages, strict=True))
        return "\n".join([*map(" ".join, rows), "", *clues, *self._rule_lines()])

    def _rule_lines(self) -> list[str]:
        lines, first = [], self.first_digit
        if self._digits:
            lines.append(f"digits {','.join(map(str, self._digits))}")
        elif first != 1 or self._width:
            lines.append(f"digits {first}{'..' if first < 0 else '-'}{self.domain[-1]}")
        if self.boxes:
            lines.append("boxes {}x{}".format(*self.boxes))
        return lines + ["no repeats"] * (not self.repeats) + super()._rule_lines()

    def _own_rules(self) -> Iterable["Rule"]:
        from starcage_models.calcudoku.rules import rules

        return rules(self)

    def _own_violations(self, values: Values) -> list[Violation]:
        return [*check.violations(self, values)]

    def _solution_text(self, values: Values) -> str:
        width = max(len(str(digit)) for digit in (*self.domain, self.size))
        return "\n".join(" ".join(f"{d:{width}}" for d in row) for row in self._split_rows(values))

    def _solution_json(self, values: Values) -> list[list[int]]:
        return [list(row) for row in self._split_rows(values)]

    @property
    def _instructions(self) -> tuple[str, ...]:
        used = {cage.operator for cage in self.cages}
        is_usual = self._has_usual_digits and not self._width
        applies = {
            "calcudoku": True,
            "from_zero": is_usual and self.first_digit == 0,
            "own_digits": not is_usual,
            "boxes": bool(self.boxes),
            "no_repeats": not self.repeats,
        } | {operator.name.lower(): operator in used for operator in _UNUSUAL}
        return tuple(say(f"instructions.{topic}") for topic in applies if applies[topic])


def _without_negative_digits(cage: Cage) -> Cage:
    """Then only a difference can be negative, which is also how `-2` is read in a text."""
    if cage.operator or cage.target >= 0 or len(cage.cells) == 1:
        return cage
    if len(cage.cells) > 2:
        raise PuzzleError(say("puzzle.no_negative_digits", clue=cage.clue))
    return Cage(cage.cells, Operator.SUBTRACT, -cage.target, cage.label)


def _sides(sides: int | tuple[int, int], what: str) -> tuple[int, int]:
    is_pair = isinstance(sides, Sequence) and len(sides) == 2
    first, second = cast(tuple[int, int], sides if is_pair else (sides, sides))
    return whole_number(first, what), whole_number(second, what)


@lru_cache(maxsize=64)
def _box_units(height: int, width: int, rows: int, columns: int) -> tuple[Unit, ...]:
    corners = ((r // rows, c // columns) for r, c in all_cells(height, width))
    boxes = enumerate(cells_by_label(corners, width).values(), 1)
    return tuple(Unit("box", str(number), tuple(cells)) for number, cells in boxes)
