"""A Calcudoku with only some of its rules.

The solving models can't be used here: their cages take for granted that no line repeats a digit.
"""

from collections.abc import Iterator, Sequence
from math import prod

import gmpy2
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import LinearExpr

from starcage.models.calcudoku.puzzle import Cage, Calcudoku, Operator
from starcage.models.grid import Cell
from starcage.models.puzzle import Unit
from starcage.models.relaxed import Relaxed

PRIMES = (2, 3, 5, 7, 11, 13)

Signs = Sequence[int]
"""For each cell of a cage, 1 if its digit adds or multiplies, and -1 if it subtracts or divides."""


def relax(puzzle: Calcudoku, units: Sequence[Unit]) -> Relaxed:
    """Whatever the units, every cell holds a digit from 1 to the board's size."""
    cp, digits = cp_model.CpModel(), list(puzzle.domain)
    cells = sorted({cell for unit in units for cell in unit.cells})
    has = {cell: [cp.new_bool_var("") for _ in digits] for cell in cells}
    variables = {cell: cp.new_int_var(1, puzzle.size, "") for cell in cells}
    for cell in cells:
        cp.add_map_domain(variables[cell], has[cell], offset=1)

    def weighed(cell: Cell, prime: int | None) -> LinearExpr:
        """The cell's digit, or the exponent of a prime in it."""
        if prime is None:
            return variables[cell]
        return LinearExpr.weighted_sum(has[cell], [_exponent(prime, digit) for digit in digits])

    holds = {unit: cp.new_bool_var(str(unit)) for unit in units}
    cages = {cage.cells: cage for cage in puzzle.cages}
    for unit in units:
        if unit.rule != "cage":
            for places in zip(*(has[cell] for cell in unit.cells), strict=True):
                cp.add(sum(places) == 1).only_enforce_if(holds[unit])
            continue
        readings = []
        for signs, totals in _readings(cages[unit.cells], puzzle.size):
            readings.append(cp.new_bool_var(""))
            for prime, total in totals.items():
                terms = [weighed(cell, prime) for cell in unit.cells]
                cp.add(LinearExpr.weighted_sum(terms, signs) == total).only_enforce_if(readings[-1])
        cp.add_bool_or(readings).only_enforce_if(holds[unit])
    return Relaxed(puzzle, cp, variables, {"linearization_level": 0}, holds)


def _readings(cage: Cage, size: int) -> Iterator[tuple[Signs, dict[int | None, int]]]:
    """The ways to meet a clue, each with the totals of the digits or of each prime's exponents."""
    count, target = len(cage.cells), cage.target
    hidden = "+-*/" if count == 2 else "+*"
    exponents: dict[int | None, int] = {prime: _exponent(prime, target) for prime in PRIMES}
    for operator in hidden if cage.operator is Operator.HIDDEN else cage.operator.value:
        # The digit that the others are taken from is bound to be the largest.
        leading = [[1 if i == first else -1 for i in range(count)] for first in range(count)]
        for signs in leading if operator in "-/" else [[1] * count]:
            if operator in "+-" and target <= size * count:
                yield signs, {None: target}
            elif operator in "*/" and target == prod(p ** exponents[p] for p in PRIMES):
                yield signs, exponents


def _exponent(prime: int, number: int) -> int:
    return int(gmpy2.remove(number, prime)[1]) if number else 0
