"""Calcudoku in the compiled kernel.

A plain board has a search of its own, whose digits run from 1 to the size. Where a board's start
at 0, the size stands for the 0. Any other board is a set of general rules.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.goals import (
    Count,
    Digits,
    Fold,
    Goal,
    clue_goals,
    exponents,
    prime_factors,
    weighted_sums,
)
from starcage_models.calcudoku.operators import Operator
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import all_cells
from starcage_models.core.limits import CALCUDOKU_SIZE
from starcage_solvers.engines import kernel_rules
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.settings import Strategy
from starcage_solvers.kernel.calcudoku import narrow, wide

_PRIMES = prime_factors(range(CALCUDOKU_SIZE + 1))

_Clue = tuple[Sequence[int], Operator, int]
"""A cage's cells, by their numbers in reading order; its operator; and its target."""


def search(
    puzzle: Calcudoku, budget: Budget, strategy: Strategy
) -> narrow.Search | kernel_rules.RuleSearch:
    if not puzzle._is_plain:
        return _rule_search(puzzle, budget, strategy)
    size, digits = puzzle.size, puzzle.domain
    goals = [_compiled(c.operator, c.target, len(c.cells), digits) for c in puzzle.cages]
    givens = [(row * size + column, digit or size) for (row, column), digit in puzzle._givens]
    start = narrow.Search if size <= narrow.MAX_SIZE else wide.Search
    return start(size, puzzle.layout, goals, givens, digits[0] == 0, strategy.for_kernel)


def _rule_search(puzzle: Calcudoku, budget: Budget, strategy: Strategy) -> kernel_rules.RuleSearch:
    cages: list[list[int]] = [[] for _ in puzzle.cages]
    for place, number in enumerate(puzzle.layout):
        cages[number].append(place)
    rules = kernel_rules.translated(puzzle, (*puzzle._given_rules(), *puzzle._added), budget)
    # The kernel looks for bands among neighbours in this list.
    rules.differents[:0] = _houses(puzzle.height, puzzle.width, puzzle.boxes)
    if not puzzle.repeats:
        rules.differents.extend(cages)
    for places, cage in zip(cages, puzzle.cages, strict=True):
        goals = _as_sums(cage.operator, cage.target, len(places), puzzle.domain)
        rules.sums.append((places, [1] * len(places), goals))
    return kernel_rules.RuleSearch(puzzle, rules, budget, strategy)


@lru_cache(maxsize=64)
def _houses(height: int, width: int, boxes: tuple[int, int] | None) -> list[Sequence[int]]:
    """The rows, columns and boxes of any board of this shape."""
    blank = Calcudoku((height, width), [Cage(all_cells(height, width), "?", None)], boxes=boxes)
    return [blank._places(unit.cells) for unit in blank._distinct_units]


@lru_cache(maxsize=2**12)
def _as_sums(operator: Operator, target: int, cells: int, digits: Digits) -> kernel_rules.Goals:
    goals = (weighted_sums(x, cells, digits) for x in clue_goals(operator, target, cells, digits))
    return [[([*weights.values()], low, high) for weights, low, high in sums] for sums in goals]


def digits_left(digits: Digits, clues: Sequence[_Clue]) -> bytes:
    run = narrow.digits_left if len(digits) <= narrow.MAX_SIZE else wide.digits_left
    return run(len(digits), [cells for cells, _, _ in clues], _goals(digits, clues))


def rounds_taken(digits: Digits, clues: Sequence[_Clue]) -> tuple[int, int, int]:
    run = narrow.rounds_taken if len(digits) <= narrow.MAX_SIZE else wide.rounds_taken
    return run(len(digits), [cells for cells, _, _ in clues], _goals(digits, clues))


def _goals(digits: Digits, clues: Sequence[_Clue]) -> list[narrow.Goals]:
    return [_compiled(operator, target, len(cells), digits) for cells, operator, target in clues]


@lru_cache(maxsize=2**12)
def _compiled(operator: Operator, target: int, cells: int, digits: Digits) -> narrow.Goals:
    goals = clue_goals(operator, target, cells, digits)
    if digits[0] == 0:
        goals = tuple(new for goal in goals for new in _without_zero(goal, cells, len(digits)))
    make = narrow.Goals if len(digits) <= narrow.MAX_SIZE else wide.Goals
    return make(
        [
            (fold, exponents(n, _PRIMES) if fold is Fold.PRODUCT else [n], counts)
            for fold, n, counts in goals
        ]
    )


def _without_zero(goal: Goal, cells: int, size: int) -> Iterator[Goal]:
    """The same goal where `size` stands for 0. A sum then depends on the number of zeros."""
    fold, total, counts = goal
    counts = tuple(c._replace(digits=tuple(digit or size for digit in c.digits)) for c in counts)
    if fold is not Fold.SUM:
        yield Goal(fold, total, counts + (Count((size,), 0, 0),) * (fold is Fold.PRODUCT))
        return
    for zeros in range(min(cells, size) + 1):
        if cells - zeros <= total <= (cells - zeros) * (size - 1):
            yield Goal(fold, total + zeros * size, (*counts, Count((size,), zeros, zeros)))
