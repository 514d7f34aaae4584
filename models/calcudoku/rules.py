"""The Calcudoku rule check."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import TYPE_CHECKING

from starcage.models.puzzle import Values, Violation

if TYPE_CHECKING:
    from starcage.models.calcudoku.puzzle import Calcudoku


def violations(puzzle: "Calcudoku", values: Values) -> Iterator[Violation]:
    size, digits = puzzle.size, set(puzzle.domain)
    lines = [*puzzle._split_rows(values), *(values[column::size] for column in range(size))]
    for number, line in enumerate(lines):
        if missing := digits.difference(line):
            unit = puzzle.units[number]
            yield Violation(unit.rule, unit.cells, f"{unit} lacks {_listed(sorted(missing))}")
    for number, cage in enumerate(puzzle.cages, len(lines)):
        held = [values[row * size + column] for row, column in cage.cells]
        if not _makes(held, cage.operator, cage.target):
            message = f"{puzzle.units[number]} holds {_listed(held)}, which is not {cage.clue}"
            yield Violation("cage", cage.cells, message)


def _makes(digits: Sequence[int], operator: str, target: int) -> bool:
    match operator:
        case "+":
            return sum(digits) == target
        case "*":
            return prod(digits) == target
        case "-":
            return 2 * max(digits) - sum(digits) == target
        case "/":
            *rest, largest = sorted(digits)
            return prod(rest) * target == largest
    return any(_makes(digits, sign, target) for sign in ("+*-/" if len(digits) == 2 else "+*"))


def _listed(digits: Sequence[int]) -> str:
    return ", ".join(map(str, digits))
