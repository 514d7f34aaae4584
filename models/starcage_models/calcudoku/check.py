"""The Calcudoku rule check."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from itertools import permutations
from math import prod
from operator import or_
from typing import TYPE_CHECKING, assert_never

from starcage_common.messages import Series, say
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
            yield Violation(
                unit.rule,
                unit.cells,
                say("violation.lacking", unit=unit, digits=Series(missing, ", ")),
            )
    contents: list[list[int]] = [[] for _ in puzzle.cages]
    for number, digit in zip(puzzle.layout, values, strict=True):
        contents[number].append(digit)
    for number, cage in enumerate(puzzle.cages):
        held = contents[number]
        if cage.operator is Operator.POWER:  # A large cage makes too many towers to list each time.
            is_met = _is_tower(cage.target, held)
        else:
            is_met = cage.target in _arithmetic(cage.operator)(held)
        if not is_met:
            unit = puzzle.units[len(lines) + number]
            message = say("violation.clue", unit=unit, digits=Series(held, ", "), clue=cage.clue)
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
    divisor = prod(_without(top, digits))
    return [top // divisor] if divisor and not top % divisor else []


def _powers(digits: Sequence[int]) -> list[int]:
    """The towers of the digits in every order, but for those that are far longer than any clue."""
    if len(digits) == 2:  # By far the commonest, and the generator asks often.
        return [base**exponent for base, exponent in permutations(digits)]
    return [0] * _is_tower(0, digits) + sorted(set(_towers_below(1, digits)))


def _towers_below(exponent: int, spare: Sequence[int]) -> Iterator[int]:
    """Put digits below the exponent one by one. The others must make a 1, which goes on top."""
    if _is_tower(1, spare):
        yield exponent
    if exponent < 4 * limits.CLUE_DIGITS:  # 2^4 is more than 10.
        for base in set(spare) - {0, 1}:
            yield from _towers_below(base**exponent, _without(base, spare))


def _is_tower(number: int, digits: Sequence[int]) -> bool:
    """Whether the digits make it in some order. No digits make 1, as x is x^1."""
    if not digits:
        return number == 1
    if number == 0:  # 0^x, where x is not 0. Zeros alone make 0 and 1 by turns.
        return 0 in digits and (any(digits) or len(digits) % 2 == 1)
    if number == 1:  # 1^x or x^0.
        return 1 in digits or (
            0 in digits and any(_is_tower(0, _without(base, digits)) for base in set(digits))
        )
    for base in set(digits) - {0, 1}:
        left, exponent = number, 0
        while left % base == 0:
            left, exponent = left // base, exponent + 1
        if left == 1 and _is_tower(exponent, _without(base, digits)):
            return True
    return False


def _without(digit: int, digits: Sequence[int]) -> list[int]:
    rest = list(digits)
    rest.remove(digit)
    return rest
