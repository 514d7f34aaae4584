"""A Calcudoku with only some of its rules.

The solving models can't be used here: their cages take for granted that no line repeats a digit.
"""

from collections.abc import Mapping, Sequence
from itertools import product

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from starcage_models.calcudoku.goals import goals, weighted_sums
from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_models.core.puzzle import Unit
from starcage_models.core.relaxed import REPEATABLE, Relaxed

Choice = Mapping[int, IntVar]
"""For each digit, whether a cell holds it."""


def relax(puzzle: Calcudoku, units: Sequence[Unit]) -> Relaxed:
    """Whatever the units, every cell holds one of the digits."""
    cp = CpModel()
    cells = sorted({cell for unit in units for cell in unit.cells})
    choice = {cell: {digit: cp.new_bool_var("") for digit in puzzle.domain} for cell in cells}
    variables = {cell: cp.new_int_var(puzzle.domain[0], puzzle.domain[-1], "") for cell in cells}
    for cell in cells:
        cp.add_exactly_one(choice[cell].values())
        cp.add(variables[cell] == LinearExpr.weighted_sum([*choice[cell].values()], puzzle.domain))
    holds = {unit: cp.new_bool_var(str(unit)) for unit in units}
    cage_of = {cage.cells: cage for cage in puzzle.cages}
    for unit in units:
        choices = [choice[cell] for cell in unit.cells]
        if unit.rule == "cage":
            _add_cage(cp, cage_of[unit.cells], puzzle.domain, choices, holds[unit])
        elif unit.rule == "given":
            cp.add_implication(holds[unit], choices[0][puzzle.givens[unit.cells[0]]])
        else:
            for digit in puzzle.domain:
                cp.add(LinearExpr.sum([c[digit] for c in choices]) == 1).only_enforce_if(
                    holds[unit]
                )
    return Relaxed(puzzle, cp, variables, REPEATABLE, holds)


def _add_cage(
    cp: CpModel, cage: Cage, digits: range, choices: Sequence[Choice], holds: IntVar
) -> None:
    options = goals(cage, digits)
    if len(choices) == 2:  # Most cages are pairs, and clauses tell the search much more than sums.
        pairs = [pair for pair in product(digits, digits) if any(g.met_by(pair) for g in options)]
        for (one, other), digit in product((choices, choices[::-1]), digits):
            cp.add_bool_or(~holds, ~one[digit], *(other[b] for a, b in pairs if a == digit))
        return
    met = [cp.new_bool_var("") for _ in options]
    cp.add_bool_or(~holds, *met)
    chosen = [choice[digit] for choice in choices for digit in digits]
    for goal, is_met in zip(options, met, strict=True):
        for weights, low, high in weighted_sums(goal, digits[-1]):
            total = LinearExpr.weighted_sum(chosen, [weights[d] for d in digits] * len(choices))
            cp.add_linear_constraint(total, low, high).only_enforce_if(is_met)
