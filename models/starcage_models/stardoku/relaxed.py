"""A Stardoku with only some of its rules."""

from collections.abc import Sequence
from itertools import pairwise, product

from starcage_models.core.cp_formula import CpFormula
from starcage_models.core.puzzle import Unit
from starcage_models.core.relaxed import REPEATABLE, Relaxed
from starcage_models.stardoku.cnf import Pieces
from starcage_models.stardoku.puzzle import Stardoku

_SWEEPS = {"row": [(0, 0)], "column": [(1, 0)], "region": [(0, 0), (0, 1), (1, 0), (1, 1)]}
"""The ways to lay 2×2 blocks over a unit: an axis and a parity."""


def relax(puzzle: Stardoku, units: Sequence[Unit]) -> Relaxed:
    """Whatever the units, stars never touch and stay off blocked cells."""
    formula, size = CpFormula(), puzzle.size
    star = dict(zip(puzzle.cells, map(formula.boolean, formula.variables(size**2)), strict=True))
    cp, pieces = formula.cp, Pieces(puzzle, formula)
    for row, column in product(range(size - 1), repeat=2):
        pieces[tuple(product((row, row + 1), (column, column + 1)))]  # A piece holds one at most.
    cp.add_bool_and(~star[cell] for cell in puzzle.blocked)
    stars = puzzle.stars
    holds = {unit: cp.new_bool_var(str(unit)) for unit in units}
    for unit in units:
        if unit.rule == "given":
            cp.add(star[unit.cells[0]] == puzzle.givens[unit.cells[0]]).only_enforce_if(holds[unit])
        for sweep in _SWEEPS.get(unit.rule, ()):
            cp.add(formula.total(pieces.cover(unit.cells, *sweep)) == stars).only_enforce_if(
                holds[unit]
            )
    # Two adjacent lines imply a count over their blocks, which shortens hard proofs severalfold.
    for axis, lead in product((0, 1), repeat=2):
        for number, (a, b) in enumerate(pairwise(puzzle.units[axis * size :][:size])):
            if a in holds and b in holds:
                parts = a.cells[:lead] + b.cells[:lead], a.cells[lead:] + b.cells[lead:]
                held = formula.total(
                    [x for cells in parts for x in pieces.cover(cells, axis, number)]
                )
                cp.add(held == 2 * stars).only_enforce_if(holds[a], holds[b])
    return Relaxed(puzzle, cp, star, REPEATABLE, holds)
