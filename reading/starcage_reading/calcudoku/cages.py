"""What the Calcudoku formats share: from cages, and the settings beside them, to a board."""

import re
from collections.abc import Iterable, Sequence

from starcage_common.messages import say
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.operators import Operator, hideable
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.calcudoku.signs import operator_of
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell
from starcage_models.core.limits import CALCUDOKU_SIZE
from starcage_reading import values
from starcage_reading.excerpt import Excerpt, Shape
from starcage_reading.givens import read_cells
from starcage_reading.keys import Meaning, Setting, plain_key
from starcage_reading.lines import Line, LineError, header_numbers, quoted
from starcage_reading.walls import require_no_givens

_SPAN = re.compile(r"(-?\d{1,3}) ?(?:[-–]|\.\.|to) ?(-?\d{1,3})")


def cage(line: Line, cells: Sequence[Cell], sign: str, target: str, label: str = "") -> Cage:
    if sign == "?":
        return Cage(cells, sign, None, label)
    operator = operator_of(sign) if sign else ""
    if operator is None and len(cells) > 1:
        raise line.error("reading.unknown_operator", sign=quoted(sign))
    if sign and not operator and len(cells) > 1:
        raise line.error("reading.sign_of_one_cell", sign=sign, cells=len(cells))
    try:
        return Cage(cells, operator or "", line.integer(target), label)
    except PuzzleError as fault:
        raise LineError(line.number, str(fault)) from None


def require_classic(puzzle: Calcudoku, format: str) -> None:
    """For a format that knows only + − × ÷ and the digits from 1."""
    require_no_givens(puzzle, format)
    if puzzle.first_digit != 1:
        raise PuzzleError(say("reading.cannot_hold_zero", format=format))
    for cage in puzzle.cages:
        if cage.operator not in (*hideable(2), Operator.HIDDEN):
            raise PuzzleError(say("reading.cannot_hold_clue", format=format, clue=cage.clue))


def from_cages(excerpt: Excerpt, size: int, cages: Iterable[Cage]) -> Calcudoku:
    cages = list(cages)
    for line in excerpt.lines(Shape.HEADER):
        if not {*header_numbers(line)} <= {size, len(cages)}:
            raise line.error(
                "reading.wrong_header", text=quoted(line.text), size=size, cages=len(cages)
            )
    if not excerpt.settings:
        return Calcudoku(size, cages)
    first = excerpt.value(Meaning.DIGITS, lambda setting: _first_digit(setting, size))
    settings = excerpt.take(Meaning.GIVENS)
    for setting in settings if first == 0 else ():
        rows = values.rows_of(setting.value) or []
        if len(rows) == size and any("0" in row for row in rows):
            raise setting.refusal("reading.unclear_zero")
    givens = read_cells(settings, size, _digit, "r2c3=5")
    is_shown = excerpt.value(Meaning.SHOW_OPERATORS, values.flag) is not False
    if excerpt.value(Meaning.HIDE_OPERATORS, values.flag) or not is_shown:
        if any(one.operator not in ("", *hideable(len(one.cells))) for one in cages):
            raise PuzzleError(say("reading.cannot_hide"))
        if any(one.operator for one in cages):
            excerpt.notes.append(say("reading.hid_operators"))
            excerpt.has_more = True
        cages = [Cage(one.cells, "", one.target, one.label) for one in cages]
    return Calcudoku(size, cages, givens=givens, first_digit=1 if first is None else first)


def _digit(mark: str | None) -> int | None:
    return int(mark) if mark and mark.isdecimal() and len(mark) < 4 else None


def _first_digit(setting: Setting, size: int) -> int:
    """From the digits, as a span or a list; from the first one; or from whether that is 0."""
    text, key = " ".join(values.leaves(setting.value)).replace("−", "-"), plain_key(setting.key)
    if "zero" in key:
        return int(not values.flag(setting))
    if text in ("", values.NULL):
        return 1
    span = _SPAN.fullmatch(text)
    for first, name in (0, "zero"), (1, "one"):
        digits = [str(digit) for digit in range(first, first + size)]
        if (span and span.groups() == (digits[0], digits[-1])) or {*text.split()} == {*digits}:
            return first
        is_first = text == str(first) and not key.endswith("digits")
        if is_first or text == "".join(digits) or text.lower().rpartition("_")[2] == name:
            return first
    if text[0] == "-":
        raise setting.error("reading.negative_digits")
    raise setting.error("reading.wrong_digits", text=quoted(text), size=size, top=size - 1)


def read_size(line: Line, digits: str) -> int:
    size = line.integer(digits)
    if not 1 <= size <= CALCUDOKU_SIZE:
        raise PuzzleError(say("reading.calcudoku_size", most=CALCUDOKU_SIZE, size=size))
    return size
