"""A cage in CP-SAT: a table or its combinations while those are few, and else linear equations."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations as subsets
from math import comb
from typing import TYPE_CHECKING

from starcage_models.calcudoku import fillings
from starcage_models.calcudoku.bounds import within_bounds
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.goals import Digits, Goal, goals, remainders, weighted_sums

if TYPE_CHECKING:
    from starcage_models.core.cpsat import CpEncoding
    from starcage_models.core.formula import Choice, Formula

Combination = tuple[int, ...]
"""A cage's digits in rising order. There are far fewer of these than of its fillings."""

TABLE_EFFORT = 60_000
COMBINATION_EFFORT = 2_000
FAR = 2**40
"""Beyond any weighted sum of a cage."""


def post_table(model: CpEncoding, cage: Cage) -> None:
    top, left = map(min, zip(*cage.cells, strict=True))
    moved = Cage([(r - top, c - left) for r, c in cage.cells], cage.operator, cage.target)
    digits, numbers = model.puzzle.domain, model.numbers(cage.cells)
    if fillings.table_effort(cage, [digits] * len(cage.cells)) <= TABLE_EFFORT:
        model.cp.add_allowed_assignments(numbers, _table(moved, digits))
    else:
        _add_equations(model, cage, [model.choice(cell) for cell in cage.cells])


@lru_cache(maxsize=2**9)
def _table(cage: Cage, digits: Digits) -> list[fillings.Filling]:
    """Cages of one shape and clue share it, wherever they lie."""
    return fillings.table(cage, [digits] * len(cage.cells))


def post_combinations(model: CpEncoding, cage: Cage) -> None:
    digits, cells = model.puzzle.domain, cage.cells
    spread = min(len(set(axis)) for axis in zip(*cells, strict=True))
    repeats = spread if model.is_whole else len(cells)
    combinations = _combinations(goals(cage, digits), len(cells), digits, repeats)
    if combinations is None:
        candidates = [digits] * len(cells)
        kept = within_bounds(cage, candidates) if model.is_whole else candidates
        _add_equations(model, cage, [*map(model.choice_among, cells, map(sorted, kept))])
        return
    possible = sorted(set[int]().union(*combinations))
    if len(cells) == 2:
        _add_pair(model, cage, possible, {*combinations, *(x[::-1] for x in combinations)})
        return
    choices = [model.choice_among(cell, possible) for cell in cells]
    if len(cells) > 2:
        _add_combinations(model.formula, choices, combinations)


def _add_pair(model: CpEncoding, cage: Cage, digits: list[int], rows: set[Combination]) -> None:
    first, second = model.choice_among(cage.cells[0], digits), cage.cells[1]
    if len(rows) == len(digits) and second not in model.choices:
        # Each digit has one partner, so one Boolean does for both.
        model.choices[second] = {partner: first[digit] for digit, partner in rows}
    else:
        model.formula.table([first, model.choice_among(second, digits)], rows)


@lru_cache(maxsize=2**12)
def _combinations(
    options: tuple[Goal, ...], cells: int, digits: Digits, repeats: int
) -> list[Combination] | None:
    """All that meet the clue, or None if listing them takes too much effort."""
    free = cells - all(goal.fold for goal in options)  # A sum or a product settles the last digit.
    if max(comb(len(digits) + free - 1, free), 2**cells) > COMBINATION_EFFORT:
        return None
    return sorted({x for goal in options for x in _meeting(goal, cells, digits, repeats)})


@lru_cache(maxsize=2**14)
def _meeting(goal: Goal, cells: int, digits: Digits, repeats: int) -> list[Combination]:
    if cells == 0:
        return [()] if goal.met else []
    return [
        (digit, *rest)
        for digit, left in remainders(goal, digits).items()
        for rest in _meeting(left, cells - 1, digits[digits.index(digit) :], repeats)
        if rest.count(digit) < repeats
    ]


def _add_combinations(
    formula: Formula, choices: Sequence[Choice], combinations: Sequence[Combination]
) -> None:
    """The cells hold one of the combinations, in any order."""
    formula.exactly_one(used := formula.variables(len(combinations)))
    for digit in choices[0]:
        places = [choice[digit] for choice in choices]
        times = {x: c.count(digit) for x, c in zip(used, combinations, strict=True) if digit in c}
        for place in places:
            formula.add([-place, *times])
        for chosen, count in times.items():
            for some in subsets(places, len(places) + 1 - count):
                formula.add([-chosen, *some])


def _add_equations(model: CpEncoding, cage: Cage, choices: Sequence[Choice]) -> None:
    """The cage meets one of its goals. Neither a product nor a division is ever computed."""
    formula, digits = model.formula, model.puzzle.domain
    options = goals(cage, digits)
    booleans = [x for choice in choices for x in choice.values()]
    formula.add(met := formula.variables(len(options)))
    for goal, is_met in zip(options, met, strict=True):
        misses = []
        for weights, low, high in weighted_sums(goal, len(choices), digits):
            factors = [weights[digit] for choice in choices for digit in choice]
            if len(options) == 1:
                formula.linear(booleans, factors, (low, high))
                continue
            # Both ways round, or a filling that meets two goals would be counted thrice.
            (missed,) = formula.variables(1)
            formula.linear(booleans, factors, (low, high), -missed)
            formula.linear(booleans, factors, (-FAR, low - 1, high + 1, FAR), missed)
            formula.add([-missed, -is_met])
            misses.append(missed)
        formula.add([is_met, *misses])
