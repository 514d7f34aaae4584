"""A Calcudoku as constraints for counting by merging."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from typing import Any

from starcage_models.calcudoku.puzzle import Cage, Calcudoku, Operator
from starcage_models.core.limits import CALCUDOKU_SIZE
from starcage_solvers.counting.automata import Automaton, Constraint, Total

DIGITS = tuple(range(CALCUDOKU_SIZE + 1))
PRIMES = 2, 3, 5, 7, 11, 13
MOST_DIVISORS = 500
"""A product that has more is followed prime by prime, which prunes less but stays small."""


@dataclass(frozen=True)
class Product:
    start: int
    """A state is what the other digits must make, or 0 when they can't."""

    def after(self, rest: int, digit: int) -> int:
        return 0 if rest % digit else rest // digit

    def accepts(self, rest: int) -> bool:
        return rest == 1


@dataclass(frozen=True)
class Difference:
    target: int
    start = 0, 0

    def after(self, state: tuple[int, int], digit: int) -> tuple[int, int]:
        largest, total = state
        return max(largest, digit), min(total + digit, 2 * CALCUDOKU_SIZE + 1)

    def accepts(self, state: tuple[int, int]) -> bool:
        largest, total = state
        return 2 * largest - total == self.target


@dataclass(frozen=True)
class Quotient:
    target: int
    start = 1, 1

    def after(self, state: tuple[int, int], digit: int) -> tuple[int, int]:
        largest, product = state
        product *= digit
        return (max(largest, digit), product) if 0 < product <= CALCUDOKU_SIZE**2 else (1, 0)

    def accepts(self, state: tuple[int, int]) -> bool:
        largest, product = state
        return product * self.target == largest**2


@dataclass(frozen=True)
class AnyOf:
    """Follows all its automata at once, so digits that fit two operators count once."""

    automata: tuple[Automaton, ...]

    @property
    def start(self) -> tuple[Any, ...]:
        return tuple(automaton.start for automaton in self.automata)

    def after(self, states: tuple[Any, ...], digit: int) -> tuple[Any, ...]:
        return tuple(r.after(state, digit) for r, state in zip(self.automata, states, strict=True))

    def accepts(self, states: tuple[Any, ...]) -> bool:
        return any(r.accepts(state) for r, state in zip(self.automata, states, strict=True))


def constraints(puzzle: Calcudoku) -> Iterator[Constraint]:
    size = puzzle.size
    for cage in puzzle.cages:
        for automaton in _automata(cage, size):
            yield Constraint(tuple(row * size + column for row, column in cage.cells), automaton)
    for line in *puzzle.rows, *puzzle.columns:
        for digit in puzzle.domain:
            once = Total(tuple(int(other == digit) for other in DIGITS), 1, 1)
            yield Constraint(tuple(row * size + column for row, column in line), once)


def _automata(cage: Cage, size: int) -> list[Automaton]:
    target, cell_count = cage.target, len(cage.cells)
    total = Total(DIGITS, target, target)
    match cage.operator:
        case Operator.ADD:
            return [total]
        case Operator.SUBTRACT:
            return [Difference(target)]
        case Operator.DIVIDE:
            return [Quotient(target)]
        case Operator.HIDDEN if target <= size * cell_count:
            pairwise = (Difference(target), Quotient(target)) if cell_count == 2 else ()
            return [AnyOf((total, Product(target), *pairwise))]
    powers = {prime: _power(prime, target) for prime in PRIMES}
    if prod(prime**power for prime, power in powers.items()) != target:
        return [Product(0)]
    if prod(power + 1 for power in powers.values()) <= MOST_DIVISORS:
        return [Product(target)]
    return [
        Total(tuple(_power(prime, digit) for digit in DIGITS), power, power)
        for prime, power in powers.items()
    ]


def _power(prime: int, number: int) -> int:
    power = 0
    while number and number % prime ** (power + 1) == 0:
        power += 1
    return power
