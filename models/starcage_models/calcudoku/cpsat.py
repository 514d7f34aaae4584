"""Calcudoku as CP-SAT models."""

from collections.abc import Mapping, Sequence

from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

from starcage_models.calcudoku import fillings
from starcage_models.calcudoku.bounds import Candidates, within_bounds
from starcage_models.calcudoku.goals import goals, weighted_sums
from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_models.core.model import Model

Choice = Mapping[int, IntVar]
"""For each digit that a cell can take, whether it does."""

TEXTBOOK_EFFORT = 60_000
TUNED_EFFORT = 7_000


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
    cp = CpModel()
    digit, choice = {}, {}
    for cage in puzzle.cages:
        candidates: Candidates = [puzzle.domain] * len(cage.cells)
        table = None
        if fillings.table_effort(cage, candidates) > TUNED_EFFORT:
            candidates = within_bounds(cage, candidates)
        if fillings.table_effort(cage, candidates) <= TUNED_EFFORT:
            table = fillings.table(cage, candidates)
            candidates = [{row[index] for row in table} for index in range(len(cage.cells))]
        for cell, digits in zip(cage.cells, candidates, strict=True):
            digit[cell] = cp.new_int_var(*_ends(puzzle), f"digit{cell}")
            choice[cell] = _choice(cp, digit[cell], sorted(digits))
        choices = [choice[cell] for cell in cage.cells]
        if table is None:
            _add_arithmetic(cp, cage, choices, puzzle.domain)
        else:
            _add_combinations(cp, choices, table)
    for line in (*puzzle.rows, *puzzle.columns):
        for value in puzzle.domain:
            cp.add_exactly_one(choice[cell][value] for cell in line if value in choice[cell])
    parameters = {"cp_model_presolve": False, "cp_model_probing_level": 0, "symmetry_level": 0}
    parameters |= {"linearization_level": 0, "enumerate_all_solutions": True}
    for cell, given in puzzle.givens.items():
        cp.add(digit[cell] == given)
    return Model(puzzle, cp, digit, parameters)


def _ends(puzzle: Calcudoku) -> tuple[int, int]:
    return puzzle.domain[0], puzzle.domain[-1]


def _choice(cp: CpModel, variable: IntVar, digits: Sequence[int]) -> Choice:
    choice = {digit: cp.new_bool_var("") for digit in digits}
    cp.add_exactly_one(choice.values())
    cp.add(variable == LinearExpr.weighted_sum(list(choice.values()), list(digits)))
    return choice


def _add_combinations(
    cp: CpModel, choices: Sequence[Choice], table: Sequence[fillings.Filling]
) -> None:
    """A Boolean for each combination of digits, whatever their order: far fewer than fillings."""
    orders: dict[fillings.Filling, list[fillings.Filling]] = {}
    for row in table:
        orders.setdefault(tuple(sorted(row)), []).append(row)
    used = {combination: cp.new_bool_var("") for combination in orders}
    cp.add_exactly_one(used.values())
    for index, choice in enumerate(choices):
        supports: dict[int, list[IntVar]] = {digit: [] for digit in choice}
        for combination, rows in orders.items():
            for digit in {row[index] for row in rows}:
                supports[digit].append(used[combination])
        for digit, chosen in choice.items():
            cp.add_bool_or(~chosen, *supports[digit])
    for combination, chosen in used.items():
        for digit in set(combination):
            places = [choice[digit] for choice in choices if digit in choice]
            if (times := combination.count(digit)) == 1:
                cp.add_bool_or(~chosen, *places)
            else:
                cp.add(LinearExpr.sum(places) >= times).only_enforce_if(chosen)


def _add_arithmetic(cp: CpModel, cage: Cage, choices: Sequence[Choice], digits: range) -> None:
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
