"""A Stardoku with only some of its rules."""

from collections.abc import Sequence
from itertools import product

from ortools.sat.python import cp_model

from starcage.models.puzzle import Unit
from starcage.models.relaxed import LEAN, Relaxed
from starcage.models.stardoku.puzzle import Stardoku


def relax(puzzle: Stardoku, units: Sequence[Unit]) -> Relaxed:
    """Whatever the units, stars never touch and stay off blocked cells."""
    cp = cp_model.CpModel()
    star = {cell: cp.new_bool_var("") for cell in puzzle.cells}
    for row, column in product(range(puzzle.size - 1), repeat=2):
        cp.add_at_most_one(star[cell] for cell in product((row, row + 1), (column, column + 1)))
    cp.add_bool_and(~star[cell] for cell in puzzle.blocked)
    stars = min(puzzle.stars, len(puzzle.cells) + 1)  # As impossible as any more, and fits 64 bits.
    holds = {unit: cp.new_bool_var(str(unit)) for unit in units}
    for unit in units:
        held = cp_model.LinearExpr.sum([star[cell] for cell in unit.cells])
        cp.add(held == stars).only_enforce_if(holds[unit])
    return Relaxed(puzzle, cp, star, LEAN, holds)
