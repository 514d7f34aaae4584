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
from starcage_models.core.puzzle import Unit, Values, Violation

if TYPE_CHECKING:
    from starcage_models.calcudoku.puzzle import Calcudoku


def violations(puzzle: "Calcudoku", values: Values) -> Iterator[Violation]:
    width = puzzle.width
    rows = [*zip(*[iter(values)] * width, strict=True)]
    houses: list[Sequence[int]] = [*rows, *zip(*rows, strict=True)]
    for box in puzzle._boxes:
        houses.append([values[row * width + column] for row, column in box.cells])
    digits = set(puzzle.domain)
    if sum(map(len, map(set, houses))) < sum(map(len, houses)) or not digits.issuperset(values):
        for unit, house in zip(puzzle._lines + puzzle._boxes, houses, strict=True):
            is_lacking = len(house) == len(digits) and digits.difference(house)
            if is_lacking or len(set(house)) < len(house):
                yield _repeating(puzzle, unit, house)
    contents: list[list[int]] = [[] for _ in puzzle.cages]
    for number, digit in zip(puzzle.layout, values, strict=True):
        contents[number].append(digit)
    power, repeats = Operator.POWER, puzzle.repeats
    for number, cage in enumerate(puzzle.cages):
        held = contents[number]
        if cage.operator is power:  # A large cage makes too many towers to list each time.
            is_met = cage.target >= 0 and _is_tower(cage.target, held)
        else:
            is_met = cage.target in _arithmetic(cage.operator)(held)
        if not is_met:
            unit = puzzle._groups[number]
            message = say("violation.clue", unit=unit, digits=Series(held, ", "), clue=cage.clue)
            yield Violation("cage", cage.cells, message)
        elif not repeats and len(set(held)) < len(held):
            yield _repeating(puzzle, puzzle._groups[number], held)


def _repeating(puzzle: "Calcudoku", unit: Unit, held: Sequence[int]) -> Violation:
    """Where every digit is needed, it says which are lacking."""
    if len(held) == puzzle.size:
        missing = Series([digit for digit in puzzle.domain if digit not in held], ", ")
        return Violation(unit.rule, unit.cells, say("violation.lacking", unit=unit, digits=missing))
    repeated = sorted({digit for digit in held if held.count(digit) > 1})
    return Violation(unit.rule, unit.cells, say("violation.repeated", unit=unit, digits=repeated))


def results(operator: Operator, digits: Sequence[int]) -> list[int]:
    """The clues that the operator makes of these digits. Only negative digits get negative ones."""
    return [n for n in _arithmetic(operator)(digits) if n >= 0 or min(digits) < 0]


@cache
def _arithmetic(operator: Operator) -> Callable[[Sequence[int]], list[int]]:
    match operator:
        case Operator.ADD:
            return lambda digits: [sum(digits)]
        case Operator.MULTIPLY:
            return lambda digits: [prod(digits)]
        case Operator.SUBTRACT:
            return _differences
        case Operator.DIVIDE:
            return _quotients
        case Operator.HIDDEN:
            return _hidden
        case Operator.MODULO:
            return lambda digits: [a % b for a, b in permutations(digits) if b]
        case Operator.POWER:
            return _powers
        case Operator.OR:
            return lambda digits: [reduce(or_, digits)]
        case Operator.NO_CLUE:
            return lambda _: [0]
    assert_never(operator)


def _hidden(digits: Sequence[int]) -> list[int]:
    if len(digits) == 1:  # By far the commonest.
        return [*digits]
    return [n for operator in hideable(len(digits)) for n in _arithmetic(operator)(digits)]


def _differences(digits: Sequence[int]) -> list[int]:
    if len(digits) == 2:  # By far the commonest, and every solution is checked.
        return [gap, -gap] if (gap := digits[0] - digits[1]) else [0]
    total = sum(digits)
    return [first - (total - first) for first in {*digits}]


def _quotients(digits: Sequence[int]) -> list[int]:
    if whole := prod(digits):  # A digit over the rest is its square over them all.
        return [top * top // whole for top in {*map(abs, digits)} if not top * top % whole]
    return [0] * (digits.count(0) == 1)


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
