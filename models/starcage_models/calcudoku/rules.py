"""The Calcudoku rule check."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from itertools import permutations
from math import prod
from operator import or_
from typing import TYPE_CHECKING, assert_never

from starcage_models.calcudoku.operators import Operator, hideable
from starcage_models.core import limits
from starcage_models.core.puzzle import Values, Violation

if TYPE_CHECKING:
    from starcage_models.calcudoku.puzzle import Calcudoku


def violations(puzzle: "Calcudoku", values: Values) -> Iterator[Violation]:
    size, digits = puzzle.size, bytes(puzzle.domain)
    lines = puzzle._split_rows(values) + [values[column::size] for column in range(size)]
    for number, line in enumerate(lines):
        if missing := digits.translate(None, line):
            unit = puzzle.units[number]
            yield Violation(unit.rule, unit.cells, f"{unit} lacks {_listed(missing)}")
    contents: list[list[int]] = [[] for _ in puzzle.cages]
    for number, digit in zip(puzzle.layout, values, strict=True):
        contents[number].append(digit)
    for number, cage in enumerate(puzzle.cages):
        held = contents[number]
        if cage.target not in _arithmetic(cage.operator)(held):
            unit = puzzle.units[len(lines) + number]
            message = f"{unit} holds {_listed(held)}, which is not {cage.clue}"
            yield Violation("cage", cage.cells, message)


def results(operator: Operator, digits: Sequence[int]) -> list[int]:
    """The numbers that the operator makes of these digits."""
    return _arithmetic(operator)(digits)


@cache
def _arithmetic(operator: Operator) -> Callable[[Sequence[int]], list[int]]:
    match operator:
        case Operator.ADD:
            return lambda digits: [sum(digits)]
        case Operator.MULTIPLY:
            return lambda digits: [prod(digits)]
        case Operator.SUBTRACT:
            return lambda digits: [left] if (left := 2 * max(digits) - sum(digits)) >= 0 else []
        case Operator.DIVIDE:
            return _quotient
        case Operator.HIDDEN:
            return lambda digits: [n for op in hideable(len(digits)) for n in results(op, digits)]
        case Operator.MODULO:
            return lambda digits: [a % b for a, b in permutations(digits) if b]
        case Operator.POWER:
            return _powers
        case Operator.OR:
            return lambda digits: [reduce(or_, digits)]
        case Operator.NO_CLUE:
            return lambda _: [0]
    assert_never(operator)


def _quotient(digits: Sequence[int]) -> list[int]:
    top = max(digits) if all(digits) else 0
    rest = list(digits)
    rest.remove(top)
    return [top // divisor] if (divisor := prod(rest)) and not top % divisor else []


def _powers(digits: Sequence[int]) -> list[int]:
    """But for those that are longer than any clue."""
    pairs = ((base, prod(digits[:i]) * prod(digits[i + 1 :])) for i, base in enumerate(digits))
    return [base**power for base, power in pairs if base < 2 or power < 4 * limits.CLUE_DIGITS]


def _listed(digits: Sequence[int]) -> str:
    return ", ".join(map(str, digits))
