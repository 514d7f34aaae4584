"""A Calcudoku as constraints for counting by merging."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from starcage_models.calcudoku.goals import (
    DIGITS,
    Fold,
    Goal,
    exponents,
    goals,
    remainders,
    weighted_sums,
)
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.weighted_sum import WeightedSum
from starcage_solvers.counting.automata import Automaton, Constraint

MOST_DIVISORS = 500
"""A product that has more is followed prime by prime, which prunes less but stays small."""

Goals = tuple[Goal, ...]


class AnyGoal(NamedTuple):
    """Follows all goals at once, so digits that meet two of them count once."""

    start: Goals

    def after(self, left: Goals, digit: int) -> Goals:
        return tuple(sorted({rest for goal in left if (rest := remainders(goal).get(digit))}))

    def accepts(self, left: Goals) -> bool:
        return any(goal.met for goal in left)


def constraints(puzzle: Calcudoku) -> Iterator[Constraint]:
    size = puzzle.size
    for cage in puzzle.cages:
        for automaton in _automata(goals(cage, puzzle.domain), puzzle.domain[-1]):
            yield Constraint(tuple(row * size + column for row, column in cage.cells), automaton)
    for line in *puzzle.rows, *puzzle.columns:
        for digit in puzzle.domain:
            yield Constraint(tuple(row * size + column for row, column in line), _once(digit))
    for (row, column), digit in puzzle.givens.items():
        yield Constraint((row * size + column,), _once(digit))


def _once(digit: int) -> WeightedSum:
    return WeightedSum(tuple(int(other == digit) for other in DIGITS), 1, 1)


def _automata(options: Goals, top: int) -> Sequence[Automaton]:
    if len(options) == 1 and not _is_small_product(options[0]):
        return weighted_sums(options[0], top)
    return [AnyGoal(options)]


def _is_small_product(goal: Goal) -> bool:
    return goal.fold is Fold.PRODUCT and prod(e + 1 for e in exponents(goal.total)) <= MOST_DIVISORS
