"""What the Calcudoku formats share: from cages, and the settings beside them, to a board."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from starcage_common.messages import say
from starcage_models.calcudoku.operators import Operator, hideable
from starcage_models.calcudoku.signs import operator_of
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell
from starcage_models.core.limits import CALCUDOKU_SIZE
from starcage_reading import values
from starcage_reading.calcudoku.digits import listed_digits, read_digits, starts_below_zero
from starcage_reading.excerpt import Excerpt, Shape
from starcage_reading.givens import read_cells
from starcage_reading.keys import Meaning, Setting
from starcage_reading.lines import Line, grid, header_numbers, on_line, quoted, rectangle
from starcage_reading.patterns import pattern
from starcage_reading.walls import require_no_givens

if TYPE_CHECKING:  # Other kinds start sooner without these.
    from starcage_models.calcudoku.cage import Cage
    from starcage_models.calcudoku.puzzle import Calcudoku

_BOXES = pattern(r"(\d{1,3}) ?(?:[xX×*]| |by) ?(\d{1,3})")


def cage(line: Line, cells: Sequence[Cell], sign: str, target: str, label: str = "") -> Cage:
    from starcage_models.calcudoku.cage import Cage

    if sign == "?":
        return Cage(cells, sign, None, label)
    operator = operator_of(sign) if sign else ""
    if operator is None and len(cells) > 1:
        raise line.error("reading.unknown_operator", sign=quoted(sign))
    if sign and not operator and len(cells) > 1:
        raise line.error("reading.sign_of_one_cell", sign=sign, cells=len(cells))
    with on_line(line.number):
        return Cage(cells, operator or "", line.integer(target), label)


def require_classic(puzzle: Calcudoku, format: str) -> None:
    """For a format that knows only + − × ÷ and the digits from 1."""
    require_no_givens(puzzle, format)
    if puzzle.first_digit != 1:
        raise PuzzleError(say("reading.cannot_hold_zero", format=format))
    for cage in puzzle.cages:
        if cage.operator not in (*hideable(2), Operator.HIDDEN):
            raise PuzzleError(say("reading.cannot_hold_clue", format=format, clue=cage.clue))


def label_grid(excerpt: Excerpt, lines: Sequence[Line], width: int | None = None) -> values.Rows:
    """It may be a rectangle if there are stated digits, as many as its longer side has cells."""
    rows = rectangle(lines, CALCUDOKU_SIZE, width)
    size = max(len(rows), len(rows[0]))
    if any(len(digits) == size for digits in stated_digits(excerpt)):
        return rows
    return grid(lines, CALCUDOKU_SIZE, width, f"digits 1-{size}")


def has_negative_digits(excerpt: Excerpt) -> bool:
    return any(x.meaning is Meaning.DIGITS and starts_below_zero(x.value) for x in excerpt.settings)


def stated_digits(excerpt: Excerpt) -> list[Sequence[int]]:
    stated = (x.value for x in excerpt.settings if x.meaning is Meaning.DIGITS)
    return [*filter(None, map(listed_digits, stated))]


def from_cages(excerpt: Excerpt, cages: Iterable[Cage]) -> Calcudoku:
    from starcage_models.calcudoku.cage import Cage
    from starcage_models.calcudoku.puzzle import Calcudoku

    cages = list(cages)
    cells = [cell for one in cages for cell in one.cells]
    height, width = shape = max(cells)[0] + 1, max(column for _, column in cells) + 1
    size = max(shape)
    for line in excerpt.lines(Shape.HEADER):
        if not {*header_numbers(line)} <= {*shape, len(cages)}:
            raise line.error(
                "reading.wrong_header",
                text=quoted(line.text),
                height=height,
                width=width,
                cages=len(cages),
            )
    if not excerpt.settings:
        return Calcudoku(size, cages)
    lines = {x.meaning: x.number for x in excerpt.settings}
    digits = excerpt.value(Meaning.DIGITS, lambda setting: read_digits(setting, size))
    settings = excerpt.take(Meaning.GIVENS)
    for setting in settings if digits else ():
        marks = values.flat(values.in_shape(setting.value, *shape) or [])
        if {*marks} & values.BLANKS & {*map(str, digits or ())}:
            raise setting.refusal("reading.unclear_zero")
    givens = read_cells(settings, shape, _digit, "r2c3=5")
    is_shown = excerpt.value(Meaning.SHOW_OPERATORS, values.flag) is not False
    if excerpt.value(Meaning.HIDE_OPERATORS, values.flag) or not is_shown:
        if any(one.operator not in ("", *hideable(len(one.cells))) for one in cages):
            raise PuzzleError(say("reading.cannot_hide"))
        if any(one.operator for one in cages):
            excerpt.notes.append(say("reading.hid_operators"))
            excerpt.has_more = True
        cages = [Cage(one.cells, "", one.target, one.label) for one in cages]
    boxes = excerpt.value(Meaning.BOXES, _boxes)
    repeats = excerpt.value(Meaning.REPEATS, values.flag) is not False
    repeats &= not excerpt.value(Meaning.NO_REPEATS, values.flag)
    with on_line(lines.get(Meaning.DIGITS)):
        puzzle = Calcudoku(shape, cages, digits=digits, repeats=repeats)
    for meaning, name, part in (Meaning.BOXES, "boxes", boxes), (Meaning.GIVENS, "givens", givens):
        with on_line(lines.get(meaning)):
            puzzle = puzzle._changed(**{name: part}) if part else puzzle
    return puzzle


def _digit(mark: str | None) -> int | None:
    return int(mark.replace("−", "-")) if mark and re.fullmatch(r"[-−]?\d{1,3}", mark) else None


def _boxes(setting: Setting) -> tuple[int, int] | None:
    if values.is_empty(setting.value) and not setting.number:
        return None
    is_keyed = isinstance(setting.value, dict)  # Its width may come first.
    if is_keyed or not (sides := _BOXES.fullmatch(" ".join(values.leaves(setting.value)))):
        raise setting.refusal("reading.not_understood", example="2x3")
    return int(sides[1]), int(sides[2])


def read_size(line: Line, digits: str) -> int:
    size = line.integer(digits)
    if not 1 <= size <= CALCUDOKU_SIZE:
        raise PuzzleError(say("reading.calcudoku_size", most=CALCUDOKU_SIZE, size=size))
    return size
