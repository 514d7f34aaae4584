"""Calcudoku as CP-SAT models."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations as subsets
from math import comb

from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

from starcage_models.calcudoku import fillings
from starcage_models.calcudoku.bounds import within_bounds
from starcage_models.calcudoku.goals import Goal, goals, remainders, weighted_sums
from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_models.core.cnf import Choice
from starcage_models.core.cp_formula import CpFormula
from starcage_models.core.grid import Cell
from starcage_models.core.model import LISTING, Model

Booleans = Mapping[int, IntVar]
"""For each digit that a cell can take, whether it does."""
Combination = tuple[int, ...]
"""A cage's digits in rising order. There are far fewer of these than of its fillings."""

TEXTBOOK_EFFORT = 60_000
TUNED_EFFORT = 2_000


def textbook_model(puzzle: Calcudoku) -> Model:
    """All-different lines and a table for each cage; arithmetic for a cage too large for that."""
    cp = CpModel()
    digit = {cell: cp.new_int_var(*_ends(puzzle), f"digit{cell}") for cell in puzzle.cells}
    for line in (*puzzle.rows, *puzzle.columns):
        cp.add_all_different(digit[cell] for cell in line)
    for cage in puzzle.cages:
        digits = [digit[cell] for cell in cage.cells]
        candidates = [puzzle.domain] * len(digits)
        if fillings.table_effort(cage, candidates) <= TEXTBOOK_EFFORT:
            cp.add_allowed_assignments(digits, fillings.table(cage, candidates))
        else:
            choices = [_choice(cp, variable, puzzle.domain) for variable in digits]
            _add_arithmetic(cp, cage, choices, puzzle.domain)
    for cell, given in puzzle.givens.items():
        cp.add(digit[cell] == given)
    return Model(puzzle, cp, digit)


def tuned_model(puzzle: Calcudoku) -> Model:
    """A Boolean for each digit that a cell's cage allows it, and clauses for the cages."""
    formula, choice = CpFormula(), dict[Cell, Choice]()
    cp = formula.cp
    for cage in puzzle.cages:
        choice.update(zip(cage.cells, _add_cage(formula, cage, puzzle.domain), strict=True))
    for line in (*puzzle.rows, *puzzle.columns):
        choices = [choice[cell] for cell in line]
        for value in puzzle.domain:
            formula.exactly_one([x[value] for x in choices if value in x])
    digit = {
        cell: formula.number(choice[cell], *_ends(puzzle), f"digit{cell}") for cell in puzzle.cells
    }
    for cell, given in puzzle.givens.items():
        cp.add(digit[cell] == given)
    return Model(puzzle, cp, digit, LISTING)


def _ends(puzzle: Calcudoku) -> tuple[int, int]:
    return puzzle.domain[0], puzzle.domain[-1]


def _choice(cp: CpModel, variable: IntVar, digits: Sequence[int]) -> Booleans:
    choice = {digit: cp.new_bool_var("") for digit in digits}
    cp.add_exactly_one(choice.values())
    cp.add(variable == LinearExpr.weighted_sum(list(choice.values()), list(digits)))
    return choice


def _add_cage(formula: CpFormula, cage: Cage, digits: range) -> list[Choice]:
    """Gives the choices of its cells."""
    if (combinations := _combinations(cage, digits)) is None:
        candidates = within_bounds(cage, [digits] * len(cage.cells))
        choices = [formula.choice(sorted(kept)) for kept in candidates]
        booleans = [{digit: formula.boolean(x) for digit, x in c.items()} for c in choices]
        _add_arithmetic(formula.cp, cage, booleans, digits)
        return choices
    possible = sorted(set[int]().union(*combinations))
    if len(cage.cells) == 2:
        return _add_pair(formula, possible, {*combinations, *(x[::-1] for x in combinations)})
    choices = [formula.choice(possible) for _ in cage.cells]
    if len(choices) > 2:
        _add_combinations(formula, choices, combinations)
    return choices


def _add_pair(formula: CpFormula, digits: list[int], rows: set[fillings.Filling]) -> list[Choice]:
    first = formula.choice(digits)
    if len(rows) == len(digits):  # Each digit has one partner, so one Boolean does for both.
        return [first, {partner: first[digit] for digit, partner in rows}]
    formula.table(choices := [first, formula.choice(digits)], rows)
    return choices


def _combinations(cage: Cage, digits: range) -> list[Combination] | None:
    """All that meet the clue, or None if listing them takes too much effort."""
    options, cells = goals(cage, digits), len(cage.cells)
    free = cells - all(goal.fold for goal in options)  # A sum or a product settles the last digit.
    if max(comb(len(digits) + free - 1, free), 2**cells) > TUNED_EFFORT:
        return None
    repeats = min(len(set(axis)) for axis in zip(*cage.cells, strict=True))
    return sorted({x for goal in options for x in _meeting(goal, cells, digits, repeats)})


@lru_cache(maxsize=2**14)
def _meeting(goal: Goal, cells: int, digits: range, repeats: int) -> list[Combination]:
    if cells == 0:
        return [()] if goal.met else []
    return [
        (digit, *rest)
        for digit, left in remainders(goal).items()
        if digit in digits
        for rest in _meeting(left, cells - 1, range(digit, digits.stop), repeats)
        if rest.count(digit) < repeats
    ]


def _add_combinations(
    formula: CpFormula, choices: Sequence[Choice], combinations: Sequence[Combination]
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


def _add_arithmetic(cp: CpModel, cage: Cage, choices: Sequence[Booleans], digits: range) -> None:
    """The cage meets one of its goals. Neither a product nor a division is ever computed."""
    options = goals(cage, digits)
    met = [cp.new_bool_var("") for _ in options]
    cp.add_bool_or(met)
    pairs = [pair for choice in choices for pair in choice.items()]
    for goal, is_met in zip(options, met, strict=True):
        misses = []
        for weights, low, high in weighted_sums(goal, digits[-1]):
            total = LinearExpr.weighted_sum([v for _, v in pairs], [weights[d] for d, _ in pairs])
            if len(options) == 1:
                cp.add_linear_constraint(total, low, high)
                continue
            # Both ways round, or a filling that meets two goals would be counted thrice.
            missed, wanted = cp.new_bool_var(""), Domain(low, high)
            cp.add_linear_expression_in_domain(total, wanted).only_enforce_if(~missed)
            cp.add_linear_expression_in_domain(total, wanted.complement()).only_enforce_if(missed)
            cp.add_implication(missed, ~is_met)
            misses.append(missed)
        cp.add_bool_or(is_met, *misses)
