"""Whether some words and added rules of a sentence can all hold."""

from collections.abc import Collection, Sequence
from itertools import islice

from starcage_models.core.puzzle import Puzzle, Unit
from starcage_models.core.rules import Different, Rule, Table
from starcage_solvers.engines import answers, cpsat
from starcage_solvers.engines.budget import Budget

BATCH = 2000
"""Solutions of the words that CP-SAT tries at a time."""


def can_hold(puzzle: Puzzle, units: Collection[Unit], budget: Budget) -> bool:
    """A letter that is in none of these words still has a digit of its own."""
    smaller, cell_of = puzzle._with_only(units), puzzle._cell_of_letter
    known = smaller._cell_of_letter if smaller else {}
    rules = [rule for rule in puzzle._added_rules() if rule._units[0] in units]
    rules = [rule for rule in rules if {*puzzle._letters_in(rule.cells)} - known.keys()]
    if not smaller:
        return _have_digits(puzzle, rules, budget)
    solutions = answers.stream(smaller, budget.within())
    if not rules:
        return any(solutions)
    while keys := [[one[cell] for cell in known.values()] for one in islice(solutions, BATCH)]:
        if _have_digits(puzzle, [*rules, Table(map(cell_of.__getitem__, known), keys)], budget):
            return True
    return False


def _have_digits(puzzle: Puzzle, rules: Sequence[Rule], budget: Budget) -> bool:
    from starcage_models.core.cpsat import CpEncoding  # OR-Tools is slow to import.

    model = CpEncoding(puzzle, tuned=False)
    for rule in Different(puzzle._cell_of_letter.values()), *rules:
        rule._post(model)
    return cpsat.satisfy(model.cp, budget, {"num_workers": 1})[0]
